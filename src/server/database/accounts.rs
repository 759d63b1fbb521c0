//! Accounts, their tokens and scores, and the attempts on their passwords.

use guess_four::{
    choice::Choice,
    games::{chess::Reason, memory::Transcript},
    online::{Account, Rivalry},
};

use super::{
    AccountId, Database, Result, Time,
    rows::{from_json, to_json},
};
use crate::{limits::AttemptKind, usernames};

const TOP_SCORES_SHOWN: u32 = 10;

pub struct Credentials {
    pub account: AccountId,
    pub password_hash: String,
}

/// A sign-in. The token itself is known only to the client.
#[derive(Clone)]
pub struct StoredToken {
    pub account: AccountId,
    pub hash: Vec<u8>,
    /// In seconds since 1970.
    pub expires: i64,
}

fn stored_token((account, hash, expires): (AccountId, Vec<u8>, i64)) -> StoredToken {
    StoredToken { account, hash, expires }
}

impl Database {
    /// `None` if the name is taken.
    pub fn add_account(&mut self, username: &str, password_hash: &str) -> Result<Option<AccountId>> {
        if self.find_account(username)?.is_some() {
            return Ok(None);
        }
        let sql = "
            INSERT INTO accounts (id, username, folded_name, canonical_name, password_hash)
            VALUES ((SELECT coalesce(max(id), 0) + 1 FROM accounts), ?1, ?2, ?3, ?4) RETURNING id";
        let (folded, canonical) = (usernames::folded(username), usernames::canonical(username));
        self.first(sql, values![username, folded, canonical, password_hash])
    }

    /// Version 1 allowed accounts whose names are now the same, such as "x2" and "x²". The closer spelling
    /// wins, so each of them still opens.
    pub fn find_account(&mut self, typed: &str) -> Result<Option<Credentials>> {
        let sql = "
            SELECT id, password_hash FROM accounts WHERE folded_name = ?1 OR canonical_name = ?2
            ORDER BY folded_name = ?1 DESC, id LIMIT 1";
        let found = self.first(sql, values![usernames::folded(typed), usernames::canonical(typed)])?;
        Ok(found.map(|(account, password_hash)| Credentials { account, password_hash }))
    }

    /// Its statistics are left empty, because only its owner is sent them.
    pub fn account(&mut self, id: AccountId) -> Result<Account> {
        let sql = "SELECT username, favourite, second_favourite FROM accounts WHERE id = ?1";
        let (username, first, second) = self.one(sql, values![id])?;
        Ok(Account { username, favourites: [first, second], statistics: Vec::new() })
    }

    /// One row for each opponent.
    pub fn statistics(&mut self, id: AccountId) -> Result<Vec<Rivalry>> {
        let sql = "
            SELECT opponent.username, count(*) FILTER (WHERE winner = ?1),
                count(*) FILTER (WHERE winner = opponent.id), count(*) FILTER (WHERE winner IS NULL),
                count(*) FILTER (WHERE winner = opponent.id AND reason = ?2)
            FROM games JOIN accounts AS opponent ON opponent.id = CASE white WHEN ?1 THEN black ELSE white END
            WHERE (white = ?1 OR black = ?1) AND reason IS NOT NULL
            GROUP BY opponent.id ORDER BY opponent.folded_name";
        let mut statistics = Vec::new();
        for row in self.all(sql, values![id, Reason::Resignation.word()])? {
            let (opponent, wins, losses, draws, resignations) = row;
            statistics.push(Rivalry { opponent, wins, losses, draws, resignations });
        }
        Ok(statistics)
    }

    pub fn set_favourites(&mut self, id: AccountId, [first, second]: &[String; 2]) -> Result<()> {
        let sql = "UPDATE accounts SET favourite = ?1, second_favourite = ?2 WHERE id = ?3";
        self.change(sql, values![first, second, id])
    }

    /// Keeps the score only if it is the account's best, and returns whether it is.
    pub fn add_score(&mut self, id: AccountId, score: u32) -> Result<bool> {
        let sql = "UPDATE accounts SET top_score = ?1 WHERE id = ?2 AND top_score < ?1 RETURNING id";
        Ok(self.first::<AccountId>(sql, values![score, id])?.is_some())
    }

