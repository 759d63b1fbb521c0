//! Games that teach message passing: threads that share no memory, and a relay through which all their
//! messages go.
//!
//! This library is pure. Nothing in it touches a clock, the browser or ambient randomness, so the same
//! code runs in web workers, on the server and in tests. All input and output is in the programs beside it:
//! `src/app`, `src/worker`, `src/server` and `src/cli`.
//!
//! # The five words
//!
//! | Word | Where it runs | What it does |
//! |---|---|---|
//! | [`Actor`](runtime::Actor) | a worker | Handles one message or job at a time, and fills an outbox. |
//! | [`Thread`](runtime::Thread) | a worker | Feeds one actor from its mailbox and its queue of jobs. |
//! | [`Relay`](runtime::Relay) | the main thread | Passes each message on. It can hold, drop or copy one. |
//! | [`Judge`](runtime::Judge) | the main thread | Asks for the workers, keeps score and checks the rules. |
//! | [`Trace`](runtime::Trace) | the main thread | Records what the relay did, for the inspector. |
//!
//! A game is its actors, its judge and the type of their messages. The rest is the [`runtime`], which
//! knows no game.
//!
//! # A first program
//!
//! This is `examples/ping_pong.rs`. A [`Simulation`](runtime::Simulation) runs the real relay and threads
//! on a virtual clock, where the site would use web workers.
//!
//! ```
#![doc = include_str!("../examples/ping_pong.rs")]
//! ```
//!
//! It prints:
//!
//! ```text
//! ping -> pong: Ball { hits: 1 }
//! pong -> ping: Ball { hits: 2 }
//! ping -> pong: Ball { hits: 3 }
//! pong -> ping: Ball { hits: 4 }
//! ping -> main: Won { hits: 5 }
//! ping wins with hit 5
//! ```
//!
//! # Where to go next
//!
//! - To put a game on the site, follow `examples/pick_a_hand/README.md`. The real ones are in [`games`].
//! - To follow one guess through the source, file by file, read `docs/architecture.md`.
//! - To see what the mailboxes do about faults, read [`Protections`](runtime::Protections).

pub mod authoring;
pub mod check;
pub mod choice;
pub mod code;
pub mod course;
pub mod engine;
pub mod games;
pub mod history;
pub mod homework;
pub mod lab;
pub mod lessons;
pub mod link;
pub mod online;
pub mod play;
pub mod review;
pub mod runtime;
pub mod seed;
pub mod solver;
pub mod text;
pub mod versions;
pub mod workers;

/// For telling values apart within one run. It may differ between builds, so it is never stored.
pub fn hash_of(value: impl std::hash::Hash) -> u64 {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}
