//! How things stood at a position of the trace.

use super::{Handling, PRESENT, Trace, TracedMessage};
use crate::runtime::{Action, Address, AnyJudge, Envelope, Protections, Receipt, Schedule, Status};

impl Trace {
    /// The judge as it was, rebuilt by giving it the same inputs again.
    pub fn game_at(&self, position: usize) -> Box<dyn AnyJudge> {
        let mut judge = self.beginning.boxed_clone();
        for (_, input) in self.judge_inputs.iter().take_while(|(at, _)| *at <= position) {
            judge.handle(input).expect("only inputs that the judge could read were logged");
        }
        judge
    }

    /// The judge before anything happened, for starting the game again.
    pub fn beginning(&self) -> Box<dyn AnyJudge> {
        self.beginning.boxed_clone()
    }

    /// Whether moves had been made before it began, as in a game that was resumed, imported or branched.
    pub fn begins_in_mid_game(&self) -> bool {
        self.beginning.has_begun()
    }

    /// The steps that lead from the beginning to this position.
    pub fn schedule_to(&self, position: usize) -> Schedule {
        let taken = self.actions.iter().filter(|(at, _)| *at <= position);
        Schedule(taken.map(|(_, action)| action.clone()).collect())
    }

    /// The last that a person had chosen by then. `None` while those that the game began with held.
    pub fn protections_set_by(&self, position: usize) -> Option<Protections> {
        self.actions.iter().rev().find_map(|(at, action)| match action {
            Action::Protect(protections) if *at <= position => Some(*protections),
            _ => None,
        })
    }

    /// What a worker had last said of itself.
    pub fn status_at(&self, worker: Address, position: usize) -> Status {
        let known = &self.statuses[..self.statuses.partition_point(|(at, ..)| *at <= position)];
        let latest = known.iter().rfind(|(_, from, _)| *from == worker);
        latest.map(|(.., status)| status.clone()).unwrap_or_default()
    }

    /// The last handler that a thread had run.
    pub fn handling_at(&self, thread: Address, position: usize) -> Option<&Handling> {
        let known = &self.handlings[..self.handlings.partition_point(|each| each.position <= position)];
        known.iter().rfind(|handling| handling.thread == thread)
    }

    /// The messages that had reached the relay and not left it.
    pub fn pending_at(&self, position: usize) -> impl Iterator<Item = &Envelope> {
        self.envelopes_where(move |message| message.held_at <= position && !by(message.left_at, position))
    }

    /// The messages that had arrived too early, and waited in their receivers' mailboxes.
    pub fn kept_at(&self, position: usize) -> impl Iterator<Item = &Envelope> {
        self.envelopes_where(move |message| {
            message.receipt == Some(Receipt::Early)
                && by(message.delivered_at, position)
                && !by(message.handled_at, position)
        })
    }

    /// The messages that had been dropped, and not delivered after all.
    pub fn lost_at(&self, position: usize) -> impl Iterator<Item = &Envelope> {
        self.envelopes_where(move |message| {
            by(message.left_at, position) && !by(message.delivered_at, position)
        })
    }

    /// The messages that had broken a rule.
    pub fn violations_at(&self, position: usize) -> impl Iterator<Item = &TracedMessage> {
        // A rule that is broken by sending a message counts from when its arrow is drawn.
        let shows = move |message: &&TracedMessage| {
            message.violation_at <= position && (position == PRESENT || by(message.left_at, position))
        };
        self.messages.iter().filter(|message| message.violation.is_some()).filter(shows)
    }

    pub fn is_stalled_at(&self, position: usize) -> bool {
        let mut changes = self.stalls.iter().rev();
        changes.find(|(at, _)| *at <= position).is_some_and(|(_, stalled)| *stalled)
    }

    /// Whether an experiment had stopped this worker.
    pub fn was_stopped_at(&self, worker: Address, position: usize) -> bool {
        self.actions.iter().any(|(at, action)| *at <= position && *action == Action::Stop(worker))
    }

    fn envelopes_where(&self, wanted: impl Fn(&TracedMessage) -> bool) -> impl Iterator<Item = &Envelope> {
        self.messages.iter().filter(move |message| wanted(message)).map(|message| &message.envelope)
    }
}

/// Whether something had happened by this position.
fn by(happened_at: Option<usize>, position: usize) -> bool {
    happened_at.is_some_and(|at| at <= position)
}
