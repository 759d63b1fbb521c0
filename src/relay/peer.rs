//! What the main thread knows of a worker, and how it finds out that one has gone.

use crate::{
    actor::Address,
    wire::{Activity, Report, Status},
};

/// Counted in pings rather than seconds, so that a sleeping computer raises no alarm.
pub const PINGS_TO_MISS: u8 = 5;
const TICKS_TO_LOAD: u8 = 8;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Peer {
    pub address: Address,
    pub status: Status,
    pub unanswered_pings: u8,
    pub(super) commands_sent: u32,
    commands_done: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fault {
    NotLoaded,
    OtherBuild,
    Crashed,
    Silent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Failure {
    pub address: Address,
    pub fault: Fault,
}

impl Failure {
    pub fn words(self, worker: &str) -> String {
        match self.fault {
            Fault::NotLoaded => "A worker could not be loaded. Check the connection, then try again.".into(),
            Fault::OtherBuild => {
                "The site has been updated since this page was loaded. Reload the page.".into()
            }
            Fault::Crashed => format!("The worker “{worker}” crashed. You can start again."),
            Fault::Silent => format!(
                "The worker “{worker}” stopped answering: it missed {PINGS_TO_MISS} pings in a row. You can start again."
            ),
        }
    }
}

impl Peer {
    pub(super) fn new(address: Address) -> Peer {
        Peer { address, status: Status::default(), unanswered_pings: 0, commands_sent: 0, commands_done: 0 }
    }

    /// Returns whether its status changed.
    pub(super) fn hear(&mut self, report: &Report) -> bool {
        self.unanswered_pings = 0;
        self.commands_done = report.commands_done;
        let changed = self.status != report.status && self.status.activity != Activity::Stopped;
        if changed {
            self.status = report.status.clone();
        }
        changed
    }

    /// Whether to send a ping now, or why there is no point any more.
    pub(super) fn ping(&mut self) -> Result<bool, Fault> {
        let loading = self.status.activity == Activity::Starting;
        match self.unanswered_pings {
            _ if self.status.activity == Activity::Stopped => Ok(false),
            TICKS_TO_LOAD.. => Err(Fault::NotLoaded),
            PINGS_TO_MISS.. if !loading => Err(Fault::Silent),
            _ => {
                self.unanswered_pings += 1;
                Ok(!loading)
            }
        }
    }

    pub(super) fn give_up(&mut self) {
        self.status = Status { activity: Activity::Stopped, ..Status::default() };
    }

    /// Whether its last report takes in everything that it has been sent.
    pub(super) fn is_settled(&self) -> bool {
        self.commands_done == self.commands_sent
            && !matches!(self.status.activity, Activity::Starting | Activity::Thinking)
    }

    pub(super) fn is_idle(&self) -> bool {
        self.is_settled() && self.status.jobs.is_empty()
    }
}

/// The shortest wait for a job, and whose it is.
pub(super) fn next_to_wake(peers: &[Peer]) -> Option<(u32, Address)> {
    peers.iter().filter_map(|peer| Some((peer.status.jobs.first()?.1, peer.address))).min()
}