    pub fn top_scores(&mut self) -> Result<Vec<(String, u32)>> {
        let sql = "
            SELECT username, top_score FROM accounts WHERE top_score > 0
            ORDER BY top_score DESC, id LIMIT ?1";
        self.all(sql, values![TOP_SCORES_SHOWN])
    }

    pub fn save_memory_game(&mut self, account: AccountId, transcript: &Transcript) -> Result<()> {
        let sql = "
            INSERT INTO memory_games VALUES (?1, ?2)
            ON CONFLICT (account) DO UPDATE SET transcript = excluded.transcript";
        self.change(sql, values![account, to_json(transcript)])
    }

    pub fn memory_game(&mut self, account: AccountId) -> Result<Option<Transcript>> {
        let sql = "SELECT transcript FROM memory_games WHERE account = ?1";
        self.first::<String>(sql, values![account])?.map(|json| from_json(&json)).transpose()
    }

    pub fn remove_memory_game(&mut self, account: AccountId) -> Result<()> {
        self.change("DELETE FROM memory_games WHERE account = ?1", values![account])
    }

    pub fn remove_memory_games_left_before(&mut self, time: Time) -> Result<()> {
        let sql = "
            DELETE FROM memory_games WHERE EXISTS (
                SELECT 1 FROM seats
                WHERE seats.account = memory_games.account AND server IS NULL AND since_ms < ?1)";
        self.change(sql, values![time])
    }

    pub fn add_token(
        &mut self,
        account: AccountId,
        hash: Vec<u8>,
        lasts_seconds: u32,
    ) -> Result<StoredToken> {
        let expires = self.now()? / 1000 + i64::from(lasts_seconds);
        self.change("INSERT INTO tokens VALUES (?1, ?2, ?3)", values![hash, account, expires])?;
        Ok(StoredToken { account, hash, expires })
    }

    /// `None` if the token is unknown or has expired.
    pub fn find_token(&mut self, hash: &[u8]) -> Result<Option<StoredToken>> {
        let now = self.now()? / 1000;
        let sql = "SELECT account, hash, expires FROM tokens WHERE hash = ?1 AND expires > ?2";
        Ok(self.first(sql, values![hash, now])?.map(stored_token))
    }

    pub fn remove_token(&mut self, hash: &[u8]) -> Result<Option<StoredToken>> {
        let sql = "DELETE FROM tokens WHERE hash = ?1 RETURNING account, hash, expires";
        Ok(self.first(sql, values![hash])?.map(stored_token))
    }

    pub fn remove_expired_tokens(&mut self) -> Result<Vec<StoredToken>> {
        let now = self.now()? / 1000;
        let sql = "DELETE FROM tokens WHERE expires <= ?1 RETURNING account, hash, expires";
        Ok(self.all(sql, values![now])?.into_iter().map(stored_token).collect())
    }

    /// Counts one attempt of each kind, unless that would pass a limit. Returns whether it counted.
    /// An attempt counts from when it begins, so that many at once cannot slip past the limit.
    pub fn begin_attempt(&mut self, kinds: &[AttemptKind]) -> Result<bool> {
        for kind in kinds {
            let made = self.first::<i64>("SELECT made FROM attempts WHERE kind = ?1", values![kind.key()])?;
            if made >= Some(kind.limit()) {
                return Ok(false);
            }
        }
        let now = self.now()?;
        for kind in kinds {
            let sql = "
                INSERT INTO attempts VALUES (?1, 1, ?2)
                ON CONFLICT (kind) DO UPDATE SET made = attempts.made + 1";
            self.change(sql, values![kind.key(), now])?;
        }
        Ok(true)
    }

    /// Takes back an attempt that succeeded.
    pub fn forgive_attempt(&mut self, kinds: &[AttemptKind]) -> Result<()> {
        for kind in kinds {
            self.change(
                "UPDATE attempts SET made = made - 1 WHERE kind = ?1 AND made > 0",
                values![kind.key()],
            )?;
        }
        Ok(())
    }

    pub fn forget_attempts_before(&mut self, time: Time) -> Result<()> {
        self.change("DELETE FROM attempts WHERE since_ms < ?1", values![time])
    }
}
