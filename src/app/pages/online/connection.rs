//! The library's [`OnlineClient`] on a real socket and a real clock, as reactive state.

use std::time::Duration;

use gloo_timers::callback::{Interval, Timeout};
use guess_four::online::{ClientEffect, OnlineClient, PastGame, Topic};
use leptos::{prelude::*, task::spawn_local};

use super::{records, remembered};
use crate::{
    browser::{
        history,
        socket::{Heard, Socket},
    },
    kit::Alert,
    reactive::tidy_memo,
};

const TICK: Duration = Duration::from_secs(1);
/// It keeps a long history within the server's limit on messages.
const PAUSE_BETWEEN_PAST_GAMES: Duration = Duration::from_millis(100);

#[derive(Clone, Copy)]
pub struct Connection {
    client: RwSignal<OnlineClient>,
    address: StoredValue<String>,
    socket: StoredValue<Option<Socket>, LocalStorage>,
    /// A timer of its own, because a hidden tab may get only one tick a minute.
    retry: StoredValue<Option<Timeout>, LocalStorage>,
}

impl Connection {
    pub fn new(address: String) -> Connection {
        let sign_in = remembered::recall(&address);
        let game =
            sign_in.as_ref().and_then(|kept| remembered::recall_game(&address, &kept.account.username));
        let connection = Connection {
            client: RwSignal::new(OnlineClient::new(sign_in, game)),
            address: StoredValue::new(address.clone()),
            socket: StoredValue::new_local(None),
            retry: StoredValue::new_local(None),
        };
        remembered::on_forgotten(&address, move |username| {
            if untrack(|| connection.username()).as_deref() == Some(username) {
                connection.change(OnlineClient::sign_out);
            }
        });
        // The page's owner drops the ticker when the page goes.
        StoredValue::new_local(Interval::new(TICK.as_millis() as u32, move || {
            connection.change(OnlineClient::tick)
        }));
        connection.carry_out_effects();
        connection
    }

    /// Changes only when the answer does.
    pub fn memo<T: PartialEq + Send + Sync + 'static>(
        self,
        look: impl Fn(&OnlineClient) -> T + Send + Sync + 'static,
    ) -> Memo<T> {
        tidy_memo(move || look(&self.client.read()))
    }

    pub fn username(self) -> Option<String> {
        Some(self.client.read().account.as_ref()?.username.clone())
    }

    /// Tells the client something, and does what it then asks for.
    pub fn change<T>(self, change: impl FnOnce(&mut OnlineClient) -> T) -> T {
        let answer = change(&mut self.client.write());
        self.carry_out_effects();
        answer
    }

    fn carry_out_effects(self) {
        let effects = self.client.write_untracked().take_effects();
        for effect in effects {
            untrack(|| self.carry_out(effect));
        }
    }

    fn carry_out(self, effect: ClientEffect) {
        let server = self.address.get_value();
        match effect {
            ClientEffect::Connect => self.open_socket(&server),
            ClientEffect::ConnectLater { seconds } => {
                self.socket.set_value(None);
                let wait = Duration::from_secs(seconds.into()).as_millis() as u32;
                self.retry.set_value(Some(Timeout::new(wait, move || self.change(OnlineClient::connect))));
            }
            ClientEffect::Send(request) => {
                if let Some(socket) = &*self.socket.read_value() {
                    socket.send(&request);
                }
            }
            ClientEffect::Remember(sign_in) => remembered::keep(&server, &sign_in),
            ClientEffect::StoreGame => self.store_game(&server),
            ClientEffect::FetchPastGames => {
                if let Some(username) = self.username() {
                    self.change(|client| {
                        client.ask_for_past_games(records::last_fetched(&server, &username))
                    });
                }
            }
            ClientEffect::KeepPastGames(games) => {
                if let Some(username) = self.username() {
                    spawn_local(self.keep_past_games(server, username, games));
                }
            }
            ClientEffect::Forget { username } => forget(&server, &username),
            ClientEffect::ForgetExpired(sign_in) => {
                if !remembered::has_newer(&server, &sign_in) {
                    forget(&server, &sign_in.account.username);
                }
            }
        }
    }

    fn open_socket(self, server: &str) {
        self.retry.set_value(None);
        let socket = Socket::open(server, move |heard| match heard {
            Heard::Opened => self.change(OnlineClient::socket_opened),
            Heard::Reply(reply) => self.change(|client| client.hear(reply)),
            Heard::Closed => self.change(OnlineClient::socket_closed),
        });
        if socket.is_none() {
            self.client
                .write()
                .end("The browser refuses this connection. A page on https needs a server on wss://.");
        }
        self.socket.set_value(socket);
    }

    fn store_game(self, server: &str) {
        let Some(username) = self.username() else { return };
        let game = self.client.read().game.clone();
        remembered::keep_game(server, &username, game.as_ref());
        if let Some(game) = game.filter(|game| !game.is_on()) {
            records::keep(server, &game, move || self.say_not_saving());
        }
    }

    async fn keep_past_games(self, server: String, username: String, games: Vec<PastGame>) {
        if !records::keep_past(&server, &username, &games).await {
            return self.say_not_saving();
        }
        // The person may sign out, or leave the page, at any of these waits.
        let name = username.clone();
        let is_wanted = move || {
            let account = self.client.try_with_untracked(|client| client.account.clone()).flatten();
            account.is_some_and(|account| account.username == name)
        };
        let Some(last) = games.last().map(|past| past.game).filter(|_| is_wanted()) else { return };
        records::note_fetched(&server, &username, last);
        let go_on = move || {
            if is_wanted() {
                self.change(|client| client.ask_for_past_games(last));
            }
        };
        set_timeout(go_on, PAUSE_BETWEEN_PAST_GAMES);
    }

    fn say_not_saving(self) {
        self.client.try_update(|client| client.complain(Topic::General, history::NOT_SAVING));
    }
}

fn forget(server: &str, username: &str) {
    remembered::forget(server, username);
    records::delete(server, username);
}

/// The latest problem, if this part of the page caused it.
#[component]
pub fn Problem(connection: Connection, topic: Topic) -> impl IntoView {
    let words = connection.memo(move |client| {
        let problem = client.problem.clone()?;
        (problem.topic == topic).then_some(problem.words)
    });
    view! { <Alert words /> }
}
