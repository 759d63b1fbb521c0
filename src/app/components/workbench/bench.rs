//! What the parts of a workbench share, and what its buttons do.

use guess_four::{
    check::{Contestant, Deal, Ending, FailingRun, Language, Opening, Program, ProgramError},
    course::{ERROR, Exercise},
    solver::Strategy,
};
use leptos::prelude::*;

use crate::{
    browser,
    kit::{bring_into_view, on_change},
    page::Page,
    programs::{Checking, Playing},
};

/// What stands beside the editor.
#[derive(Clone, Copy, PartialEq)]
pub enum Tab {
    Exercises,
    Handout,
    Reference,
    Stages,
    Run,
}

/// A run that came with a link, and waits to be asked for.
#[derive(Clone)]
pub struct LinkedRun {
    pub replay: String,
    pub step: Option<usize>,
}

/// A run that broke a rule, as an edited program can be put through it.
#[derive(Clone, PartialEq)]
pub(super) struct Failure {
    replay: String,
    rule: String,
}

#[derive(Clone, Copy)]
pub struct Bench {
    pub(super) page: Page,
    pub(super) exercise: StoredValue<Exercise>,
    /// Those that Check tries.
    pub(super) stages: StoredValue<Vec<String>>,
    pub(super) language: Signal<Language>,
    pub(super) source: RwSignal<String>,
    pub is_read_only: bool,
    pub checking: Checking,
    pub playing: Playing,
    pub tab: RwSignal<Tab>,
    pub linked_run: RwSignal<Option<LinkedRun>>,
    /// Whom Run plays against in Guess Four, or `None` for the program itself.
    pub(super) opponent: RwSignal<Option<Strategy>>,
    /// Which scenario Run plays in any other exercise.
    pub(super) scenario: RwSignal<u32>,
    /// The stage whose failing run is on show, if one is.
    pub(super) shown_stage: RwSignal<Option<String>>,
    /// The last failing run that was on show since the last check.
    failure: RwSignal<Option<Failure>>,
    /// Why the last press came to nothing.
    pub(super) trouble: RwSignal<Option<String>>,
}

impl Bench {
    pub fn new(
        page: Page,
        exercise: Exercise,
        stages: Vec<String>,
        language: Signal<Language>,
        source: RwSignal<String>,
    ) -> Bench {
        let bench = Bench {
            page,
            exercise: StoredValue::new(exercise),
            stages: StoredValue::new(stages),
            language,
            source,
            is_read_only: false,
            checking: Checking::new(),
            playing: Playing::new(page),
            tab: RwSignal::new(Tab::Stages),
            linked_run: RwSignal::new(None),
            opponent: RwSignal::new(None),
            scenario: RwSignal::new(0),
            shown_stage: RwSignal::new(None),
            failure: RwSignal::new(None),
            trouble: RwSignal::new(None),
        };
        let on_show = Memo::new(move |_| bench.failure_on_show());
        on_change(on_show, move || {
            if let Some(failure) = on_show.get() {
                bench.failure.set(Some(failure));
            }
        });
        bench
    }

    /// The text as it is to be run. If there is none, the page says why.
    fn program(self) -> Option<Program> {
        let program = Program::new(self.language.get_untracked(), &self.source.read_untracked());
        self.trouble.set(program.as_ref().err().cloned());
        program.ok()
    }

    pub(super) fn is_current(self, program: &Program) -> bool {
        Program::new(self.language.get(), &self.source.read()).as_ref() == Ok(program)
    }

    /// Whether there is a run, of the text that is in the editor now.
    pub fn is_run_current(self) -> bool {
        self.playing.program_of(0).is_some_and(|program| self.is_current(&program))
    }

    pub(super) fn check(self) {
        let Some(program) = self.program() else { return };
        self.playing.clear();
        self.failure.set(None);
        self.checking.start(self.exercise.get_value(), program, self.stages.get_value(), self.trouble);
        self.tab.set(Tab::Stages);
        bring_into_view(".stage-list");
    }

    pub(super) fn run(self) {
        let Some(program) = self.program() else { return };
        let exercise = self.exercise.get_value();
        if !exercise.is_guess_four() {
            return self.open(Opening::Scenario { exercise, program, seed: self.scenario.get_untracked() });
        }
        let own = Contestant::Program(program);
        let contestants = [own.clone(), self.opponent.get_untracked().map_or(own, Contestant::Strategy)];
        let seed = self.page.common.read_untracked().seed.unwrap_or_else(browser::random_seed);
        self.open(Opening::Match { contestants, deal: Deal::drawn(seed) });
    }

    pub fn show_run(self, stage: String, run: FailingRun) {
        let Some(program) = self.checking.program.get_untracked() else { return };
        self.open(Opening::Run { exercise: self.exercise.get_value(), program, run });
        self.shown_stage.set(Some(stage));
        browser::focus(".run-pane");
    }

    pub(super) fn open_the_linked_run(self) {
        let Some(LinkedRun { replay, step }) = self.linked_run.get_untracked() else { return };
        let Some(program) = self.program() else { return };
        self.open(Opening::Replay { exercise: self.exercise.get_value(), program, replay });
        self.playing.position.set(step);
        browser::focus(".run-pane");
    }

    /// The failing run that was last on show, or else the first that the check found.
    pub(super) fn last_failure(self) -> Option<Failure> {
        let found =
            || self.checking.first_failing_run().map(|run| Failure { replay: run.replay, rule: run.rule });
        self.failure.get().or_else(found)
    }

    pub(super) fn retry(self) {
        let Some(Failure { replay, rule }) = untrack(|| self.last_failure()) else { return };
        let Some(program) = self.program() else { return };
        self.open(Opening::Retry { exercise: self.exercise.get_value(), program, replay, rule });
    }

    fn open(self, opening: Opening) {
        self.shown_stage.set(None);
        self.playing.open(opening);
        self.tab.set(Tab::Run);
        bring_into_view(".pane");
    }

    /// Neither a second try nor a slip in an edit takes the place of the run that is to be mended.
    fn failure_on_show(self) -> Option<Failure> {
        let Ending::Broken { rule, .. } = self.playing.ending()? else { return None };
        match self.playing.opening.read().as_ref()? {
            Opening::Retry { .. } => return None,
            Opening::Match { .. } | Opening::Scenario { .. } if rule == ERROR => return None,
            _ => {}
        }
        Some(Failure { replay: self.playing.replay()?, rule })
    }

    /// The mistake that the latest run or check met, while the text is still the one that made it.
    pub(super) fn error(self) -> Option<ProgramError> {
        if let Some(Ending::Broken { error: Some(error), .. }) = self.playing.ending()
            && self.is_run_current()
        {
            return Some(error);
        }
        self.checking.program.read().as_ref().filter(|program| self.is_current(program))?;
        let statuses = self.checking.statuses.read();
        statuses.iter().find_map(|status| status.verdict.as_ref()?.failing_run()?.error.clone())
    }

    /// The lines and the handler of the step on show, while the text is still the one that ran.
    pub(super) fn lines_that_ran(self) -> Option<(Vec<u32>, String)> {
        if self.tab.get() != Tab::Run || !self.is_current(&self.playing.active_program()?) {
            return None;
        }
        let frame = self.playing.frame.read();
        let frame = frame.as_ref()?;
        Some((frame.lines.clone(), frame.step.handler.clone().unwrap_or_default()))
    }
}
