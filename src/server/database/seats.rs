//! Who is here. An account has one seat in the whole pool, which its latest window holds.

use super::{AccountId, Database, Result, ServerId, StoredToken, Time};

/// The default is that of an account which has never had one.
#[derive(Default)]
pub struct Seat {
    pub visit: i64,
    pub is_here: bool,
    pub is_signed_in: bool,
    /// When its player last came or went.
    pub since: Time,
}

impl Database {
    pub fn seat(&mut self, account: AccountId) -> Result<Seat> {
        Ok(self.seats(&[account])?.pop().unwrap_or_default())
    }

    pub fn seats(&mut self, accounts: &[AccountId]) -> Result<Vec<Seat>> {
        let sql =
            "SELECT visit, server IS NOT NULL, token IS NOT NULL, since_ms FROM seats WHERE account = ?1";
        let mut seats = Vec::new();
        for mut rows in self.each(sql, accounts.iter().map(|account| values![account]).collect())? {
            let (visit, is_here, is_signed_in, since) = rows.pop().unwrap_or_default();
            seats.push(Seat { visit, is_here, is_signed_in, since });
        }
        Ok(seats)
    }

    /// Takes it from whichever window had it, and returns the number of this visit.
    pub fn take_seat(&mut self, token: &StoredToken, server: ServerId) -> Result<i64> {
        let now = self.now()?;
        self.remove_search(token.account)?;
        let sql = "
            INSERT INTO seats VALUES (?1, 1, ?2, ?3, ?4)
            ON CONFLICT (account)
            DO UPDATE SET visit = seats.visit + 1, server = ?2, token = ?3, since_ms = ?4
            RETURNING visit";
        self.one(sql, values![token.account, server, token.hash, now])
    }

    /// For a server that has been out of the pool. Another window may have come since, and then keeps it.
    pub fn return_to_seat(&mut self, account: AccountId, visit: i64, server: ServerId) -> Result<()> {
        let now = self.now()?;
        let sql = "
            UPDATE seats SET server = ?1, since_ms = ?2
            WHERE account = ?3 AND visit = ?4 AND token IS NOT NULL";
        self.change(sql, values![server, now, account, visit])
    }

    /// Returns whether the seat was still this visit's.
    pub fn vacate_seat(&mut self, account: AccountId, visit: i64) -> Result<bool> {
        let now = self.now()?;
        let sql = "
            UPDATE seats SET server = NULL, since_ms = ?1
            WHERE account = ?2 AND visit = ?3 AND server IS NOT NULL RETURNING account";
        let was_held = self.first::<AccountId>(sql, values![now, account, visit])?.is_some();
        if was_held {
            self.remove_search(account)?;
        }
        Ok(was_held)
    }

    /// Returns whose they were.
    pub fn vacate_seats(&mut self, server: ServerId) -> Result<Vec<AccountId>> {
        let now = self.now()?;
        let sql = "
            DELETE FROM wishes
            WHERE opponent IS NULL AND account IN (SELECT account FROM seats WHERE server = ?1)";
        self.change(sql, values![server])?;
        let sql = "UPDATE seats SET server = NULL, since_ms = ?1 WHERE server = ?2 RETURNING account";
        self.all(sql, values![now, server])
    }

    /// Returns whether the seat was this token's.
    pub fn sign_out_of_seat(&mut self, token: &StoredToken) -> Result<bool> {
        let now = self.now()?;
        let sql = "
            UPDATE seats
            SET token = NULL, server = NULL, since_ms = CASE WHEN server IS NULL THEN since_ms ELSE ?1 END
            WHERE account = ?2 AND token = ?3 RETURNING account";
        Ok(self.first::<AccountId>(sql, values![now, token.account, token.hash])?.is_some())
    }

    /// Those who can see whether these accounts are here: their opponents, in a game or a challenge.
    pub fn onlookers(&mut self, accounts: &[AccountId]) -> Result<Vec<AccountId>> {
        let sql = "
            SELECT black FROM games WHERE white = ?1 AND reason IS NULL
            UNION SELECT white FROM games WHERE black = ?1 AND reason IS NULL
            UNION SELECT opponent FROM wishes WHERE account = ?1 AND opponent IS NOT NULL
            UNION SELECT account FROM wishes WHERE opponent = ?1";
        Ok(self.each(sql, accounts.iter().map(|account| values![account]).collect())?.concat())
    }
}
