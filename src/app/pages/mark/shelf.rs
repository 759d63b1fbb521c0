//! Where this browser keeps a class: one shelf for each assignment.

use guess_four::{
    homework::marking::{Entry, Markbook},
    link::Link,
};
use leptos::{prelude::*, task::spawn_local};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "js/shelves.js")]
extern "C" {
    #[wasm_bindgen(catch, js_name = readTexts)]
    async fn read_texts(prefix: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = writeTexts)]
    async fn write_texts(rows: Vec<String>) -> Result<JsValue, JsValue>;
}

/// Under this, each shelf has the address of its page.
const LABELS: &str = "label/";

#[derive(Clone, Copy)]
pub struct Shelf {
    pub book: RwSignal<Markbook>,
    /// Whether the browser has refused to read or keep any of it.
    pub has_failed: RwSignal<bool>,
    name: StoredValue<String>,
}

impl Shelf {
    pub fn new() -> Shelf {
        Shelf { book: RwSignal::default(), has_failed: RwSignal::new(false), name: StoredValue::default() }
    }

    pub fn name(self) -> String {
        self.name.get_value()
    }

    /// Puts the class of this name in place of the one that is open.
    pub async fn open(self, name: &str) {
        if self.name() == name {
            return;
        }
        let texts = read(&entries_of(name)).await;
        self.has_failed.set(texts.is_none());
        let mut book = Markbook::default();
        for entry in texts.unwrap_or_default().iter().filter_map(|text| Entry::from_text(text)) {
            book.take(entry);
        }
        self.name.set_value(name.into());
        self.book.set(book);
    }

    /// Changes the book, and keeps the change.
    pub fn note(self, entry: Entry) {
        self.keep(std::slice::from_ref(&entry), None);
        self.book.write().take(entry);
    }

    /// Keeps what the book has already. A class that has moved here leaves its old shelf in the same stroke.
    pub fn keep(self, entries: &[Entry], moved_from: Option<&str>) {
        let mut rows = moved_from.map(removal_of).unwrap_or_default();
        for entry in entries {
            rows.extend([entries_of(&self.name()) + &entry.name(), entry.to_text()]);
        }
        self.write(rows);
    }

    pub fn label(self, address: &Link) {
        self.write(vec![label_of(&self.name()), address.to_string()]);
    }

    pub fn clear(self) {
        self.write(removal_of(&self.name()));
        self.book.set(Markbook::default());
    }

    /// The address of each class that is kept.
    pub async fn all() -> Vec<Link> {
        read(LABELS).await.unwrap_or_default().iter().map(|text| Link::parse(text)).collect()
    }

    fn write(self, rows: Vec<String>) {
        spawn_local(async move {
            if write_texts(rows).await.is_err() {
                self.has_failed.try_set(true);
            }
        });
    }
}

async fn read(prefix: &str) -> Option<Vec<String>> {
    let texts: js_sys::Array = read_texts(prefix).await.ok()?.unchecked_into();
    Some(texts.iter().filter_map(|text| text.as_string()).collect())
}

fn entries_of(shelf: &str) -> String {
    format!("class/{shelf}/")
}

fn label_of(shelf: &str) -> String {
    format!("{LABELS}{shelf}/")
}

fn removal_of(shelf: &str) -> Vec<String> {
    vec![entries_of(shelf), String::new(), label_of(shelf), String::new()]
}
