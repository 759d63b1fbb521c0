//! The files that a teacher has written on this device. One that the browser will not store stays in memory.

use guess_four::{authoring::setting_of, text::shortened, versions::Storage};

use crate::browser::storage::Store;

const PREFIX: &str = "writing:";
const LAST_KEY: &str = "last-writing";
const TITLE_CHARACTERS: usize = 40;

/// Each file's id and text, oldest first.
pub fn all() -> Vec<(String, String)> {
    let mut ids = [ids_in(Store::Device), ids_in(Store::Memory)].concat();
    ids.sort();
    ids.dedup();
    ids.into_iter().filter_map(|id| text_of(&id).map(|text| (id, text))).collect()
}

pub fn text_of(id: &str) -> Option<String> {
    Store::Memory.get(&key(id)).or_else(|| Store::Device.get(&key(id)))
}

pub fn keep(id: &str, text: &str) {
    Store::Memory.set(&key(id), text);
    // There may be room by now for the others too.
    for key in ids_in(Store::Memory).iter().map(|id| key(id)) {
        if Store::Memory.get(&key).is_some_and(|text| Store::Device.set(&key, &text)) {
            Store::Memory.remove(&key);
        }
    }
}

pub fn delete(id: &str) {
    Store::Memory.remove(&key(id));
    Store::Device.remove(&key(id));
}

/// Whether a reload would lose any.
pub fn are_at_risk() -> bool {
    !ids_in(Store::Memory).is_empty()
}

/// The id of the one that was last open, or else of the newest.
pub fn last() -> Option<String> {
    let last = Store::Device.get(LAST_KEY).filter(|id| text_of(id).is_some());
    last.or_else(|| Some(all().pop()?.0))
}

pub fn note_as_last(id: &str) {
    Store::Device.set(LAST_KEY, id);
}

/// What a list calls a file.
pub fn label_of(text: &str) -> String {
    let title = shortened(setting_of(text, "title").unwrap_or("Untitled"), TITLE_CHARACTERS);
    format!("{title} ({})", file_name_of(text))
}

pub fn file_name_of(text: &str) -> String {
    let is_plain = |letter: &char| letter.is_ascii_alphanumeric() || "-_".contains(*letter);
    let name = setting_of(text, "name").unwrap_or_default();
    let stem: String = name.chars().filter(is_plain).take(TITLE_CHARACTERS).collect();
    format!("{}.md", if stem.is_empty() { "untitled" } else { &stem })
}

fn ids_in(store: Store) -> Vec<String> {
    store.keys().iter().filter_map(|key| key.strip_prefix(PREFIX)).map(String::from).collect()
}

fn key(id: &str) -> String {
    format!("{PREFIX}{id}")
}
