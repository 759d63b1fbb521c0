//! Small pieces of text in web storage, which may be blocked or full. Each key carries its format's version.

use std::cell::RefCell;

use guess_four::versions::Storage;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "js/backup.js")]
extern "C" {
    #[wasm_bindgen(js_name = restoreBackup)]
    pub async fn restore_backup(owner: &str);
    #[wasm_bindgen(js_name = backUp)]
    fn back_up(key: &str, value: Option<&str>);
}

/// Other sites may share the origin.
const PREFIX: &str = "guess-four:1:";

thread_local! {
    static MEMORY: RefCell<Vec<(String, String)>> = const { RefCell::new(Vec::new()) };
}

#[derive(Clone, Copy, PartialEq)]
pub enum Store {
    /// Shared by every tab, and kept.
    Device,
    /// This tab's own, until it closes.
    Tab,
    /// It always has room, and lasts until a reload.
    Memory,
}

impl Store {
    pub fn get(self, key: &str) -> Option<String> {
        if self == Store::Memory {
            return MEMORY.with_borrow(|items| Some(items.iter().find(|item| item.0 == key)?.1.clone()));
        }
        self.open()?.get_item(&prefixed(key)).ok()?
    }

    /// Whether it was stored.
    pub fn set(self, key: &str, value: &str) -> bool {
        if self == Store::Memory {
            self.remove(key);
            MEMORY.with_borrow_mut(|items| items.push((key.into(), value.into())));
            return true;
        }
        let is_stored = self.open().is_some_and(|store| store.set_item(&prefixed(key), value).is_ok());
        if is_stored {
            back_up(&prefixed(key), Some(value));
        }
        is_stored
    }

    pub fn remove(self, key: &str) {
        if self == Store::Memory {
            MEMORY.with_borrow_mut(|items| items.retain(|item| item.0 != key));
        } else if let Some(store) = self.open() {
            _ = store.remove_item(&prefixed(key));
            back_up(&prefixed(key), None);
        }
    }

    fn open(self) -> Option<web_sys::Storage> {
        match self {
            Store::Device => window().local_storage().ok()?,
            Store::Tab => window().session_storage().ok()?,
            Store::Memory => None,
        }
    }
}

impl Storage for Store {
    fn keys(&self) -> Vec<String> {
        if *self == Store::Memory {
            return MEMORY.with_borrow(|items| items.iter().map(|item| item.0.clone()).collect());
        }
        let Some(store) = self.open() else { return Vec::new() };
        let own_key = |index| Some(store.key(index).ok()??.strip_prefix(PREFIX)?.to_string());
        (0..store.length().unwrap_or(0)).filter_map(own_key).collect()
    }

    fn get(&self, key: &str) -> Option<String> {
        Store::get(*self, key)
    }

    fn set(&self, key: &str, value: &str) -> bool {
        Store::set(*self, key, value)
    }

    fn remove(&self, key: &str) {
        Store::remove(*self, key);
    }
}

fn prefixed(key: &str) -> String {
    format!("{PREFIX}{key}")
}

/// A choice that this device remembers where it can.
pub fn preference(key: &'static str) -> RwSignal<String> {
    let value = RwSignal::new(Store::Device.get(key).unwrap_or_default());
    Effect::watch(move || value.get(), move |value, _, _| _ = Store::Device.set(key, value), false);
    value
}
