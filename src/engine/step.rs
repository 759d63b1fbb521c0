//! The one definition of a step, which the walk, long runs, shrinking, replay and play by hand all take.

use super::{
    Cost, Event, Failure, Faults, Halt, Input, MAX_NODES, Monitor, Nodes, Reply, Step, World,
    budget::Budget,
    calls::{Calls, NOTHING, Trigger},
    inboxes::Inboxes,
    monitors::Monitors,
    timers::Timers,
};

/// Messages on their way to one node.
pub const MAX_IN_FLIGHT: usize = 1000;
/// Timers that one node has running.
pub const MAX_TIMERS: usize = 100;

/// How a run begins.
pub struct Scenario<M> {
    pub monitor: M,
    /// What each node is told when it starts.
    pub briefings: Vec<String>,
}

/// What came of a step.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    pub surprises: Faults,
    /// After a failure, the world is fit only to be looked at.
    pub failure: Option<Failure>,
    pub(super) call: Option<u32>,
}

/// The nodes, and the tables that give a [`World`] its meaning.
pub struct Engine<'a, M: Monitor> {
    pub(super) calls: Calls<'a>,
    pub(super) inboxes: Inboxes,
    pub(super) timers: Timers,
    pub(super) monitors: Monitors<M>,
    pub(super) budget: Budget<'a>,
    /// The nodes that may crash. At first, all may.
    pub fallible: Vec<u8>,
    /// Each one's monitor and briefings.
    scenarios: Vec<(u32, Vec<u32>)>,
    surprise_event: u32,
}

