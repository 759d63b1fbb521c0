//! Assignments that a teacher can give out as they are.

use super::{Assignment, Catalogue, Tasks};

pub struct Ready {
    pub label: &'static str,
    /// What it asks of a student.
    pub summary: &'static str,
    pub tasks: &'static str,
    title: &'static str,
    instructions: &'static str,
}

pub static READY: [Ready; 3] = [
    Ready {
        label: "A first lab",
        summary: "Six lessons on queues, races and lost messages. No programming.",
        tasks: "one-turn,blocked-queue,happens-before,no-lockstep,lost-update,lost-message",
        title: "Lab: threads that only pass messages",
        instructions: "In each lesson you are the scheduler: choose what happens next until the goal is met. \
            Hints cost nothing.",
    },
    Ready {
        label: "A homework",
        summary: "Three lessons, then a player that survives duplicates and reordering.",
        tasks: "lost-message,retry-duplicate,overtaking,reliable,duplicates:3,reordering:3",
        title: "Homework: an unreliable channel",
        instructions: "First break the protocol in the three lessons. Then change the starter so that the \
            same faults cannot break it. When a stage fails, step through its run.",
    },
    Ready {
        label: "A project",
        summary: "Two lessons, then a player that survives every fault at once.",
        tasks: "both-wait,two-generals,reliable,duplicates:3,reordering:3,loss:5,everything:6",
        title: "Project: a protocol that survives everything",
        instructions: "Write a player that ends every game correctly although messages are lost, doubled \
            and reordered. The two lessons show what a retry can and cannot do.",
    },
];

/// One for each week of the course in `docs/teaching.md`.
pub static WEEKS: [Ready; 12] = [
    week(
        "Week 1: threads and queues",
        "Three lessons on messages, jobs and order.",
        "one-turn,blocked-queue,happens-before",
        "In each lesson you are the scheduler: choose what happens next until the goal is met.",
    ),
    week(
        "Week 2: races and deadlock",
        "Four lessons, each with a race or a deadlock to find and mend.",
        "no-lockstep,lost-update,two-locks,both-wait",
        "Find the order of events that breaks each program. Then pick the repair that holds in every order.",
    ),
    week(
        "Week 3: barriers",
        "Three lessons, then a barrier.",
        "no-barrier,stale-message,wrong-wakeup,barrier:2",
        "See in the lessons what a missing barrier does. Then write one that lets nobody pass early.",
    ),
    week(
        "Week 4: unreliable channels",
        "Five lessons, a player, and a server that counts each score once.",
        "lost-message,double-count,retry-duplicate,overtaking,two-generals,guess-four,exactly-once",
        "A lost message needs a retry, and a retry makes a duplicate. Write two programs that survive both.",
    ),
    week(
        "Week 5: leaders and locks",
        "Two lessons, an election on a ring, and mutual exclusion.",
        "crashed-or-slow,lamport-clocks,election:2,mutex:2",
        "Write two programs: one elects a leader, and the other lets one node in at a time.",
    ),
    week(
        "Week 6: broadcast and causal order",
        "A broadcast that keeps each answer after its question.",
        "causal-order,broadcast:2",
        "Deliver each text once, everywhere, and never before what its sender had seen.",
    ),
    week(
        "Week 7: global state",
        "A snapshot that counts the money in flight.",
        "torn-snapshot,snapshot:2",
        "Count all the money while the banks go on sending it to one another.",
    ),
    week(
        "Week 8: atomic commit",
        "Two-phase commit, through a restart.",
        "crashed-coordinator,commit:2",
        "Have all nodes commit or none, even when one of them restarts with only its disk.",
    ),
    week(
        "Week 9: quorums",
        "A register that never gives a stale read.",
        "stale-read,register:2",
        "Keep one value on three nodes, so that it behaves as if it were on one.",
    ),
    week(
        "Week 10: replication",
        "A set that converges, and a primary with its backup.",
        "never-converge,replicated-set:2,primary-backup:2",
        "Write two programs. One stays available in a partition, and the other stays consistent.",
    ),
    week(
        "Week 11: consensus",
        "Paxos, or any other way to agree on one value.",
        "two-leaders,consensus:2",
        "Have three nodes agree on one of the proposed values, whatever is lost and whoever restarts.",
    ),
    week(
        "Week 12: a replicated log",
        "Raft, or any other way to agree on every move.",
        "forgotten-vote,log:2",
        "Have three nodes apply the same values in the same order, through crashes and partitions.",
    ),
];

const fn week(
    title: &'static str,
    summary: &'static str,
    tasks: &'static str,
    instructions: &'static str,
) -> Ready {
    Ready { label: title, summary, tasks, title, instructions }
}

impl Ready {
    pub fn all() -> impl Iterator<Item = &'static Ready> {
        READY.iter().chain(&WEEKS)
    }

    /// It has no `id`, since each teacher's is an assignment of its own.
    pub fn assignment(&self) -> Assignment {
        Assignment {
            tasks: Tasks::parse(self.tasks, &Catalogue::default()).0,
            title: self.title.into(),
            instructions: self.instructions.into(),
            counts_repairs: true,
            ..Assignment::default()
        }
    }
}
