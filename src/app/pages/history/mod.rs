//! The history: finished games, their totals, and their files.

mod exporting;
mod importing;
mod list;
mod replay;
mod totals;

use guess_four::{
    choice::Choice,
    games::GameKind,
    history::{Filter, Summary, player_names},
    link::Reader,
    text::counted,
};
use leptos::{prelude::*, task::spawn_local};

use self::{exporting::Exports, importing::Import, list::GameList, replay::Replay, totals::Totals};
use crate::{
    browser::history::{self, Listing},
    components::frame_history::BackToTheGame,
    kit::{Alert, Button, MenuOption, MenuSetting, Notice, Question, StorageNote, ask, options_of},
    page::Page,
};

const BLOCKED: &str = "Not saving: this browser’s storage is blocked, so there is no history.";

/// What came of the latest export, import or deletion.
type Report = RwSignal<Result<String, String>>;

pub fn read(reader: &mut Reader) -> Filter {
    Filter::read(reader)
}

pub fn page(page: Page) -> AnyView {
    match page.link.get_untracked().get("replay") {
        Some(id) => view! { <Replay page id=id.to_string() /> }.into_any(),
        None => view! { <Overview page /> }.into_any(),
    }
}

#[component]
fn Overview(page: Page) -> impl IntoView {
    let report: Report = RwSignal::new(Ok(String::new()));
    let listing = watch_the_history(report);
    let filter = page.settings(read);
    let games = Memo::new(move |_| {
        let filter = filter.read();
        let mut games = listing.read().as_ref()?.games.clone();
        games.retain(|game| filter.admits(game.kind, &game.player));
        Some(games)
    });
    let content = move || {
        let games = games.get()?;
        let total = listing.read().as_ref()?.games.len();
        let on_delete = move |game: Summary| {
            let described = Filter { kind: Some(game.kind), player: game.player.clone() }.describe(1);
            ask_to_delete(&[game], &described, report);
        };
        Some(view! {
            {(!games.is_empty()).then(|| view! { <Totals games=games.clone() /> })}
            <GameList page filter=filter.get() games total on_delete />
        })
    };
    let unreadable = move || {
        let count = listing.read().as_ref()?.unreadable as u64;
        (count > 0).then(|| {
            format!("{} could not be read by this version, and stayed as stored.", counted(count, "record"))
        })
    };
    let delete_all = move || {
        let games = games.get().unwrap_or_default();
        ask_to_delete(&games, &filter.read().describe(games.len()), report);
    };
    view! {
        <div class="sheet">
            <BackToTheGame page />
            <h1 class="lede">"History: your finished games, kept in this browser alone."</h1>
            <Filters page filter listing />
            <div class="row">
                <Exports filter report />
                <Import report />
                <span role="status">{move || report.get().unwrap_or_default()}</span>
            </div>
            <StorageNote />
            <Alert words=move || report.get().err() />
            <Notice words=unreadable />
            {content}
            <div class="row">
                <Button
                    label="Delete these games"
                    enabled=move || games.read().as_ref().is_some_and(|games| !games.is_empty())
                    why_not="There is no game to delete."
                    on_press=delete_all
                />
            </div>
        </div>
    }
}

/// `None` until the database has answered.
fn watch_the_history(report: Report) -> RwSignal<Option<Listing>> {
    let listing = RwSignal::new(None);
    history::watch(move || {
        spawn_local(async move {
            let listed = history::list().await;
            if listed.is_none() {
                report.try_set(Err(BLOCKED.into()));
            }
            listing.try_set(Some(listed.unwrap_or_default()));
        });
    });
    listing
}

#[component]
fn Filters(page: Page, filter: Memo<Filter>, listing: RwSignal<Option<Listing>>) -> impl IntoView {
    let mut kinds = vec![MenuOption::new("", "All")];
    kinds.extend(options_of::<GameKind>());
    let players = move || {
        let mut options = vec![MenuOption::new("", "All")];
        let listing = listing.read();
        let games = listing.as_ref().map_or(&[][..], |listing| &listing.games);
        let names = player_names(games, &filter.read().player);
        options.extend(names.iter().map(|name| MenuOption::new(name, name)));
        options
    };
    view! {
        <div class="row">
            <MenuSetting
                page
                label="Game"
                name="game"
                options=kinds
                value=move || filter.read().kind.map_or("", GameKind::word)
            />
            <MenuSetting
                page
                label="Player"
                name="player"
                options=players
                value=move || filter.get().player
            />
        </div>
    }
}

/// The games are fixed now, so a yes deletes what the question names, whatever the filter has become.
fn ask_to_delete(games: &[Summary], described: &str, report: Report) {
    let ids: Vec<String> = games.iter().map(|game| game.id.clone()).collect();
    let done = format!("Deleted {described}.");
    let question =
        Question { words: format!("Delete {described} for good?"), yes: "Yes, delete", no: "Keep" };
    ask(question, move || {
        let ids = ids.clone();
        let done = done.clone();
        spawn_local(async move {
            report.try_set(match history::delete(ids).await {
                Some(()) => Ok(done),
                None => Err("Nothing was deleted: the storage refused.".into()),
            });
        });
    });
}
