//! One lesson, as a learner works through it. The library's [`Study`] decides, and this shows it.

mod cards;
mod choices;
mod ending;
mod mirror;
mod prose;
mod repairs;

use std::time::Duration;

use guess_four::lessons::{Attempt, Exhibit, Lesson, Study};
use leptos::prelude::*;

use self::{cards::Cards, choices::Choices, ending::TheIdea, mirror::Mirror, prose::prose, repairs::Repairs};
use crate::{
    browser::frame,
    kit::{Button, Question, Styles, When, ask, icon, on_change},
    page::Page,
    reactive::tidy_memo,
};

const SOLUTION_STEP: Duration = Duration::from_millis(900);
/// Fewer choices are made again in moments, so Reset needs no question.
const CHOICES_WORTH_A_QUESTION: usize = 25;

/// A study as reactive state.
#[derive(Clone, Copy)]
struct Learner {
    study: RwSignal<Study>,
    /// Whether a shown solution moves on by itself.
    is_playing: RwSignal<bool>,
}

impl Learner {
    fn memo<T: PartialEq + Send + Sync + 'static>(
        self,
        look: impl Fn(&Study) -> T + Send + Sync + 'static,
    ) -> Memo<T> {
        tidy_memo(move || look(&self.study.read()))
    }

    /// Any press also stops a solution that is playing.
    fn change(self, change: impl FnOnce(&mut Study)) {
        self.is_playing.set(false);
        change(&mut self.study.write());
    }

    fn play_on(self) {
        if !self.is_playing.get_untracked() {
            return;
        }
        let mut study = self.study.write();
        let position = study.on_show().steps_shown().len();
        study.move_exhibit_to(position + 1);
        self.is_playing.set(!study.on_show().is_at_end());
    }
}

#[component]
pub fn LessonPlayer(
    page: Page,
    lesson: &'static Lesson,
    /// Where the learner left off.
    attempt: Attempt,
    /// Told whenever the learner's own run or repair changes.
    on_change: Callback<Attempt>,
) -> impl IntoView {
    let learner =
        Learner { study: RwSignal::new(Study::new(lesson, &attempt)), is_playing: RwSignal::new(false) };
    let attempt = learner.memo(Study::attempt);
    Effect::watch(move || attempt.get(), move |attempt, _, _| on_change.run(attempt.clone()), false);
    tell_the_host(learner, lesson);
    StoredValue::new_local(gloo_timers::callback::Interval::new(
        SOLUTION_STEP.as_millis() as u32,
        move || learner.play_on(),
    ));

    let story = learner.study.read_untracked().puzzle.story.clone();
    let has_repairs = !learner.study.read_untracked().puzzle.repairs().is_empty();
    let is_goal_met = learner.memo(Study::is_goal_met);
    view! {
        <Styles css=include_str!("../../../../style/lesson.css") />
        <div class="lesson">
            <p class="story">{prose(&story)}</p>
            <GoalBox learner />
            <When is=move || has_repairs && is_goal_met.get()>
                <Repairs learner />
            </When>
            <When is=learner.memo(Study::is_finished)>
                <TheIdea page lesson />
            </When>
            <div class="lesson-floor">
                <section class="card side deciding" aria-label="What happens next">
                    <Choices learner />
                    <Tools learner />
                    <Hints learner />
                </section>
                <Cards learner />
            </div>
            <Mirror page learner />
        </div>
    }
}

fn tell_the_host(learner: Learner, lesson: &'static Lesson) {
    let is_solved = learner.memo(Study::is_solved);
    on_change(is_solved, move || {
        if is_solved.get() {
            frame::tell("solved", &[("lesson", lesson.name.as_str().into())]);
        }
    });
}

#[component]
fn GoalBox(learner: Learner) -> impl IntoView {
    let (goal, powers) =
        learner.study.with_untracked(|study| (study.puzzle.goal.clone(), study.puzzle.setup.faults.words()));
    let is_met = learner.memo(Study::is_goal_met);
    let standing = learner.memo(|study| match (study.is_solved(), study.is_goal_met()) {
        (true, _) => "✓ Solved",
        (false, true) => "Shown, not solved",
        (false, false) => "Goal",
    });
    view! {
        <div class="goal" data-testid="goal" data-met=move || is_met.get().to_string()>
            <b role="status">{move || standing.get()}</b>
            <p>
                {prose(&goal)} {powers.map(|powers| view! { <small>{format!("You may {powers}.")}</small> })}
            </p>
        </div>
    }
}

#[component]
fn Tools(learner: Learner) -> impl IntoView {
    let reset = move || {
        let choices = learner.study.read().attempt().choices.0.len();
        if choices < CHOICES_WORTH_A_QUESTION {
            return learner.change(Study::reset);
        }
        let words = format!("Take back all {choices} choices?");
        ask(Question { words, yes: "Take them back", no: "Keep them" }, move || learner.change(Study::reset));
    };
    let show_solution = move || {
        learner.change(Study::show_solution);
        learner.is_playing.set(true);
    };
    view! {
        <div class="row lesson-tools">
            <Button
                label="Undo"
                icon=icon::BACK
                enabled=learner.memo(Study::can_undo)
                why_not="Nothing has happened yet."
                on_press=move || learner.change(Study::undo)
            />
            <Button
                label="Reset"
                enabled=learner.memo(|study| study.can_undo() || study.exhibit().is_some())
                why_not="This is the start."
                on_press=reset
            />
            <Button label="Hint" on_press=move || learner.change(Study::ask_for_hint) />
            <Button
                label="Show a solution"
                pressed=learner.memo(|study| study.exhibit() == Some(Exhibit::Solution))
                on_press=show_solution
            />
        </div>
    }
}

#[component]
fn Hints(learner: Learner) -> impl IntoView {
    let hints = learner.memo(|study| study.hints().to_vec());
    let advice = learner.memo(|study| study.advice().map(String::from));
    let hint = |(number, words): (u32, String)| {
        view! {
            <p data-testid="hint">
                <b>{format!("Hint {number}. ")}</b>
                {prose(&words)}
            </p>
        }
    };
    view! {
        <div class="hints" aria-live="polite">
            {move || (1..).zip(hints.get()).map(hint).collect_view()}
            {move || {
                advice
                    .get()
                    .map(|words| {
                        view! {
                            <p class="notice" data-testid="advice">
                                {words}
                            </p>
                        }
                    })
            }}
        </div>
    }
}
