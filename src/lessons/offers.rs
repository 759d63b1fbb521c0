//! All that is waiting to happen in a run, with what the learner may do about each thing.

use super::{Faults, Obstacle, Queued, Run, Scheduled, UNLIMITED, event::seat_of};
use crate::{
    runtime::{Action, Address},
    text::{counted, listed},
};

/// A message, a job, a timer, or a thread that could crash.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Offer {
    pub kind: OfferKind,
    /// As the program has it, such as `write(120)`.
    pub subject: String,
    /// Such as "Phone → Bank" or "Phone’s job".
    pub place: String,
    /// The thread that it comes from, counted from 0.
    pub seat: usize,
    /// The thread and the line at which it would be taken up.
    pub target: Option<(usize, usize)>,
    pub choices: Vec<Choice>,
    /// Why it has no choices, if it has none.
    pub obstacle: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OfferKind {
    Message,
    Job,
    Timer,
    Crash,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Choice {
    pub action: Action,
    /// The words on its button.
    pub verb: &'static str,
    /// What follows the verb for someone who does not see the rest of the row.
    pub object: String,
}

/// Their choices come in the order of [`Run::choices`].
pub(super) fn offers(run: &Run) -> Vec<Offer> {
    let allowed = run.choices();
    let mut offers: Vec<Offer> = run.queued().iter().map(|queued| message_offer(run, queued)).collect();
    let mut scheduled = run.scheduled();
    scheduled.sort_by_key(|job| job.is_timer);
    offers.extend(scheduled.iter().map(|job| job_offer(run, job)));
    for action in &allowed {
        match *action {
            Action::Stop(worker) => offers.push(crash_offer(run, worker, "Crash", action)),
            Action::Restart(worker) => offers.push(crash_offer(run, worker, "Restart", action)),
            _ => {}
        }
    }
    for offer in &mut offers {
        offer.choices.retain(|choice| allowed.contains(&choice.action));
        if !offer.choices.is_empty() {
            offer.obstacle = None;
        }
    }
    offers
}

fn message_offer(run: &Run, queued: &Queued) -> Offer {
    let sender = run.setup.name_of(queued.from);
    let receiver = run.setup.name_of(queued.to);
    let number = queued.number;
    let choice = |verb, action| Choice {
        action,
        verb,
        object: format!("{} from {sender} to {receiver}", queued.message),
    };
    Offer {
        kind: OfferKind::Message,
        subject: queued.message.to_string(),
        place: format!("{sender} → {receiver}"),
        seat: seat_of(queued.from),
        target: queued.line.ok().map(|line| (seat_of(queued.to), line)),
        choices: vec![
            choice("Deliver", Action::Deliver(number)),
            choice("Lose", Action::Drop(number)),
            choice("Double", Action::Duplicate(number)),
        ],
        obstacle: why_held(run, queued),
    }
}

pub(super) fn why_held(run: &Run, queued: &Queued) -> Option<String> {
    Some(match queued.line.err()? {
        Obstacle::ReceiverCrashed => format!("{} has crashed", run.setup.name_of(queued.to)),
        Obstacle::BehindAnother => "waits for its sender’s earlier one".into(),
        Obstacle::ReceiverNotReady => why_not_ready(run, queued.to),
    })
}

fn job_offer(run: &Run, job: &Scheduled) -> Offer {
    let owner = run.setup.name_of(job.worker);
    let machine = run.machine(job.worker);
    let (kind, noun, verb, subject) = match job.label.strip_prefix("finish ") {
        Some(work) => (OfferKind::Job, "work", "Finish", work),
        None if job.is_timer => (OfferKind::Timer, "timer", "Run out", job.label),
        None => (OfferKind::Job, "job", "Run", job.label),
    };
    let place = format!("{owner}’s {noun}");
    let line = machine.blocked_at.or(machine.script.line_of_job(job.label)).filter(|_| job.is_ready);
    let obstacle = if job.is_ready {
        job.is_timer.then(|| "runs out once all is quiet".into())
    } else {
        Some(why_not_ready(run, job.worker))
    };
    Offer {
        kind,
        subject: subject.into(),
        seat: seat_of(job.worker),
        target: line.map(|line| (seat_of(job.worker), line)),
        choices: vec![Choice { action: job.action(), verb, object: format!("{place} {subject}") }],
        place,
        obstacle,
    }
}

fn crash_offer(run: &Run, worker: Address, verb: &'static str, action: &Action) -> Offer {
    let name = run.setup.name_of(worker);
    Offer {
        kind: OfferKind::Crash,
        subject: name.into(),
        place: "running".into(),
        seat: seat_of(worker),
        target: None,
        choices: vec![Choice { action: action.clone(), verb, object: name.into() }],
        obstacle: None,
    }
}

fn why_not_ready(run: &Run, worker: Address) -> String {
    let name = run.setup.name_of(worker);
    let machine = run.machine(worker);
    match machine.awaited_kind() {
        Some(kind) => format!("{name} is waiting for {kind}"),
        None if machine.unfinished_work().is_some() => format!("{name} is busy"),
        None => format!("{name} will not take it yet"),
    }
}

impl Faults {
    /// What the scheduler may do besides choosing the order, to follow the words "You may".
    pub fn words(self) -> Option<String> {
        let some = |allowance: u8, noun: &str| match allowance {
            UNLIMITED => format!("any {noun}"),
            _ => counted(allowance.into(), noun),
        };
        let mut powers = Vec::new();
        if self.losses > 0 {
            powers.push(format!("lose {}", some(self.losses, "message")));
        }
        if self.copies > 0 {
            powers.push(format!("double {}", some(self.copies, "message")));
        }
        if self.overtaking {
            powers.push("let messages overtake".into());
        }
        if self.early_timers > 0 {
            powers.push(format!("let {} run out early", some(self.early_timers, "timer")));
        }
        if self.crashes > 0 {
            powers.push(format!("crash {}", some(self.crashes, "thread")));
        }
        if self.lost_in_crash {
            powers.push("lose what a crashed thread had sent".into());
        }
        if self.restarts > 0 {
            powers.push(format!("restart {}", some(self.restarts, "thread")));
        }
        if powers.is_empty() { None } else { Some(listed(&powers, "and")) }
    }
}
