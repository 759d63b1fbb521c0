//! What surrounds every game's board: its heading, settings and controls, and the inspector beside it.
//!
//! A stored game takes the whole [`GameScreen`]. Any other page that runs a session can take its parts.

mod earlier_games;
mod footnotes;
pub mod host;
mod playfield;
mod projector;
mod toolbar;

use guess_four::{
    link::{Control, Link},
    play,
};
use leptos::prelude::*;

use self::{
    earlier_games::{EarlierGames, UndoOffer},
    footnotes::Footnotes,
    toolbar::StartButton,
};
pub use self::{
    playfield::Playfield,
    projector::{BoardButton, ProjectorButton, follow_projector},
    toolbar::{PaceTools, Toolbar, ViewTools},
};
use crate::{components::inspector::InspectorOptions, current_game::CurrentGame, kit::When};

/// A game's whole page. Its children are the board.
#[component]
pub fn GameScreen(
    game: CurrentGame,
    /// The heading: the game in one line.
    lede: &'static str,
    /// Begins a new game. Start, `autostart=1` and a host page all run it.
    #[prop(into)]
    on_start: Callback<()>,
    /// The link that replays the game on show, when that may be given out.
    #[prop(into)]
    replay_link: Callback<(), Option<Link>>,
    /// The fields beside the heading.
    #[prop(optional)]
    settings: Option<AnyView>,
    /// Whether a setting disagrees with the game on show, because it applies only to the next.
    #[prop(optional, into)]
    settings_wait: Signal<bool>,
    /// The switch for this game's own protection, for the inspector.
    #[prop(optional, into)]
    protections: Option<Callback<(), AnyView>>,
    children: Children,
) -> impl IntoView {
    let CurrentGame { page, session, .. } = game;
    let board = children();
    let common = page.common.get_untracked();
    // A reload brings even a finished game back, with its review.
    let has_a_game = untrack(|| game.is_playing() || (page.is_revisited && game.record.read().is_some()));
    if common.autostart && page.problems.read_untracked().is_empty() && !has_a_game {
        on_start.run(());
    }
    let on_start = Callback::new(move |()| {
        game.return_to_the_puzzle();
        on_start.run(());
    });
    host::connect(page, session, on_start);
    let on_start = Callback::new(move |()| game.make_way(move || on_start.run(())));
    let link = Callback::new(move |()| link_to_copy(game, replay_link.run(())));
    let caveat = Signal::derive(move || what_the_link_lacks(game, replay_link.run(()).is_some()).to_string());
    let on_clicker = common.shows(Control::Start).then_some(on_start);
    let options = InspectorOptions { on_start: on_clicker, link: Some(link), own_protection: protections };
    let settings_class = if common.shows(Control::Settings) { "settings" } else { "settings locked" };
    view! {
        <div class="stage">
            <div class="stage-head">
                <Headline game lede settings_wait />
                <div class=settings_class>{settings}</div>
            </div>
            <Toolbar>
                <StartButton page on_start />
                <PaceTools page session />
                <ViewTools page link caveat />
            </Toolbar>
            <Playfield page session options>
                {board}
                <Footnotes game />
                <EarlierGames game />
            </Playfield>
        </div>
    }
}

/// News of the game lies over the heading, where it hides no control and moves no board.
#[component]
fn Headline(game: CurrentGame, lede: &'static str, settings_wait: Signal<bool>) -> impl IntoView {
    view! {
        <div class="headline">
            <h1 class="lede">{lede}</h1>
            <div class="news" role="status">
                <UndoOffer game />
                <When is=settings_wait>
                    <p class="notice">"The change applies to the next game."</p>
                </When>
            </div>
        </div>
    }
}

/// Leads to the game on show, whatever has been changed since it began. Before any, it leads to the next.
fn link_to_copy(game: CurrentGame, replay: Option<Link>) -> Link {
    let now = game.page.public();
    let Some(started_with) = game.started_with.get_untracked() else {
        return play::with_view_of(&now, now.game());
    };
    let is_a_run = replay.is_some() && game.is_shared_as_a_run();
    let link = play::with_view_of(&now, play::link_to_game(&started_with, replay));
    if is_a_run { game.session.with_schedule(link) } else { link }
}

/// Whoever copies a run expects it to replay, and must hear if it will not.
fn what_the_link_lacks(game: CurrentGame, can_be_given_out: bool) -> &'static str {
    if game.record.read().is_none() || !game.is_shared_as_a_run() {
        ""
    } else if !can_be_given_out {
        ", without the steps: they would give the secret away."
    } else if game.session.began_in_mid_game() {
        ", without the steps: this run began in mid-game."
    } else {
        ""
    }
}
