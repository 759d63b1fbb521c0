//! Gives every thread each sender's messages once and in order, whatever the relay does to them.

use crate::{
    actor::{Address, Payload},
    wire::{Envelope, Receipt},
};

pub const MAX_THREADS: usize = 17;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Mailbox {
    pub game: u32,
    pub address: Address,
    sent: [u32; MAX_THREADS],
    handled: [u32; MAX_THREADS],
    early: Vec<Envelope>,
}

impl Mailbox {
    pub fn new(game: u32, address: Address) -> Mailbox {
        Mailbox { game, address, sent: [0; MAX_THREADS], handled: [0; MAX_THREADS], early: Vec::new() }
    }

    pub fn seal(&mut self, to: Address, payload: Payload) -> Envelope {
        let sequence = self.sent[to.index()];
        self.sent[to.index()] += 1;
        Envelope { game: self.game, number: 0, from: self.address, to, sequence, payload }
    }

    /// The messages that can be handled now: this one, and any that were waiting behind it.
    pub fn accept(&mut self, envelope: Envelope) -> Result<Vec<Envelope>, Receipt> {
        let from = envelope.from;
        let next = &mut self.handled[from.index()];
        let position = |early: &[Envelope], sequence| {
            early.iter().position(|e| (e.from, e.sequence) == (from, sequence))
        };
        if envelope.sequence < *next || position(&self.early, envelope.sequence).is_some() {
            return Err(Receipt::Duplicate);
        }
        self.early.push(envelope);
        let mut ready = Vec::new();
        while let Some(index) = position(&self.early, *next) {
            ready.push(self.early.remove(index));
            *next += 1;
        }
        if ready.is_empty() { Err(Receipt::Early) } else { Ok(ready) }
    }

    pub fn early(&self) -> Vec<u32> {
        self.early.iter().map(|envelope| envelope.number).collect()
    }
}
