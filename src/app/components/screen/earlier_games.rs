//! The unfinished games that others have replaced.

use leptos::prelude::*;

use crate::{
    components::version_list::VersionList,
    current_game::CurrentGame,
    kit::{Button, When},
};

/// After a move by each side, the person has evidently meant to play the new game.
const MOVES_UNTIL_OLD_NEWS: usize = 2;

/// Offers a person's unfinished game back, just after another has taken its place.
#[component]
pub fn UndoOffer(game: CurrentGame) -> impl IntoView {
    let news = game.versions.news;
    let moves = game.session.memo(|table| {
        let progress = table.progress();
        progress.set_up.then_some(progress.moves)
    });
    Effect::new(move |at_first: Option<Option<(u32, usize)>>| {
        let (number, moves) = (game.session.games.get(), moves.get()?);
        let (_, first_moves) = at_first.flatten().filter(|first| first.0 == number).unwrap_or((0, moves));
        if moves >= first_moves + MOVES_UNTIL_OLD_NEWS {
            news.maybe_update(|news| news.take().is_some());
        }
        Some((number, first_moves))
    });
    let undo = move || {
        if let Some(version) = news.get_untracked() {
            game.restore(version);
        }
    };
    view! {
        <When is=move || news.read().is_some()>
            <p class="notice row put-aside">
                "Your game was put aside." <Button label="Undo" class="link" on_press=undo />
                <Button label="Dismiss" class="link" on_press=move || news.set(None) />
            </p>
        </When>
    }
}

#[component]
pub fn EarlierGames(game: CurrentGame) -> impl IntoView {
    view! {
        <VersionList
            versions=game.versions
            on_restore=move |version| game.restore(version)
            offers_undo=move || game.versions.news.read().is_none()
        />
    }
}