impl<'a, M: Monitor> Engine<'a, M> {
    pub fn new(nodes: impl Nodes + 'a, node_count: u8) -> Engine<'a, M> {
        Engine::of_boxed(Box::new(nodes), node_count)
    }

    pub fn of_boxed(nodes: Box<dyn Nodes + 'a>, node_count: u8) -> Engine<'a, M> {
        assert!((1..=MAX_NODES).contains(&node_count.into()), "an exercise has 1 to {MAX_NODES} nodes");
        let mut calls = Calls::new(nodes, node_count);
        let surprise_event = calls.events.number(vec![(Event::Surprise, None)]);
        Engine {
            calls,
            inboxes: Inboxes::new(),
            timers: Timers::new(),
            monitors: Monitors::new(),
            budget: Budget::unlimited(),
            fallible: (0..node_count).collect(),
            scenarios: Vec::new(),
            surprise_event,
        }
    }

    /// Returns the scenario's number.
    pub fn add_scenario(&mut self, scenario: Scenario<M>) -> u32 {
        assert_eq!(scenario.briefings.len(), usize::from(self.node_count()), "each node needs a briefing");
        let monitor = self.monitors.number(scenario.monitor, &mut self.calls);
        let briefings = scenario.briefings.iter().map(|text| self.calls.text(text)).collect();
        self.scenarios.push((monitor, briefings));
        self.scenarios.len() as u32 - 1
    }

    /// The moment before any node has started.
    pub fn beginning(&self, scenario: u32) -> World {
        let mut world = World::new(scenario, self.scenarios[scenario as usize].0);
        for node in 0..self.node_count() {
            world.set_local(node, node.into());
        }
        world
    }

    /// Begins to count afresh. Calls are remembered, but all earlier worlds lose their meaning.
    pub fn renew_budget(&mut self, limit: Cost) {
        self.budget.renew(limit);
        self.inboxes = Inboxes::new();
        self.timers = Timers::new();
    }

    /// How many distinct calls it remembers.
    pub fn calls_made(&self) -> u64 {
        self.calls.made.len() as u64
    }

    pub fn spent(&self) -> Cost {
        self.budget.spent
    }

    /// It is called many times a second, with the number of states that the search in hand has seen.
    pub fn on_progress(&mut self, report: impl FnMut(u32) + 'a) {
        self.budget.on_progress = Box::new(report);
    }

    /// For a [`Quest`](super::Quest) that keeps its own accounts in the monitor.
    pub fn replace_monitor(&mut self, world: &mut World, monitor: M) {
        world.set_monitor(self.monitors.number(monitor, &mut self.calls));
    }

    /// Takes a step for which [`Engine::is_possible`] holds, but for its limit on how many nodes may stop.
    pub fn step(&mut self, world: &mut World, step: Step) -> Result<Outcome, Halt> {
        self.budget.pay_for_step()?;
        let mut outcome = Outcome { surprises: self.surprises_in(world, step), failure: None, call: None };
        let triggered = self.take_trigger(world, step);
        if outcome.surprises != Faults::NONE {
            outcome.failure = self.tell_monitor(world, self.surprise_event).err();
        }
        if let (Some((node, trigger)), None) = (triggered, outcome.failure) {
            let call = self.calls.find(world.local(node), trigger, &mut self.budget)?;
            outcome.call = Some(call);
            outcome.failure = self.carry_out(world, node, call).err();
        }
        Ok(outcome)
    }

    /// Does the network's part of a step, and says what that leaves for a node to do.
    fn take_trigger(&mut self, world: &mut World, step: Step) -> Option<(u8, Trigger)> {
        let spent = &mut self.budget.spent;
        match step {
            Step::Start { node } => {
                let (_, briefings) = &self.scenarios[world.scenario() as usize];
                return Some((node, Trigger::Start(briefings[usize::from(node)])));
            }
            Step::Deliver { to, place, keeps_copy } => {
                let packet = self.inboxes.packets(world.inbox(to))[usize::from(place)];
                if !keeps_copy {
                    world.set_inbox(to, self.inboxes.without(world.inbox(to), place, spent));
                }
                return Some((to, Trigger::Message(packet.as_sent())));
            }
            Step::EndTimer { place } => {
                let timer = self.timers.running(world.timers())[usize::from(place)];
                world.set_timers(self.timers.after_end(world.timers(), place, spent));
                return Some((timer.node, Trigger::Timer(timer.name)));
            }
            Step::Request { place } => {
                let request = &self.summary(world).requests[usize::from(place)];
                return Some((request.node, Trigger::Request(request.text)));
            }
            Step::Crash { node, restarts } => {
                for to in 0..self.calls.node_count {
                    world.set_inbox(to, self.inboxes.orphaned(world.inbox(to), node, spent));
                }
                return Some((node, Trigger::Crash { restarts }));
            }
            Step::Lose { to, place } => {
                world.set_inbox(to, self.inboxes.without(world.inbox(to), place, spent))
            }
            Step::Copy { to, place } => {
                world.set_inbox(to, self.inboxes.doubled(world.inbox(to), place, spent))
            }
            Step::Partition { group } => world.set_group(group),
            Step::Heal => world.set_group(0),
        }
        None
    }

    fn carry_out(&mut self, world: &mut World, node: u8, number: u32) -> Result<(), Failure> {
        let call = &self.calls.made[number as usize];
        if call.has_failed
            && let Some(error) = &call.reply.error
        {
            return Err(Failure::Error { node, is_fatal: error.is_fatal });
        }
        world.set_local(node, call.after);
        if call.events != NOTHING {
            self.tell_monitor(world, call.events)?;
        }
        let call = &self.calls.made[number as usize];
        let spent = &mut self.budget.spent;
        for &(to, packet) in &call.sends {
            if self.inboxes.packets(world.inbox(to)).len() >= MAX_IN_FLIGHT {
                return Err(Failure::TooManyMessages { node });
            }
            world.set_inbox(to, self.inboxes.with(world.inbox(to), packet, spent));
        }
        if call.timer_changes != NOTHING {
            let changes = &self.calls.timer_changes[call.timer_changes];
            world.set_timers(self.timers.after_changes(world.timers(), call.timer_changes, changes, spent));
            let running = self.timers.running(world.timers());
            if running.iter().filter(|timer| timer.node == node).count() > MAX_TIMERS {
                return Err(Failure::TooManyTimers { node });
            }
        }
        Ok(())
    }

    fn tell_monitor(&mut self, world: &mut World, events: u32) -> Result<(), Failure> {
        let monitor = self
            .monitors
            .after(world.monitor(), events, &mut self.calls, &mut self.budget)
            .map_err(Failure::Breach)?;
        world.set_monitor(monitor);
        Ok(())
    }

    /// The node whose handler ran in a step, if one did, with what it was given and what it did.
    pub fn handling(&self, outcome: &Outcome) -> Option<(u8, Input<'_>, &Reply)> {
        let call = &self.calls.made[outcome.call? as usize];
        let local = self.calls.locals[call.before];
        Some((local.node, self.calls.input(local, call.trigger)?, &call.reply))
    }

    /// What a [`Failure::Breach`] stands for, with the place of the effect that made it, if one did.
    pub fn breach(&self, number: u32) -> &(M::Breach, Option<usize>) {
        &self.monitors.breaches[number as usize]
    }
}
