//! What one step did, told by threads and texts, so that it means something in another run too.

use super::Run;
use crate::runtime::{Action, Address};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EventKind {
    Deliver,
    Lose,
    Double,
    Job,
    /// The end of a `work` line.
    Finish,
    Timer,
    Crash,
    Restart,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Event {
    pub kind: EventKind,
    /// The thread that it happens to, which for a message is the receiver.
    pub worker: Address,
    /// The message as the program has it, or the name of the job or timer.
    pub subject: String,
    pub message: Option<Sent>,
}

/// A message of a run, whatever has become of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Sent {
    pub number: u32,
    pub from: Address,
    pub to: Address,
    pub kind: String,
    pub text: String,
    /// How many steps had been taken once it, or its original, was on its way.
    pub sent_at: usize,
    /// How many of its kind went the same way before it.
    pub ordinal: usize,
    pub is_copy: bool,
}

impl EventKind {
    pub fn is_fault(self) -> bool {
        matches!(self, EventKind::Lose | EventKind::Double | EventKind::Crash | EventKind::Restart)
    }

    /// Whether its thread runs some of its program.
    pub(super) fn runs_a_handler(self) -> bool {
        !matches!(self, EventKind::Lose | EventKind::Double | EventKind::Crash)
    }
}

impl Event {
    /// `sent` has the messages of the run so far. The action must be one of the run's choices.
    pub fn of(run: &Run, sent: &[Sent], action: &Action) -> Option<Event> {
        let about = |kind, number: u32| {
            let message = sent.iter().find(|message| message.number == number)?.clone();
            Some(Event { kind, worker: message.to, subject: message.text.clone(), message: Some(message) })
        };
        let at = |kind, worker, subject: &str| {
            Some(Event { kind, worker, subject: subject.into(), message: None })
        };
        match *action {
            Action::Deliver(number) => about(EventKind::Deliver, number),
            Action::Drop(number) => about(EventKind::Lose, number),
            Action::Duplicate(number) => about(EventKind::Double, number),
            Action::Stop(worker) => at(EventKind::Crash, worker, ""),
            Action::Restart(worker) => at(EventKind::Restart, worker, ""),
            _ => {
                let job = run.scheduled().into_iter().find(|job| job.action() == *action)?;
                match job.label.strip_prefix("finish ") {
                    Some(work) => at(EventKind::Finish, job.worker, work),
                    None if job.is_timer => at(EventKind::Timer, job.worker, job.label),
                    None => at(EventKind::Job, job.worker, job.label),
                }
            }
        }
    }
}

/// Adds the messages that are new in `run`, which is the state after so many steps, the last being `latest`.
pub(super) fn note_sent(sent: &mut Vec<Sent>, run: &Run, steps: usize, latest: Option<&Event>) {
    let original =
        latest.filter(|event| event.kind == EventKind::Double).and_then(|event| event.message.as_ref());
    for queued in run.queued() {
        if sent.iter().any(|message| message.number == queued.number) {
            continue;
        }
        let (from, to, kind) = (queued.from, queued.to, &queued.message.kind);
        let ordinal = sent.iter().filter(|each| (each.from, each.to, &each.kind) == (from, to, kind)).count();
        sent.push(Sent {
            number: queued.number,
            from,
            to,
            kind: kind.clone(),
            text: queued.message.to_string(),
            sent_at: original.map_or(steps, |original| original.sent_at),
            ordinal,
            is_copy: original.is_some(),
        });
    }
}

/// A thread's place among the lanes and the cards, from 0.
pub(super) fn seat_of(worker: Address) -> usize {
    worker.index() - 1
}
