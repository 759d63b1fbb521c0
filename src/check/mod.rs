//! Checks a student's program for any exercise of the [`course`](crate::course) on the
//! [`engine`](crate::engine), and plays it.
//!
//! A program runs in a [`Sandbox`], and the rules are judged outside its reach. A test can stand in for the
//! sandbox with a player in Rust.
//!
//! | Layer | Any exercise | Guess Four's own |
//! |---|---|---|
//! | a program's text | `program`, `typography`, `hints`, `packing` | |
//! | the nodes | `sandbox`, `cluster` | `talker`, `seats` |
//! | the rules | `rule`, `script`, `referee`, `arena` | `deal`, `message`, `monitor` |
//! | a run in words | `wording`, `replay`, `narration`, `story` | |
//! | a check | `syllabus`, `audit`, `verdict`, `checker` | `scout` |
//! | many whole games | | `alone` |
//! | one run, step by step | `live` | |
//! | what a page asks for | `request` | |

mod alone;
mod arena;
mod audit;
mod checker;
mod cluster;
mod deal;
mod hints;
mod live;
mod message;
mod monitor;
mod narration;
mod packing;
mod program;
mod referee;
mod replay;
mod request;
mod rule;
mod sandbox;
mod scout;
mod script;
mod seats;
mod story;
mod syllabus;
mod talker;
mod typography;
mod verdict;
mod wording;

pub use alone::{GameEnd, PlayedGame, play_alone};
pub use checker::check;
pub use deal::Deal;
pub use live::{
    Ending, Frame, InFlight, LiveGame, NodeView, Offer, Opened, Opening, Order, Retrial, Row, RowSort,
    RunningTimer, Update,
};
pub use packing::{Unpackable, pack, unpack};
pub use program::{Handler, MAX_PROGRAM_BYTES, Program, ProgramError};
pub use replay::{Cue, Replay, Setting, Which};
pub use request::Request;
pub use sandbox::{MAX_SILENCE_MS, Sandbox};
pub use script::mistake_in_the_rules;
pub use seats::Contestant;
pub use syllabus::MAX_SURPRISES;
pub use verdict::{Coverage, Evidence, FailingRun, Happening, RunStep, StageStatus, Undecided, Verdict};

use crate::code::Rules;
pub use crate::{
    course::Language,
    engine::{Stuck, Surprise},
};

/// Programs always play with four different digits.
pub const RULES: Rules = Rules::four_of_ten(false);

/// The engine, with an exercise's rules. In Guess Four, node 0 is the left seat.
type Table<'a> = crate::engine::Engine<'a, referee::Referee<'a>>;
