//! What crosses between the main thread and a worker. Only [`Envelope`]s are play; the rest is control,
//! which is never held, stepped, dropped or duplicated.

use serde::{Deserialize, Serialize};

use crate::{
    actor::{Address, Payload},
    named_enum,
};

/// A hash of the sources. A page and a worker work together only if theirs are the same.
pub const BUILD: &str = env!("GUESS_FOUR_BUILD");

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Envelope {
    pub game: u32,
    /// Given by the relay, from 1 in each game.
    pub number: u32,
    pub from: Address,
    pub to: Address,
    /// Counts this sender's messages to this receiver, from 0.
    pub sequence: u32,
    pub payload: Payload,
}

named_enum! {
    #[derive(Default)]
    pub enum Speed {
        Half = "0.5",
        #[default]
        Normal = "1",
        Double = "2",
        Quadruple = "4",
        Max = "max",
    }
}

/// The first thing that a worker is sent, after [`BUILD`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Hire {
    pub game: u32,
    pub address: Address,
    pub speed: Speed,
    /// Which actor to host, and all that it may know at the start.
    pub role: Payload,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Command {
    Deliver(Envelope),
    Pause,
    Resume,
    SetSpeed(Speed),
    RunNextJob,
    /// Takes so many milliseconds off every job's wait.
    Skip(u32),
    Ping,
    Stop,
    /// Exit without a word, as a crashed thread would.
    Vanish,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Report {
    pub game: u32,
    pub from: Address,
    /// How many commands it has finished with, pings aside.
    pub commands_done: u32,
    pub receipt: Option<(u32, Receipt)>,
    pub sent: Vec<Envelope>,
    pub status: Status,
}

/// Why a delivered message was not handled there and then.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Receipt {
    Duplicate,
    Early,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Status {
    pub activity: Activity,
    /// Each job's name and the milliseconds of game time left, soonest first.
    pub jobs: Vec<(String, u32)>,
    /// The numbers of the messages that came too early and wait in its mailbox.
    pub early: Vec<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Activity {
    #[default]
    Starting,
    Sleeping,
    Thinking,
    Waiting(String),
    Stopped,
}

impl Activity {
    pub fn words(&self) -> String {
        match self {
            Activity::Starting => "starting".into(),
            Activity::Sleeping => "sleeping".into(),
            Activity::Thinking => "thinking".into(),
            Activity::Waiting(what) => format!("waiting for {what}"),
            Activity::Stopped => "stopped".into(),
        }
    }
}
