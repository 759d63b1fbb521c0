//! What crosses between the main thread and a worker. Only [`Envelope`]s are play. The rest is control,
//! which is never held, stepped, dropped or duplicated.

use serde::{Deserialize, Serialize};

use super::{Address, Payload, Protections};
use crate::choices;

/// A hash of the sources. A page and a worker work together only if theirs are the same.
pub const BUILD: &str = env!("GUESS_FOUR_BUILD");

/// A message, with what the relay and the mailboxes need to know about it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Envelope {
    /// Tells this game's messages from those of an earlier game that are still on their way.
    pub game: u32,
    /// Given by the relay, from 1 in each game. A copy gets a number of its own.
    pub number: u32,
    pub from: Address,
    pub to: Address,
    /// Counts this sender's messages to this receiver, from 0. A copy keeps it.
    pub sequence: u32,
    pub payload: Payload,
}

impl Envelope {
    /// Whether the two hold the same message, as an original and its copy do.
    pub fn is_same_message(&self, other: &Envelope) -> bool {
        self.from == other.from && self.to == other.to && self.sequence == other.sequence
    }
}

choices! {
    /// How fast game time passes.
    #[derive(Default)]
    pub enum Speed {
        Half = ("0.5", "0.5×"),
        #[default]
        Normal = ("1", "1×"),
        Double = ("2", "2×"),
        Quadruple = ("4", "4×"),
        Max = ("max", "Max"),
    }
}

/// The first thing that a worker is sent, after [`BUILD`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Launch {
    pub game: u32,
    pub address: Address,
    pub speed: Speed,
    /// Whether its clock stands still from the start.
    pub paused: bool,
    pub protections: Protections,
    /// Which actor to host, and all that it may know at the start.
    pub role: Payload,
}

/// From the main thread to a worker.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Command {
    Deliver(Envelope),
    /// A message of this worker's has arrived, so there is no need to send it again.
    Acknowledge {
        receiver: Address,
        sequence: u32,
    },
    /// Send every unacknowledged message again, without waiting for the timeout.
    TimeOut,
    Pause,
    Resume,
    SetSpeed(Speed),
    SetProtections {
        protections: Protections,
        /// What it would be waiting to have acknowledged, had it been resending all along.
        undelivered: Vec<Envelope>,
    },
    /// Run the job that is due first, without waiting for it.
    RunNextJob,
    /// Run the job that has so many older ones in the queue. Unlike the order in which jobs are due,
    /// their age does not depend on any clock, so a replay picks the same one.
    RunJob {
        older_jobs: u32,
    },
    /// Take so many milliseconds off every job's wait.
    Skip(u32),
    Ping,
    Stop,
    /// Exit without a word, as a crashed thread would.
    Vanish,
    /// Drop every job, and start the actor again.
    Restart,
}

/// From a worker to the main thread, after each command and each job.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Report {
    pub game: u32,
    pub from: Address,
    /// How many commands it has finished with, pings aside.
    pub commands_done: u32,
    /// The number of the message that was just delivered to it.
    pub delivered: Option<u32>,
    pub receipts: Vec<(u32, Receipt)>,
    /// One delivery can run several handlers, when earlier arrivals were waiting for it.
    pub runs: Vec<HandlerRun>,
    /// What those handlers sent, in order.
    pub sent: Vec<Envelope>,
    pub status: Status,
}

/// One call of a handler.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct HandlerRun {
    pub cause: Cause,
    /// How many of its report's envelopes came from this call.
    pub messages_sent: u32,
    pub remarks: Vec<String>,
}

/// Why a thread did something.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Cause {
    Start,
    /// The message with this number.
    Message(u32),
    Job {
        label: String,
        older_jobs: u32,
    },
    /// No acknowledgement came in time.
    Timeout,
    /// A person pressed something, which happens only on the main thread.
    Request,
}

/// What was out of the ordinary when a message arrived.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Receipt {
    /// Ignored, because it had arrived before.
    Duplicate,
    /// Kept until an earlier message has arrived.
    Early,
    /// Handled although it had been before, because deduplication is off.
    HandledAgain,
    /// Handled before an earlier message, because ordering is off.
    HandledEarly,
    /// Not of the type that the receiver handles.
    Undecodable,
}

/// What a worker says of itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Status {
    pub activity: Activity,
    /// Each job's label and the milliseconds of game time left, soonest first.
    pub jobs: Vec<(String, u32)>,
    /// The numbers of the messages that came too early and wait in its mailbox.
    pub early: Vec<u32>,
    /// How many messages it will send again unless they are acknowledged.
    pub unacknowledged: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Activity {
    #[default]
    Starting,
    /// It has a job that is not due yet.
    Sleeping,
    /// It is running a job.
    Thinking,
    /// It has no job, and needs this.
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
