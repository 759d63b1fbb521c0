//! One moment of a run, and the steps that lead from one to the next.

/// A set of nodes must fit in 16 bits, and a set of links in 128.
pub const MAX_NODES: usize = 10;

const MONITOR: usize = 0;
const TIMERS: usize = 1;
const SCENARIO_AND_GROUP: usize = 2;
/// After these come each node's state and its inbox.
const SHARED_WORDS: usize = 3;
const GROUP_BITS: u32 = (1 << MAX_NODES) - 1;

/// Each word is a number in one of the engine's tables, so only that engine can say what a world holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct World(pub(super) [u32; SHARED_WORDS + 2 * MAX_NODES]);

impl World {
    pub(super) fn new(scenario: u32, monitor: u32) -> World {
        let mut world = World::default();
        world.0[MONITOR] = monitor;
        world.0[SCENARIO_AND_GROUP] = scenario << MAX_NODES;
        world
    }

    /// How many of its words a world of so many nodes uses.
    pub(super) fn width(nodes: u8) -> usize {
        SHARED_WORDS + 2 * usize::from(nodes)
    }

    pub(super) fn scenario(&self) -> u32 {
        self.0[SCENARIO_AND_GROUP] >> MAX_NODES
    }

    pub(super) fn monitor(&self) -> u32 {
        self.0[MONITOR]
    }

    pub(super) fn set_monitor(&mut self, monitor: u32) {
        self.0[MONITOR] = monitor;
    }

    pub(super) fn timers(&self) -> u32 {
        self.0[TIMERS]
    }

    pub(super) fn set_timers(&mut self, timers: u32) {
        self.0[TIMERS] = timers;
    }

    /// The nodes on one side of the partition, a bit for each. It is 0 when there is none.
    pub fn group(&self) -> u16 {
        (self.0[SCENARIO_AND_GROUP] & GROUP_BITS) as u16
    }

    pub(super) fn set_group(&mut self, group: u16) {
        self.0[SCENARIO_AND_GROUP] = self.0[SCENARIO_AND_GROUP] & !GROUP_BITS | u32::from(group);
    }

    pub fn separates(&self, one: u8, other: u8) -> bool {
        ((self.group() >> one) ^ (self.group() >> other)) & 1 == 1
    }

    pub(super) fn local(&self, node: u8) -> u32 {
        self.0[SHARED_WORDS + 2 * usize::from(node)]
    }

    pub(super) fn set_local(&mut self, node: u8, local: u32) {
        self.0[SHARED_WORDS + 2 * usize::from(node)] = local;
    }

    pub(super) fn inbox(&self, node: u8) -> u32 {
        self.0[SHARED_WORDS + 2 * usize::from(node) + 1]
    }

    pub(super) fn set_inbox(&mut self, node: u8, inbox: u32) {
        self.0[SHARED_WORDS + 2 * usize::from(node) + 1] = inbox;
    }
}

/// A way from one moment to the next. A `place` counts from 0 in the monitor's requests, or in what
/// [`in_flight`](super::Engine::in_flight) or [`timers`](super::Engine::timers) gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// All nodes start, in their order, before anything else happens. It is also how one starts again.
    Start {
        node: u8,
    },
    /// A duplicated message is handled, and stays where it is. A node that is down handles nothing.
    Deliver {
        to: u8,
        place: u16,
        keeps_copy: bool,
    },
    /// A copy joins the message, right behind it. Only a [`Quest`](super::Quest) takes this step.
    Copy {
        to: u8,
        place: u16,
    },
    /// It is no further surprise if a partition is in the way, or the sender has crashed since.
    Lose {
        to: u8,
        place: u16,
    },
    EndTimer {
        place: u16,
    },
    Request {
        place: u16,
    },
    Crash {
        node: u8,
        restarts: bool,
    },
    /// `group` has a bit for each node of one side.
    Partition {
        group: u16,
    },
    Heal,
}
