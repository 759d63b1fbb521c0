//! Making the tables, and bringing older ones up to date. A database's version counts its migrations.

use super::{AccountId, Backend, Database, DatabaseError, Result, away};
use crate::usernames;

const MIGRATIONS: &[&str] =
    &[include_str!("sqlite-1.sql"), include_str!("sqlite-2.sql"), include_str!("schema-3.sql")];
const LATEST_VERSION: i64 = MIGRATIONS.len() as i64;
/// PostgreSQL begins with this in place of the first two.
const POSTGRES_VERSION_2: &str = include_str!("postgres-2.sql");

pub(super) fn check_version(version: i64) -> Result<()> {
    if (0..=LATEST_VERSION).contains(&version) {
        return Ok(());
    }
    Err(DatabaseError::Failed(format!("its database is from a newer version (schema {version})")))
}

impl Database {
    /// It needs access to everything, so of several servers that start at once, only one does the work.
    pub fn migrate(&mut self) -> Result<()> {
        let version = self.version()?;
        check_version(version)?;
        for (number, migration) in (1..).zip(MIGRATIONS).skip(version as usize) {
            self.run_script(migration)?;
            if self.is_shared() {
                self.run_script(&format!("UPDATE schema_version SET version = {number}"))?;
            } else {
                self.run_script(&format!("PRAGMA user_version = {number}"))?;
            }
        }
        self.add_missing_canonical_names()
    }

    /// Only for PostgreSQL.
    pub(super) fn table_names(&mut self) -> Result<Vec<String>> {
        self.all("SELECT tablename::TEXT FROM pg_tables WHERE schemaname = current_schema()", values![])
    }

    fn version(&mut self) -> Result<i64> {
        if let Backend::Sqlite(sqlite) = &self.backend {
            return sqlite.version();
        }
        if !self.table_names()?.iter().any(|name| name == "schema_version") {
            self.run_script(POSTGRES_VERSION_2)?;
        }
        self.one("SELECT version FROM schema_version", values![])
    }

    /// Accounts from version 1 have none, and SQL cannot work them out.
    fn add_missing_canonical_names(&mut self) -> Result<()> {
        let sql = "SELECT id, username FROM accounts WHERE canonical_name IS NULL";
        for (id, username) in self.all::<(AccountId, String)>(sql, values![])? {
            let sql = "UPDATE accounts SET canonical_name = ?1 WHERE id = ?2";
            self.change(sql, values![usernames::canonical(&username), id])?;
        }
        Ok(())
    }

    fn run_script(&mut self, script: &str) -> Result<()> {
        match &mut self.backend {
            Backend::Sqlite(sqlite) => sqlite.run_script(script),
            Backend::Postgres(session) => session.run_script(script),
            Backend::Away => Err(away()),
        }
    }
}
