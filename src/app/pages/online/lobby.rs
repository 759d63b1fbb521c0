//! Finding an opponent.

use guess_four::online::{OnlineClient, Request, Topic, Wish};
use leptos::prelude::*;

use super::connection::{Connection, Problem};
use crate::kit::{Button, Form, Notice, TextField, When};

#[component]
pub fn Lobby(connection: Connection) -> impl IntoView {
    let rival = RwSignal::new(String::new());
    let seek = move || _ = connection.change(|client| client.press(Request::Seek));
    let challenge = move || connection.change(|client| client.challenge(&rival.read()));
    let wish = connection.memo(OnlineClient::wish);
    let away = connection.memo(|client| client.lobby.away.clone());
    let waiting = move || match wish.get()? {
        Wish::Anyone => Some("Waiting for an opponent…".to_string()),
        Wish::Player(name) if away.read().contains(&name) => {
            Some(format!("Waiting for {name} to come back…"))
        }
        Wish::Player(name) => Some(format!("Waiting for {name} to accept…")),
    };
    view! {
        <section class="card side" aria-label="Lobby">
            <Form class="row" on_submit=challenge>
                <Button label="Find opponent" class="primary" on_press=seek />
                <TextField label="Or by name" value=rival />
                <Button label="Challenge" on_press=challenge />
                <span role="status">{waiting}</span>
                <When is=move || wish.read().is_some()>
                    <Button label="Cancel" on_press=move || connection.change(OnlineClient::cancel_wish) />
                </When>
            </Form>
            <Problem connection topic=Topic::Lobby />
            <Notice words=connection.memo(|client| client.lobby_notice.clone()) hook="lobby-notice" />
        </section>
    }
}

/// The players who are waiting for an answer.
#[component]
pub fn Challenges(connection: Connection) -> impl IntoView {
    let challengers = connection.memo(|client| {
        let mut challengers = client.lobby.challengers.clone();
        // One that has been accepted is waiting for its maker to come back, and the lobby says so.
        challengers
            .retain(|name| !client.is_playing_chess() && client.lobby.challenging.as_ref() != Some(name));
        challengers
    });
    let away = connection.memo(|client| client.lobby.away.clone());
    let challenge = move |username: String| {
        let press = move |request: &Request| _ = connection.change(|client| client.press(request.clone()));
        let accept = Request::Challenge { username: username.clone() };
        let decline = Request::Decline { username: username.clone() };
        let words = move || {
            let but = if away.read().contains(&username) { ", but is away just now" } else { "" };
            format!("{username} challenges you{but}.")
        };
        view! {
            <div class="row notice challenge">
                {words} <Button label="Accept" class="primary" on_press=move || press(&accept) />
                <Button label="Decline" on_press=move || press(&decline) />
            </div>
        }
    };
    view! { <div role="status">{move || challengers.get().into_iter().map(challenge).collect_view()}</div> }
}
