//! Signing in and out, and what the server knows of an account.

use guess_four::online::{OnlineClient, Request, Rivalry, Topic};
use leptos::prelude::*;

use super::connection::{Connection, Problem};
use crate::{
    components::chess::pieces::{FavouriteMenus, Favourites},
    kit::{Button, Form, Question, Table, TextField, Typing, ask, headings},
};

const PLAIN_HTTP: &str = "Warning: this connection is plain HTTP to another machine. Anyone on the network \
                          can read your password, so use one that you use nowhere else.";
const ABOUT_SIGNING_OUT: &str = "Resignations are the losses that you resigned. Signing out clears this \
                                 account’s data from this browser. Its games leave the history, and come \
                                 back when you sign in again.";
const HEADINGS: [&str; 6] = ["Opponent", "Wins", "Losses", "Draws", "Resignations", "Total"];

#[component]
pub fn SignInForm(
    connection: Connection,
    /// Whether the password would cross a network unencrypted.
    is_exposed: bool,
) -> impl IntoView {
    let username = RwSignal::new(String::new());
    let password = RwSignal::new(String::new());
    let press = move |request: Request| _ = connection.change(|client| client.press(request));
    let sign_in = move || press(Request::SignIn { username: username.get(), password: password.get() });
    let sign_up = move || press(Request::SignUp { username: username.get(), password: password.get() });
    let is_waiting = connection.memo(|client| client.is_signing_in);
    view! {
        <Form class="card side" on_submit=sign_in>
            {is_exposed
                .then(|| {
                    view! {
                        <p class="notice" data-testid="plain-http">
                            {PLAIN_HTTP}
                        </p>
                    }
                })}
            <div class="form">
                <TextField label="Username" typing=Typing::Username value=username />
                <TextField label="Password" typing=Typing::Password value=password />
            </div>
            <div class="row">
                <Button label="Sign in" class="primary" on_press=sign_in />
                <Button label="Sign up" on_press=sign_up />
                <span role="status">{move || is_waiting.get().then_some("Asking the server…")}</span>
            </div>
            <Problem connection topic=Topic::SignIn />
        </Form>
    }
}

/// The username, and Sign out.
#[component]
pub fn Badge(connection: Connection) -> impl IntoView {
    let cost = connection.memo(OnlineClient::cost_of_leaving);
    let sign_out = move || connection.change(OnlineClient::sign_out);
    let press = move || match cost.get() {
        Some(words) => ask(Question { words, yes: "Sign out anyway", no: "Stay" }, sign_out),
        None => sign_out(),
    };
    view! {
        <b class="apart" data-testid="account">
            {move || connection.username()}
        </b>
        <Button label="Sign out" on_press=press />
    }
}

#[component]
pub fn Profile(connection: Connection) -> impl IntoView {
    let account = connection.memo(|client| client.account.clone().unwrap_or_default());
    let table = move || {
        let rows = account.get().statistics.into_iter().map(cells).collect();
        view! { <Table label="Statistics" headings=headings(&HEADINGS) rows folding=true /> }
    };
    let on_choose = move |favourites: Favourites| {
        connection.change(|client| client.press(Request::SetPieces { favourites }));
    };
    view! {
        <section class="card side" data-testid="statistics">
            <h2>"Your chess"</h2>
            {table}
            <p class="muted">{ABOUT_SIGNING_OUT}</p>
            <FavouriteMenus whose="Your" favourites=move || account.get().favourites on_choose />
            <Problem connection topic=Topic::Profile />
        </section>
    }
}

fn cells(Rivalry { opponent, wins, losses, draws, resignations }: Rivalry) -> Vec<AnyView> {
    let mut cells = vec![opponent.into_any()];
    for number in [wins, losses, draws, resignations, wins + losses + draws] {
        cells.push(number.to_string().into_any());
    }
    cells
}
