//! A study as reactive state, and the buttons that press it.

use guess_four::lessons::{Clicker, Cue, Press, Study};
use leptos::prelude::*;

use crate::{
    browser,
    kit::{Question, ask, bring_into_view, remark},
    reactive::tidy_memo,
};

/// Fewer choices are made again in moments, so Reset needs no question.
const CHOICES_WORTH_A_QUESTION: usize = 25;

#[derive(Clone, Copy)]
pub struct Learner {
    pub study: RwSignal<Study>,
    pub clicker: RwSignal<Clicker>,
    pub is_projected: Signal<bool>,
    /// What the clicker would do next. There is none outside the projector view.
    pub marked: Memo<Option<Cue>>,
    /// Whether a shown solution moves on by itself.
    is_playing: RwSignal<bool>,
}

impl Learner {
    pub fn new(study: Study, clicker: Clicker, is_projected: Signal<bool>) -> Learner {
        let (study, clicker) = (RwSignal::new(study), RwSignal::new(clicker));
        let marked = tidy_memo(move || is_projected.get().then(|| clicker.read().marked(&study.read()))?);
        Learner { study, clicker, is_projected, marked, is_playing: RwSignal::new(false) }
    }

    pub fn memo<T: PartialEq + Send + Sync + 'static>(
        self,
        look: impl Fn(&Study) -> T + Send + Sync + 'static,
    ) -> Memo<T> {
        tidy_memo(move || look(&self.study.read()))
    }

    pub fn is_marked(self, cue: &Cue) -> bool {
        self.marked.read().as_ref() == Some(cue)
    }

    /// Any press also stops a solution that is playing.
    pub fn take(self, cue: Cue) {
        let is_projected = self.is_projected.get_untracked();
        let plays = !is_projected && cue == Cue::Press(Press::ShowSolution);
        // A class gets to predict the verdict, step by step. A learner alone gets it at once.
        let skips = !is_projected && matches!(cue, Cue::Press(Press::TryRepair(_)));
        let mut study = self.study.write();
        self.clicker.write().take(cue, &mut study);
        if skips {
            study.press(Press::ToTheEnd);
        }
        self.is_playing.set(plays && study.shows_example());
    }

    pub fn play_on(self) {
        if self.is_playing.get_untracked() {
            let mut study = self.study.write();
            study.press(Press::Forward);
            self.is_playing.set(!study.on_show().is_at_end());
        }
    }

    fn press_button(self, cue: Cue) {
        let (choices, can_undo, is_at_end) = self.study.with_untracked(|study| {
            (study.attempt().choices.0.len(), study.can_undo(), study.on_show().is_at_end())
        });
        match cue {
            Cue::Press(Press::Undo) if !can_undo => remark("Nothing has happened yet."),
            Cue::Press(Press::Forward | Press::ToTheEnd) if is_at_end => {
                remark("This is the end of the run.")
            }
            Cue::Press(Press::Reset) if choices >= CHOICES_WORTH_A_QUESTION => {
                let words = format!("Take back all {choices} choices?");
                ask(Question { words, yes: "Take them back", no: "Keep them" }, move || {
                    self.take(cue.clone())
                });
            }
            // These buttons go, and would take the keyboard's place with them.
            Cue::Press(Press::Choose(_) | Press::ShowSolution | Press::CloseRepair | Press::BackToMyRun) => {
                self.take(cue);
                browser::focus(".deciding h2");
                if self.study.read_untracked().is_goal_met() {
                    bring_into_view(".deciding");
                }
            }
            _ => self.take(cue),
        }
    }
}

/// A button that the clicker can reach too.
pub fn cue_button(learner: Learner, cue: Cue, label: AnyView, options: CueOptions) -> AnyView {
    let own = cue.clone();
    let is_marked = tidy_memo(move || learner.is_marked(&own));
    let CueOptions { hook, spoken, is_idle } = options;
    view! {
        <button
            class=move || is_marked.get().then_some("marked")
            data-testid=hook
            aria-label=spoken
            aria-disabled=move || is_idle.is_some_and(|is_idle| is_idle.get()).then_some("true")
            on:click=move |_| learner.press_button(cue.clone())
        >
            {label}
        </button>
    }
    .into_any()
}

#[derive(Default)]
pub struct CueOptions {
    pub hook: Option<&'static str>,
    pub spoken: Option<String>,
    /// Whether a press would do nothing.
    pub is_idle: Option<Memo<bool>>,
}

pub fn tool(learner: Learner, label: &'static str, press: Press, is_idle: Option<Memo<bool>>) -> AnyView {
    cue_button(learner, Cue::Press(press), label.into_any(), CueOptions { is_idle, ..CueOptions::default() })
}
