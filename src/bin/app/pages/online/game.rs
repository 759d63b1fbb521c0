//! The board and the chat of an online game.

use guess_four::{
    games::chess::Colour,
    online::{MAX_CHAT_CHARACTERS, Request},
};
use leptos::prelude::*;

use super::connection::{Connection, Line, Match};
use crate::components::{
    chess::{ChessTable, pieces::sets_for},
    fields::{self, Button, Typing, button},
    follower, key_of, rows, when,
};

pub fn game(connection: Connection) -> AnyView {
    let table = move || {
        // The last match stays on hand for the moment in which the view is taken down.
        let game = Memo::new(move |last: Option<&Option<Match>>| {
            connection.game.get().or_else(|| last.cloned().flatten())
        });
        let game = Memo::new(move |_| game.get().expect("there was a match when this view was built"));
        let favourites = move || connection.account.get().unwrap_or_default().favourites;
        let table = ChessTable {
            sheet: Memo::new(move |_| game.get().sheet).into(),
            mine: Memo::new(move |_| {
                Colour::BOTH.map(|side| side == game.read().side && connection.line.get() == Line::Open)
            })
            .into(),
            why_not_live: "was not sent, as there was no connection to the server",
            home: Memo::new(move |_| game.read().side).into(),
            sets: Memo::new(move |_| {
                sets_for(game.read().side, &favourites(), Some(&game.read().opponent_pieces))
            })
            .into(),
            highlight: None.into(),
            act: Callback::new(move |(_, act)| connection.send(Request::Play { game: game.read().id, act })),
        };
        view! { {absence(connection, game)} {table.view(chat(connection, game), ().into_any())} }.into_any()
    };
    when(move || connection.game.read().is_some(), table)
}

fn absence(connection: Connection, game: Memo<Match>) -> AnyView {
    // A server that closes sends the players away one by one, which is no news about the opponent.
    let is_on = move || game.read().sheet.played.line.ending.is_none() && connection.line.get() == Line::Open;
    let claim_in = move || game.read().claim_in.filter(|_| is_on());
    let notice = move || {
        view! {
            <div class="row notice">
                <span role="status">"Your opponent has left."</span>
                {move || claim_in().filter(|&seconds| seconds > 0).map(|seconds| format!("You can claim the game in {seconds} s."))}
                {button("Claim the game", move || connection.send(Request::Claim { game: game.read().id })).enabled(move || claim_in() == Some(0)).view()}
            </div>
        }
        .into_any()
    };
    when(move || claim_in().is_some(), notice)
}

fn chat(connection: Connection, game: Memo<Match>) -> AnyView {
    let text = RwSignal::new(String::new());
    let send = Callback::new(move |()| {
        let typed = text.get();
        if !typed.trim().is_empty() {
            // What the server will refuse stays in the box, to be shortened or sent again.
            _ = (typed.trim().chars().count() <= MAX_CHAT_CHARACTERS && connection.line.get() == Line::Open)
                .then(|| text.set(String::new()));
            connection.send(Request::Chat {
                game: game.read().id,
                text: typed.chars().take(2 * MAX_CHAT_CHARACTERS).collect(),
            });
        }
    });
    let line = move |index: usize| {
        let game = game.read();
        let said = game.chat.get(index).cloned();
        said.map(|(side, text)| view! { <p><b>{game.sheet.played.names[side as usize].clone()}</b> " " <bdi>{text}</bdi></p> }).into_any()
    };
    let log = view! { <div role="log" data-testid="chat">{rows(Signal::derive(move || game.read().chat.iter().map(|said| key_of((game.read().id, said))).collect()), line)}</div> };
    view! {
        <div class="card side">
            {follower("chat", "Conversation".into(), Signal::derive(move || game.read().chat.len()), log.into_any())}
            {fields::form("entry", send, view! { {fields::text("Chat", Typing::Words, text)} {Button::new("Send", send).view()} }.into_any())}
        </div>
    }
    .into_any()
}
