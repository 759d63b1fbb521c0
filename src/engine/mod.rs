//! A model checker for nodes that pass messages. It knows no exercise and no language.
//!
//! An exercise brings its [`Nodes`], whose handlers the engine calls, and a [`Monitor`], which is told what
//! happens and judges it. The engine brings the links, timers, disks and faults.
//!
//! A node's state is known by its value, so each distinct handler call is made once and then remembered.
//! States, messages, inboxes, sets of timers and states of the monitor all get small numbers, and a [`World`]
//! is a short array of them. [`Engine::step`] is the one definition of a step, and is mostly look-ups.
//!
//! | Layer | Files |
//! |---|---|
//! | what an exercise brings | `node`, `monitor` |
//! | values as numbers | `interner`, `calls`, `inboxes`, `timers`, `monitors` |
//! | one step | `world`, `fault`, `step`, `choices`, `budget`, `thrift` |
//! | one run | `run`, `fair`, `long_run`, `spell`, `outage`, `ambush`, `short_run`, `habits`, `shrink` |
//! | every run | `visited`, `reduction`, `walk`, `seek` |
//! | all the searches | `search` |

mod ambush;
mod budget;
mod calls;
mod choices;
mod fair;
mod fault;
mod habits;
mod inboxes;
mod interner;
mod long_run;
mod monitor;
mod monitors;
mod node;
mod outage;
mod reduction;
mod run;
mod search;
mod seek;
mod short_run;
mod shrink;
mod spell;
mod step;
mod thrift;
mod timers;
mod visited;
mod walk;
mod world;

pub use budget::{Cost, Halt};
pub use fair::{Fair, PATIENCE_ROUNDS};
pub use fault::{Faults, Surprise};
pub use interner::Interner;
pub use monitor::{Event, Monitor, Request};
pub use node::{Effect, Input, Inspection, NodeError, Nodes, Reply, Stuck};
pub use outage::OUTAGE_RETRIES;
pub use run::{Failure, Finding, Run, Stop};
pub use search::{Conclusion, Covered, Plan, search};
pub use seek::{Next, Quest, Sought, seek};
pub use step::{Engine, MAX_IN_FLIGHT, MAX_TIMERS, Outcome, Scenario};
pub use walk::{Bounds, IDLE_REPLIES, IDLE_TIMERS, Walked, walk};
pub use world::{MAX_NODES, Step, World};
