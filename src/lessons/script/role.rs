//! A [`Machine`] as the actor of a real worker.

use serde::{Deserialize, Serialize};

use super::{Handled, JobChange, Machine, Message};
use crate::runtime::{Actor, Address, AnyActor, Binary, Job, JobLabel, Outbox, Role, boxed};

/// All that a lesson's worker is told.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ScriptRole {
    pub source: String,
    /// Every worker's name, in the order of their addresses.
    pub threads: Vec<String>,
}

impl Role for ScriptRole {
    const NAME: &'static str = "lesson";
    const BINARY: Binary = Binary::Separate("lesson_worker");

    fn into_actor(self) -> Box<dyn AnyActor> {
        boxed(Machine::new(&self.source, self.threads.into()))
    }
}

/// A script's jobs and timers are known by their labels alone.
pub struct NamedJob(String);

impl Job for NamedJob {
    fn label(&self) -> JobLabel {
        self.0.clone().into()
    }

    fn from_label(label: &str) -> Option<NamedJob> {
        Some(NamedJob(label.into()))
    }
}

type Out = Outbox<Message, NamedJob>;

impl Actor for Machine {
    type Message = Message;
    type Job = NamedJob;

    fn start(&mut self, out: &mut Out) {
        post(Machine::start(self), out);
    }

    fn receive(&mut self, from: Address, message: Message, out: &mut Out) {
        post(Machine::receive(self, from, &message), out);
    }

    fn run(&mut self, job: NamedJob, out: &mut Out) {
        post(self.run_job(&job.0), out);
    }

    fn waiting_for(&self) -> &'static str {
        if self.blocked_at.is_some() { "a reply" } else { "a message" }
    }
}

fn post(handled: Handled, out: &mut Out) {
    for (to, message) in handled.sent {
        out.send(to, message);
    }
    for change in handled.job_changes {
        match change {
            JobChange::Schedule(label) => out.schedule(NamedJob(label), 0),
            JobChange::Cancel(label) => out.cancel(NamedJob(label)),
        }
    }
}
