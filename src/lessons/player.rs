//! Plays a lesson one choice at a time.

use std::sync::Arc;

use super::{Queued, Run, Setup, lesson_engine::LessonEngine, run::History};
use crate::{
    engine::{Effect, Halt, Outcome, Step, World},
    runtime::{Action, Address},
};

/// A run in the making. It numbers messages as the relay does, so real workers can take the same actions.
pub struct Player {
    pub(super) lesson_engine: LessonEngine,
    pub(super) world: World,
    run: Run,
    last_number: u32,
}

impl Player {
    pub fn new(setup: &Setup) -> Player {
        let (lesson_engine, world) = LessonEngine::new(setup);
        let lines_run = vec![Vec::new(); setup.threads.len()];
        let run = Run {
            setup: Arc::clone(&lesson_engine.setup),
            faults_left: setup.faults,
            has_lost_a_message: false,
            nodes: Vec::new(),
            queued: Vec::new(),
            history: History { lines_run, ..History::default() },
        };
        let mut player = Player { lesson_engine, world, run, last_number: 0 };
        let mut labels = Vec::new();
        while let Some(node) = player.lesson_engine.engine.unstarted(&player.world) {
            let outcome = player.lesson_engine.engine.step(&mut player.world, Step::Start { node });
            player.note_handler(outcome, &mut labels);
        }
        player.look(&labels);
        player
    }

    /// One that has made the choices of this run.
    pub fn at(run: &Run) -> Player {
        let mut player = Player::new(&run.setup);
        for action in run.actions() {
            player.take(action);
        }
        player
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    /// Returns whether the action was one of the run's choices. Any other changes nothing.
    pub fn take(&mut self, action: &Action) -> bool {
        let Some(step) = self.run.step_for(action).filter(|_| self.run.choices().contains(action)) else {
            return false;
        };
        let mut labels: Vec<Label> =
            self.run.queued.iter().map(|each| (each.number, each.from, each.to)).collect();
        match *action {
            Action::Deliver(number) | Action::Drop(number) => labels.retain(|label| label.0 != number),
            Action::Duplicate(number) => {
                let place = labels.iter().take_while(|label| label.0 != number).count();
                let (_, from, to) = labels[place];
                self.last_number += 1;
                labels.insert(place + 1, (self.last_number, from, to));
            }
            Action::RunJob { worker, .. } => {
                self.run.history.turns.retain(|&other| other != worker);
                self.run.history.turns.push(worker);
            }
            _ => {}
        }
        let outcome = self.lesson_engine.step(&mut self.world, &self.run, action, step);
        self.note_handler(outcome, &mut labels);
        self.run.history.actions.push(action.clone());
        self.look(&labels);
        true
    }

    fn note_handler(&mut self, outcome: Result<Outcome, Halt>, labels: &mut Vec<Label>) {
        let outcome = outcome.expect("the limits on one run keep it within the budget");
        let Some((seat, _, reply)) = self.lesson_engine.engine.handling(&outcome) else { return };
        for effect in &reply.effects {
            if let Effect::Send { to, .. } = *effect {
                self.last_number += 1;
                labels.push((self.last_number, Address::worker(seat.into()), Address::worker(to.into())));
            }
        }
        let lines = reply.inspection.iter().flat_map(|inspection| &inspection.lines);
        self.run.history.lines_run[usize::from(seat)] = lines.map(|&line| line as usize).collect();
    }

    /// The engine sorts messages by link. The labels give them their numbers, and their order of age.
    fn look(&mut self, labels: &[Label]) {
        let mut run = self.lesson_engine.run_at(&self.world);
        let mut by_link = std::mem::take(&mut run.queued);
        for &(number, from, to) in labels {
            if let Some(oldest) = by_link.iter().position(|each| (each.from, each.to) == (from, to)) {
                run.queued.push(Queued { number, ..by_link.remove(oldest) });
            }
        }
        run.history = std::mem::take(&mut self.run.history);
        self.run = run;
    }
}

/// A message's number, sender and receiver.
type Label = (u32, Address, Address);
