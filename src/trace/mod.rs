//! The relay's log of one game. The inspector, its timeline and its exports are all views of it.

mod export;

use crate::{
    actor::{Address, Outbox},
    game::{Description, Judge, Step},
    relay::{Event, Tamper},
    wire::{Envelope, Receipt, Status},
};

/// A position in a trace is a number of rows: position `n` is the moment before row `n` was added.
pub struct Trace {
    /// Thread names by address.
    pub names: Vec<String>,
    pub rows: Vec<Row>,
    /// Message `n` is element `n - 1`.
    messages: Vec<Message>,
    statuses: Vec<(usize, Address, Status)>,
    steps: Vec<(usize, Step)>,
    beginning: Box<dyn Judge>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Row {
    pub number: u32,
    pub fate: Fate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fate {
    Delivered,
    Dropped,
    Delayed,
}

impl Fate {
    pub fn word(self) -> &'static str {
        match self {
            Fate::Delivered => "delivered",
            Fate::Dropped => "dropped",
            Fate::Delayed => "delayed",
        }
    }
}

pub struct Message {
    pub envelope: Envelope,
    pub violation: Option<&'static str>,
    posted_at: usize,
    left_at: Option<usize>,
    copy_of: Option<u32>,
    receipt: Option<Receipt>,
    tamper: Option<Tamper>,
}

impl Trace {
    pub fn new(judge: &dyn Judge) -> Trace {
        let workers = judge.roster().into_iter().map(|seat| seat.name);
        Trace {
            names: ["main".to_string()].into_iter().chain(workers).collect(),
            rows: Vec::new(),
            messages: Vec::new(),
            statuses: Vec::new(),
            steps: Vec::new(),
            beginning: judge.duplicate(),
        }
    }

    pub fn record(&mut self, event: Event) {
        let now = self.rows.len();
        match event {
            Event::Posted(envelope) => self.messages.push(Message {
                envelope,
                violation: None,
                posted_at: now,
                left_at: None,
                copy_of: None,
                receipt: None,
                tamper: None,
            }),
            Event::Copied { number, original } => self.message_mut(number).copy_of = Some(original),
            Event::Delivered(number) => {
                self.message_mut(number).left_at.get_or_insert(now + 1);
                self.rows.push(Row { number, fate: Fate::Delivered });
            }
            Event::Tampered(number, tamper) => {
                self.message_mut(number).tamper = Some(tamper);
                match tamper {
                    Tamper::Drop => {
                        self.message_mut(number).left_at = Some(now + 1);
                        self.rows.push(Row { number, fate: Fate::Dropped });
                    }
                    Tamper::Delay => self.rows.push(Row { number, fate: Fate::Delayed }),
                    Tamper::Duplicate => {}
                }
            }
            Event::Receipt(number, receipt) => self.message_mut(number).receipt = Some(receipt),
            Event::Violation(number, rule) => self.message_mut(number).violation = Some(rule),
            Event::Status(address, status) => self.statuses.push((now, address, status)),
            Event::Judged(step) => self.steps.push((now, step)),
        }
    }

    pub fn message(&self, number: u32) -> &Message {
        &self.messages[number as usize - 1]
    }

    pub fn name(&self, address: Address) -> &str {
        &self.names[address.index()]
    }

    /// The threads from left to right: the main thread stands between two workers, or before more.
    pub fn lanes(&self) -> Vec<Address> {
        let mut lanes: Vec<Address> = (0..self.names.len() as u8).map(Address).collect();
        if lanes.len() == 3 {
            lanes.swap(0, 1);
        }
        lanes
    }

    /// A message's description, and its content as JSON.
    pub fn explain(&self, number: u32) -> (Description, String) {
        self.beginning.explain(&self.message(number).envelope.payload)
    }

    /// What was out of the ordinary about this row, if anything.
    pub fn note(&self, row: Row) -> Option<String> {
        let message = self.message(row.number);
        let (from, to) = (self.name(message.envelope.from), self.name(message.envelope.to));
        Some(match (row.fate, message.receipt, message.tamper) {
            (Fate::Dropped, ..) => "Dropped by the relay.".into(),
            (Fate::Delayed, ..) => "Delayed by the relay.".into(),
            (_, Some(Receipt::Duplicate), _) => {
                let copy = message
                    .copy_of
                    .map(|original| format!(" (a duplicate of #{original})"))
                    .unwrap_or_default();
                format!("Ignored: {to} already has this message{copy}.")
            }
            (_, Some(Receipt::Early), _) => {
                format!("Ignored for now: {to} keeps it until an earlier message from {from} arrives.")
            }
            (_, _, Some(Tamper::Drop)) => "Delivered again after the drop.".into(),
            (_, _, Some(Tamper::Delay)) => "Delivered late. The order of handling is unchanged.".into(),
            _ => return message.violation.map(String::from),
        })
    }

    pub fn game_at(&self, position: usize) -> Box<dyn Judge> {
        let mut game = self.beginning.duplicate();
        for (_, step) in self.steps.iter().take_while(|(at, _)| *at <= position) {
            game.apply(step, &mut Outbox::default());
        }
        game
    }

    pub fn status_at(&self, address: Address, position: usize) -> Status {
        let known = &self.statuses[..self.statuses.partition_point(|(at, ..)| *at <= position)];
        known
            .iter()
            .rfind(|(_, from, _)| *from == address)
            .map(|(.., status)| status.clone())
            .unwrap_or_default()
    }

    /// The messages that had reached the relay and not left it.
    pub fn pending_at(&self, position: usize) -> impl Iterator<Item = &Envelope> {
        let posted = self.messages.iter().take_while(move |message| message.posted_at <= position);
        posted
            .filter(move |message| message.left_at.is_none_or(|at| at > position))
            .map(|message| &message.envelope)
    }

    fn message_mut(&mut self, number: u32) -> &mut Message {
        &mut self.messages[number as usize - 1]
    }
}
