//! What a world holds, which steps it allows, and which of them are surprises.

use super::{
    Engine, Faults, Monitor, Step, Surprise, World,
    calls::Phase,
    inboxes::{EMPTY, Packet},
    monitors::Summary,
};

impl<M: Monitor> Engine<'_, M> {
    pub fn node_count(&self) -> u8 {
        self.calls.node_count
    }

    pub fn monitor(&self, world: &World) -> &M {
        &self.monitors.states[world.monitor()]
    }

    /// The sender and text of each message on its way to a node: by sender, and then oldest first.
    pub fn in_flight(&self, world: &World, to: u8) -> Vec<(u8, &str)> {
        self.packets(world, to)
            .iter()
            .map(|packet| (packet.sender(), &*self.calls.texts[packet.text()]))
            .collect()
    }

    /// The node, name and milliseconds left of each running timer, soonest first.
    pub fn timers(&self, world: &World) -> Vec<(u8, &str, u32)> {
        let running = self.timers.running(world.timers());
        running.iter().map(|timer| (timer.node, &*self.calls.texts[timer.name], timer.left_ms)).collect()
    }

    /// As its latest reply gave it, unless the node is down.
    pub fn state(&self, world: &World, node: u8) -> Option<u32> {
        if let Phase::Running(state) = self.phase(world, node) { Some(state) } else { None }
    }

    /// It is empty until the node has written it.
    pub fn disk(&self, world: &World, node: u8) -> &str {
        &self.calls.texts[self.calls.locals[world.local(node)].disk]
    }

    /// Whether nothing is owed, and no request or start must still come.
    pub fn is_settled(&self, world: &World) -> bool {
        self.summary(world).is_done
            && self.owed_request(world).is_none()
            && self.due_to_start(world).is_none()
    }

    pub fn is_possible(&self, world: &World, step: Step) -> bool {
        if let Some(node) = self.unstarted(world) {
            return step == Step::Start { node };
        }
        let exists = |node| node < self.node_count();
        let packet =
            |to, place| if exists(to) { self.packets(world, to).get(usize::from(place)) } else { None };
        match step {
            Step::Start { node } => exists(node) && self.phase(world, node) == Phase::Rebooting,
            Step::Deliver { to, place, .. } => {
                packet(to, place).is_some_and(|packet| !world.separates(packet.sender(), to))
            }
            Step::Lose { to, place } | Step::Copy { to, place } => packet(to, place).is_some(),
            Step::EndTimer { place } => usize::from(place) < self.timers.running(world.timers()).len(),
            Step::Request { place } => {
                let request = self.summary(world).requests.get(usize::from(place));
                request.is_some_and(|request| self.is_up(world, request.node))
            }
            Step::Crash { node, restarts } => {
                self.fallible.contains(&node)
                    && self.is_up(world, node)
                    && (restarts || self.can_spare_a_node(world))
            }
            // The last node is never in the group, so that a partition has one name.
            Step::Partition { group } => group != 0 && group != world.group() && group < self.group_count(),
            Step::Heal => world.group() != 0,
        }
    }

    pub fn surprises_in(&self, world: &World, step: Step) -> Faults {
        let none = Faults::NONE;
        match step {
            Step::Start { .. } | Step::Request { .. } | Step::Heal => none,
            Step::Deliver { to, place, keeps_copy } => none
                .with_if(!self.inboxes.is_head(world.inbox(to), place), Surprise::Overtaking)
                .with_if(keeps_copy, Surprise::Duplicate),
            Step::Copy { .. } => none.with_if(true, Surprise::Duplicate),
            Step::Lose { to, place } => {
                let packet = self.packets(world, to)[usize::from(place)];
                none.with_if(!packet.is_orphan() && !world.separates(packet.sender(), to), Surprise::Loss)
            }
            Step::EndTimer { place } => {
                let is_due = self.is_quiet(world) && self.timers.is_next(world.timers(), place);
                none.with_if(!is_due, Surprise::EarlyTimer)
            }
            Step::Crash { restarts, .. } => {
                none.with_if(restarts, Surprise::Restart).with_if(!restarts, Surprise::Crash)
            }
            Step::Partition { .. } => none.with_if(true, Surprise::Partition),
        }
    }

    /// Lists the steps whose surprises are among `faults`, and are at most `spare`.
    ///
    /// A message is lost only once it is the oldest of its link, since to lose it sooner makes no new run.
    /// A partition is the exception, because it may have healed by then.
    pub(super) fn list_steps(&self, world: &World, faults: Faults, spare: u8, steps: &mut Vec<Step>) {
        steps.clear();
        if let Some(node) = self.unstarted(world) {
            return steps.push(Step::Start { node });
        }
        let faults = if spare == 0 { Faults::NONE } else { faults };
        for to in 0..self.node_count() {
            self.list_arrivals(world, to, faults, spare, steps);
        }
        let is_quiet = self.is_quiet(world);
        for place in 0..self.timers.running(world.timers()).len() as u16 {
            if faults.has(Surprise::EarlyTimer) || is_quiet && self.timers.is_next(world.timers(), place) {
                steps.push(Step::EndTimer { place });
            }
        }
        let mut offer = |step| {
            if self.is_possible(world, step) {
                steps.push(step);
            }
        };
        for place in 0..self.summary(world).requests.len() as u16 {
            offer(Step::Request { place });
        }
        for node in 0..self.node_count() {
            if self.phase(world, node) == Phase::Rebooting {
                offer(Step::Start { node });
            }
            for (surprise, restarts) in [(Surprise::Crash, false), (Surprise::Restart, true)] {
                if faults.has(surprise) {
                    offer(Step::Crash { node, restarts });
                }
            }
        }
        if faults.has(Surprise::Partition) {
            for group in 1..self.group_count() {
                offer(Step::Partition { group });
            }
        }
        if world.group() != 0 {
            steps.push(Step::Heal);
        }
    }

    fn list_arrivals(&self, world: &World, to: u8, faults: Faults, spare: u8, steps: &mut Vec<Step>) {
        let mut previous: Option<Packet> = None;
        for (&packet, place) in self.packets(world, to).iter().zip(0..) {
            let is_head = previous.is_none_or(|previous| previous.sender() != packet.sender());
            let is_cut_off = world.separates(packet.sender(), to);
            // To overtake its own twin changes nothing.
            if !is_cut_off && (is_head || faults.has(Surprise::Overtaking) && previous != Some(packet)) {
                steps.push(Step::Deliver { to, place, keeps_copy: false });
                if faults.has(Surprise::Duplicate) && (is_head || spare >= 2) {
                    steps.push(Step::Deliver { to, place, keeps_copy: true });
                }
            }
            if is_cut_off || is_head && (packet.is_orphan() || faults.has(Surprise::Loss)) {
                steps.push(Step::Lose { to, place });
            }
            previous = Some(packet);
        }
    }

    pub(super) fn packets(&self, world: &World, to: u8) -> &[Packet] {
        self.inboxes.packets(world.inbox(to))
    }

    pub(super) fn is_chatter(&self, packet: Packet) -> bool {
        self.calls.sorts[&packet.text()].is_chatter
    }

    pub(super) fn summary(&self, world: &World) -> &Summary {
        &self.monitors.summaries[world.monitor() as usize]
    }

    pub(super) fn phase(&self, world: &World, node: u8) -> Phase {
        self.calls.locals[world.local(node)].phase
    }

    pub(super) fn is_quiet(&self, world: &World) -> bool {
        (0..self.node_count()).all(|node| world.inbox(node) == EMPTY)
    }

    /// The first node that has never started.
    pub fn unstarted(&self, world: &World) -> Option<u8> {
        let is_unstarted = |node| world.local(node) == u32::from(node);
        // They start in order, so the last one nearly always settles it.
        if !is_unstarted(self.node_count() - 1) {
            return None;
        }
        (0..self.node_count()).find(|&node| is_unstarted(node))
    }

    pub(super) fn owed_request(&self, world: &World) -> Option<Step> {
        let mut requests = self.summary(world).requests.iter();
        let place = requests.position(|request| !request.is_optional && self.is_up(world, request.node))?;
        Some(Step::Request { place: place as u16 })
    }

    pub(super) fn group_count(&self) -> u16 {
        1 << (self.node_count() - 1)
    }

    /// A node that has not started yet, or has crashed and will start again.
    pub fn due_to_start(&self, world: &World) -> Option<u8> {
        (0..self.node_count())
            .find(|&node| matches!(self.phase(world, node), Phase::Unstarted | Phase::Rebooting))
    }

    pub fn is_up(&self, world: &World, node: u8) -> bool {
        matches!(self.phase(world, node), Phase::Running(_))
    }

    /// Whether a majority would be left if one more node stopped for good.
    fn can_spare_a_node(&self, world: &World) -> bool {
        let stopped =
            (0..self.node_count()).filter(|&node| self.phase(world, node) == Phase::Stopped).count();
        2 * (stopped + 1) < self.node_count().into()
    }
}
