//! What lets many servers share one PostgreSQL: its locks, its notifications and its sessions.
//!
//! A server is in the pool for as long as its one session holds a lock on its number. PostgreSQL frees that
//! lock when the server dies, and ends the session of one that falls silent. A server that wakes has then
//! no session to do harm with.
//!
//! Locks are taken in one order, so there is no deadlock: the pool's, and then games by their numbers.

use std::{collections::BTreeSet, sync::LazyLock, time::Duration};

use serde::{Deserialize, Serialize};

use super::{AccountId, Backend, Database, GameId, Result, ServerId, Session, away, rows::to_json};
use crate::secrets;

/// With SQLite there is no other.
const ONLY_SERVER: ServerId = 0;
/// A notification holds 8,000 bytes.
const NEWS_IN_ONE_NOTIFICATION: usize = 200;
/// PostgreSQL sends a server its own notifications too, and this tells them apart.
static SIGNATURE: LazyLock<u64> = LazyLock::new(secrets::random);

/// What a transaction may change, and so whom it must wait for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    /// Nothing. It takes no lock.
    Read,
    /// The games that it locks, and rows that belong to its own server's players. Many run at once.
    Games,
    /// Also who is here and who plays whom. It runs alone in the whole pool.
    Everything,
}

/// It says only where to look. What happened is always read from the tables.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum News {
    Account(AccountId),
    Game(GameId),
    TopScores,
}

impl News {
    pub(super) fn from_others(payload: &str) -> Option<Vec<News>> {
        let (signature, news): (u64, Vec<News>) = serde_json::from_str(payload).ok()?;
        (signature != *SIGNATURE).then_some(news)
    }
}

pub struct Member {
    pub id: ServerId,
    pub address: String,
    /// As the database sees it.
    pub machine: Option<String>,
    pub players: u32,
}

pub(super) fn begin(session: &mut Session, access: Access) -> Result<()> {
    if session.is_closed() {
        return Err(away());
    }
    let lock = match access {
        Access::Read => return Ok(()),
        Access::Games => "SELECT pg_advisory_xact_lock_shared(8044, 0)",
        Access::Everything => "SELECT pg_advisory_xact_lock(8044, 0)",
    };
    // At this level, a query that follows a lock sees all that its last holder did.
    session.queue("BEGIN ISOLATION LEVEL READ COMMITTED", values![])?;
    session.queue(lock, values![])
}

pub(super) fn commit(session: &mut Session, access: Access, mut news: Vec<News>) -> Result<()> {
    if access == Access::Read {
        return Ok(());
    }
    news.sort();
    news.dedup();
    for some in news.chunks(NEWS_IN_ONE_NOTIFICATION) {
        session.queue("SELECT pg_notify('guess_four', ?1)", values![to_json(&(*SIGNATURE, some))])?;
    }
    session.queue("COMMIT", values![])?;
    session.flush().map(drop)
}

impl Database {
    /// Has PostgreSQL send this session the news, and end it once it has been silent for this long.
    pub fn listen(&mut self, frozen_after: Duration) -> Result<()> {
        let Backend::Postgres(session) = &mut self.backend else { return Ok(()) };
        let limit = frozen_after.as_millis();
        // The third is for a server that has stopped reading while it is being sent something. The last is
        // because a reply promises that its change is on the disk.
        session.run_script(&format!(
            "SET idle_session_timeout = {limit}; SET idle_in_transaction_session_timeout = {limit};
             SET tcp_user_timeout = {limit}; LISTEN guess_four;
             SELECT set_config('synchronous_commit', 'on', false)
             WHERE current_setting('synchronous_commit') = 'off'"
        ))
    }

    /// The other servers hear it if the transaction commits.
    pub fn announce(&mut self, news: News) {
        self.news.push(news);
    }

    pub fn lock_games(&mut self, games: &BTreeSet<GameId>) -> Result<()> {
        for game in games {
            self.change("SELECT 1 FROM games WHERE id = ?1 FOR UPDATE", values![game])?;
        }
        Ok(())
    }

    /// Joins the pool, under a number that no session has had before.
    pub fn add_server(&mut self, address: &str) -> Result<ServerId> {
        if !self.is_shared() {
            return Ok(ONLY_SERVER);
        }
        let sql = "
            INSERT INTO servers (address, machine) VALUES (?1, host(inet_client_addr()))
            RETURNING id, pg_advisory_lock(8044, id)";
        self.one(sql, values![address])
    }

    pub fn set_address(&mut self, server: ServerId, address: &str) -> Result<()> {
        self.change("UPDATE servers SET address = ?1 WHERE id = ?2::BIGINT", values![address, server])
    }

    pub fn remove_server(&mut self, server: ServerId) -> Result<()> {
        self.change("DELETE FROM servers WHERE id = ?1::BIGINT", values![server])
    }

    /// Those whose sessions have ended, and whose locks are therefore free.
    pub fn dead_servers(&mut self, this_one: ServerId) -> Result<Vec<ServerId>> {
        let sql =
            "SELECT id FROM servers WHERE id <> ?1::BIGINT AND pg_try_advisory_xact_lock_shared(8044, id)";
        self.all(sql, values![this_one])
    }

    pub fn members(&mut self) -> Result<Vec<Member>> {
        let sql = "
            SELECT id, address, machine, (SELECT count(*) FROM seats WHERE server = id)
            FROM servers ORDER BY id";
        let rows = self.all(sql, values![])?.into_iter();
        Ok(rows.map(|(id, address, machine, players)| Member { id, address, machine, players }).collect())
    }

    /// Empties the seats that a SQLite server had when it last stopped.
    pub fn vacate_seats_of_last_run(&mut self) -> Result<()> {
        self.vacate_seats(ONLY_SERVER).map(drop)
    }
}
