//! One finished game, move by move, on its own game's board.

use guess_four::{
    choice::Choice,
    history::{Filter, Record},
};
use leptos::{prelude::*, task::spawn_local};

use crate::{
    browser::{history, local_time},
    kit::Alert,
    page::Page,
    pages::games::{self, Played},
};

#[component]
pub fn Replay(page: Page, id: String) -> impl IntoView {
    let latest = RwSignal::new(None);
    history::watch(move || {
        let id = id.clone();
        spawn_local(async move {
            let record = history::read(Some(&id)).await.and_then(|mut records| records.pop());
            latest.try_set(Some(record.unwrap_or(Err("is not in this browser’s history".into()))));
        });
    });
    // A change to some other game should not send the reader back to the last move.
    let found = Memo::new(move |_| latest.get());
    let content = move || match found.get()? {
        Ok(record) => Some(untrack(|| board(record))),
        Err(why) => Some(view! { <Alert words=Some(format!("That game {why}.")) /> }.into_any()),
    };
    let filter = Filter::read(&mut page.link.read_untracked().reader());
    view! {
        <div class="stage">
            <a href=page.leading_to(filter.link())>"← All games"</a>
            {content}
        </div>
    }
}

fn board(record: Record) -> AnyView {
    let by = if record.player.is_empty() { String::new() } else { format!(" by {}", record.player) };
    let title = format!("{}{by}, {}", record.game.kind().label(), local_time(record.time));
    provide_context(Played { time: record.time, player: record.player });
    view! {
        <h1 class="lede">{title}</h1>
        <div class="playfield">
            <div class="game">{games::replay(record.game)}</div>
        </div>
    }
    .into_any()
}
