//! Telling a dead connection from a quiet one.
//!
//! A socket looks open long after its packets have stopped arriving, so only an answer proves anything.

use super::{ClientEffect, OnlineClient, Request};

const PING_AFTER_SECONDS: u32 = 10;
const SLOW_AFTER_SECONDS: u32 = 2;
const GIVE_UP_AFTER_SECONDS: u32 = 8;
const GIVE_UP_CONNECTING_AFTER_SECONDS: u32 = 12;
const LONGEST_RETRY_SECONDS: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Connectivity {
    /// This lasts until the server has brought the page up to date.
    Connecting,
    Open,
    /// It will try again by itself.
    Lost,
    /// The server or the browser refused, so only the person may try again.
    Ended,
}

impl OnlineClient {
    /// To be called once a second.
    pub fn tick(&mut self) {
        self.seconds_waited += 1;
        match self.connectivity {
            Connectivity::Connecting if self.seconds_waited >= GIVE_UP_CONNECTING_AFTER_SECONDS => {
                self.retry_later();
            }
            Connectivity::Open if self.awaits_pong() && self.seconds_waited >= GIVE_UP_AFTER_SECONDS => {
                self.retry_later();
            }
            Connectivity::Open if self.seconds_waited >= PING_AFTER_SECONDS => {
                self.seconds_waited = 0;
                self.spare_pings += 1;
                self.send(Request::Ping);
            }
            _ => {}
        }
        if let Some(game) = &mut self.game
            && let Some(seconds) = &mut game.claim_in
        {
            *seconds = seconds.saturating_sub(1);
        }
    }

    /// Gives up the present socket, if there is one, and opens another.
    pub fn connect(&mut self) {
        self.lose_connection(Connectivity::Connecting);
        self.effects.push(ClientEffect::Connect);
    }

    pub fn socket_closed(&mut self) {
        if matches!(self.connectivity, Connectivity::Connecting | Connectivity::Open) {
            self.retry_later();
        }
    }

    /// Whether the connection seems open, but an answer is overdue.
    pub fn is_slow(&self) -> bool {
        self.connectivity == Connectivity::Open
            && self.awaits_pong()
            && self.seconds_waited >= SLOW_AFTER_SECONDS
    }

    /// Whether a connection has failed, and none has worked since.
    pub fn is_cut_off(&self) -> bool {
        self.failures > 0 || self.connectivity == Connectivity::Ended
    }

    /// To go before the server's address.
    pub fn connection_words(&self) -> &'static str {
        match self.connectivity {
            Connectivity::Open if self.is_slow() => "Waiting for an answer from",
            Connectivity::Open => "Connected to",
            Connectivity::Ended => "Disconnected from",
            _ if self.is_cut_off() => "No connection, trying again:",
            _ => "Connecting to",
        }
    }

    pub(super) fn awaits_pong(&self) -> bool {
        self.spare_pings > 0 || !self.presses.is_empty()
    }

    pub(super) fn seconds_until_retry(&self) -> u32 {
        (self.failures + 1).min(LONGEST_RETRY_SECONDS)
    }

    pub(super) fn retry_after(&mut self, seconds: u32) {
        self.lose_connection(Connectivity::Lost);
        self.failures += 1;
        self.effects.push(ClientEffect::ConnectLater { seconds });
    }

    fn retry_later(&mut self) {
        self.retry_after(self.seconds_until_retry());
    }
}
