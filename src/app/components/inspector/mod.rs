//! The inspector: a view of the relay's trace, the same for every game.

mod arrow;
mod canvas;
mod details;
mod diagram;
mod exports;
mod faults;
mod keys;
mod protections;
mod source;
mod threads;
mod timeline;
mod warnings;

use guess_four::{
    link::{Control, Link},
    runtime::TraceFile,
};
use leptos::{ev, prelude::*};

use self::{
    diagram::Diagram,
    exports::Exports,
    faults::Faults,
    protections::{ProtectionSwitches, Wish, continue_from_here},
    source::Source,
    threads::Threads,
    timeline::TraceTimeline,
    warnings::Warnings,
};
pub use self::{exports::DrawingExports, keys::is_for_the_inspector, protections::OwnProtection};
use crate::{
    kit::{Button, SwitchSetting, When, on_change},
    page::Page,
    session::Session,
};

/// What a page adds to the inspector, or takes from it.
#[derive(Clone, Copy, Default)]
pub struct InspectorOptions {
    /// Begins a game, for a clicker that is pressed before there is one.
    pub on_start: Option<Callback<()>>,
    /// The link that replays the game on show, for an exported trace.
    pub link: Option<Callback<(), Link>>,
    /// The switch for the game's own protection.
    pub own_protection: Option<Callback<(), AnyView>>,
}

#[component]
pub fn Inspector(page: Page, session: Session, options: InspectorOptions) -> impl IntoView {
    let opened = RwSignal::new(None::<TraceFile>);
    on_change(Memo::new(move |_| session.games.get()), move || opened.set(None));
    let wish = RwSignal::new(None);
    on_cleanup(move || {
        session.highlight.try_set(None);
        session.position.try_set(None);
    });
    let picture = move || match opened.get() {
        Some(file) => view! { <OpenedTrace page file on_close=move || opened.set(None) /> }.into_any(),
        None => view! { <LiveTrace page session options wish /> }.into_any(),
    };
    let common = page.common.get_untracked();
    let has_faults = common.shows(Control::Faults);
    view! {
        <section class="inspector" aria-label="Inspector">
            <div class="picture">{picture}</div>
            <div class="levers">
                {has_faults.then(|| view! { <Faults session /> })}
                {has_faults
                    .then(|| view! { <ProtectionSwitches page session wish own=options.own_protection /> })}
                {common
                    .shows(Control::Export)
                    .then(|| view! { <Exports session link=options.link opened /> })}
                <When is=move || page.common.read().projector || !page.common.read().explain>
                    <SwitchSetting
                        page
                        label="Explanations"
                        name="explain"
                        checked=move || page.common.read().explain
                    />
                </When>
            </div>
        </section>
    }
}

#[component]
fn LiveTrace(page: Page, session: Session, options: InspectorOptions, wish: Wish) -> impl IntoView {
    let source = Source::Live(session);
    keys::listen_for_the_presenter(page, source, options.on_start);
    let can_continue = page.common.read_untracked().shows(Control::Faults);
    view! {
        <Threads page session />
        <Diagram page source>
            <Warnings page session />
        </Diagram>
        <TraceTimeline source>
            <When is=move || can_continue && session.position.get().is_some()>
                <Button
                    label="Continue from here"
                    class="primary"
                    on_press=move || continue_from_here(page, session, wish)
                />
            </When>
        </TraceTimeline>
    }
}

/// A file has the arrows alone. Its link, if it has one, brings back the workers and the board.
#[component]
fn OpenedTrace(page: Page, file: TraceFile, #[prop(into)] on_close: Callback<()>) -> impl IntoView {
    // Parsing leaves nothing of a file's link but a page of this site and its parameters.
    let link = file.link.as_deref().map(Link::parse);
    // A game that still hid its secrets has a link to another game like it.
    let link = link.filter(|link| ["seed", "secret", "schedule"].iter().any(|name| link.get(name).is_some()));
    let replay = link.map(|link| {
        let address = page.leading_to(link.with("inspect", "1").with("autostart", "1"));
        let href = address.clone();
        // A browser does nothing about a link to the address that it has.
        let open_again = move |event: ev::MouseEvent| {
            if page.public().to_string() == address && !event.ctrl_key() && !event.meta_key() {
                event.prevent_default();
                page.open_again();
            }
        };
        view! {
            <a href=href on:click=open_again>
                "Replay it on workers"
            </a>
        }
    });
    let source = Source::File { file: RwSignal::new(file), position: RwSignal::new(None) };
    keys::listen_for_the_presenter(page, source, None);
    view! {
        <div class="notice row">
            <span role="status">"This is an opened trace, not the game beside it."</span>
            {replay}
            <Button label="Close the trace" class="link" on_press=on_close />
        </div>
        <Diagram page source />
        <TraceTimeline source />
    }
}
