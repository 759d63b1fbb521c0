//! A row from either database, in SQLite's few types, and how it is read into Rust's.

use rusqlite::types::{FromSql, Value};
use serde::{Serialize, de::DeserializeOwned};

use super::{DatabaseError, Result};

pub type Row = Vec<Value>;

pub trait FromRow: Sized {
    fn from_row(row: Row) -> Result<Self>;
}

impl FromRow for Row {
    fn from_row(row: Row) -> Result<Row> {
        Ok(row)
    }
}

impl FromRow for i64 {
    fn from_row(row: Row) -> Result<i64> {
        column(row.first())
    }
}

impl FromRow for String {
    fn from_row(row: Row) -> Result<String> {
        column(row.first())
    }
}

macro_rules! tuple_from_row {
    ($($kind:ident),+) => {
        impl<$($kind: FromSql),+> FromRow for ($($kind,)+) {
            fn from_row(row: Row) -> Result<Self> {
                let mut values = row.iter();
                Ok(($(column::<$kind>(values.next())?,)+))
            }
        }
    };
}

tuple_from_row!(A);
tuple_from_row!(A, B);
tuple_from_row!(A, B, C);
tuple_from_row!(A, B, C, D);
tuple_from_row!(A, B, C, D, E);

fn column<T: FromSql>(value: Option<&Value>) -> Result<T> {
    let value = value.expect("a query has as many columns as are read from it");
    T::column_result(value.into()).map_err(|error| DatabaseError::BadRow(error.to_string()))
}

pub fn to_json(data: &impl Serialize) -> String {
    serde_json::to_string(data).expect("plain data always serialises")
}

pub fn from_json<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(|error| DatabaseError::BadRow(error.to_string()))
}
