//! A run with all of its earlier states, so that it can be shown at any step.

use super::{
    Card, Offer, Player, Run, Setup,
    cards::{LatestStep, cards},
    narration::{acting_worker, narrate},
    offers::offers,
};
use crate::runtime::Action;

pub struct Playthrough {
    steps: Vec<Action>,
    /// One more than there are steps.
    runs: Vec<Run>,
    /// How many of the steps are on show.
    position: usize,
}

impl Playthrough {
    /// It stands at the end. The steps must be possible.
    pub(super) fn new(setup: &Setup, steps: &[Action]) -> Playthrough {
        let mut player = Player::new(setup);
        let mut runs = vec![player.run().clone()];
        for action in steps {
            player.take(action);
            runs.push(player.run().clone());
        }
        Playthrough { steps: steps.to_vec(), runs, position: steps.len() }
    }

    /// The run in which the first choice is always taken.
    pub(super) fn untroubled(setup: &Setup) -> Playthrough {
        let mut player = Player::new(setup);
        while let Some(action) = player.run().choices().first() {
            player.take(action);
        }
        Playthrough::new(setup, player.run().actions())
    }

    pub(super) fn push(&mut self, action: Action) {
        self.runs.push(self.runs[self.steps.len()].after(&action));
        self.steps.push(action);
        self.position = self.steps.len();
    }

    pub(super) fn truncate(&mut self, length: usize) {
        self.steps.truncate(length);
        self.runs.truncate(length + 1);
        self.position = self.steps.len();
    }

    pub(super) fn move_to(&mut self, position: usize) {
        self.position = position.min(self.steps.len());
    }

    pub(super) fn runs(&self) -> &[Run] {
        &self.runs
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
            let before = &self.runs[step];
            LatestStep { before, worker: acting_worker(before, &self.steps[step]) }
        });
        cards(self.run(), latest, original)
    }

    /// A sentence or two about each step so far.
    pub fn story(&self) -> Vec<String> {
        (0..self.position)
            .map(|step| narrate(&self.runs[step], &self.steps[step], &self.runs[step + 1]))
            .collect()
    }
}
