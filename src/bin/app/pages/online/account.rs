use guess_four::online::{Request, Rivalry};
use leptos::prelude::*;

use super::connection::Connection;
use crate::components::{
    charts::folding_table,
    chess::pieces,
    fields::{self, Button, Typing, button},
};

/// `is_exposed` says that the password would cross a network unencrypted.
pub fn sign_in(connection: Connection, is_exposed: bool) -> AnyView {
    let (username, password) = (RwSignal::new(String::new()), RwSignal::new(String::new()));
    let sign_in = Callback::new(move |()| {
        connection.send(Request::SignIn { username: username.get(), password: password.get() })
    });
    let sign_up =
        move || connection.send(Request::SignUp { username: username.get(), password: password.get() });
    let warning = "Warning: this connection is plain HTTP to another machine. Anyone on the network can read your password, so use one that you use nowhere else.";
    let content = view! {
        {is_exposed.then(|| view! { <p class="notice" data-testid="plain-http">{warning}</p> })}
        <div class="form">{fields::text("Username", Typing::Username, username)} {fields::text("Password", Typing::Password, password)}</div>
        <div class="row">{Button::new("Sign in", sign_in).class("primary").view()} {button("Sign up", sign_up).view()}</div>
    };
    fields::form("card side", sign_in, content.into_any())
}

pub fn badge(connection: Connection) -> AnyView {
    view! {
        <b class="apart" data-testid="account">{move || connection.account.get().map(|account| account.username)}</b>
        <span title="Also clears this account’s games from this browser’s history">{button("Sign out", move || connection.sign_out()).view()}</span>
    }
    .into_any()
}

pub fn profile(connection: Connection) -> AnyView {
    let account = move || connection.account.get().unwrap_or_default();
    let cells = |Rivalry { opponent, wins, losses, draws, resignations }| {
        let numbers =
            [wins, losses, draws, resignations, wins + losses + draws].map(|number| number.to_string());
        [opponent].into_iter().chain(numbers).map(IntoAny::into_any).collect()
    };
    let headings = ["Opponent", "Wins", "Losses", "Draws", "Resignations", "Total"];
    let choose = Callback::new(move |favourites| connection.send(Request::SetPieces { favourites }));
    view! {
        <section class="card side" data-testid="statistics">
            <h2>"Your chess"</h2>
            {move || folding_table("Statistics", &headings, account().statistics.into_iter().map(cells).collect())}
            <p class="muted">"Resignations are the losses that you resigned. Signing out clears this account’s data from this browser. Its games leave the history and only the latest comes back, so export them first to keep them."</p>
            {pieces::menus("Your", false, Signal::derive(move || account().favourites), choose)}
        </section>
    }
    .into_any()
}
