//! Code-breaking: what is known about a secret, and which guess to make next. Knows no game.

pub mod book;
pub mod explain;
mod kernel;
mod knowledge;
mod lanes;
mod measure;
pub mod naive;
mod racer;
pub mod search;
mod space;
mod strategy;
pub mod symmetry;
pub mod tree;

pub use knowledge::{Knowledge, conflict};
pub use space::{MAX_CODES, MAX_PLACES, check_size};
pub use strategy::{Solver, Strategy};
