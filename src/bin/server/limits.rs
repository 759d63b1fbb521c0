//! The limits, each set well above what a class of real players does.

use std::{
    collections::HashMap,
    net::IpAddr,
    time::{Duration, Instant},
};

use crate::store::AccountId;

pub const MAX_MESSAGE_BYTES: usize = 8192;
pub const MAX_BACKLOG_BYTES: usize = 256 * 1024;
pub const MESSAGES_PER_SECOND: u32 = 30;
const MESSAGES_AT_ONCE: f64 = 120.0;
/// One player's chat lines and draw offers in one game.
pub const MAX_REMARKS: u32 = 500;

pub const ATTEMPT_WINDOW: Duration = Duration::from_secs(300);
pub const FAILURES_PER_NAME: usize = 10;
pub const FAILURES_PER_ADDRESS: usize = 1000;
pub const SIGN_UPS_PER_ADDRESS: usize = 3000;

/// A token bucket for one connection's messages.
pub struct Allowance {
    left: f64,
    at: Instant,
}

impl Allowance {
    pub fn new() -> Allowance {
        Allowance { left: MESSAGES_AT_ONCE, at: Instant::now() }
    }

    pub fn spend(&mut self) -> bool {
        let earned = std::mem::replace(&mut self.at, Instant::now()).elapsed().as_secs_f64()
            * f64::from(MESSAGES_PER_SECOND);
        self.left = (self.left + earned).min(MESSAGES_AT_ONCE) - 1.0;
        self.left >= 0.0
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Attempt {
    PasswordFor(IpAddr, AccountId),
    Password(IpAddr),
    SignUp(IpAddr),
}

/// Attempts count from when they begin, so that many at once cannot slip past.
#[derive(Default)]
pub struct Attempts(HashMap<Attempt, (Instant, usize)>);

impl Attempts {
    /// Whether it is within its limit.
    pub fn begin(&mut self, attempt: Attempt) -> bool {
        let limit = match attempt {
            Attempt::PasswordFor(..) => FAILURES_PER_NAME,
            Attempt::Password(_) => FAILURES_PER_ADDRESS,
            Attempt::SignUp(_) => SIGN_UPS_PER_ADDRESS,
        };
        let (_, count) = self.0.entry(attempt).or_insert((Instant::now(), 0));
        let allowed = *count < limit;
        *count += usize::from(allowed);
        allowed
    }

    pub fn forgive(&mut self, attempt: &Attempt) {
        self.0.get_mut(attempt).into_iter().for_each(|(_, count)| *count = count.saturating_sub(1));
    }

    pub fn expire(&mut self) {
        self.0.retain(|_, (since, _)| since.elapsed() < ATTEMPT_WINDOW);
    }
}
