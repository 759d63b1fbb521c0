//! Finding an opponent, and Memory on the server.

use guess_four::{
    games::memory::{Client, Message, Phase},
    online::{Lobby, Request},
    seed::Seed,
};
use leptos::{ev, prelude::*};

use super::connection::Connection;
use crate::{
    browser::listen,
    components::{
        bring_into_view,
        charts::top_scores,
        fields::{self, Button, Typing, button},
        pads::pads,
        when,
    },
    page::Page,
};

pub fn lobby(connection: Connection) -> AnyView {
    let is_playing =
        move || connection.game.read().as_ref().is_some_and(|game| game.sheet.played.line.ending.is_none());
    let content = move || {
        let rival = RwSignal::new(String::new());
        let challenge =
            Callback::new(move |()| connection.send(Request::Challenge { username: rival.get() }));
        let waiting = move || match connection.lobby.get() {
            Lobby { seeking: true, .. } => Some("Waiting for an opponent…".to_string()),
            Lobby { challenging, .. } => challenging.map(|name| format!("Waiting for {name} to accept…")),
        };
        let challenger = move |name: String| {
            let (accepted, declined) = (name.clone(), name.clone());
            bring_into_view(".challenge");
            view! {
                <div class="row notice challenge">
                    {format!("{name} challenges you.")}
                    {button("Accept", move || connection.send(Request::Challenge { username: accepted.clone() })).class("primary").view()}
                    {button("Decline", move || connection.send(Request::Decline { username: declined.clone() })).view()}
                </div>
            }
        };
        let line = view! {
            {button("Find opponent", move || connection.send(Request::Seek)).class("primary").view()}
            {fields::text("Or by name", Typing::Words, rival)}
            {Button::new("Challenge", challenge).view()}
            <span role="status">{waiting}</span>
            {when(move || waiting().is_some(), move || button("Cancel", move || connection.send(Request::Cancel)).view())}
        };
        view! {
            <section class="card side" aria-label="Lobby">
                {fields::form("row", challenge, line.into_any())}
                <div role="status">{move || connection.lobby.get().challengers.into_iter().map(challenger).collect_view()}</div>
            </section>
        }
        .into_any()
    };
    when(move || !is_playing(), content)
}

pub fn memory(page: Page, connection: Connection) -> AnyView {
    let (settings, game) = (page.settings(super::read), connection.memory);
    let start = move || {
        let (pads, difficulty) = settings.get();
        // The server picks the real seed, and keeps it.
        game.set(Some(Client::new(Seed(0), pads, difficulty)));
        connection.send(Request::StartMemory { pads, difficulty });
        bring_into_view(".memory");
    };
    let press = Callback::new(move |pad| {
        game.get()
            .and_then(|game| game.press(pad))
            .into_iter()
            .for_each(|press| connection.send_memory(press))
    });
    let is_on = move || game.read().as_ref().is_some_and(|game| game.phase != Phase::Over);
    listen(ev::visibilitychange, move |_| {
        _ = is_on().then(|| connection.send(Request::PauseMemory { paused: document().hidden() }));
    });
    let top_score =
        Signal::derive(move || connection.top_scores.read().first().map_or(0, |&(_, score)| score));
    let controls = move || {
        let change_pace =
            Callback::new(move |()| connection.send_memory(Message::Pace { difficulty: settings.get().1 }));
        view! {
            <div class="row">
                {button("Play Memory", start).view()}
                {button("Quit", move || connection.send_memory(Message::Quit)).enabled(is_on).view()}
                {page.menu("Difficulty", "level", move || settings.get().1, change_pace)}
                {page.menu("Pads", "pads", move || settings.get().0, Callback::new(drop))}
            </div>
            {when(move || game.read().is_some(), move || pads(game.into(), Signal::derive(move || settings.get().0), top_score, press))}
        }
        .into_any()
    };
    view! {
        <section class="card side">
            <h2>"Memory on this server"</h2>
            {when(move || connection.account.read().is_some(), controls)}
            <div data-testid="top-scores">{move || top_scores(connection.top_scores.get())}</div>
        </section>
    }
    .into_any()
}
