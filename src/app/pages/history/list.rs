//! The table of finished games.

use std::cell::Cell;

use guess_four::{
    choice::Choice,
    history::{Filter, Summary},
    text::{capitalised, counted},
};
use leptos::prelude::*;

use crate::{
    browser::local_time,
    kit::{Button, Table, When, headings},
    page::Page,
};

const FIRST_ROWS: usize = 25;
const MORE_ROWS: usize = 100;
const HEADINGS: [&str; 6] = ["Game", "Finished", "Player", "Result", "Length or score", "Actions"];

thread_local! {
    /// How far the list was last unfolded, and under which filter. It outlasts a deletion and a replay.
    static UNFOLDED: Cell<Option<(Filter, usize)>> = const { Cell::new(None) };
}

#[component]
pub fn GameList(
    page: Page,
    filter: Filter,
    /// Those that the filter lets through.
    games: Vec<Summary>,
    /// How many the history has.
    total: usize,
    #[prop(into)] on_delete: Callback<Summary>,
) -> impl IntoView {
    let count = games.len();
    if count == 0 {
        return view! { <NoGames page total /> }.into_any();
    }
    let unfolded = UNFOLDED.take().filter(|(earlier, _)| *earlier == filter);
    let limit = RwSignal::new(unfolded.map_or(FIRST_ROWS, |(_, rows)| rows));
    let table = move || {
        UNFOLDED.set(Some((filter.clone(), limit.get())));
        let rows = games.iter().take(limit.get()).map(|game| cells(page, &filter, game, on_delete)).collect();
        view! { <Table label="Finished games" headings=headings(&HEADINGS) rows folding=true /> }
    };
    let has_more = move || count > limit.get();
    view! {
        <div class="card" data-testid="records" data-count=count.to_string()>
            {table}
            <When is=has_more>
                <Button label="Show more" on_press=move || *limit.write() += MORE_ROWS />
            </When>
        </div>
    }
    .into_any()
}

#[component]
fn NoGames(page: Page, total: usize) -> impl IntoView {
    let words = match total {
        0 => "No games here yet. Finished games appear by themselves.".into(),
        _ => format!("No game matches these filters, which hide {}.", counted(total as u64, "game")),
    };
    let show_all = move || page.replace(page.link.get().without(&["game", "player"]));
    view! {
        <p class="row muted" data-testid="records" data-count="0">
            {words}
            {(total > 0).then(|| view! { <Button label="Clear the filters" on_press=show_all /> })}
        </p>
    }
}

fn cells(page: Page, filter: &Filter, game: &Summary, on_delete: Callback<Summary>) -> Vec<AnyView> {
    let title = view! {
        <b data-testid="record">{game.kind.label()}</b>
        <small>{game.detail.clone()} {(!game.ranked).then_some(", unranked")}</small>
    };
    let to_delete = game.clone();
    let actions = view! {
        <span class="actions">
            <a href=page.leading_to(filter.link().with("replay", &game.id))>"Replay"</a>
            <Button label="Delete" class="link" on_press=move || on_delete.run(to_delete.clone()) />
        </span>
    };
    vec![
        title.into_any(),
        local_time(game.time).into_any(),
        game.player.clone().into_any(),
        capitalised(&game.result).into_any(),
        game.amount_in_words().into_any(),
        actions.into_any(),
    ]
}
