//! What every game's page decides, apart from the browser: what is saved, what resumes, what is ranked, and
//! whether a person's move can be taken now.

mod guessing;
mod moves;
mod ranking;
mod resuming;
mod save;
mod sharing;

pub use guessing::{GuessQueue, Holdup, QueuedGuess};
pub use moves::Readiness;
pub use ranking::{gives_second_try, is_lesson, marks_at_start, unranked_words};
pub use resuming::{Arrival, Resumption, with_puzzle};
pub use save::{Notes, Save};
pub use sharing::{link_to_game, with_view_of};

/// The parameters that tell a game's secrets to whoever reads them.
pub const SECRETS: [&str; 4] = ["seed", "secret", "left-secret", "right-secret"];

/// The parameters that make a game go wrong on purpose.
pub const EXPERIMENTS: [&str; 4] = ["experiment", "off", "resend", "schedule"];
