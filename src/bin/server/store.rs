//! The SQLite database. `PRAGMA user_version` counts the migrations that it has had.

use std::{error::Error, fs::File, path::Path};

use guess_four::{
    games::chess::Reason,
    online::{Account, Event, Rivalry},
    text::Named,
};
use rusqlite::{Connection, OptionalExtension, Params, Row, types::Type};

pub type Result<T> = rusqlite::Result<T>;
pub type AccountId = i64;

const MIGRATIONS: [&str; 1] = [include_str!("schema-1.sql")];

pub struct Store {
    database: Connection,
    /// Two servers on one folder would each referee from their own memory.
    _lock: File,
}

impl Store {
    pub fn open(folder: &Path) -> std::result::Result<Store, Box<dyn Error>> {
        std::fs::create_dir_all(folder)?;
        let lock = File::create(folder.join("server.lock"))?;
        lock.try_lock().map_err(|_| "another server is using it")?;
        let database = Connection::open(folder.join("guess-four.sqlite"))?;
        let version: u32 = database.pragma_query_value(None, "user_version", |row| row.get(0))?;
        let pending = MIGRATIONS
            .get(version as usize..)
            .ok_or_else(|| format!("its database is from a newer version (schema {version})"))?;
        database.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON",
        )?;
        for (number, migration) in (version + 1..).zip(pending) {
            database.execute_batch(&format!("BEGIN; {migration} PRAGMA user_version = {number}; COMMIT"))?;
        }
        database.set_prepared_statement_cache_capacity(32);
        Ok(Store { database, _lock: lock })
    }

    pub fn begin(&self) -> Result<()> {
        self.change("BEGIN", ()).map(drop)
    }

    pub fn commit(&self) -> Result<()> {
        self.change("COMMIT", ()).map(drop)
    }

    /// `None` if the name is taken.
    pub fn add_account(&self, username: &str, folded: &str, hash: &str) -> Result<Option<AccountId>> {
        let sql = "INSERT OR IGNORE INTO accounts (username, folded_name, password_hash) VALUES (?, ?, ?)";
        Ok((self.change(sql, (username, folded, hash))? == 1).then(|| self.database.last_insert_rowid()))
    }

    /// With its password's hash.
    pub fn find_account(&self, folded: &str) -> Result<Option<(AccountId, String)>> {
        self.one("SELECT id, password_hash FROM accounts WHERE folded_name = ?", [folded], |row| {
            row.try_into()
        })
        .optional()
    }

    /// Without its statistics.
    pub fn account(&self, id: AccountId) -> Result<Account> {
        self.one("SELECT username, favourite, second_favourite FROM accounts WHERE id = ?", [id], |row| {
            Ok(Account {
                username: row.get(0)?,
                favourites: [row.get(1)?, row.get(2)?],
                statistics: Vec::new(),
            })
        })
    }

    pub fn statistics(&self, id: AccountId) -> Result<Vec<Rivalry>> {
        let sql = "SELECT username, sum(winner IS ?1), sum(winner IS accounts.id), sum(winner IS NULL), sum(winner IS accounts.id AND reason = ?2)
            FROM games JOIN accounts ON accounts.id = iif(white = ?1, black, white)
            WHERE (white = ?1 OR black = ?1) AND reason IS NOT NULL GROUP BY accounts.id ORDER BY folded_name";
        self.all(sql, (id, Reason::Resignation.name()), |row| {
            let (opponent, wins, losses, draws, resignations) = row.try_into()?;
            Ok(Rivalry { opponent, wins, losses, draws, resignations })
        })
    }

    pub fn set_favourites(&self, id: AccountId, [first, second]: &[String; 2]) -> Result<()> {
        self.change(
            "UPDATE accounts SET favourite = ?, second_favourite = ? WHERE id = ?",
            (first, second, id),
        )
        .map(drop)
    }

    pub fn add_score(&self, id: AccountId, score: u32) -> Result<()> {
        self.change("UPDATE accounts SET top_score = ?1 WHERE id = ?2 AND top_score < ?1", (score, id))
            .map(drop)
    }

    pub fn top_scores(&self) -> Result<Vec<(String, u32)>> {
        self.all("SELECT username, top_score FROM accounts WHERE top_score > 0 ORDER BY top_score DESC, id LIMIT 10", (), |row| row.try_into())
    }

    pub fn add_token(&self, hash: &[u8], account: AccountId, seconds: u32) -> Result<()> {
        self.change("INSERT INTO tokens VALUES (?, ?, unixepoch() + ?)", (hash, account, seconds)).map(drop)
    }

    pub fn token_holder(&self, hash: &[u8]) -> Result<Option<AccountId>> {
        self.one("SELECT account FROM tokens WHERE hash = ? AND expires > unixepoch()", [hash], |row| {
            row.get(0)
        })
        .optional()
    }

    pub fn remove_token(&self, hash: &[u8]) -> Result<()> {
        self.change("DELETE FROM tokens WHERE hash = ?", [hash]).map(drop)
    }

    /// Returns their holders and their hashes.
    pub fn remove_expired_tokens(&self) -> Result<Vec<(AccountId, Vec<u8>)>> {
        self.all("DELETE FROM tokens WHERE expires <= unixepoch() RETURNING account, hash", (), |row| {
            row.try_into()
        })
    }

    pub fn add_game(&self, players: [AccountId; 2]) -> Result<u32> {
        self.one("INSERT INTO games (white, black) VALUES (?, ?) RETURNING id", players, |row| row.get(0))
    }

    pub fn players(&self, game: u32) -> Result<Option<[AccountId; 2]>> {
        self.one("SELECT white, black FROM games WHERE id = ?", [game], |row| Ok([row.get(0)?, row.get(1)?]))
            .optional()
    }

    pub fn latest_game(&self, account: AccountId) -> Result<Option<u32>> {
        self.one(
            "SELECT id FROM games WHERE white = ?1 OR black = ?1 ORDER BY id DESC LIMIT 1",
            [account],
            |row| row.get(0),
        )
        .optional()
    }

    pub fn end_game(&self, game: u32, winner: Option<AccountId>, reason: Reason) -> Result<()> {
        self.change("UPDATE games SET winner = ?, reason = ? WHERE id = ?", (winner, reason.name(), game))
            .map(drop)
    }

    pub fn add_event(&self, game: u32, number: u32, event: &Event) -> Result<()> {
        let json = serde_json::to_string(event).expect("plain data always serialises");
        self.change("INSERT INTO events VALUES (?, ?, ?)", (game, number, json)).map(drop)
    }

    pub fn events(&self, game: u32, after: u32) -> Result<Vec<(u32, Event)>> {
        self.all(
            "SELECT number, event FROM events WHERE game = ? AND number > ? ORDER BY number",
            (game, after),
            |row| {
                let event = serde_json::from_str(&row.get::<_, String>(1)?);
                Ok((
                    row.get(0)?,
                    event.map_err(|error| {
                        rusqlite::Error::FromSqlConversionFailure(1, Type::Text, error.into())
                    })?,
                ))
            },
        )
    }

    fn change(&self, sql: &str, values: impl Params) -> Result<usize> {
        self.database.prepare_cached(sql)?.execute(values)
    }

    fn one<T>(&self, sql: &str, values: impl Params, read: impl FnOnce(&Row) -> Result<T>) -> Result<T> {
        self.database.prepare_cached(sql)?.query_row(values, read)
    }

    fn all<T>(&self, sql: &str, values: impl Params, read: impl FnMut(&Row) -> Result<T>) -> Result<Vec<T>> {
        self.database.prepare_cached(sql)?.query_map(values, read)?.collect()
    }
}
