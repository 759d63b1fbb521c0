//! Views that more than one page uses.

pub mod charts;
pub mod chess;
pub mod codes;
pub mod fields;
pub mod icon;
mod inspector;
pub mod keypad;
pub mod name;
pub mod pads;
pub mod review;
mod scrolling;
pub mod stage;

pub use guess_four::hash_of as key_of;
use leptos::{prelude::*, task::spawn_local};
pub use scrolling::{bring_into_view, follower, follower_while, reveal};

use crate::{browser::files, reactive::tidy_memo};

/// Present only while there is something to say.
pub fn alert(words: Signal<Option<String>>) -> AnyView {
    let words = Memo::new(move |_| words.get().filter(|words| !words.is_empty()));
    (move || words.get().map(|words| view! { <p class="alert" role="alert">{words}</p> })).into_any()
}

/// Spoken by screen readers, and not shown.
pub fn announcer(words: Signal<String>) -> AnyView {
    let words = Memo::new(move |_| words.get());
    view! { <p class="unseen" aria-live="polite">{move || words.get()}</p> }.into_any()
}

/// Takes the result as the hooks give it, and in words.
pub fn outcome(ending: Signal<Option<(String, String)>>) -> AnyView {
    let ending = Memo::new(move |_| ending.get());
    let banner = move || {
        ending.get().map(|(result, words)| view! { <p class="outcome" data-testid="outcome" data-result=result>{words}</p> })
    };
    view! { <div role="status" class="outcome-slot">{banner}</div> }.into_any()
}

/// Builds `view` when `wanted` turns true, and leaves it alone until that changes.
pub fn when(
    wanted: impl Fn() -> bool + Send + Sync + 'static,
    view: impl Fn() -> AnyView + Send + 'static,
) -> AnyView {
    fn erased(wanted: Box<dyn Fn() -> bool + Send + Sync>, view: Box<dyn Fn() -> AnyView + Send>) -> AnyView {
        let wanted = tidy_memo(wanted);
        (move || wanted.get().then(|| untrack(&view))).into_any()
    }
    erased(Box::new(wanted), Box::new(view))
}

/// Runs `act` now, and whenever the memo changes. Tracking alone is not enough: a memo sleeps until it is read.
pub fn on_change<T: Send + Sync + 'static>(memo: Memo<T>, act: impl Fn() + 'static) {
    Effect::new(move || {
        memo.with(|_| ());
        untrack(&act);
    });
}

/// A list that builds each row once. A row is known by its position and its key.
pub fn rows(keys: Signal<Vec<u64>>, row: impl Fn(usize) -> AnyView + Send + Sync + 'static) -> AnyView {
    fn erased(
        keys: Signal<Vec<u64>>,
        row: std::sync::Arc<dyn Fn(usize) -> AnyView + Send + Sync>,
    ) -> AnyView {
        let keys = tidy_memo(move || keys.get());
        let first = Memo::new(move |_| keys.read().first().copied());
        // A `For` keeps a trace of every row that it ever had, so each new list gets a new one.
        let list = move || {
            let (_, row) = (first.get(), row.clone());
            let keys = tidy_memo(move || keys.get());
            view! { <For each=move || keys.get().into_iter().enumerate() key=|entry| *entry children=move |(index, _)| untrack(|| row(index)) /> }
        };
        list.into_any()
    }
    erased(keys, std::sync::Arc::new(row))
}

/// Where the clipboard is off limits, as in many frames, it shows the text to copy by hand.
pub fn copy_button(label: &'static str, text: Callback<(), String>) -> AnyView {
    let (copied, by_hand) = (RwSignal::new(false), RwSignal::new(None::<String>));
    let copy = move |_| {
        let text = text.run(());
        spawn_local(async move {
            let done = files::copy(&text).await;
            copied.try_set(done);
            by_hand.try_update(|shown| *shown = (!done && shown.is_none()).then_some(text));
            set_timeout(move || _ = copied.try_set(false), std::time::Duration::from_secs(2));
        });
    };
    let fallback = move || {
        by_hand
            .get()
            .map(|text| view! { <input class="by-hand" readonly aria-label="Text to copy" value=text /> })
    };
    view! {
        <span class="copier">
            <button class="tool" title=label on:click=copy>{icon::LINK.view()} <span>{label}</span></button>
            <span role="status" class="toast">{move || copied.get().then_some("Copied")}</span>
        </span>
        {fallback}
    }
    .into_any()
}
