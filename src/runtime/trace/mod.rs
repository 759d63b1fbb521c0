//! The relay's log of one game. The inspector, its timeline and its exports are all views of it.
//!
//! This file records the log. `moments` and `queues` look back in it, `notes` and `arrow` put it into words,
//! and `drawing`, `json` and `shiviz` export it.

mod arrow;
mod clock;
mod drawing;
mod json;
mod moments;
mod notes;
mod queues;
mod shiviz;

pub use arrow::Arrow;
pub use clock::{Order, VectorClock};
pub use json::TraceFile;
pub use queues::Queued;
use serde::{Deserialize, Serialize};

use super::{Action, Address, AnyJudge, Cause, Envelope, JudgeInput, Receipt, RelayEvent, Status, Tamper};

/// The position that includes all that has happened, however much that is.
pub const PRESENT: usize = usize::MAX;

/// Everything that happened in one game.
///
/// Each time a message is delivered, dropped or delayed, the trace gains a [`Row`]. A *position* is a
/// number of rows: position `n` is the last moment at which there were only `n`.
pub struct Trace {
    /// Thread names by address.
    pub names: Vec<String>,
    pub rows: Vec<Row>,
    /// Every call of a handler, in the order in which the main thread heard of them.
    pub handlings: Vec<Handling>,
    /// Message `n` is element `n - 1`.
    messages: Vec<TracedMessage>,
    /// Each thread's vector clock now.
    clocks: Vec<VectorClock>,
    /// The judge before its first input.
    beginning: Box<dyn AnyJudge>,
    // The entries of these logs each begin with the first position that includes them.
    statuses: Vec<(usize, Address, Status)>,
    judge_inputs: Vec<(usize, JudgeInput)>,
    stalls: Vec<(usize, bool)>,
    actions: Vec<(usize, Action)>,
}

/// One arrow of the sequence diagram.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Row {
    pub number: u32,
    pub fate: Fate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    Delivered,
    Dropped,
    Delayed,
}

impl Fate {
    /// As exported traces have it.
    pub fn word(self) -> &'static str {
        match self {
            Fate::Delivered => "delivered",
            Fate::Dropped => "dropped",
            Fate::Delayed => "delayed",
        }
    }
}

/// One message, and what became of it.
pub struct TracedMessage {
    pub envelope: Envelope,
    /// The sender's clock when it sent this.
    pub clock: VectorClock,
    /// The position at which it was sent. For the relay's own copy, that is when the original was.
    pub sent_at: usize,
    /// The rule that it broke.
    pub violation: Option<String>,
    /// What its receiver remarked while handling it.
    pub remarks: Vec<String>,
    /// The first position that counts the violation.
    violation_at: usize,
    /// The first positions at which it was in the hold, had left it, had arrived and had been handled.
    held_at: usize,
    left_at: Option<usize>,
    delivered_at: Option<usize>,
    handled_at: Option<usize>,
    origin: Origin,
    receipt: Option<Receipt>,
    tamper: Option<Tamper>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Origin {
    New,
    /// The relay copied the message with this number.
    CopyOf(u32),
    /// The sender gave up waiting for the message with this number to be acknowledged.
    RetryOf(u32),
}

/// One call of a handler.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Handling {
    pub position: usize,
    pub thread: Address,
    pub cause: Cause,
    /// The thread's clock as the handler began.
    pub clock: VectorClock,
    pub remarks: Vec<String>,
    /// The numbers of the messages that it sent.
    pub sent: Vec<u32>,
}

impl Trace {
    /// An empty trace, for a judge that has had no input yet.
    pub fn new(judge: &dyn AnyJudge) -> Trace {
        let mut names = vec!["main".to_string()];
        names.extend(judge.seats().into_iter().map(|seat| seat.name));
        Trace {
            clocks: vec![VectorClock::new(names.len()); names.len()],
            names,
            rows: Vec::new(),
            handlings: Vec::new(),
            messages: Vec::new(),
            beginning: judge.boxed_clone(),
            statuses: Vec::new(),
            judge_inputs: Vec::new(),
            stalls: Vec::new(),
            actions: Vec::new(),
        }
    }

