//! The limits, each set well above what a class of real players does.

use std::{
    net::IpAddr,
    time::{Duration, Instant},
};

use crate::database::AccountId;

pub const MAX_MESSAGE_BYTES: usize = 8192;
/// The replies that may wait for one client to read them.
pub const MAX_BACKLOG_BYTES: usize = 256 * 1024;
pub const MESSAGES_PER_SECOND: u32 = 30;
const MESSAGES_AT_ONCE: f64 = 120.0;
/// One player's chat lines and draw offers in one game.
pub const MAX_REMARKS: u32 = 500;
pub const MAX_PIECE_SET_NAME_BYTES: usize = 32;

pub const ATTEMPT_WINDOW: Duration = Duration::from_secs(300);
const FAILURES_PER_NAME: i64 = 10;
const FAILURES_PER_ADDRESS: i64 = 1000;
const SIGN_UPS_PER_ADDRESS: i64 = 3000;

/// A token bucket for one connection: time adds tokens at a steady rate, and each message takes one.
pub struct RateLimit {
    tokens: f64,
    last_message: Instant,
}

impl RateLimit {
    pub fn new() -> RateLimit {
        RateLimit { tokens: MESSAGES_AT_ONCE, last_message: Instant::now() }
    }

    /// Counts a message, and says whether it is within the limit.
    pub fn allows_one_more(&mut self) -> bool {
        let earned = self.last_message.elapsed().as_secs_f64() * f64::from(MESSAGES_PER_SECOND);
        self.last_message = Instant::now();
        self.tokens = (self.tokens + earned).min(MESSAGES_AT_ONCE) - 1.0;
        self.tokens >= 0.0
    }
}

/// A kind of attempt that may be made only so often, in the whole pool.
#[derive(Clone, Copy)]
pub enum AttemptKind {
    PasswordForAccount(IpAddr, AccountId),
    AnyPassword(IpAddr),
    SignUp(IpAddr),
}

impl AttemptKind {
    pub fn limit(self) -> i64 {
        match self {
            AttemptKind::PasswordForAccount(..) => FAILURES_PER_NAME,
            AttemptKind::AnyPassword(_) => FAILURES_PER_ADDRESS,
            AttemptKind::SignUp(_) => SIGN_UPS_PER_ADDRESS,
        }
    }

    /// Its name in the database.
    pub fn key(self) -> String {
        match self {
            AttemptKind::PasswordForAccount(address, account) => format!("password {address} {account}"),
            AttemptKind::AnyPassword(address) => format!("password {address}"),
            AttemptKind::SignUp(address) => format!("sign-up {address}"),
        }
    }
}
