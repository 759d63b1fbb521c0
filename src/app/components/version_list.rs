//! The list of earlier versions, from which one press brings any of them back.

use guess_four::{
    text::{counted, shortened},
    versions::Version,
};
use leptos::prelude::*;

use crate::{
    browser,
    kit::{Button, Question, Rows, Styles, When, ask, bring_into_view, key_of},
    lazy::{Build, Loaded, build, lazy, wasm_split},
    versions::Versions,
};

const EXCERPT_CHARACTERS: usize = 80;

#[derive(Clone, PartialEq, Hash)]
struct Entry {
    version: Version,
    is_stored: bool,
}

/// One line about the newest version, which opens into the list. With no version, it shows nothing.
/// Its code is downloaded only once there is one.
#[component]
pub fn VersionList(
    versions: Versions,
    /// Brings a version back. It must put the present work aside first, with [`Versions::replace`].
    #[prop(into)]
    on_restore: Callback<Version>,
    /// The text on show, which is not listed. Each entry then quotes a line in which it differs.
    #[prop(optional, into)]
    current: Option<Signal<Version>>,
    /// False while the page offers Undo in a place of its own.
    #[prop(into, default = true.into())]
    offers_undo: Signal<bool>,
) -> impl IntoView {
    view! {
        <When is=move || {
            !versions.is_empty()
        }>{lazy(move || list(versions, on_restore, current, offers_undo))}</When>
    }
}

#[wasm_split(versions, fallible)]
fn list(
    versions: Versions,
    on_restore: Callback<Version>,
    current: Option<Signal<Version>>,
    offers_undo: Signal<bool>,
) -> Loaded<Build> {
    build(move || view! { <List versions on_restore current offers_undo /> }.into_any())
}

#[component]
fn List(
    versions: Versions,
    on_restore: Callback<Version>,
    current: Option<Signal<Version>>,
    offers_undo: Signal<bool>,
) -> impl IntoView {
    let all = Memo::new(move |_| entries_of(versions));
    let entries = Memo::new(move |_| {
        let mut entries = all.get();
        if let Some(current) = current {
            entries.retain(|entry| !entry.version.is_same_work(&current.read()));
        }
        entries
    });
    let is_open = RwSignal::new(false);
    let toggle = move |_| {
        is_open.set(!is_open.get());
        bring_into_view(".versions:has(ul)");
    };
    let restore = Callback::new(move |version| {
        is_open.set(false);
        browser::focus(".versions [aria-expanded]");
        on_restore.run(version);
    });
    let newest = move || entries.read().first().map(|entry| entry.version.clone());
    let row = move |index: usize| {
        let entry = entries.read().get(index).cloned();
        entry.map(|entry| view! { <Row versions entry current restore /> }).into_any()
    };
    let keys = move || entries.read().iter().map(key_of).collect::<Vec<_>>();
    view! {
        <When is=move || !entries.read().is_empty()>
            <Styles css=include_str!("../../../style/versions.css") />
            <div class="versions" data-testid="versions">
                <p class=move || {
                    if versions.news.read().is_some() && offers_undo.get() { "row fresh" } else { "row" }
                }>
                    <When is=offers_undo>
                        <span role="status">
                            {move || newest().map(|version| format!("Put aside: {}.", version.label))}
                        </span>
                        <Button
                            label="Undo"
                            class="link"
                            on_press=move || newest().into_iter().for_each(|version| on_restore.run(version))
                        />
                    </When>
                    <button class="link" aria-expanded=move || is_open.get().to_string() on:click=toggle>
                        {move || format!("Earlier versions ({})", entries.read().len())}
                    </button>
                </p>
                <When is=is_open>
                    <ul aria-label="Earlier versions">
                        <Rows keys row />
                    </ul>
                    <When is=move || { entries.read().len() > 1 }>
                        <Button
                            label="Delete all earlier versions"
                            class="link"
                            on_press=move || ask_to_delete(versions, entries.get())
                        />
                    </When>
                </When>
            </div>
        </When>
    }
}

fn entries_of(versions: Versions) -> Vec<Entry> {
    let mut entries = Vec::new();
    for (list, is_stored) in [(versions.unstored(), false), (versions.stored(), true)] {
        entries.extend(list.into_iter().map(|version| Entry { version, is_stored }));
    }
    entries.sort_by_key(|entry| std::cmp::Reverse(entry.version.time));
    entries
}

#[component]
fn Row(
    versions: Versions,
    entry: Entry,
    current: Option<Signal<Version>>,
    restore: Callback<Version>,
) -> impl IntoView {
    let Entry { version, is_stored } = entry.clone();
    let label = version.label.clone();
    let time = (version.time > 0).then(|| browser::local_time(version.time));
    let version = StoredValue::new(version);
    let excerpt = move || {
        let line = shortened(version.read_value().first_line_not_in(&current?.read())?, EXCERPT_CHARACTERS);
        Some(view! { <code>{line}</code> })
    };
    view! {
        <li data-testid="version">
            <div>
                <b>{label}</b>
                " "
                <small>{time}</small>
                {(!is_stored)
                    .then(|| view! { <small class="unstored">"Not stored: a reload loses it."</small> })}
                {excerpt}
            </div>
            <Button label="Restore" on_press=move || restore.run(version.get_value()) />
            <Button
                label="Delete"
                class="quiet"
                on_press=move || ask_to_delete(versions, vec![entry.clone()])
            />
        </li>
    }
}

fn ask_to_delete(versions: Versions, entries: Vec<Entry>) {
    let what = match &entries[..] {
        [entry] => format!("“{}”", entry.version.label),
        _ => counted(entries.len() as u64, "earlier version"),
    };
    ask(
        Question { words: format!("Delete {what} for good?"), yes: "Delete for good", no: "Cancel" },
        move || {
            for entry in &entries {
                versions.delete(&entry.version);
            }
        },
    );
}
