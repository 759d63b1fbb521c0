//! The SQLite file in a data folder.

use std::{error::Error, fs::File, path::Path};

use rusqlite::{
    Connection, params_from_iter,
    types::{Value, ValueRef},
};

use super::{DatabaseError, Result, migrations, rows::Row};

pub const FILE_NAME: &str = "guess-four.sqlite";
/// Without `fullfsync`, macOS reports a write as done while it is still in the drive's cache.
const PRAGMAS: &str =
    "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON";
/// Room for every statement that the server has.
const CACHED_STATEMENTS: usize = 64;

pub struct Sqlite {
    connection: Connection,
    /// Two servers on one folder would not hear each other's news.
    _lock: File,
}

impl From<rusqlite::Error> for DatabaseError {
    fn from(error: rusqlite::Error) -> DatabaseError {
        DatabaseError::Failed(error.to_string())
    }
}

impl Sqlite {
    pub fn open(folder: &Path) -> std::result::Result<Sqlite, Box<dyn Error>> {
        std::fs::create_dir_all(folder)?;
        let lock = File::create(folder.join("server.lock"))?;
        lock.try_lock().map_err(|_| "another server is using it")?;
        let sqlite = Sqlite { connection: Connection::open(folder.join(FILE_NAME))?, _lock: lock };
        // Even the pragmas may write, and a newer database must be left as it is.
        migrations::check_version(sqlite.version()?)?;
        sqlite.run_script(PRAGMAS)?;
        sqlite.connection.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
        Ok(sqlite)
    }

    pub fn version(&self) -> Result<i64> {
        Ok(self.connection.pragma_query_value(None, "user_version", |row| row.get(0))?)
    }

    pub fn run_script(&self, script: &str) -> Result<()> {
        Ok(self.connection.execute_batch(script)?)
    }

    pub fn query(&self, sql: &str, values: &[Value]) -> Result<Vec<Row>> {
        let mut rows = Vec::new();
        self.for_each_row(sql, values, |row| {
            rows.push(row);
            Ok(())
        })?;
        Ok(rows)
    }

    pub fn for_each_row(
        &self,
        sql: &str,
        values: &[Value],
        mut take: impl FnMut(Row) -> Result<()>,
    ) -> Result<()> {
        let mut statement = self.connection.prepare_cached(sql)?;
        let mut rows = statement.query(params_from_iter(values))?;
        while let Some(row) = rows.next()? {
            let columns = 0..row.as_ref().column_count();
            take(columns.map(|column| owned(row.get_ref_unwrap(column))).collect())?;
        }
        Ok(())
    }
}

fn owned(value: ValueRef) -> Value {
    match value {
        ValueRef::Null => Value::Null,
        ValueRef::Integer(number) => Value::Integer(number),
        ValueRef::Real(number) => Value::Real(number),
        ValueRef::Text(bytes) => Value::Text(String::from_utf8_lossy(bytes).into_owned()),
        ValueRef::Blob(bytes) => Value::Blob(bytes.to_vec()),
    }
}