    pub fn record(&mut self, event: RelayEvent) {
        let now = self.rows.len();
        match event {
            RelayEvent::Handled { thread, cause, remarks } => self.record_handling(thread, cause, remarks),
            RelayEvent::Posted(envelope) => self.record_sending(envelope, Origin::New),
            RelayEvent::Resent(envelope) => {
                let first = self.messages.iter().find(|first| first.envelope.is_same_message(&envelope));
                let origin = first.map_or(Origin::New, |first| Origin::RetryOf(first.envelope.number));
                self.record_sending(envelope, origin);
            }
            RelayEvent::Copied { copy, original } => self.record_copy(copy, original),
            RelayEvent::Delivered(number) => {
                self.rows.push(Row { number, fate: Fate::Delivered });
                let message = self.message_mut(number);
                message.left_at.get_or_insert(now + 1);
                message.delivered_at = Some(now + 1);
            }
            RelayEvent::Tampered(number, tamper) => self.record_tamper(number, tamper),
            RelayEvent::Receipt(number, receipt) => self.message_mut(number).receipt = Some(receipt),
            RelayEvent::Violation(number, rule) => {
                let message = self.message_mut(number);
                if message.violation.is_none() {
                    message.violation = Some(rule);
                    message.violation_at = now;
                }
            }
            RelayEvent::Status(address, status) => self.statuses.push((now, address, status)),
            RelayEvent::Stalled(stalled) => self.stalls.push((now, stalled)),
            RelayEvent::Judged(input) => self.judge_inputs.push((now, input)),
            RelayEvent::Acted(action) => self.record_action(action),
        }
    }

    pub fn message(&self, number: u32) -> &TracedMessage {
        &self.messages[number as usize - 1]
    }

    /// Every message so far, in the order of their numbers.
    pub fn messages(&self) -> &[TracedMessage] {
        &self.messages
    }

    pub fn name(&self, address: Address) -> &str {
        &self.names[address.index()]
    }

    /// The threads from left to right.
    pub fn lanes(&self) -> Vec<Address> {
        lane_order(self.names.len())
    }

    pub fn lane_names(&self) -> Vec<String> {
        self.lanes().into_iter().map(|lane| self.name(lane).to_string()).collect()
    }

    fn record_handling(&mut self, thread: Address, cause: Cause, remarks: Vec<String>) {
        let position = self.rows.len();
        let clock = &mut self.clocks[thread.index()];
        if let Cause::Message(number) = cause {
            let message = &mut self.messages[number as usize - 1];
            message.handled_at = Some(position);
            message.remarks.clone_from(&remarks);
            clock.merge(&message.clock);
            clock.count_event(thread);
        }
        let clock = clock.clone();
        self.handlings.push(Handling { position, thread, cause, clock, remarks, sent: Vec::new() });
    }

    fn record_sending(&mut self, envelope: Envelope, origin: Origin) {
        let sender = envelope.from;
        if let Some(handling) = self.handlings.iter_mut().rfind(|handling| handling.thread == sender) {
            handling.sent.push(envelope.number);
        }
        let clock = &mut self.clocks[sender.index()];
        clock.count_event(sender);
        self.messages.push(TracedMessage::new(envelope, clock.clone(), self.rows.len(), origin));
    }

    fn record_copy(&mut self, copy: Envelope, original: u32) {
        let TracedMessage { clock, sent_at, .. } = self.message(original);
        let mut copy = TracedMessage::new(copy, clock.clone(), *sent_at, Origin::CopyOf(original));
        copy.held_at = self.rows.len() + 1;
        self.messages.push(copy);
    }

    fn record_tamper(&mut self, number: u32, tamper: Tamper) {
        self.message_mut(number).tamper = Some(tamper);
        match tamper {
            Tamper::Drop => {
                self.rows.push(Row { number, fate: Fate::Dropped });
                self.message_mut(number).left_at = Some(self.rows.len());
            }
            Tamper::Delay => self.rows.push(Row { number, fate: Fate::Delayed }),
            Tamper::Duplicate => {}
        }
    }

    fn record_action(&mut self, action: Action) {
        let now = self.rows.len();
        let position = match action {
            // A worker's report of a delivery may come several rows later.
            Action::Deliver(number) => self.message(number).delivered_at.unwrap_or(now),
            // These have no row. They go with the next, so that one step back undoes them.
            Action::Duplicate(_) | Action::Stop(_) | Action::Restart(_) => now + 1,
            _ => now,
        };
        self.actions.push((position, action));
    }

    fn message_mut(&mut self, number: u32) -> &mut TracedMessage {
        &mut self.messages[number as usize - 1]
    }
}

/// The main thread stands between two workers, or before any other number of them.
fn lane_order(threads: usize) -> Vec<Address> {
    if threads == 3 {
        return vec![Address::worker(0), Address::MAIN, Address::worker(1)];
    }
    (0..threads as u8).map(Address).collect()
}

impl TracedMessage {
    fn new(envelope: Envelope, clock: VectorClock, sent_at: usize, origin: Origin) -> TracedMessage {
        TracedMessage {
            envelope,
            clock,
            sent_at,
            violation: None,
            remarks: Vec::new(),
            violation_at: 0,
            held_at: sent_at,
            left_at: None,
            delivered_at: None,
            handled_at: None,
            origin,
            receipt: None,
            tamper: None,
        }
    }
}
