//! A run with all of its earlier states, so that it can be shown at any step.

use super::{
    Card, Offer, Player, Run, Setup,
    cards::{LatestStep, cards},
    event::{Event, Sent, note_sent, seat_of},
    narration::narrate,
    offers::offers,
};
use crate::runtime::Action;

pub struct Playthrough {
    steps: Vec<Action>,
    /// What each step did.
    pub(super) events: Vec<Event>,
    /// One more than there are steps.
    pub(super) runs: Vec<Run>,
    /// Every message, oldest first.
    pub(super) sent: Vec<Sent>,
    /// What an attack tried in vain, each with the number of steps that had been taken by then.
    pub(super) foiled: Vec<(usize, String)>,
    /// How many of the steps are on show.
    position: usize,
}

impl Playthrough {
    /// It stands at the end. The steps must be possible.
    pub(super) fn new(setup: &Setup, steps: &[Action]) -> Playthrough {
        let mut player = Player::new(setup);
        let start = player.run().clone();
        let mut sent = Vec::new();
        note_sent(&mut sent, &start, 0, None);
        let mut playthrough = Playthrough {
            steps: Vec::new(),
            events: Vec::new(),
            runs: vec![start],
            sent,
            foiled: Vec::new(),
            position: 0,
        };
        for action in steps {
            player.take(action);
            playthrough.add(action.clone(), player.run().clone());
        }
        playthrough
    }

    pub(super) fn push(&mut self, action: Action) {
        let after = self.runs[self.steps.len()].after(&action);
        self.add(action, after);
    }

    fn add(&mut self, action: Action, after: Run) {
        let Some(event) = Event::of(&self.runs[self.steps.len()], &self.sent, &action) else { return };
        self.steps.push(action);
        note_sent(&mut self.sent, &after, self.steps.len(), Some(&event));
        self.events.push(event);
        self.runs.push(after);
        self.position = self.steps.len();
    }

    pub(super) fn truncate(&mut self, length: usize) {
        self.steps.truncate(length);
        self.events.truncate(length);
        self.runs.truncate(length + 1);
        self.position = self.steps.len();
        self.sent.clear();
        for (steps, run) in self.runs.iter().enumerate() {
            note_sent(&mut self.sent, run, steps, self.events[..steps].last());
        }
    }

    pub(super) fn move_to(&mut self, position: usize) {
        self.position = position.min(self.steps.len());
    }

    /// The state on show.
    pub fn run(&self) -> &Run {
        &self.runs[self.position]
    }

    /// The steps that lead to the state on show.
    pub fn steps_shown(&self) -> &[Action] {
        &self.steps[..self.position]
    }

    pub fn steps_in_all(&self) -> usize {
        self.steps.len()
    }

    pub fn is_at_end(&self) -> bool {
        self.position == self.steps.len()
    }

    pub fn offers(&self) -> Vec<Offer> {
        offers(self.run())
    }

    pub(super) fn cards(&self, original: &Setup) -> Vec<Card> {
        let latest = self.position.checked_sub(1).map(|step| {
            let event = &self.events[step];
            LatestStep {
                before: &self.runs[step],
                worker: event.kind.runs_a_handler().then_some(event.worker),
            }
        });
        cards(self.run(), latest, original)
    }

    /// A sentence or two about the step on show.
    pub fn latest(&self) -> Option<String> {
        let step = self.position.checked_sub(1)?;
        Some(narrate(&self.runs[step], &self.events[step], self.run()))
    }

    /// The thread that the step on show happened to.
    pub fn latest_seat(&self) -> Option<usize> {
        self.events[..self.position].last().map(|event| seat_of(event.worker))
    }
}
