//! An actor is a plain state machine: a message or one of its own jobs goes in, effects come out.

use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// A thread: the main thread is 0, and workers count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Address(pub u8);

impl Address {
    pub const MAIN: Address = Address(0);

    pub const fn worker(index: usize) -> Address {
        Address(index as u8 + 1)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Work that an actor schedules for itself, named as the inspector shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Job(pub &'static str);

pub trait Actor {
    type Message: Serialize + DeserializeOwned;

    fn start(&mut self, _out: &mut Outbox) {}

    fn receive(&mut self, from: Address, message: Self::Message, out: &mut Outbox);

    fn run(&mut self, _job: Job, _out: &mut Outbox) {}

    /// What it needs next when it has no job scheduled, to follow the words "waiting for".
    fn waiting_for(&self) -> &'static str;
}

/// An [`Actor`] with its message type hidden, so that hosts need to know no game.
pub trait Hosted {
    fn handle(&mut self, input: Input, out: &mut Outbox);

    fn awaits(&self) -> &'static str;
}

pub enum Input<'a> {
    Start,
    Message(Address, &'a Payload),
    Job(Job),
}

impl<A: Actor> Hosted for A {
    fn handle(&mut self, input: Input, out: &mut Outbox) {
        match input {
            Input::Start => self.start(out),
            Input::Job(job) => self.run(job, out),
            Input::Message(from, payload) => {
                if let Some(message) = payload.read() {
                    self.receive(from, message, out);
                }
            }
        }
    }

    fn awaits(&self) -> &'static str {
        self.waiting_for()
    }
}

#[derive(Default)]
pub struct Outbox {
    pub(crate) sent: Vec<(Address, Payload)>,
    pub(crate) scheduled: Vec<(Job, u32)>,
    pub(crate) cancels_jobs: bool,
}

impl Outbox {
    pub fn send(&mut self, to: Address, message: &impl Serialize) {
        self.sent.push((to, Payload::of(message)));
    }

    /// `wait_ms` is game time, which speed stretches and Pause freezes.
    pub fn schedule(&mut self, job: Job, wait_ms: u32) {
        self.scheduled.push((job, wait_ms));
    }

    /// For a host that has no relay.
    pub fn is_empty(&self) -> bool {
        self.sent.is_empty()
    }

    /// Drops every job scheduled so far.
    pub fn cancel_jobs(&mut self) {
        self.scheduled.clear();
        self.cancels_jobs = true;
    }
}

/// A value as bytes, which is all that threads can share.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Payload(pub Vec<u8>);

impl Payload {
    pub fn of(value: &impl Serialize) -> Payload {
        Payload(postcard::to_allocvec(value).expect("plain data always serialises"))
    }

    pub fn read<T: DeserializeOwned>(&self) -> Option<T> {
        postcard::from_bytes(&self.0).ok()
    }
}
