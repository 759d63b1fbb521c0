//! A lesson's threads as the engine's nodes, and its allowance of faults as the engine's monitor.
//!
//! The engine takes messages and disks as opaque text, so each is the number of an entry in [`Tables`]. A
//! lesson's jobs and timers take no time: they are part of a node's state, and a request runs one.

use std::{cell::RefCell, convert::Infallible, rc::Rc, sync::Arc};

use super::{
    Faults, Setup,
    script::{JobChange, Machine, Message, mistake_at},
};
use crate::{
    engine::{Effect, Event, Input, Inspection, Interner, Monitor, Nodes, Reply, Request, Stuck},
    runtime::Address,
};

/// Jobs and timers that one thread may have waiting.
pub const MAX_JOBS: u16 = 8;
/// What a handler works out may be remembered, so its price also bounds the memory of a search.
const WORK_PER_ITEM: u64 = 6;

/// All that one thread holds.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Node {
    pub machine: Machine,
    /// Their labels, oldest first.
    pub jobs: Vec<String>,
}

#[derive(Default)]
pub(super) struct Tables {
    pub nodes: Interner<Arc<Node>>,
    pub messages: Interner<Arc<Message>>,
}

/// What one of our own texts stands for.
pub(super) fn number_in(text: &str) -> u32 {
    text.parse().expect("the engine hands back only texts that it was given")
}

pub(super) struct ScriptNodes(pub Rc<RefCell<Tables>>);

impl ScriptNodes {
    /// Each thread as it is before it starts has its seat as its number.
    pub fn new(setup: &Setup) -> ScriptNodes {
        let names: Arc<[String]> = setup.threads.iter().map(|program| program.name.clone()).collect();
        let mut tables = Tables::default();
        for program in &setup.threads {
            let machine = Machine::new(&program.source, Arc::clone(&names));
            tables.nodes.number(Arc::new(Node { machine, jobs: Vec::new() }));
        }
        ScriptNodes(Rc::new(RefCell::new(tables)))
    }
}

impl Nodes for ScriptNodes {
    fn call(&mut self, seat: u8, state: Option<u32>, input: Input) -> Result<Reply, Stuck> {
        let tables = &mut *self.0.borrow_mut();
        let before = match input {
            Input::Start { disk, .. } if !disk.is_empty() => number_in(disk),
            _ => state.unwrap_or(seat.into()),
        };
        let Node { mut machine, mut jobs } = Node::clone(&tables.nodes[before]);
        let handled = match input {
            Input::Start { .. } => machine.start(),
            Input::Message { text, sender } => {
                machine.receive(Address::worker(sender.into()), &tables.messages[number_in(text)])
            }
            Input::Request(place) | Input::Timer(place) => {
                machine.run_job(&jobs.remove(number_in(place) as usize))
            }
        };
        for change in handled.job_changes {
            match change {
                JobChange::Schedule(label) => jobs.push(label),
                JobChange::Cancel(label) => jobs.retain(|job| *job != label),
            }
        }
        if jobs.len() > MAX_JOBS.into() {
            let line = handled.lines_run.last().map_or(0, |&line| line as u32 + 1);
            let why = format!("a thread has too many jobs and timers waiting: the limit is {MAX_JOBS}");
            machine.mistake.get_or_insert(mistake_at(line, &why));
        }

        let mut effects = Vec::new();
        for (to, message) in handled.sent {
            let text = tables.messages.number(Arc::new(message)).to_string();
            effects.push(Effect::Send { to: to.index() as u8 - 1, text });
        }
        let mut crashed = Node { machine: machine.clone(), jobs: Vec::new() };
        crashed.machine.crash();
        let lines = handled.lines_run.iter().map(|&line| line as u32).collect();
        Ok(Reply {
            // A large state costs time and memory even if the handler never looked at it.
            work: WORK_PER_ITEM * (handled.work.done() + machine.size()),
            state: tables.nodes.number(Arc::new(Node { machine, jobs })),
            effects,
            disk: Some(tables.nodes.number(Arc::new(crashed)).to_string()),
            inspection: Some(Box::new(Inspection { variables: Vec::new(), lines })),
            ..Reply::default()
        })
    }
}

/// The scheduler's part of a world.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Allowance {
    pub faults_left: Faults,
    pub has_lost_a_message: bool,
    pub threads: u8,
}

impl Monitor for Allowance {
    /// A promise is judged on a whole state, and not event by event.
    type Breach = Infallible;

    fn observe(&mut self, _event: Event<&str>) -> Result<(), Infallible> {
        Ok(())
    }

    fn is_done(&self) -> bool {
        true
    }

    fn milestones(&self) -> u32 {
        0
    }

    /// One for each place among each thread's jobs.
    fn requests(&self) -> Vec<Request> {
        let mut requests = Vec::new();
        for node in 0..self.threads {
            for place in 0..MAX_JOBS {
                requests.push(Request { node, text: place.to_string(), is_optional: true });
            }
        }
        requests
    }
}
