//! Playing through the optional server: what is said, and what the page makes of it.
//!
//! [`OnlineClient`] has no socket and no clock. The Online page tells it what happens, and carries out
//! the [`ClientEffect`]s that come of it.

mod client;
mod game;
mod hearing;
mod heartbeat;
mod press;
mod pressing;
mod protocol;
mod wishing;

pub use client::{ClientEffect, OnlineClient, OnlineProblem, SignIn, Topic};
pub use game::OnlineGame;
pub use heartbeat::Connectivity;
pub use protocol::*;
pub use wishing::Wish;
