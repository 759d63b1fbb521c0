//! The database, which is the only truth: SQLite for one server, or PostgreSQL for a pool of them.
//!
//! Both take the same queries, written with `?1` and `?2`. What only a pool needs is in `pool`.

/// The values for a query's `?1`, `?2` and so on.
macro_rules! values {
    ($($value:expr),*) => { vec![$(rusqlite::types::Value::from($value.to_owned())),*] };
}

mod accounts;
mod address;
mod games;
mod import;
mod lobby;
mod migrations;
mod pool;
mod postgres;
mod rows;
mod seats;
mod sqlite;

use std::{fmt, path::Path, time::SystemTime};

use rusqlite::types::Value;

pub use self::{
    accounts::{Credentials, StoredToken},
    address::PostgresAddress,
    games::StoredEvent,
    import::import,
    pool::{Access, News},
    postgres::{Session, SessionEvent},
};
use self::{
    rows::{FromRow, Row},
    sqlite::Sqlite,
};

pub type Result<T> = std::result::Result<T, DatabaseError>;
pub type AccountId = i64;
pub type GameId = u32;
pub type ServerId = i64;
/// In milliseconds since 1970, by the database's clock, so that a pool's machines need not agree.
pub type Time = i64;

#[derive(Debug)]
pub enum DatabaseError {
    /// The database works, but a row is missing or is not what the server wrote.
    BadRow(String),
    Failed(String),
}

impl fmt::Display for DatabaseError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (DatabaseError::BadRow(why) | DatabaseError::Failed(why)) = self;
        formatter.write_str(why)
    }
}

impl std::error::Error for DatabaseError {}

enum Backend {
    Sqlite(Sqlite),
    Postgres(Session),
    /// PostgreSQL, between one session and the next.
    Away,
}

pub struct Database {
    backend: Backend,
    /// These three are the present transaction's.
    access: Access,
    now: Option<Time>,
    news: Vec<News>,
}

fn away() -> DatabaseError {
    DatabaseError::Failed("there is no connection to the database".into())
}

impl Database {
    pub fn in_folder(folder: &Path) -> Result<Database> {
        let sqlite = Sqlite::open(folder)
            .map_err(|error| DatabaseError::Failed(format!("cannot use {}: {error}", folder.display())))?;
        Ok(Database::on(Backend::Sqlite(sqlite)))
    }

    pub fn in_postgres(session: Session) -> Database {
        Database::on(Backend::Postgres(session))
    }

    fn on(backend: Backend) -> Database {
        Database { backend, access: Access::Read, now: None, news: Vec::new() }
    }

    /// Whether other servers may be changing it too.
    pub fn is_shared(&self) -> bool {
        !matches!(self.backend, Backend::Sqlite(_))
    }

    pub fn is_away(&self) -> bool {
        matches!(self.backend, Backend::Away)
    }

    /// Ends the session, and so undoes its transaction and frees its locks.
    pub fn hang_up(&mut self) {
        *self = Database::on(Backend::Away);
    }

    pub fn begin(&mut self, access: Access) -> Result<()> {
        self.access = access;
        self.now = None;
        match &mut self.backend {
            Backend::Sqlite(_) => self.change("BEGIN", values![]),
            Backend::Postgres(session) => pool::begin(session, access),
            Backend::Away => Err(away()),
        }
    }

    pub fn commit(&mut self) -> Result<()> {
        let news = std::mem::take(&mut self.news);
        match &mut self.backend {
            Backend::Sqlite(_) => self.change("COMMIT", values![]),
            Backend::Postgres(session) => pool::commit(session, self.access, news),
            Backend::Away => Err(away()),
        }
    }

    /// It stands still for the rest of the transaction.
    pub fn now(&mut self) -> Result<Time> {
        let now = match self.now {
            Some(now) => now,
            None if self.is_shared() => {
                self.one("SELECT (extract(epoch FROM clock_timestamp()) * 1000)::BIGINT", values![])?
            }
            None => SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as Time,
        };
        Ok(*self.now.insert(now))
    }

    /// PostgreSQL is sent it along with the next query or the commit, so that is where a failure may show.
    fn change(&mut self, sql: &str, values: Vec<Value>) -> Result<()> {
        match &mut self.backend {
            Backend::Sqlite(sqlite) => sqlite.query(sql, &values).map(drop),
            Backend::Postgres(session) => session.queue(sql, values),
            Backend::Away => Err(away()),
        }
    }

    /// Runs one query with each list of values, in one trip to the database.
    fn each<T: FromRow>(&mut self, sql: &str, lists: Vec<Vec<Value>>) -> Result<Vec<Vec<T>>> {
        let answers: Vec<Vec<Row>> = match &mut self.backend {
            Backend::Sqlite(sqlite) => {
                lists.iter().map(|values| sqlite.query(sql, values)).collect::<Result<_>>()?
            }
            Backend::Postgres(session) => session.query_each(sql, lists)?,
            Backend::Away => return Err(away()),
        };
        answers.into_iter().map(|rows| rows.into_iter().map(T::from_row).collect()).collect()
    }

    fn all<T: FromRow>(&mut self, sql: &str, values: Vec<Value>) -> Result<Vec<T>> {
        Ok(self.each(sql, vec![values])?.pop().unwrap_or_default())
    }

    fn first<T: FromRow>(&mut self, sql: &str, values: Vec<Value>) -> Result<Option<T>> {
        Ok(self.all(sql, values)?.into_iter().next())
    }

    fn one<T: FromRow>(&mut self, sql: &str, values: Vec<Value>) -> Result<T> {
        self.first(sql, values)?.ok_or_else(|| DatabaseError::BadRow(format!("no row for {sql}")))
    }
}
