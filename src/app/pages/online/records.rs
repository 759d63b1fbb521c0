//! An account's finished games in this browser's history.

use guess_four::{
    games::{AnyTranscript, GameTranscript, chess::ChessTranscript},
    history::Record,
    online::{OnlineGame, PastGame},
    text::checksum,
};
use leptos::task::spawn_local;

use crate::browser::{self, history, storage::Store};

/// The server repeats the latest game at every connection. It is kept once, and stays away once deleted.
pub fn keep(server: &str, game: &OnlineGame, on_failure: impl FnOnce() + 'static) {
    let player = game.name_of(game.side);
    let prefix = prefix(server, player);
    let record = record(&prefix, player, game.id, game.sheet.played.clone(), game.finished_at);
    if Store::Device.get(&prefix).as_ref() == Some(&record.id) {
        return;
    }
    spawn_local(async move {
        if history::add(std::slice::from_ref(&record)).await.is_some() {
            Store::Device.set(&prefix, &record.id);
        } else {
            on_failure();
        }
    });
}

/// Returns whether they were stored.
pub async fn keep_past(server: &str, username: &str, games: &[PastGame]) -> bool {
    let prefix = prefix(server, username);
    let kept_already = Store::Device.get(&prefix);
    let mut records = Vec::new();
    for past in games {
        let record = record(&prefix, username, past.game, past.transcript(username), past.time);
        if kept_already.as_ref() != Some(&record.id) {
            records.push(record);
        }
    }
    history::add(&records).await.is_some()
}

/// The number of the last past game that this sign-in has brought. So each comes once, and one that the
/// person deletes stays away until they sign in again.
pub fn last_fetched(server: &str, username: &str) -> u32 {
    Store::Device.get(&fetched_key(server, username)).and_then(|number| number.parse().ok()).unwrap_or(0)
}

pub fn note_fetched(server: &str, username: &str, game: u32) {
    Store::Device.set(&fetched_key(server, username), &game.to_string());
}

pub fn delete(server: &str, username: &str) {
    let prefix = prefix(server, username);
    Store::Device.remove(&prefix);
    Store::Device.remove(&fetched_key(server, username));
    spawn_local(async move {
        let ids = history::list().await.unwrap_or_default().games.into_iter().map(|game| game.id);
        history::delete(ids.filter(|id| id.starts_with(&prefix)).collect()).await;
    });
}

fn record(prefix: &str, player: &str, game: u32, played: ChessTranscript, time: Option<u64>) -> Record {
    // A new database reuses the numbers of an old one's games.
    let content = played.names.concat() + &played.move_words().concat();
    let id = format!("{prefix}{game}-{}", checksum(&content));
    Record::new(
        id,
        time.unwrap_or_else(browser::now),
        player.into(),
        Vec::new(),
        AnyTranscript::Chess(played),
    )
}

fn fetched_key(server: &str, username: &str) -> String {
    format!("past-games:{server} {username}")
}

/// The start of the ids of this account's records, and the key under which the latest one is noted.
fn prefix(server: &str, username: &str) -> String {
    format!("online-{}-{}-", checksum(server), checksum(username))
}
