//! Earlier versions: work that something else has replaced, kept until its owner deletes it.
//!
//! Each version has a key of its own. So two tabs never write over each other's list, a damaged version
//! costs no other, and a write that finds no room changes nothing.

use std::{cmp::Reverse, collections::HashSet};

use crate::text::checksum;

const FORMAT: &str = "1";

/// Text under keys, as in a browser's web storage.
pub trait Storage {
    fn keys(&self) -> Vec<String>;
    fn get(&self, key: &str) -> Option<String>;
    /// Returns whether there was room.
    fn set(&self, key: &str, value: &str) -> bool;
    fn remove(&self, key: &str);
}

/// A piece of work as it once was.
///
/// It is stored as lines: the format, the time, the kind, the label, and then the text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Version {
    /// When it was put aside, in milliseconds since 1970. It is 0 if that is not known.
    pub time: u64,
    /// What the page must know to open the text, such as its language.
    pub kind: String,
    /// What the list calls it, such as “Python, 40 lines”.
    pub label: String,
    pub text: String,
}

impl Version {
    pub fn new(kind: &str, label: &str, text: &str) -> Version {
        let one_line = |words: &str| words.replace('\n', " ");
        Version { time: 0, kind: one_line(kind), label: one_line(label), text: text.into() }
    }

    pub fn is_same_work(&self, other: &Version) -> bool {
        self.kind == other.kind && self.text == other.text
    }

    /// Its first line that `other` lacks, by which a reader can tell the two apart.
    pub fn first_line_not_in(&self, other: &Version) -> Option<&str> {
        let known: HashSet<&str> = other.text.lines().map(str::trim).collect();
        self.text.lines().map(str::trim).find(|line| !line.is_empty() && !known.contains(line))
    }

    fn parse(stored: &str) -> Option<Version> {
        let mut lines = stored.splitn(5, '\n');
        if lines.next()? != FORMAT {
            return None;
        }
        Some(Version {
            time: lines.next()?.parse().ok()?,
            kind: lines.next()?.into(),
            label: lines.next()?.into(),
            text: lines.next()?.into(),
        })
    }

    fn stored(&self) -> String {
        format!("{FORMAT}\n{}\n{}\n{}\n{}", self.time, self.kind, self.label, self.text)
    }
}

/// What came of putting a version on a shelf.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shelving {
    Added,
    /// The same work was there, and now counts as the newest.
    AlreadyThere,
    NoRoom,
}

/// The earlier versions of one thing, such as the program for one exercise.
#[derive(Clone, Copy)]
pub struct Shelf<'a> {
    pub storage: &'a dyn Storage,
    pub name: &'a str,
}

impl Shelf<'_> {
    /// The newest is first.
    pub fn versions(self) -> Vec<Version> {
        let mut versions: Vec<Version> = self.keys().iter().filter_map(|key| self.read(key)).collect();
        versions.sort_by_key(|version| Reverse(version.time));
        versions
    }

    pub fn is_empty(self) -> bool {
        self.keys().is_empty()
    }

    /// It never takes another version off the shelf to make room.
    pub fn put(self, version: &Version) -> Shelving {
        if let Some(key) = self.key_of(version) {
            self.storage.set(&key, &version.stored());
            return Shelving::AlreadyThere;
        }
        let mut key = self.prefix() + &checksum(&version.text);
        // Other work may have the same checksum.
        while self.storage.get(&key).is_some() {
            key.push('+');
        }
        if self.storage.set(&key, &version.stored()) { Shelving::Added } else { Shelving::NoRoom }
    }

    pub fn delete(self, version: &Version) {
        if let Some(key) = self.key_of(version) {
            self.storage.remove(&key);
        }
    }

    pub fn clear(self) {
        for key in self.keys() {
            self.storage.remove(&key);
        }
    }

    fn key_of(self, version: &Version) -> Option<String> {
        let start = self.prefix() + &checksum(&version.text);
        let holds_it = |key: &String| self.read(key).is_some_and(|there| there.is_same_work(version));
        self.keys().into_iter().find(|key| key.starts_with(&start) && holds_it(key))
    }

    fn read(self, key: &str) -> Option<Version> {
        Version::parse(&self.storage.get(key)?)
    }

    fn keys(self) -> Vec<String> {
        let prefix = self.prefix();
        let mut keys = self.storage.keys();
        // Another shelf's name may begin with this one's.
        keys.retain(|key| key.strip_prefix(&prefix).is_some_and(|rest| !rest.contains(':')));
        keys
    }

    fn prefix(self) -> String {
        format!("version:{}:", self.name)
    }
}
