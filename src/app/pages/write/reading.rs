//! What the text says, read again whenever the typing pauses.

use std::sync::Arc;

use gloo_timers::callback::Timeout;
use guess_four::{authoring::Manuscript, course::Mistake};
use leptos::prelude::*;

use super::draft::Draft;

/// Half a word is no mistake, and the students' page should not be built anew at every key.
const PAUSE_MS: u32 = 350;

#[derive(Clone, Copy)]
pub struct Reading {
    draft: Draft,
    outcome: RwSignal<Result<Arc<Manuscript>, Mistake>>,
    /// The open file as it last was without a mistake.
    pub last_sound: RwSignal<Option<Arc<Manuscript>>>,
}

impl Reading {
    pub fn of(draft: Draft) -> Reading {
        let outcome = RwSignal::new(Manuscript::read(&draft.text.read_untracked()).map(Arc::new));
        let reading = Reading { draft, outcome, last_sound: RwSignal::new(outcome.get_untracked().ok()) };
        let waiting = StoredValue::new_local(None);
        Effect::watch(
            move || (draft.text.track(), draft.openings.get()),
            move |now, before, _| {
                if before == Some(now) {
                    return waiting.set_value(Some(Timeout::new(PAUSE_MS, move || _ = reading.now())));
                }
                reading.last_sound.set(None);
                _ = reading.now();
            },
            false,
        );
        reading
    }

    /// Reads the text as it is at this moment.
    pub fn now(self) -> Result<Arc<Manuscript>, Mistake> {
        let outcome = Manuscript::read(&self.draft.text.read_untracked()).map(Arc::new);
        if outcome.is_ok() && outcome.as_ref().ok() != self.last_sound.read_untracked().as_ref() {
            self.last_sound.set(outcome.clone().ok());
        }
        if outcome != *self.outcome.read_untracked() {
            self.outcome.set(outcome.clone());
        }
        outcome
    }

    /// `None` while it has a mistake.
    pub fn manuscript(self) -> Option<Arc<Manuscript>> {
        self.outcome.get().ok()
    }

    pub fn mistake(self) -> Option<Mistake> {
        self.outcome.get().err().filter(|_| !self.draft.text.read().trim().is_empty())
    }
}
