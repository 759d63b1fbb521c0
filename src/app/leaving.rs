//! Asking before a person leaves a page that would lose something, such as a game against a live opponent.

use std::cell::Cell;

use leptos::{ev, prelude::*};

use crate::{
    browser::listen,
    kit::{Question, ask},
    page::Page,
};

thread_local! {
    static GUARD: Cell<Option<(Page, Signal<Option<String>>)>> = const { Cell::new(None) };
    static STAYS: Cell<bool> = const { Cell::new(false) };
}

/// Says that the open page has itself followed the address that is changing, and is not to be built anew.
pub fn stay() {
    STAYS.set(true);
}

/// Asks before the open page is left, whenever `loss` has a question that names what leaving would cost.
pub fn guard(page: Page, loss: Signal<Option<String>>) {
    GUARD.set(Some((page, loss)));
    // For a reload or another site, browsers ask in words of their own.
    listen(ev::beforeunload, move |event| {
        if loss.get_untracked().is_some() {
            event.prevent_default();
        }
    });
}

/// Whether the page may follow the address, which has just changed. If not, the person has been asked,
/// or the page stays.
pub fn is_allowed() -> bool {
    if STAYS.take() {
        return false;
    }
    let Some((page, loss)) = GUARD.get() else { return true };
    // The guard of a page that has gone has no value any more.
    let Some(words) = loss.try_get_untracked().flatten() else { return true };
    let Ok(history) = window().history() else { return true };
    // The page's own address goes back on top, so a yes is one step Back, whether a link or Back led away.
    let state = page.first_checksum.get_value().into();
    if history.push_state_with_url(&state, "", Some(&page.public().to_string())).is_err() {
        return true;
    }
    ask(Question { words, yes: "Leave", no: "Stay" }, || {
        GUARD.set(None);
        _ = window().history().and_then(|history| history.back());
    });
    false
}
