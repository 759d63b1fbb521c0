//! Moving a SQLite folder into PostgreSQL, in one transaction: all of it arrives, or none.

use std::path::Path;

use super::{Access, Backend, Database, DatabaseError, News, Result, Session, sqlite};

/// With their columns. Each comes after the tables that it refers to.
const TABLES: [(&str, &str); 9] = [
    (
        "accounts",
        "id, username, folded_name, canonical_name, password_hash, favourite, second_favourite, top_score",
    ),
    ("tokens", "hash, account, expires"),
    ("games", "id, white, black, winner, reason, finished_ms"),
    ("events", "game, number, event"),
    ("seats", "account, visit, server, token, since_ms"),
    ("wishes", "account, opponent, made_ms"),
    ("notices", "account, reply, made_ms"),
    ("memory_games", "account, transcript"),
    ("attempts", "kind, made, since_ms"),
];
const ROWS_IN_ONE_TRIP: u64 = 1000;

/// Returns a sentence about what was moved.
pub fn import(folder: &Path, session: Session) -> Result<String> {
    if !folder.join(sqlite::FILE_NAME).is_file() {
        return Err(DatabaseError::Failed(format!("{} has no {}", folder.display(), sqlite::FILE_NAME)));
    }
    let mut source = Database::in_folder(folder)?;
    // This transaction is never committed, so the folder stays as it is, even at an older version.
    source.begin(Access::Everything)?;
    source.migrate()?;
    source.vacate_seats_of_last_run()?;

    let mut target = Database::in_postgres(session);
    target.begin(Access::Everything)?;
    check_is_empty(&mut target)?;
    target.migrate()?;
    let mut counts = Vec::new();
    for (table, columns) in TABLES {
        counts.push(copy_table(&source, &mut target, table, columns)?);
    }
    target.announce(News::TopScores);
    target.commit()?;
    let (accounts, tokens, games, events) = (counts[0], counts[1], counts[2], counts[3]);
    Ok(format!("Imported: accounts {accounts}, sign-ins {tokens}, games {games}, events {events}."))
}

/// Tables that a server has made, and that nobody has used yet, count as empty.
fn check_is_empty(target: &mut Database) -> Result<()> {
    for name in target.table_names()? {
        let is_empty = match name.as_str() {
            "schema_version" | "servers" => true,
            name if TABLES.iter().any(|(table, _)| *table == name) => {
                target.first::<i64>(&format!("SELECT 1 FROM {name} LIMIT 1"), values![])?.is_none()
            }
            _ => false,
        };
        if !is_empty {
            let why = format!("the database is not empty (see its table {name}), so nothing was imported");
            return Err(DatabaseError::Failed(why));
        }
    }
    Ok(())
}

fn copy_table(source: &Database, target: &mut Database, table: &str, columns: &str) -> Result<u64> {
    let (Backend::Sqlite(sqlite), Backend::Postgres(session)) = (&source.backend, &mut target.backend) else {
        unreachable!("`import` has opened one of each");
    };
    let places: Vec<String> = (1..=columns.split(',').count()).map(|place| format!("?{place}")).collect();
    let insert = format!("INSERT INTO {table} ({columns}) VALUES ({})", places.join(", "));
    let mut count: u64 = 0;
    sqlite.for_each_row(&format!("SELECT {columns} FROM {table}"), &[], |row| {
        session.queue(&insert, row)?;
        count += 1;
        if count.is_multiple_of(ROWS_IN_ONE_TRIP) {
            session.flush()?;
        }
        Ok(())
    })?;
    Ok(count)
}
