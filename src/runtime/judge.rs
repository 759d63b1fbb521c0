//! The main thread's part in a game: a fold over what the relay tells it. Views read that fold.

use std::any::Any;

use serde::{Serialize, de::DeserializeOwned};

use super::{Address, Outbox, Output, Payload, Seat, Undecodable};

/// The main thread's counterpart of an [`Actor`](super::Actor). It keeps the score and checks the rules.
///
/// Its state must follow from its inputs alone, because the timeline rebuilds it by giving them again.
/// The [crate's front page](crate) has a whole example.
pub trait Judge: Clone + 'static {
    /// The type that the game's actors use too.
    type Message: Serialize + DeserializeOwned;

    /// The workers to create, in the order of their addresses.
    fn seats(&self) -> Vec<Seat>;

    /// Handles a message addressed to the main thread.
    fn receive(&mut self, from: Address, message: Self::Message, out: &mut Outbox<Self::Message>);

    /// Passes on what a person wants to send, if the game allows it now.
    fn request(&mut self, _message: Self::Message, _out: &mut Outbox<Self::Message>) {}

    /// Sees every message at each [`Moment`] of its way, and names the rule that it breaks, if any.
    fn watch(&mut self, _sighting: Sighting, _message: Self::Message) -> Option<String> {
        None
    }

    fn progress(&self) -> Progress;

    /// Whether any move has been made, even one that `progress` does not count yet.
    fn has_begun(&self) -> bool {
        self.progress().moves > 0
    }

    /// Whether a person could move the game on now. If none could and no thread has work, it has stalled.
    fn waits_for_person(&self) -> bool {
        true
    }

    /// For the inspector. Work that nobody inspects, such as a Lab run, leaves this out.
    fn describe(&self, _message: &Self::Message) -> Description {
        Description::default()
    }
}

/// Where a message is when the judge sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sighting {
    pub moment: Moment,
    pub from: Address,
    pub to: Address,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    /// The relay has it from its sender. This comes once for each message, and not for copies of it.
    Posted,
    /// The relay passes it, or a copy, to the receiver's mailbox, which may still keep or ignore it.
    Delivered,
    /// The mailbox hands it to the receiver's handler. What the handler sends is posted after this.
    Handled,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    /// Whether the workers have said all that they must before play can begin.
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

    /// The words on its arrow, such as "guess 0123".
    pub fn label(&self) -> String {
        format!("{} {}", self.kind, self.detail).trim().into()
    }
}

/// A [`Judge`] with its types hidden, so that the relay and the inspector exist once for all games.
pub trait AnyJudge: Any {
    /// Calls the handler for this input, and returns what came of it.
    fn handle(&mut self, input: &JudgeInput) -> Result<JudgeOutput, Undecodable>;

    fn seats(&self) -> Vec<Seat>;

    fn progress(&self) -> Progress;

    fn has_begun(&self) -> bool;

    fn waits_for_person(&self) -> bool;

    fn describe(&self, message: &Payload) -> Result<Description, Undecodable>;

    /// A message as people and files read it.
    fn message_to_json(&self, message: &Payload) -> Result<String, Undecodable>;

    fn message_from_json(&self, json: &str) -> Result<Payload, Undecodable>;

    fn boxed_clone(&self) -> Box<dyn AnyJudge>;
}

/// One call of a judge's handler, before its message has been decoded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum JudgeInput {
    Receive(Address, Payload),
    Request(Payload),
    Watch(Sighting, Payload),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct JudgeOutput {
    pub output: Output,
    pub broken_rule: Option<String>,
}

impl<J: Judge> AnyJudge for J {
    fn handle(&mut self, input: &JudgeInput) -> Result<JudgeOutput, Undecodable> {
        let mut out = Outbox::default();
        let mut broken_rule = None;
        match input {
            JudgeInput::Receive(from, payload) => self.receive(*from, decode::<J>(payload)?, &mut out),
            JudgeInput::Request(payload) => self.request(decode::<J>(payload)?, &mut out),
            JudgeInput::Watch(sighting, payload) => {
                broken_rule = self.watch(*sighting, decode::<J>(payload)?)
            }
        }
        Ok(JudgeOutput { output: out.into_output(), broken_rule })
    }

    fn seats(&self) -> Vec<Seat> {
        Judge::seats(self)
    }

    fn progress(&self) -> Progress {
        Judge::progress(self)
    }

    fn has_begun(&self) -> bool {
        Judge::has_begun(self)
    }

    fn waits_for_person(&self) -> bool {
        Judge::waits_for_person(self)
    }

    fn describe(&self, message: &Payload) -> Result<Description, Undecodable> {
        Ok(Judge::describe(self, &decode::<J>(message)?))
    }

    fn message_to_json(&self, message: &Payload) -> Result<String, Undecodable> {
        serde_json::to_string(&decode::<J>(message)?).map_err(|_| Undecodable)
    }

    fn message_from_json(&self, json: &str) -> Result<Payload, Undecodable> {
        let message: J::Message = serde_json::from_str(json).map_err(|_| Undecodable)?;
        Ok(Payload::of(&message))
    }

    fn boxed_clone(&self) -> Box<dyn AnyJudge> {
        Box::new(self.clone())
    }
}

fn decode<J: Judge>(payload: &Payload) -> Result<J::Message, Undecodable> {
    payload.read().ok_or(Undecodable)
}
