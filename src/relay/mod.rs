//! The relay on the main thread: it numbers, holds and routes envelopes, and watches over the workers.
//! It knows no game. Pause, Step and the experiments are all ways of holding envelopes.

mod experiment;
mod peer;

use std::collections::VecDeque;

pub use experiment::{Experiment, Tamper, Trial};
pub use peer::{Failure, Fault, PINGS_TO_MISS, Peer};

use crate::{
    actor::{Address, Outbox, Payload},
    game::{Crossing, Judge, Step},
    mailbox::Mailbox,
    wire::{Command, Envelope, Hire, Receipt, Report, Speed, Status},
};

/// Long enough for any waiting worker to act first.
const DELAY_TICKS: u8 = 3;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Input {
    Report(Report),
    /// The host could not load a worker, or saw it crash.
    Fault(u32, Address, Fault),
    /// Once a second, or less often while the page is hidden or the computer sleeps.
    Tick,
    Request(Payload),
    Pause,
    Resume,
    Step,
    NextMove,
    SetSpeed(Speed),
    /// Arms an experiment for the next message, or disarms it.
    Arm(Option<Tamper>),
    Redeliver,
    /// Delivers the held or delayed message with this number, out of turn if need be.
    Choose(u32),
    /// Has this worker run its next job now, out of turn if need be.
    Wake(Address),
    StopWorker(Address),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    Command(Address, Command),
    /// End this worker by force if it has not exited.
    Dismiss(Address),
    Log(Event),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Posted(Envelope),
    Copied { number: u32, original: u32 },
    Delivered(u32),
    Tampered(u32, Tamper),
    Receipt(u32, Receipt),
    Violation(u32, &'static str),
    Status(Address, Status),
    Judged(Step),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Options {
    pub speed: Speed,
    /// Pause as soon as the game is set up.
    pub paused: bool,
    pub trial: Option<Trial>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Relay {
    mailbox: Mailbox,
    pub peers: Vec<Peer>,
    pub held: VecDeque<Envelope>,
    pub dropped: Vec<Envelope>,
    /// With the ticks still to wait.
    pub delayed: Vec<(Envelope, u8)>,
    pub armed: Option<Tamper>,
    pub paused: bool,
    pub failure: Option<Failure>,
    /// Whether anyone has interfered with this game.
    pub experimental: bool,
    pub violations: u32,
    /// Whether anyone has taken it a message or a move at a time.
    pub stepped: bool,
    pub over: bool,
    pause_when_set_up: bool,
    trial: Option<Trial>,
    numbered: u32,
    steps_owed: u32,
    /// While Next move runs, the number of moves that ends it.
    moves_wanted: Option<usize>,
}

impl Relay {
    /// `game` must differ from that of every earlier relay, whose stragglers then go nowhere.
    pub fn start(game: u32, judge: &dyn Judge, options: Options) -> (Relay, Vec<Hire>) {
        let Options { speed, paused, trial } = options;
        let hire = |(index, role)| Hire { game, address: Address::worker(index), speed, role };
        let hires: Vec<Hire> =
            judge.roster().into_iter().map(|seat| seat.role).enumerate().map(hire).collect();
        let relay = Relay {
            mailbox: Mailbox::new(game, Address::MAIN),
            peers: (0..hires.len()).map(|index| Peer::new(Address::worker(index))).collect(),
            held: VecDeque::new(),
            dropped: Vec::new(),
            delayed: Vec::new(),
            armed: None,
            paused: false,
            failure: None,
            experimental: trial.is_some(),
            violations: 0,
            stepped: false,
            over: false,
            pause_when_set_up: paused || trial.is_some_and(|trial| trial.experiment == Experiment::Scheduler),
            trial,
            numbered: 0,
            steps_owed: 0,
            moves_wanted: None,
        };
        (relay, hires)
    }

    pub fn handle(&mut self, input: Input, judge: &mut dyn Judge) -> Vec<Effect> {
        let mut turn = Turn { relay: self, judge, effects: Vec::new() };
        turn.handle(input);
        turn.pump();
        turn.effects
    }

    /// Nothing will happen until a person acts, or a lost message turns up.
    pub fn is_idle(&self) -> bool {
        self.held.is_empty() && self.delayed.is_empty() && self.peers.iter().all(Peer::is_idle)
    }

    pub fn is_stalled(&self) -> bool {
        let blocked = !self.early().is_empty() || self.peers.iter().any(|peer| !peer.status.early.is_empty());
        !self.dropped.is_empty() && (blocked || self.is_idle())
    }

    /// The messages that it will deliver in time.
    pub fn pending(&self) -> impl Iterator<Item = &Envelope> {
        self.held.iter().chain(self.delayed.iter().map(|(envelope, _)| envelope))
    }

    /// The numbers of the messages that reached the main thread too early.
    pub fn early(&self) -> Vec<u32> {
        self.mailbox.early()
    }
}

/// The handling of one input.
struct Turn<'a> {
    relay: &'a mut Relay,
    judge: &'a mut dyn Judge,
    effects: Vec<Effect>,
}

impl Turn<'_> {
    fn handle(&mut self, input: Input) {
        let relay = &mut *self.relay;
        match input {
            Input::Report(report) if report.game == relay.mailbox.game => self.hear(report),
            Input::Tick => self.tick(),
            _ if relay.over => {}
            Input::Fault(game, address, fault) if game == relay.mailbox.game => {
                self.fail(Failure { address, fault })
            }
            Input::Report(_) | Input::Fault(..) => {}
            Input::Request(payload) => self.tell_judge(Step::Request(payload), 0),
            Input::Pause => self.set_paused(true),
            Input::Resume => self.set_paused(false),
            Input::Step => {
                relay.steps_owed += 1;
                relay.stepped = true;
                self.set_paused(true);
            }
            Input::NextMove => {
                relay.moves_wanted = Some(relay.moves_wanted.unwrap_or(self.judge.standing().moves) + 1);
                relay.stepped = true;
                self.set_paused(true);
            }
            Input::SetSpeed(speed) => self.broadcast(Command::SetSpeed(speed)),
            Input::Arm(tamper) => relay.armed = tamper,
            Input::Redeliver => {
                for envelope in std::mem::take(&mut relay.dropped) {
                    self.deliver(envelope);
                }
            }
            Input::Choose(number) => {
                let position = relay.held.iter().position(|envelope| envelope.number == number);
                relay.experimental |= position > Some(0);
                if let Some(envelope) = position.and_then(|position| relay.held.remove(position)) {
                    self.release(envelope);
                } else if let Some(late) = relay.delayed.iter().position(|(late, _)| late.number == number) {
                    let (envelope, _) = relay.delayed.remove(late);
                    self.release(envelope);
                }
            }
            Input::Wake(address) => {
                relay.experimental |= !relay.held.is_empty()
                    || peer::next_to_wake(&relay.peers).is_none_or(|(_, next)| next != address);
                self.command(address, Command::RunNextJob);
            }
            Input::StopWorker(address) => {
                relay.experimental = true;
                self.command(address, Command::Vanish);
            }
        }
    }

    fn hear(&mut self, report: Report) {
        let Some(peer) = self.relay.peers.iter_mut().find(|peer| peer.address == report.from) else { return };
        if peer.hear(&report) {
            self.log(Event::Status(report.from, report.status));
        }
        if let Some((number, receipt)) = report.receipt {
            self.log(Event::Receipt(number, receipt));
        }
        report.sent.into_iter().for_each(|envelope| self.post(envelope));
    }

    fn tick(&mut self) {
        for index in 0..self.relay.peers.len() {
            let peer = &mut self.relay.peers[index];
            let address = peer.address;
            match peer.ping() {
                Ok(true) if !self.relay.over => self.effects.push(Effect::Command(address, Command::Ping)),
                Ok(_) => {}
                Err(_) if self.relay.over => self.dismiss(index),
                Err(fault) => self.fail(Failure { address, fault }),
            }
        }
        if !self.relay.paused {
            self.relay.delayed.iter_mut().for_each(|(_, ticks)| *ticks -= 1);
            let due = self.relay.delayed.extract_if(.., |(_, ticks)| *ticks == 0);
            self.relay.held.extend(due.map(|(envelope, _)| envelope));
        }
    }

    /// Moves as many messages as the pause and the steps asked for allow.
    fn pump(&mut self) {
        while !self.relay.over {
            let progress = self.judge.standing();
            if progress.result.is_some() {
                return self.finish();
            }
            if progress.set_up && std::mem::take(&mut self.relay.pause_when_set_up) {
                self.set_paused(true);
            }
            let relay = &mut *self.relay;
            relay.moves_wanted.take_if(|wanted| progress.moves >= *wanted);
            if relay.paused && relay.steps_owed == 0 && relay.moves_wanted.is_none() {
                return;
            }
            if let Some(envelope) = relay.held.pop_front() {
                relay.steps_owed = relay.steps_owed.saturating_sub(1);
                self.release(envelope);
            } else if !relay.paused || !relay.peers.iter().all(Peer::is_settled) {
                return;
            } else if let Some((wait, address)) = peer::next_to_wake(&relay.peers) {
                // Time passes for every sleeper, or one with long waits would never get its turn.
                let sleepers = relay.peers.iter().filter(|peer| !peer.status.jobs.is_empty());
                let others: Vec<Address> =
                    sleepers.map(|peer| peer.address).filter(|&other| other != address).collect();
                others.into_iter().for_each(|other| self.command(other, Command::Skip(wait)));
                return self.command(address, Command::RunNextJob);
            } else if let Some((envelope, _)) = relay.delayed.pop() {
                relay.held.push_back(envelope);
            } else {
                (relay.steps_owed, relay.moves_wanted) = (0, None);
            }
        }
    }

    fn post(&mut self, envelope: Envelope) {
        if !self.relay.over {
            let envelope = self.number(envelope);
            self.tell_judge(
                Step::Watch(Crossing::Posted, envelope.from, envelope.payload.clone()),
                envelope.number,
            );
            self.relay.held.push_back(envelope);
        }
    }

    fn number(&mut self, envelope: Envelope) -> Envelope {
        self.relay.numbered += 1;
        let envelope = Envelope { number: self.relay.numbered, ..envelope };
        self.log(Event::Posted(envelope.clone()));
        envelope
    }

    /// Lets a message out of the hold, through whatever experiment is armed.
    fn release(&mut self, envelope: Envelope) {
        let set_up = self.judge.standing().set_up;
        match self.relay.trial.take_if(|trial| trial.strikes(&envelope, set_up)).map(|trial| trial.experiment)
        {
            Some(Experiment::Stop) => self.handle(Input::StopWorker(envelope.to.max(envelope.from))),
            Some(experiment) => self.relay.armed = experiment.tamper().or(self.relay.armed),
            None => {}
        }
        let Some(tamper) = self.relay.armed.take() else { return self.deliver(envelope) };
        self.relay.experimental = true;
        self.log(Event::Tampered(envelope.number, tamper));
        match tamper {
            Tamper::Drop => self.relay.dropped.push(envelope),
            Tamper::Delay => self.relay.delayed.push((envelope, DELAY_TICKS)),
            Tamper::Duplicate => {
                let copy = self.number(envelope.clone());
                self.log(Event::Copied { number: copy.number, original: envelope.number });
                self.relay.held.push_front(copy);
                self.deliver(envelope);
            }
        }
    }

    fn deliver(&mut self, envelope: Envelope) {
        let number = envelope.number;
        self.log(Event::Delivered(number));
        self.tell_judge(Step::Watch(Crossing::Delivered, envelope.from, envelope.payload.clone()), number);
        if envelope.to != Address::MAIN {
            return self.command(envelope.to, Command::Deliver(envelope));
        }
        match self.relay.mailbox.accept(envelope) {
            Ok(ready) => {
                ready.into_iter().for_each(|e| self.tell_judge(Step::Receive(e.from, e.payload), e.number))
            }
            Err(receipt) => self.log(Event::Receipt(number, receipt)),
        }
    }

    fn tell_judge(&mut self, step: Step, number: u32) {
        let mut out = Outbox::default();
        if let Some(rule) = self.judge.apply(&step, &mut out) {
            self.relay.violations += 1;
            self.log(Event::Violation(number, rule));
        }
        self.log(Event::Judged(step));
        for (to, payload) in out.sent {
            let envelope = self.relay.mailbox.seal(to, payload);
            self.post(envelope);
        }
    }

    fn set_paused(&mut self, paused: bool) {
        if !paused {
            (self.relay.steps_owed, self.relay.moves_wanted) = (0, None);
        }
        if std::mem::replace(&mut self.relay.paused, paused) != paused {
            self.broadcast(if paused { Command::Pause } else { Command::Resume });
        }
    }

    fn fail(&mut self, failure: Failure) {
        self.relay.failure = Some(failure);
        self.finish();
        (0..self.relay.peers.len()).for_each(|index| self.dismiss(index));
    }

    fn finish(&mut self) {
        self.broadcast(Command::Stop);
        let relay = &mut *self.relay;
        (relay.over, relay.paused, relay.armed) = (true, false, None);
        relay.held.clear();
        relay.dropped.clear();
        relay.delayed.clear();
    }

    fn dismiss(&mut self, index: usize) {
        let peer = &mut self.relay.peers[index];
        peer.give_up();
        let (address, status) = (peer.address, peer.status.clone());
        self.effects.extend([Effect::Dismiss(address), Effect::Log(Event::Status(address, status))]);
    }

    fn broadcast(&mut self, command: Command) {
        (0..self.relay.peers.len()).for_each(|index| self.command(Address::worker(index), command.clone()));
    }

    fn command(&mut self, to: Address, command: Command) {
        if let Some(peer) = self.relay.peers.iter_mut().find(|peer| peer.address == to) {
            peer.commands_sent += 1;
            self.effects.push(Effect::Command(to, command));
        }
    }

    fn log(&mut self, event: Event) {
        self.effects.push(Effect::Log(event));
    }
}
