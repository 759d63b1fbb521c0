//! One moment of a lesson, as plain data, and the choices that it leaves to the scheduler.

use std::sync::Arc;

use super::{
    Faults, MAX_STEPS, Player, Setup,
    nodes::Node,
    script::{MAX_MESSAGES, Machine, Message, mistake_at, too_many_messages},
};
use crate::{
    course::Mistake,
    runtime::{Action, Address},
};

/// The state of a run. Goals and promises are questions about it.
#[derive(Clone)]
pub struct Run {
    pub setup: Arc<Setup>,
    /// What the scheduler may still do.
    pub faults_left: Faults,
    pub(super) has_lost_a_message: bool,
    pub(super) nodes: Vec<Arc<Node>>,
    pub(super) queued: Vec<Queued>,
    pub(super) history: History,
}

/// What the page needs to know of the way to a state. None of it changes what can happen next.
#[derive(Clone, Default)]
pub(super) struct History {
    pub actions: Vec<Action>,
    /// The workers that have run a job, from the one that did so longest ago. It only orders the choices.
    pub turns: Vec<Address>,
    /// For each thread, the lines that its latest handler ran.
    pub lines_run: Vec<Vec<usize>>,
}

/// A message that has been sent and not handled.
#[derive(Clone)]
pub struct Queued {
    /// As the relay numbers it.
    pub number: u32,
    pub from: Address,
    pub to: Address,
    pub message: Arc<Message>,
    /// The line that would take it, or why it cannot be delivered now.
    pub line: Result<usize, Obstacle>,
    /// In the engine's inbox of its receiver.
    pub(super) place: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    ReceiverCrashed,
    /// The receiver is blocked, or no handler's condition lets the message in.
    ReceiverNotReady,
    BehindAnother,
}

/// A job or timer that a thread has scheduled.
pub struct Scheduled<'a> {
    pub worker: Address,
    pub older_jobs: u32,
    pub label: &'a str,
    pub is_timer: bool,
    /// Whether its thread is free to run it.
    pub is_ready: bool,
}

impl Scheduled<'_> {
    pub fn action(&self) -> Action {
        Action::RunJob { worker: self.worker, older_jobs: self.older_jobs }
    }
}

impl Run {
    pub fn start(setup: &Setup) -> Run {
        Player::new(setup).run().clone()
    }

    /// The run one step later. It plays every step again, so a [`Player`] is quicker for many in a row.
    pub fn after(&self, action: &Action) -> Run {
        let mut player = Player::at(self);
        player.take(action);
        player.run().clone()
    }

    /// The choices that led here.
    pub fn actions(&self) -> &[Action] {
        &self.history.actions
    }

    /// All that may happen next. The first is what an untroubled system would do.
    pub fn choices(&self) -> Vec<Action> {
        let mut choices = Vec::new();
        if self.actions().len() >= MAX_STEPS || self.mistake().is_some() {
            return choices;
        }
        for queued in self.queued.iter().filter(|queued| queued.line.is_ok()) {
            choices.push(Action::Deliver(queued.number));
            if self.faults_left.losses > 0 || self.may_be_lost_in_crash(queued) {
                choices.push(Action::Drop(queued.number));
            }
            if self.faults_left.copies > 0 {
                choices.push(Action::Duplicate(queued.number));
            }
        }
        let scheduled = self.scheduled();
        choices.extend(scheduled.iter().filter(|job| job.is_ready && !job.is_timer).map(Scheduled::action));
        if choices.is_empty() || self.faults_left.early_timers > 0 {
            choices
                .extend(scheduled.iter().filter(|job| job.is_ready && job.is_timer).map(Scheduled::action));
        }
        if choices.is_empty() {
            return choices;
        }
        for worker in self.workers().filter(|&worker| !self.is_stopped(worker)) {
            let name = &self.setup.threads[worker.index() - 1].name;
            if self.faults_left.crashes > 0 && self.setup.fragile.contains(name) {
                choices.push(Action::Stop(worker));
            }
            if self.faults_left.restarts > 0 && self.setup.restartable.contains(name) {
                choices.push(Action::Restart(worker));
            }
        }
        choices
    }

    /// Every message on its way, oldest first.
    pub fn queued(&self) -> &[Queued] {
        &self.queued
    }

    /// Every job and timer of the threads that are alive.
    pub fn scheduled(&self) -> Vec<Scheduled<'_>> {
        let turns = &self.history.turns;
        let mut all = Vec::new();
        for worker in self.workers().filter(|worker| !turns.contains(worker)).chain(turns.iter().copied()) {
            let Node { machine, jobs } = &*self.nodes[worker.index() - 1];
            for (older_jobs, label) in (0..).zip(jobs) {
                let is_timer = machine.script.is_timer(label);
                let is_ready = machine.blocked_at.is_none() || machine.unfinished_work() == Some(label);
                all.push(Scheduled { worker, older_jobs, label, is_timer, is_ready });
            }
        }
        all
    }

    pub fn workers(&self) -> impl Iterator<Item = Address> + use<> {
        (0..self.nodes.len()).map(Address::worker)
    }

    pub fn machine(&self, worker: Address) -> &Machine {
        &self.nodes[worker.index() - 1].machine
    }

    /// Those of its latest handler.
    pub fn lines_run(&self, worker: Address) -> &[usize] {
        &self.history.lines_run[worker.index() - 1]
    }

    pub fn is_stopped(&self, worker: Address) -> bool {
        self.machine(worker).has_crashed()
    }

    /// Whether nothing but a timer can move the run on. At any other moment a timer is early.
    pub fn is_quiet(&self) -> bool {
        !self.queued.iter().any(|queued| queued.line.is_ok())
            && !self.scheduled().iter().any(|job| job.is_ready && !job.is_timer)
    }

    /// Whether nothing more can happen, be it because all is done or because all are stuck.
    pub fn is_over(&self) -> bool {
        self.is_quiet() && !self.scheduled().iter().any(|job| job.is_ready)
    }

    /// A line that could not be run, or a limit that was passed. It is the author's fault, and ends the run.
    pub fn mistake(&self) -> Option<Mistake> {
        for (node, program) in self.nodes.iter().zip(&self.setup.threads) {
            if let Some(mistake) = &node.machine.mistake {
                return Some(program.in_file(mistake.clone()));
            }
        }
        let sender = self.queued.get(MAX_MESSAGES)?.from;
        Some(self.setup.threads[sender.index() - 1].in_file(mistake_at(0, &too_many_messages())))
    }

    pub(super) fn may_be_lost_in_crash(&self, queued: &Queued) -> bool {
        self.faults_left.lost_in_crash && self.is_stopped(queued.from)
    }
}
