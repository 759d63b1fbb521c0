//! The relay on the main thread. It plays the network: every message passes through its hold, and Pause,
//! Step and the experiments are all ways of keeping messages there or letting them out.
//!
//! This file has its state. `dispatch` sorts its inputs, `routing` follows one message from sender to
//! receiver, `pacing` decides what goes next, and `peer` watches over the workers.

mod dispatch;
mod experiment;
mod interface;
mod pacing;
mod peer;
mod routing;

use std::collections::VecDeque;

use dispatch::Dispatch;
pub use experiment::{Experiment, ExperimentKind, Tamper};
pub use interface::{RelayEffect, RelayEvent, RelayInput, RelayOptions};
pub use peer::{Failure, Fault, PINGS_TO_MISS, Peer};

use super::{Action, Address, AnyJudge, Envelope, Launch, Protections, Report, Speed, mailbox::Mailbox};

/// Numbers, holds and routes the messages of one game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Relay {
    /// The workers, in the order of their addresses.
    pub peers: Vec<Peer>,
    /// Messages on their way, oldest first.
    pub held: VecDeque<Envelope>,
    pub dropped: Vec<Envelope>,
    /// With the ticks still to wait.
    pub delayed: Vec<(Envelope, u8)>,
    /// The fault that will strike the next message.
    pub armed: Option<Tamper>,
    /// The link's experiment, until it has struck.
    pub experiment: Option<Experiment>,
    pub paused: bool,
    pub over: bool,
    pub failure: Option<Failure>,
    /// How often the judge has named a broken rule.
    pub violations: u32,
    /// Whether anyone has interfered with this game.
    pub experimental: bool,
    /// Whether anyone has taken it a message or a move at a time.
    pub stepped: bool,
    /// Whether a person chose any of its faults or steps, so that only a schedule can replay it.
    pub steered: bool,
    /// The step of the schedule at which the replay had to stop, because it was impossible.
    pub impossible_action: Option<Action>,

    /// The main thread's own mailbox, which feeds the judge.
    mailbox: Mailbox,
    /// Present until every worker has made its first report.
    start_up: Option<StartUp>,
    last_number: u32,
    stalled: bool,
    speed: Speed,
    repeatable: bool,
    protections: Protections,
    outlives_stopped_workers: bool,
    /// Whether the workers have been told that their clocks stand still.
    clocks_stopped: bool,
    pause_when_set_up: bool,
    /// What is left of the schedule.
    to_replay: VecDeque<Action>,
    /// Presses of Step that have not moved a message yet.
    steps_owed: u32,
    /// While Next move runs, the number of moves that ends it.
    moves_wanted: Option<usize>,
}

/// Workers load in any order. Nothing gets a number until all have, so that the numbers do not depend on it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct StartUp {
    reports: Vec<Report>,
    /// What the judge has sent meanwhile.
    unposted: Vec<Envelope>,
}

impl Relay {
    /// The relay, and what to tell each new worker.
    ///
    /// `game` must differ from that of every earlier relay, whose stragglers then go nowhere.
    pub fn start(game: u32, judge: &dyn AnyJudge, options: RelayOptions) -> (Relay, Vec<Launch>) {
        let seats = judge.seats();
        let is_replay = !options.schedule.0.is_empty();
        let is_scheduler = options.experiment.is_some_and(|each| each.kind == ExperimentKind::Scheduler);
        let protections = options.protections;
        let mut relay = Relay {
            peers: (0..seats.len()).map(|seat| Peer::new(Address::worker(seat))).collect(),
            held: VecDeque::new(),
            dropped: Vec::new(),
            delayed: Vec::new(),
            armed: None,
            experiment: options.experiment,
            paused: false,
            over: false,
            failure: None,
            violations: 0,
            experimental: options.experimental || options.experiment.is_some() || is_replay,
            stepped: false,
            steered: is_replay,
            impossible_action: None,
            mailbox: Mailbox::new(game, Address::MAIN, protections),
            start_up: Some(StartUp::default()),
            last_number: 0,
            stalled: false,
            speed: options.speed,
            repeatable: options.repeatable,
            protections,
            outlives_stopped_workers: options.outlives_stopped_workers,
            clocks_stopped: false,
            pause_when_set_up: options.paused || is_scheduler,
            to_replay: options.schedule.0.into(),
            steps_owed: 0,
            moves_wanted: None,
        };
        // A game with nothing to set up pauses at once. An order to pause could come after the first job.
        let begins_paused = relay.pause_when_set_up && judge.progress().set_up;
        relay.clocks_stopped = relay.sets_the_pace() || begins_paused;

        let mut launches = Vec::new();
        for (seat, peer) in seats.into_iter().zip(&relay.peers) {
            launches.push(Launch {
                game,
                address: peer.address,
                speed: relay.speed,
                paused: relay.clocks_stopped,
                protections,
                role: seat.role,
            });
        }
        (relay, launches)
    }

