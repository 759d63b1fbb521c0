//! This server's connections, and the replies that wait for them. Nothing here needs the database.

use std::{net::IpAddr, time::Instant};

use guess_four::online::Reply;
use tokio::task::JoinHandle;

use super::{ClientId, Handled, Hub, HubInput, RequestError};
use crate::{
    database::AccountId,
    limits::MAX_BACKLOG_BYTES,
    replies::{self, ReplySender, encoded},
};

/// A window's hold on an account's seat, which lasts until another window makes the next visit.
#[derive(Clone, Copy)]
pub struct HeldSeat {
    pub account: AccountId,
    pub visit: i64,
}

pub struct ConnectedClient {
    pub address: IpAddr,
    pub said_hello: bool,
    pub password_check: Option<JoinHandle<()>>,
    pub seat: Option<HeldSeat>,
    replies: ReplySender,
    last_request: Instant,
    /// It has been told goodbye, and is no longer listened to.
    dismissed: bool,
}

impl Hub {
    pub(super) fn admit(&mut self, id: ClientId, address: IpAddr, replies: ReplySender) {
        let client = ConnectedClient {
            address,
            said_hello: false,
            password_check: None,
            seat: None,
            replies,
            last_request: Instant::now(),
            dismissed: false,
        };
        self.clients.insert(id, client);
    }

    /// Returns the seat that it leaves.
    pub(super) fn remove(&mut self, id: ClientId) -> Option<HeldSeat> {
        self.forget_player(id);
        let client = self.clients.remove(&id)?;
        if let Some(check) = client.password_check {
            // Nobody should queue behind a password whose owner has gone.
            check.abort();
        }
        client.seat
    }

    /// Stops serving this client's account, if it has one.
    pub(super) fn forget_player(&mut self, id: ClientId) {
        if let Some(account) = self.account_of(id) {
            self.players.remove(&account);
            self.memory.remove(&account);
        }
    }

    pub(super) fn account_of(&self, id: ClientId) -> Option<AccountId> {
        let account = self.clients.get(&id)?.seat?.account;
        (self.players.get(&account)?.client == id).then_some(account)
    }

    pub(super) fn is_listening_to(&self, id: ClientId) -> bool {
        self.clients.get(&id).is_some_and(|client| !client.dismissed)
    }

    pub(super) fn client(&mut self, id: ClientId) -> &mut ConnectedClient {
        self.clients.get_mut(&id).expect("inputs from unknown clients are dropped")
    }

    pub(super) fn note_request(&mut self, id: ClientId) {
        self.client(id).last_request = Instant::now();
        self.unsent.entry(id).or_default();
    }

    pub(super) fn send(&mut self, id: ClientId, reply: &Reply) {
        self.unsent.entry(id).or_default().push(encoded(reply));
    }

    /// Sends to an account's client, or nowhere if the account is not on this server.
    pub(super) fn tell(&mut self, account: AccountId, reply: &Reply) {
        if let Some(player) = self.players.get(&account) {
            self.send(player.client, reply);
        }
    }

    /// For a player who counts as told from here on. If the transaction fails, they are made to reconnect.
    pub(super) fn involve(&mut self, account: AccountId) {
        if let Some(player) = self.players.get(&account) {
            self.unsent.entry(player.client).or_default();
        }
    }

    pub(super) fn tell_everyone(&mut self, reply: &Reply) {
        let text = encoded(reply);
        for (&id, client) in &self.clients {
            if client.said_hello && !client.dismissed {
                self.unsent.entry(id).or_default().push(text.clone());
            }
        }
    }

    /// Fails if this one batch has already made more for the account than it may have waiting.
    pub(super) fn check_not_swamped(&self, account: AccountId) -> Handled {
        let batch = self.players.get(&account).and_then(|player| self.unsent.get(&player.client));
        if batch.is_some_and(|batch| replies::bytes_in(batch) > MAX_BACKLOG_BYTES) {
            return Err(RequestError::Foul("Too many requests for the whole game at once.".into()));
        }
        Ok(())
    }

    /// Says goodbye. The connection closes once that has been sent, and its seat is vacated then.
    pub(super) fn dismiss(&mut self, id: ClientId, why: String, retry: bool) {
        if self.is_listening_to(id) {
            tracing::info!(client = id, why, "disconnected");
            self.send(id, &Reply::Goodbye { why, retry });
            self.forget_player(id);
            self.client(id).dismissed = true;
        }
    }

    pub(super) fn dismiss_all(&mut self, why: &str) {
        let everyone: Vec<ClientId> = self.clients.keys().copied().collect();
        for id in everyone {
            self.dismiss(id, why.into(), true);
        }
    }

    /// A page pings by itself, so this sends away only clients that hold a place for nothing.
    pub(super) fn dismiss_idle(&mut self) {
        let mut idle = Vec::new();
        for (&id, client) in &self.clients {
            let is_anonymous = client.seat.is_none() && client.password_check.is_none();
            if is_anonymous && client.last_request.elapsed() >= self.settings.idle_timeout() {
                idle.push(id);
            }
        }
        for id in idle {
            self.dismiss(id, "The connection was idle for too long.".into(), true);
        }
    }

    pub(super) fn send_unsent(&mut self) {
        for (id, batch) in std::mem::take(&mut self.unsent) {
            let Some(client) = self.clients.get_mut(&id) else { continue };
            let is_keeping_up = client.replies.send(batch);
            if !is_keeping_up || client.dismissed {
                client.dismissed = true;
                self.forget_player(id);
                // Vacating a seat tells others, and so belongs in a transaction.
                _ = self.to_self.send(HubInput::Left(id));
            }
        }
    }
}
