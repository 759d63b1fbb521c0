//! A page's earlier versions. Whatever replaces a person's work goes through [`Versions::replace`].

use guess_four::versions::{Shelf, Shelving, Version};
use leptos::{ev, prelude::*};

use crate::{
    browser::{self, listen, storage::Store},
    kit::{Question, ask},
};

/// A handle on one shelf of earlier versions. `components::version_list` shows them.
#[derive(Clone, Copy)]
pub struct Versions {
    store: Store,
    name: StoredValue<String>,
    /// What the work is called, as in “your program”.
    pub noun: &'static str,
    /// What has just been put aside.
    pub news: RwSignal<Option<Version>>,
    /// What [`Versions::keep_up_with`] added last.
    working_copy: StoredValue<Option<Version>>,
    changes: Trigger,
}

impl Versions {
    pub fn open(store: Store, name: String, noun: &'static str) -> Versions {
        let changes = Trigger::new();
        listen(ev::storage, move |_| changes.notify());
        Versions {
            store,
            name: StoredValue::new(name),
            noun,
            news: RwSignal::new(None),
            working_copy: StoredValue::new(None),
            changes,
        }
    }

    /// Puts the work aside, and then runs `go_ahead`. If the browser will not store it, this asks first.
    ///
    /// Leave out what is nobody's work, such as an untouched starter.
    pub fn replace(self, work: Vec<Version>, go_ahead: impl Fn() + Send + Sync + 'static) {
        let to_try = work.clone();
        let finish = move || {
            for version in &work {
                self.put_aside(version);
            }
            go_ahead();
        };
        self.ask_if_full(&to_try, Box::new(finish));
    }

    /// The first half of [`Versions::replace`], for a `go_ahead` that puts the work aside itself.
    pub fn ask_if_full(self, work: &[Version], go_ahead: Box<dyn Fn() + Send + Sync>) {
        // Only a write can tell whether there is room.
        let mut added = Vec::new();
        let mut has_room = true;
        for version in work {
            match self.put(self.store, version) {
                Shelving::Added => added.push(version),
                Shelving::AlreadyThere => {}
                Shelving::NoRoom => has_room = false,
            }
        }
        for version in added {
            Shelf { storage: &self.store, name: &self.name.read_value() }.delete(version);
        }
        if has_room {
            return go_ahead();
        }
        let words = format!(
            "This browser’s storage is full or blocked. If you go on, your {} is kept only until you reload \
             or close this tab.",
            self.noun
        );
        ask(Question { words, yes: "Go on", no: "Cancel" }, go_ahead);
    }

    /// For when nobody can be asked. What the browser will not store is kept in memory.
    pub fn put_aside(self, version: &Version) {
        if self.put(self.store, version) == Shelving::NoRoom {
            self.put(Store::Memory, version);
        }
        self.working_copy.set_value(None);
        self.news.set(Some(version.clone()));
    }

    /// Keeps work that has no other home as it is typed, as one version. Returns whether it was stored.
    pub fn keep_up_with(self, version: &Version) -> bool {
        let shelving = self.put(self.store, version);
        let earlier = self.working_copy.get_value();
        if shelving == Shelving::NoRoom || earlier.as_ref().is_some_and(|copy| copy.is_same_work(version)) {
            return shelving != Shelving::NoRoom;
        }
        if let Some(earlier) = earlier {
            self.delete(&earlier);
        }
        // Typing may pass through a version that was there before, which the next key must not take away.
        self.working_copy.set_value((shelving == Shelving::Added).then(|| version.clone()));
        true
    }

    /// Those that are stored, newest first.
    pub fn stored(self) -> Vec<Version> {
        self.changes.track();
        Shelf { storage: &self.store, name: &self.name.read_value() }.versions()
    }

    /// Those that a reload would lose, newest first.
    pub fn unstored(self) -> Vec<Version> {
        let stored = self.stored();
        let mut versions = Shelf { storage: &Store::Memory, name: &self.name.read_value() }.versions();
        versions.retain(|version| !stored.iter().any(|each| each.is_same_work(version)));
        versions
    }

    pub fn is_empty(self) -> bool {
        self.changes.track();
        let name = self.name.read_value();
        [self.store, Store::Memory].iter().all(|storage| Shelf { storage, name: &name }.is_empty())
    }

    pub fn delete(self, version: &Version) {
        for storage in &[self.store, Store::Memory] {
            Shelf { storage, name: &self.name.read_value() }.delete(version);
        }
        self.news.maybe_update(|news| news.take_if(|news| news.is_same_work(version)).is_some());
        self.changes.notify();
    }

    /// Deletes them all, as when the next person takes over a shared computer.
    pub fn clear(self) {
        for storage in &[self.store, Store::Memory] {
            Shelf { storage, name: &self.name.read_value() }.clear();
        }
        self.changes.notify();
    }

    fn put(self, store: Store, version: &Version) -> Shelving {
        let version = Version { time: browser::now(), ..version.clone() };
        let shelving = Shelf { storage: &store, name: &self.name.read_value() }.put(&version);
        self.changes.notify();
        shelving
    }
}
