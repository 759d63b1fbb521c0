//! Playing through the optional server. Without a server, the page makes no request.

mod account;
mod connection;
mod game;
mod lobby;
mod records;
mod remembered;

use guess_four::{
    games::memory::{Difficulty, Pads},
    link::Reader,
};
use leptos::prelude::*;
use web_sys::Url;

use self::connection::{Connection, Line};
use crate::{
    browser::storage::Store,
    components::{
        alert,
        fields::{self, Button, Typing, button},
        when,
    },
    page::Page,
};

pub fn read(reader: &mut Reader) -> (Pads, Difficulty) {
    reader.read("server", "an address such as wss://games.example.org", socket_address);
    super::memory::read(reader)
}

/// The WebSocket address for a server as a person might write it.
fn socket_address(typed: &str) -> Option<String> {
    let typed = typed.trim();
    let (scheme, rest) = typed.split_once("://").unwrap_or(("", typed));
    let url = Url::new(&format!("ws://{rest}"))
        .ok()
        .filter(|url| url.username().is_empty() && !rest.contains(' '))?;
    let scheme = match &scheme.to_ascii_lowercase()[..] {
        "ws" | "http" => "ws",
        "" if is_this_machine(&url.hostname()) => "ws",
        "wss" | "https" | "" => "wss",
        _ => return None,
    };
    let path = url.pathname();
    let folder = path.trim_end_matches("index.html").trim_end_matches("/ws").trim_end_matches('/');
    Some(format!("{scheme}://{}{folder}/ws", url.host()))
}

fn is_this_machine(host: &str) -> bool {
    ["localhost", "127.0.0.1", "[::1]"].contains(&host)
}

pub fn page(page: Page) -> AnyView {
    // The server marks the copy of the page that it serves itself.
    let is_served = matches!(document().query_selector("meta[name=guess-four-server]"), Ok(Some(_)));
    let known = Store::Device
        .get("server")
        .or_else(|| socket_address(&crate::browser::site_address()).filter(|_| is_served));
    let linked = socket_address(&untrack(|| page.get("server")));
    let server = RwSignal::new(known.filter(|known| linked.as_ref().is_none_or(|linked| linked == known)));
    let content = move || match server.get() {
        Some(address) => untrack(|| connected(page, address, server)),
        None => untrack(|| chooser(page, server)),
    };
    view! { <div class="sheet wide"><h1 class="lede">"Online: chess across machines, and shared top scores."</h1> {content}</div> }.into_any()
}

fn chooser(page: Page, server: RwSignal<Option<String>>) -> AnyView {
    let (typed, problem) = (RwSignal::new(page.get("server")), RwSignal::new(None));
    let confirm = Callback::new(move |()| match socket_address(&typed.get()) {
        Some(address) => {
            Store::Device.set("server", &address);
            page.set("server", "");
            server.set(Some(address));
        }
        None => {
            problem.set(Some("That is not a server’s address. It looks like wss://games.example.org.".into()))
        }
    });
    let line = view! { {fields::text("Server address", Typing::Words, typed)} {Button::new("Confirm and connect", confirm).class("primary").view()} };
    view! {
        <section class="card side prose">
            <h2>"This needs a server, and none is set"</h2>
            <p>"Everything else on this site works without one. To get a server, a teacher or a club runs " <code>"scripts/server"</code> " from the Guess Four source, and everyone opens the address that it prints."</p>
            <p>"If someone gave you a server’s address, confirm it here. Nothing is sent until you do. Its operator will see your username, password, games and chat, so use a server that you trust and a password that you use nowhere else."</p>
            {fields::form("row address", confirm, line.into_any())}
            {alert(problem.into())}
        </section>
    }
    .into_any()
}

fn connected(page: Page, address: String, server: RwSignal<Option<String>>) -> AnyView {
    let is_exposed =
        address.starts_with("ws://") && !Url::new(&address).is_ok_and(|url| is_this_machine(&url.hostname()));
    let connection = Connection::new(address.clone());
    let words = move || {
        let state = match connection.line.get() {
            Line::Connecting => "Connecting to",
            Line::Open => "Connected to",
            Line::Lost => "No connection, trying again:",
            Line::Ended => "Disconnected from",
        };
        format!("{state} {}", address.trim_end_matches("/ws"))
    };
    let forget = move || {
        Store::Device.remove("server");
        server.set(None);
    };
    let signed_in = move || connection.account.read().is_some();
    view! {
        <div class="row">
            <span class="muted" role="status" data-testid="connection">{words}</span>
            {when(move || connection.line.get() != Line::Open, move || button("Reconnect", move || connection.connect()).view())}
            {button("Change server", forget).class("link").view()}
            {when(signed_in, move || account::badge(connection))}
        </div>
        {alert(connection.problem.into())}
        <p class="muted" hidden=move || connection.line.get() != Line::Lost || signed_in()>
            {format!("If the server is running, it may need --allow-origin {}.", window().origin())}
        </p>
        {when(signed_in, move || view! { {lobby::lobby(connection)} {game::game(connection)} }.into_any())}
        <div class="columns">
            {when(move || !signed_in(), move || account::sign_in(connection, is_exposed))}
            {when(signed_in, move || account::profile(connection))}
            {lobby::memory(page, connection)}
        </div>
    }
    .into_any()
}
