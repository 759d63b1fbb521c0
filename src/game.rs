//! The main thread's part in a game: a fold over what the relay tells it. Views read that fold.

use std::any::Any;

use serde::{Serialize, de::DeserializeOwned};

use crate::{
    actor::{Address, Outbox, Payload},
    named_enum,
};

pub trait Game: Clone + 'static {
    type Message: Serialize + DeserializeOwned;

    /// The workers to create, in the order of their addresses.
    fn seats(&self) -> Vec<Seat>;

    /// Handles a message addressed to the main thread.
    fn receive(&mut self, from: Address, message: Self::Message, out: &mut Outbox);

    /// Passes on what a person wants to send, if the game allows it now.
    fn request(&mut self, _message: Self::Message, _out: &mut Outbox) {}

    /// Sees every message cross the relay, and names the rule that it breaks, if any.
    fn watch(
        &mut self,
        _crossing: Crossing,
        _from: Address,
        _message: Self::Message,
    ) -> Option<&'static str> {
        None
    }

    fn progress(&self) -> Progress;

    /// For the inspector. Work that is no game, such as a Lab run, has none.
    fn describe(&self, _message: &Self::Message) -> Description {
        Description::default()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Seat {
    pub name: String,
    pub binary: Binary,
    pub role: Payload,
}

named_enum! {
    /// Which worker file can host a role.
    pub enum Binary {
        General = "worker",
        Chess = "chess_worker",
    }
}

impl Seat {
    pub fn new(name: impl Into<String>, role: &impl Serialize) -> Seat {
        Seat { name: name.into(), binary: Binary::General, role: Payload::of(role) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crossing {
    Posted,
    Delivered,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    pub set_up: bool,
    pub moves: usize,
    /// Present once the game is over.
    pub result: Option<String>,
}

/// A message as the inspector explains it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Description {
    pub kind: &'static str,
    pub detail: String,
    pub purpose: &'static str,
    /// The move that it belongs to, from 1.
    pub turn: Option<u32>,
}

impl Description {
    pub fn new(kind: &'static str, detail: impl ToString, purpose: &'static str) -> Description {
        Description { kind, detail: detail.to_string(), purpose, turn: None }
    }

    pub fn in_turn(self, turn: impl Into<u32>) -> Description {
        Description { turn: Some(turn.into()), ..self }
    }

    pub fn label(&self) -> String {
        format!("{} {}", self.kind, self.detail).trim_end().into()
    }
}

/// One step of the fold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    Receive(Address, Payload),
    Request(Payload),
    Watch(Crossing, Address, Payload),
}

/// A [`Game`] with its types hidden, so that the relay and the inspector exist once for all games.
pub trait Judge: Any {
    fn apply(&mut self, step: &Step, out: &mut Outbox) -> Option<&'static str>;

    fn roster(&self) -> Vec<Seat>;

    fn standing(&self) -> Progress;

    /// The description, and the content as JSON.
    fn explain(&self, payload: &Payload) -> (Description, String);

    fn duplicate(&self) -> Box<dyn Judge>;
}

impl<G: Game> Judge for G {
    fn apply(&mut self, step: &Step, out: &mut Outbox) -> Option<&'static str> {
        match step {
            Step::Receive(from, payload) => self.receive(*from, payload.read()?, out),
            Step::Request(payload) => self.request(payload.read()?, out),
            Step::Watch(crossing, from, payload) => return self.watch(*crossing, *from, payload.read()?),
        }
        None
    }

    fn roster(&self) -> Vec<Seat> {
        self.seats()
    }

    fn standing(&self) -> Progress {
        self.progress()
    }

    fn explain(&self, payload: &Payload) -> (Description, String) {
        let explain =
            |message| (self.describe(&message), serde_json::to_string(&message).unwrap_or_default());
        payload.read().map(explain).unwrap_or_default()
    }

    fn duplicate(&self) -> Box<dyn Judge> {
        Box::new(self.clone())
    }
}
