//! Stands between a lesson and the engine: it reads a world as a [`Run`], and takes a choice as a step.

use std::{cell::RefCell, rc::Rc, sync::Arc};

use super::{
    Obstacle, Queued, Run, Setup, UNLIMITED,
    nodes::{Allowance, MAX_JOBS, ScriptNodes, Tables, number_in},
    run::History,
    script::Work,
};
use crate::{
    engine::{Cost, Engine, Halt, Outcome, Scenario, Step, World},
    runtime::{Action, Address},
};

/// What one search may cost. No run of [`MAX_STEPS`](super::MAX_STEPS) comes near it.
const BUDGET: Cost = Cost { steps: 2_000_000, calls: 50_000, work: 20_000_000 };

/// The engine, with a lesson's threads as its nodes.
pub(super) struct LessonEngine {
    pub engine: Engine<'static, Allowance>,
    tables: Rc<RefCell<Tables>>,
    pub setup: Arc<Setup>,
    /// What has been worked out beside the handlers, which the engine counts itself.
    pub work: u64,
}

impl LessonEngine {
    /// With the moment before any thread has started.
    pub fn new(setup: &Setup) -> (LessonEngine, World) {
        let nodes = ScriptNodes::new(setup);
        let tables = Rc::clone(&nodes.0);
        let threads = setup.threads.len() as u8;
        let mut engine = Engine::new(nodes, threads);
        engine.renew_budget(BUDGET);
        let monitor = Allowance { faults_left: setup.faults, has_lost_a_message: false, threads };
        let scenario =
            engine.add_scenario(Scenario { monitor, briefings: vec![String::new(); threads.into()] });
        let world = engine.beginning(scenario);
        (LessonEngine { engine, tables, setup: Arc::new(setup.clone()), work: 0 }, world)
    }

    pub fn is_spent(&self) -> bool {
        self.work > BUDGET.work
    }

    /// What a world holds. It has no history, so its messages are numbered from 0.
    pub fn run_at(&mut self, world: &World) -> Run {
        let tables = self.tables.borrow();
        let &Allowance { faults_left, has_lost_a_message, threads } = self.engine.monitor(world);
        let mut nodes = Vec::new();
        let mut queued: Vec<Queued> = Vec::new();
        for seat in 0..threads {
            let state =
                self.engine.state(world, seat).unwrap_or_else(|| number_in(self.engine.disk(world, seat)));
            let node = Arc::clone(&tables.nodes[state]);
            let mut latest_taken_from = None;
            for ((sender, text), place) in self.engine.in_flight(world, seat).into_iter().zip(0..) {
                let (from, to) = (Address::worker(sender.into()), Address::worker(seat.into()));
                let message = Arc::clone(&tables.messages[number_in(text)]);
                let work = Work::default();
                let line = match node.machine.line_for(from, &message, &work) {
                    _ if node.machine.has_crashed() => Err(Obstacle::ReceiverCrashed),
                    None => Err(Obstacle::ReceiverNotReady),
                    Some(_) if !faults_left.overtaking && latest_taken_from == Some(from) => {
                        Err(Obstacle::BehindAnother)
                    }
                    Some(line) => Ok(line),
                };
                if line.is_ok() {
                    latest_taken_from = Some(from);
                }
                self.work += work.done() + node.machine.script.length() as u64;
                queued.push(Queued { number: queued.len() as u32, from, to, message, line, place });
            }
            nodes.push(node);
        }
        let setup = Arc::clone(&self.setup);
        Run { setup, faults_left, has_lost_a_message, nodes, queued, history: History::default() }
    }

    /// Takes the step that stands for one of a run's choices, and pays for it if it is a fault.
    pub fn step(
        &mut self,
        world: &mut World,
        run: &Run,
        action: &Action,
        step: Step,
    ) -> Result<Outcome, Halt> {
        if run.is_fault(action) {
            let mut allowance = self.engine.monitor(world).clone();
            allowance.has_lost_a_message |= matches!(action, Action::Drop(_));
            let left = &mut allowance.faults_left;
            match *action {
                Action::Drop(number)
                    if run.numbered(number).is_some_and(|lost| run.may_be_lost_in_crash(lost)) => {}
                Action::Drop(_) => spend(&mut left.losses),
                Action::Duplicate(_) => spend(&mut left.copies),
                Action::Stop(_) => spend(&mut left.crashes),
                Action::Restart(_) => spend(&mut left.restarts),
                _ => spend(&mut left.early_timers),
            }
            self.engine.replace_monitor(world, allowance);
        }
        let outcome = self.engine.step(world, step)?;
        match step {
            Step::Crash { node, restarts: true } => self.engine.step(world, Step::Start { node }),
            _ => Ok(outcome),
        }
    }
}

impl Run {
    pub(super) fn step_for(&self, action: &Action) -> Option<Step> {
        let seat = |worker: Address| self.workers().position(|each| each == worker).map(|seat| seat as u8);
        let message =
            |number| self.numbered(number).and_then(|queued| Some((seat(queued.to)?, queued.place)));
        match *action {
            Action::Deliver(number) => {
                message(number).map(|(to, place)| Step::Deliver { to, place, keeps_copy: false })
            }
            Action::Drop(number) => message(number).map(|(to, place)| Step::Lose { to, place }),
            Action::Duplicate(number) => message(number).map(|(to, place)| Step::Copy { to, place }),
            Action::RunJob { worker, older_jobs } if older_jobs < MAX_JOBS.into() => {
                Some(Step::Request { place: u16::from(seat(worker)?) * MAX_JOBS + older_jobs as u16 })
            }
            Action::Stop(worker) => Some(Step::Crash { node: seat(worker)?, restarts: false }),
            Action::Restart(worker) => Some(Step::Crash { node: seat(worker)?, restarts: true }),
            _ => None,
        }
    }

    /// Whether one of its choices takes more than a choice of order.
    pub(super) fn is_fault(&self, action: &Action) -> bool {
        match action {
            Action::Deliver(_) => false,
            Action::RunJob { worker, older_jobs } => {
                let node = &self.nodes[worker.index() - 1];
                node.machine.script.is_timer(&node.jobs[*older_jobs as usize]) && !self.is_quiet()
            }
            _ => true,
        }
    }

    fn numbered(&self, number: u32) -> Option<&Queued> {
        self.queued.iter().find(|queued| queued.number == number)
    }
}

fn spend(allowance: &mut u8) {
    if *allowance != UNLIMITED {
        *allowance = allowance.saturating_sub(1);
    }
}
