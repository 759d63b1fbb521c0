//! The faults that a teacher can set up from a link.

use std::fmt;

use crate::{actor::Address, named_enum, text::Named, wire::Envelope};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tamper {
    Drop,
    Duplicate,
    Delay,
}

named_enum! {
    pub enum Experiment {
        Drop = "drop",
        Duplicate = "duplicate",
        Delay = "delay",
        Stop = "stop",
        NoLockstep = "no-lockstep",
        Scheduler = "scheduler",
    }
}

impl Experiment {
    pub(super) fn tamper(self) -> Option<Tamper> {
        match self {
            Experiment::Drop => Some(Tamper::Drop),
            Experiment::Duplicate => Some(Tamper::Duplicate),
            Experiment::Delay => Some(Tamper::Delay),
            _ => None,
        }
    }
}

/// An experiment and the message that it strikes: `drop`, or `drop:7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Trial {
    pub experiment: Experiment,
    /// Without a number, the first message that a worker sends once the game is set up.
    pub number: Option<u32>,
}

impl Trial {
    pub fn parse(text: &str) -> Option<Trial> {
        let (name, number) = match text.split_once(':') {
            Some((name, number)) => (name, Some(number.trim().parse().ok().filter(|&number| number > 0)?)),
            None => (text, None),
        };
        Some(Trial { experiment: Experiment::named(name)?, number })
    }

    pub(super) fn strikes(self, envelope: &Envelope, set_up: bool) -> bool {
        self.number.map_or(set_up && envelope.from != Address::MAIN, |number| number == envelope.number)
    }
}

impl fmt::Display for Trial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.experiment.name())?;
        self.number.map_or(Ok(()), |number| write!(f, ":{number}"))
    }
}