    /// Takes one input, then moves as many messages as it may.
    ///
    /// The relay does no input or output itself. It calls the judge, which lives on the same thread,
    /// and returns everything else as effects, which the caller must carry out in order. So the same
    /// relay runs in the browser and in a [`Simulation`](super::Simulation).
    pub fn handle(&mut self, input: RelayInput, judge: &mut dyn AnyJudge) -> Vec<RelayEffect> {
        let mut dispatch = Dispatch { relay: self, judge, effects: Vec::new() };
        dispatch.take(input);
        dispatch.move_on();
        dispatch.note_stall();
        dispatch.effects
    }

    pub fn protections(&self) -> Protections {
        self.protections
    }

    /// Whether it has been paused, stepped or interfered with, so that its seed alone does not lead here.
    pub fn is_out_of_the_ordinary(&self) -> bool {
        self.paused || self.stepped || self.steered || self.experimental
    }

    /// Whether nothing will happen until a person acts, or a lost message turns up.
    pub fn is_idle(&self) -> bool {
        self.held.is_empty()
            && self.delayed.is_empty()
            && self.mailbox.unacknowledged() == 0
            && self.peers.iter().all(Peer::is_idle)
    }

    /// Whether every thread waits for something that will not come.
    pub fn is_stalled(&self) -> bool {
        self.stalled
    }

    /// Whether every worker has started, and has reported on all that it was told.
    pub fn is_settled(&self) -> bool {
        self.start_up.is_none() && self.peers.iter().all(Peer::is_settled)
    }

    pub fn is_replaying(&self) -> bool {
        !self.to_replay.is_empty()
    }

    /// The messages that it will deliver in time.
    pub fn pending(&self) -> impl Iterator<Item = &Envelope> {
        self.held.iter().chain(self.delayed.iter().map(|(envelope, _)| envelope))
    }

    /// The numbers of the messages that reached the main thread too early.
    pub fn early(&self) -> Vec<u32> {
        self.mailbox.early()
    }

    /// How many messages a thread will send again unless they are acknowledged.
    pub fn unacknowledged(&self, thread: Address) -> u32 {
        match self.peer(thread) {
            Some(peer) if peer.was_stopped => 0,
            Some(peer) => peer.status.unacknowledged,
            None if thread == Address::MAIN => self.mailbox.unacknowledged(),
            None => 0,
        }
    }

    pub fn peer(&self, address: Address) -> Option<&Peer> {
        self.peers.iter().find(|peer| peer.address == address)
    }

    /// What a thread has sent that has not arrived, each message once.
    fn undelivered_from(&self, sender: Address) -> Vec<Envelope> {
        let mut undelivered: Vec<Envelope> = Vec::new();
        for envelope in self.dropped.iter().chain(self.pending()) {
            if envelope.from == sender && !undelivered.iter().any(|other| other.is_same_message(envelope)) {
                undelivered.push(envelope.clone());
            }
        }
        undelivered
    }

    fn peer_mut(&mut self, address: Address) -> Option<&mut Peer> {
        self.peers.iter_mut().find(|peer| peer.address == address)
    }

    /// Whether the relay says when each job runs, rather than the workers' own clocks.
    fn sets_the_pace(&self) -> bool {
        self.paused || self.is_replaying() || (self.repeatable && self.speed == Speed::Max)
    }
}
