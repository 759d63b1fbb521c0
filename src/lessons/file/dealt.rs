//! What the names in a lesson's holes, goal and promise stand for.

use std::sync::Arc;

use crate::{
    lessons::{
        Run,
        script::{Surroundings, Value},
    },
    runtime::Address,
};

/// What a goal or a promise may ask about a run.
pub const ABOUT_A_RUN: [&str; 4] = ["over", "lost", "crashed", "blocked"];
/// What the holes of a thread's block may ask about the threads that share it.
pub const ABOUT_A_BLOCK: [&str; 3] = ["me", "other", "others"];

/// All that a lesson's `deal` block has named, for one seed.
#[derive(Clone, Default)]
pub struct Dealt(pub(super) Arc<[(String, Value)]>);

impl Dealt {
    /// With `is_last`, the run counts as over although it goes round in a circle.
    pub fn in_run<'a>(&'a self, run: &'a Run, is_last: bool) -> impl Surroundings + 'a {
        InRun { dealt: self, run, is_last }
    }
}

impl Surroundings for Dealt {
    fn variable(&self, name: &str) -> Option<Value> {
        self.0.iter().find(|(dealt, _)| dealt == name).map(|(_, value)| value.clone())
    }
}

struct InRun<'a> {
    dealt: &'a Dealt,
    run: &'a Run,
    is_last: bool,
}

impl InRun<'_> {
    fn threads_that(&self, fits: &dyn Fn(Address) -> bool) -> Value {
        let workers = self.run.workers().filter(|&worker| fits(worker));
        Value::List(workers.map(|worker| Value::thread(self.run.setup.name_of(worker))).collect())
    }

    fn address_of(&self, thread: &str) -> Result<Address, String> {
        self.run.setup.address_of(thread).ok_or_else(|| no_thread_is_called(thread))
    }
}

impl Surroundings for InRun<'_> {
    fn variable(&self, name: &str) -> Option<Value> {
        let run = self.run;
        match name {
            "over" => Some(Value::Flag(self.is_last || run.is_over())),
            "lost" => Some(Value::Flag(run.has_lost_a_message)),
            "crashed" => Some(self.threads_that(&|worker| run.is_stopped(worker))),
            "blocked" => Some(self.threads_that(&|worker| run.machine(worker).blocked_at.is_some())),
            _ => self.dealt.variable(name),
        }
    }

    fn variable_of(&self, thread: &str, name: &str) -> Result<Value, String> {
        let value = self.run.machine(self.address_of(thread)?).value(name);
        value.cloned().ok_or_else(|| format!("{thread} has no variable “{name}”"))
    }

    fn queue_of(&self, thread: &str) -> Result<Value, String> {
        let receiver = self.address_of(thread)?;
        let queue = self.run.queued().iter().filter(|queued| queued.to == receiver);
        Ok(Value::List(queue.map(|queued| Value::Text(queued.message.kind.clone())).collect()))
    }
}

pub fn no_thread_is_called(name: &str) -> String {
    format!("no thread is called {name}")
}
