//! A native host for the real relay, threads and actors, on a virtual clock. Tests run it in time
//! order; the model checker takes its three kinds of step in every order.

use std::collections::VecDeque;

use crate::{
    actor::{Address, Hosted, Payload},
    game::Game,
    relay::{Effect, Event, Input, Options, Relay},
    thread::Thread,
    wire::{Command, Hire, Report},
};

const TICK: u64 = 1_000_000;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Simulation<G, A> {
    pub game: G,
    pub relay: Relay,
    /// Every worker that is running or has reports on their way, those of voided games too.
    pub workers: Vec<Worker<A>>,
    pub now: u64,
    games: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Worker<A> {
    pub game: u32,
    pub address: Address,
    pub thread: Thread,
    pub actor: A,
    pub reports: VecDeque<Report>,
}

/// Makes the actor for a role.
pub type Cast<A> = fn(&Payload) -> A;

pub type Log<'a> = &'a mut dyn FnMut(Event);

impl<G: Game, A: Hosted> Simulation<G, A> {
    pub fn start(game: G, options: Options, cast: Cast<A>) -> Self {
        let (relay, hires) = Relay::start(1, &game, options);
        let mut simulation = Simulation { game, relay, workers: Vec::new(), now: 0, games: 1 };
        simulation.hire(hires, cast);
        simulation
    }

    /// Voids the game. Its workers end, and what they had already sent still arrives.
    pub fn restart(&mut self, game: G, options: Options, cast: Cast<A>) {
        for Worker { thread, actor, .. } in &mut self.workers {
            thread.obey(Command::Vanish, actor, self.now, &mut drop);
        }
        self.games += 1;
        let (relay, hires) = Relay::start(self.games, &game, options);
        (self.game, self.relay) = (game, relay);
        self.hire(hires, cast);
    }

    pub fn input(&mut self, input: Input, log: Log) {
        let effects = self.relay.handle(input, &mut self.game);
        self.perform(effects, log);
    }

    /// The main thread takes in a worker's oldest report.
    pub fn hear(&mut self, worker: usize, log: Log) {
        if let Some(report) = self.workers[worker].reports.pop_front() {
            self.input(Input::Report(report), log);
        }
    }

    /// A worker's timer goes off, whatever the clock says.
    pub fn fire(&mut self, worker: usize) {
        let Worker { thread, actor, reports, .. } = &mut self.workers[worker];
        thread.fire(actor, &mut |report| reports.push_back(report));
    }

    /// Runs for this many milliseconds, or until every worker has exited.
    pub fn run_for(&mut self, milliseconds: u64, log: Log) {
        let end = self.now + milliseconds * 1000;
        while !self.workers.is_empty() {
            if let Some(worker) = self.workers.iter().position(|worker| !worker.reports.is_empty()) {
                self.hear(worker, log);
                continue;
            }
            let tick = (self.now / TICK + 1) * TICK;
            let next =
                self.workers.iter().filter_map(|worker| worker.thread.next_wake()).fold(tick, u64::min);
            self.now = next.min(end);
            if next > end {
                return;
            }
            for Worker { thread, actor, reports, .. } in &mut self.workers {
                thread.wake(actor, next, &mut |report| reports.push_back(report));
            }
            if next == tick {
                self.input(Input::Tick, log);
            }
        }
    }

    fn hire(&mut self, hires: Vec<Hire>, cast: Cast<A>) {
        for hire in hires {
            let (mut actor, mut reports) = (cast(&hire.role), VecDeque::new());
            let thread = Thread::start(&hire, &mut actor, self.now, &mut |report| reports.push_back(report));
            self.workers.push(Worker { game: hire.game, address: hire.address, thread, actor, reports });
        }
        self.forget_exited();
    }

    fn perform(&mut self, effects: Vec<Effect>, log: Log) {
        for effect in effects {
            let (address, command) = match effect {
                Effect::Command(address, command) => (address, command),
                Effect::Dismiss(address) => (address, Command::Vanish),
                Effect::Log(event) => {
                    log(event);
                    continue;
                }
            };
            let worker =
                self.workers.iter_mut().find(|worker| (worker.game, worker.address) == (self.games, address));
            if let Some(Worker { thread, actor, reports, .. }) = worker {
                thread.obey(command, actor, self.now, &mut |report| reports.push_back(report));
            }
        }
        self.forget_exited();
    }

    fn forget_exited(&mut self) {
        self.workers.retain(|worker| !worker.thread.has_exited() || !worker.reports.is_empty());
    }
}
