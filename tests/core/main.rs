//! The native tests, as one binary so that they link once.

mod duel;
mod duel_model;
mod experiments;
mod lab;
mod links;
mod model;
mod scoring;
mod strategies;
mod table;
