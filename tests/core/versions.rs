//! Earlier versions: nothing on a shelf is lost unless it is deleted.

use std::{cell::RefCell, collections::BTreeMap};

use guess_four::versions::{Shelf, Shelving, Storage, Version};
use proptest::prelude::*;

use crate::table::seeded;

/// Like a browser's, it refuses a write that would take it over its quota.
pub struct Limited {
    items: RefCell<BTreeMap<String, String>>,
    quota: usize,
}

impl Limited {
    pub fn new(quota: usize) -> Limited {
        Limited { items: RefCell::default(), quota }
    }
}

impl Storage for Limited {
    fn keys(&self) -> Vec<String> {
        self.items.borrow().keys().cloned().collect()
    }

    fn get(&self, key: &str) -> Option<String> {
        self.items.borrow().get(key).cloned()
    }

    fn set(&self, key: &str, value: &str) -> bool {
        let mut items = self.items.borrow().clone();
        items.insert(key.into(), value.into());
        let fits = items.iter().map(|(key, value)| key.len() + value.len()).sum::<usize>() <= self.quota;
        if fits {
            self.items.replace(items);
        }
        fits
    }

    fn remove(&self, key: &str) {
        self.items.borrow_mut().remove(key);
    }
}

fn version(time: u64, kind: &str, text: &str) -> Version {
    Version { time, ..Version::new(kind, "two\nlines", text) }
}

proptest! {
    #![proptest_config(seeded(300))]

    /// The same text in two kinds has one checksum, and each shelf's name begins with the one before.
    #[test]
    fn a_shelf_holds_all_that_it_took_and_nobody_deleted(
        quota in 0..1500_usize,
        steps in prop::collection::vec((0..3_usize, "[pq]", "[a\n\ré]{0,2}", 0..4), 0..60),
    ) {
        let storage = Limited::new(quota);
        let shelves = ["a", "a:b", "a:b:"].map(|name| Shelf { storage: &storage, name });
        let mut expected: [Vec<Version>; 3] = Default::default();
        for (step, (place, kind, text, action)) in steps.into_iter().enumerate() {
            let version = version(1000 + step as u64, &kind, &text);
            if action == 0 {
                shelves[place].delete(&version);
                expected[place].retain(|each| !each.is_same_work(&version));
            } else if shelves[place].put(&version) != Shelving::NoRoom {
                expected[place].retain(|each| !each.is_same_work(&version));
                expected[place].insert(0, version);
            }
            prop_assert_eq!(&shelves.map(Shelf::versions), &expected);
        }
    }
}

#[test]
fn a_full_storage_says_so_unless_the_work_is_there_already() {
    let storage = Limited::new(60);
    let shelf = Shelf { storage: &storage, name: "a" };
    assert_eq!(shelf.put(&version(1, "p", "first")), Shelving::Added);
    assert_eq!(shelf.put(&version(2, "p", "second")), Shelving::NoRoom);
    assert_eq!(shelf.put(&version(3, "p", "first")), Shelving::AlreadyThere);
    assert_eq!(shelf.versions(), [version(3, "p", "first")]);
}

#[test]
fn what_cannot_be_read_is_left_alone() {
    let storage = Limited::new(usize::MAX);
    let shelf = Shelf { storage: &storage, name: "a" };
    shelf.put(&version(1, "p", "text"));
    let key = storage.keys().remove(0);
    storage.set(&key, "2\nfrom a later release");
    assert_eq!(shelf.put(&version(2, "p", "text")), Shelving::Added);
    assert_eq!(shelf.versions(), [version(2, "p", "text")]);
    assert_eq!(storage.get(&key).unwrap(), "2\nfrom a later release");
}

#[test]
fn the_first_format_opens() {
    let items: BTreeMap<String, String> =
        serde_json::from_str(include_str!("../fixtures/versions-v1.json")).unwrap();
    let storage = Limited::new(usize::MAX);
    for (key, value) in items {
        storage.set(key.strip_prefix("guess-four:1:").unwrap(), &value);
    }
    let shelf = Shelf { storage: &storage, name: "program:commit" };
    let [newer, older] = shelf.versions().try_into().unwrap();
    let expected = Version::new("javascript", "JavaScript, 1 line", "// second\n");
    assert_eq!(newer, Version { time: 1_790_000_060_000, ..expected });
    assert_eq!(older.first_line_not_in(&newer), Some("# Zoë’s first try"));
    assert_eq!(shelf.put(&older), Shelving::AlreadyThere);
}
