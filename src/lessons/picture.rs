//! A run as the rows of a space-time diagram: its start, each step, and then all that still waits.

use super::{
    Playthrough, Run, ThreadState,
    cards::{state_of, variables_of},
    event::{Event, EventKind, Sent, seat_of},
};
use crate::runtime::Address;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PictureRow {
    pub sign: Sign,
    /// The lane that it stands on, if it has one.
    pub seat: Option<usize>,
    /// The number of its step, from 1, if it is one.
    pub step: Option<usize>,
    pub words: String,
    /// Such as the variables that the step changed.
    pub detail: String,
    /// The messages that end in this row.
    pub lines: Vec<PictureLine>,
    /// The state of each thread, once this row has happened.
    pub lanes: Vec<ThreadState>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sign {
    Start,
    Step(EventKind),
    /// A step of an attack that the repair does not allow.
    Foiled,
    /// A thread that is blocked, or has messages on their way to it or a timer running.
    Waiting,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PictureLine {
    /// The sender's lane.
    pub from: usize,
    /// The row in which it was sent.
    pub row: usize,
}

impl Playthrough {
    /// The run as far as it is on show.
    pub fn picture(&self) -> Vec<PictureRow> {
        let mut rows = vec![plain_row(Sign::Start, "all start".into(), &self.runs[0])];
        // For each number of steps, the row of the last of them.
        let mut row_after = vec![0];
        let shown = self.steps_shown().len();
        for taken in 0..=shown {
            if taken > 0 {
                row_after.push(rows.len());
                rows.push(self.step_row(taken, &row_after));
            }
            for (_, words) in self.foiled.iter().filter(|(steps, _)| *steps == taken) {
                rows.push(plain_row(Sign::Foiled, words.clone(), &self.runs[taken]));
            }
        }
        for seat in 0..self.run().setup.threads.len() {
            rows.extend(self.waiting_row(Address::worker(seat), &row_after));
        }
        rows
    }

    fn step_row(&self, step: usize, row_after: &[usize]) -> PictureRow {
        let (before, event, after) = (&self.runs[step - 1], &self.events[step - 1], &self.runs[step]);
        let mut changes = Vec::new();
        if event.kind.runs_a_handler() {
            for variable in
                variables_of(after, Some(before), event.worker).iter().filter(|each| each.has_changed)
            {
                changes.push(format!("{}\u{a0}=\u{a0}{}", variable.name, variable.value));
            }
        }
        let ending = event.message.iter().filter(|_| event.kind != EventKind::Double);
        PictureRow {
            seat: Some(seat_of(event.worker)),
            step: Some(step),
            detail: changes.join(", "),
            lines: ending.map(|message| line_of(message, row_after)).collect(),
            ..plain_row(Sign::Step(event.kind), words_of(event, before), after)
        }
    }

    fn waiting_row(&self, worker: Address, row_after: &[usize]) -> Option<PictureRow> {
        let run = self.run();
        let queued = run.queued();
        let is_queued =
            |message: &&Sent| message.to == worker && queued.iter().any(|each| each.number == message.number);
        let messages: Vec<&Sent> = self.sent.iter().filter(is_queued).collect();
        let mut pending = Vec::new();
        if !messages.is_empty() {
            let texts: Vec<&str> = messages.iter().map(|message| message.text.as_str()).collect();
            pending.push(format!("queued: {}", texts.join(", ")));
        }
        for timer in run.scheduled().iter().filter(|job| job.worker == worker && job.is_timer) {
            pending.push(format!("timer {} is set", timer.label));
        }
        let name = run.setup.name_of(worker);
        let words = match state_of(run, worker, false) {
            ThreadState::Waiting(kind) => format!("{name} waits for {kind}"),
            ThreadState::Busy => format!("{name} is busy"),
            _ if pending.is_empty() => return None,
            ThreadState::Crashed => format!("{name} is down"),
            ThreadState::Idle | ThreadState::Ready => String::new(),
        };
        Some(PictureRow {
            seat: Some(seat_of(worker)),
            detail: pending.join("; "),
            lines: messages.iter().map(|message| line_of(message, row_after)).collect(),
            ..plain_row(Sign::Waiting, words, run)
        })
    }
}

fn plain_row(sign: Sign, words: String, run: &Run) -> PictureRow {
    let lanes =
        (0..run.setup.threads.len()).map(|seat| state_of(run, Address::worker(seat), false)).collect();
    PictureRow { sign, seat: None, step: None, words, detail: String::new(), lines: Vec::new(), lanes }
}

fn line_of(message: &Sent, row_after: &[usize]) -> PictureLine {
    PictureLine { from: seat_of(message.from), row: row_after[message.sent_at] }
}

fn words_of(event: &Event, before: &Run) -> String {
    let (name, subject) = (before.setup.name_of(event.worker), &event.subject);
    match event.kind {
        EventKind::Deliver if event.message.as_ref().is_some_and(|message| message.is_copy) => {
            format!("{subject}, the copy")
        }
        EventKind::Deliver => subject.clone(),
        EventKind::Lose => format!("{subject} is lost"),
        EventKind::Double => format!("{subject} is doubled"),
        EventKind::Job => format!("job {subject}"),
        EventKind::Finish => format!("ends {subject}"),
        EventKind::Timer => format!("timer {subject}"),
        EventKind::Crash => format!("{name} crashes"),
        EventKind::Restart => format!("{name} restarts"),
    }
}
