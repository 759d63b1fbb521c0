//! The threads of a lesson with their programs, and what may go wrong between them.

use super::script::{Message, ScriptRole};
use crate::{
    course::Mistake,
    runtime::{Address, Description, Judge, Outbox, Progress, Protections, RelayOptions, Schedule, Seat},
};

/// As a number in [`Faults`]: as often as the scheduler likes.
pub const UNLIMITED: u8 = u8::MAX;

/// What the scheduler may do in one run, besides choosing the order. The default is nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Faults {
    pub losses: u8,
    pub copies: u8,
    /// A timer may always run out when nothing else can happen. At any other moment it is early.
    pub early_timers: u8,
    pub crashes: u8,
    /// A thread crashes and starts again in one step, with only the variables that it keeps.
    pub restarts: u8,
    /// Whether what a crashed thread had sent may be lost with it, which counts as no loss.
    pub lost_in_crash: bool,
    /// Whether a message may overtake an earlier one with the same sender and receiver.
    pub overtaking: bool,
}

/// What a lesson runs. It is also the judge on the main thread, which has nothing to do but name the seats.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Setup {
    pub threads: Vec<Program>,
    pub faults: Faults,
    /// The threads that may be crashed, as far as the faults allow.
    pub fragile: Vec<String>,
    /// The same for restarts.
    pub restartable: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Program {
    /// The thread's name: one word with a capital.
    pub name: String,
    pub source: String,
    /// Where its block opens in the lesson's file, and then where each of its lines is.
    pub(super) lines_in_file: Vec<u32>,
}

impl Setup {
    pub fn address_of(&self, name: &str) -> Option<Address> {
        self.threads.iter().position(|program| program.name == name).map(Address::worker)
    }

    pub fn name_of(&self, worker: Address) -> &str {
        &self.threads[worker.index() - 1].name
    }

    /// For a relay that takes these steps and then waits. The mailboxes protect against nothing,
    /// since that is left to the programs.
    pub fn relay_options(schedule: Schedule) -> RelayOptions {
        RelayOptions {
            paused: true,
            protections: Protections::NONE,
            outlives_stopped_workers: true,
            schedule,
            ..RelayOptions::default()
        }
    }
}

impl Judge for Setup {
    type Message = Message;

    fn seats(&self) -> Vec<Seat> {
        let names: Vec<String> = self.threads.iter().map(|program| program.name.clone()).collect();
        let seat = |program: &Program| {
            Seat::new(&program.name, &ScriptRole { source: program.source.clone(), threads: names.clone() })
        };
        self.threads.iter().map(seat).collect()
    }

    fn receive(&mut self, _from: Address, _message: Message, _out: &mut Outbox<Message>) {}

    /// It never has a result: the workers stay for as long as the learner does.
    fn progress(&self) -> Progress {
        Progress { set_up: true, moves: 0, result: None }
    }

    fn describe(&self, message: &Message) -> Description {
        Description::new("", message, "")
    }
}

impl Program {
    /// The same mistake, at its line in the lesson's file.
    pub(super) fn in_file(&self, mistake: Mistake) -> Mistake {
        Mistake { line: self.lines_in_file.get(mistake.line as usize).copied().unwrap_or(1), ..mistake }
    }
}
