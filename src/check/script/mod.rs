//! An exercise's rules as a program of the teacher's, which runs in an interpreter of its own.
//!
//! A prelude goes in front of it, and makes it a pure function: from a state, as JSON, and an event to the
//! next state. Equal states then have equal texts, and each distinct question is asked once.

mod monitor;
mod rulebook;

pub use monitor::ScriptMonitor;
pub use rulebook::{Rulebook, mistake_in_the_rules};
