//! What a variable holds and a message carries.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::text::listed;

/// Values of one type are in order of size, of the alphabet, or of their first items that differ.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Value {
    Nothing,
    Flag(bool),
    Number(i32),
    Text(String),
    /// A thread, by its name.
    Thread(String),
    /// Adding to a list never repeats an item, so it also serves as a set.
    List(Vec<Value>),
}

/// What the threads of every lesson send one another, such as `write(120)`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Message {
    pub kind: String,
    pub values: Vec<Value>,
}

impl Value {
    pub fn thread(name: &str) -> Value {
        Value::Thread(name.into())
    }

    /// A list's items. Nothing has none, and any other value is its own only item.
    pub fn items(&self) -> &[Value] {
        match self {
            Value::List(items) => items,
            Value::Nothing => &[],
            single => std::slice::from_ref(single),
        }
    }

    /// How many items and letters it has, with itself.
    pub fn size(&self) -> u32 {
        match self {
            Value::Text(text) => 1 + text.chars().count() as u32,
            Value::List(items) => 1 + items.iter().map(Value::size).sum::<u32>(),
            _ => 1,
        }
    }

    /// As a sentence has it: a text has no quotes, and a list is like "Ann, Bo and Cy".
    pub fn in_words(&self) -> String {
        match self {
            Value::Text(text) => text.clone(),
            Value::List(items) if items.is_empty() => "none".into(),
            Value::List(items) => listed(&items.iter().map(Value::in_words).collect::<Vec<_>>(), "and"),
            other => other.to_string(),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Nothing => f.write_str("nothing"),
            Value::Flag(true) => f.write_str("yes"),
            Value::Flag(false) => f.write_str("no"),
            Value::Number(number) => write!(f, "{number}"),
            Value::Text(text) => write!(f, "\"{text}\""),
            Value::Thread(name) => f.write_str(name),
            Value::List(items) => write!(f, "[{}]", with_commas(items)),
        }
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.values.is_empty() {
            return f.write_str(&self.kind);
        }
        write!(f, "{}({})", self.kind, with_commas(&self.values))
    }
}

fn with_commas(values: &[Value]) -> String {
    values.iter().map(Value::to_string).collect::<Vec<_>>().join(", ")
}
