//! Whose match it is, and so with which points the next round begins.

use guess_four::{
    games::mastermind::{Points, Round, Setup},
    text::folded,
};
use leptos::prelude::*;

use crate::{components::name::PlayerName, current_game::CurrentGame};

#[derive(Clone, Copy)]
pub struct Match {
    game: CurrentGame,
    live: Memo<Option<Round>>,
    name: PlayerName,
    /// Who made the latest guess. The record cannot say, since it follows the name as that is typed.
    owner: RwSignal<Option<String>>,
    /// How the last match ended, if no banner has said so.
    news: RwSignal<Option<String>>,
}

impl Match {
    pub fn new(game: CurrentGame, live: Memo<Option<Round>>, name: PlayerName) -> Match {
        let owner = game.note::<Option<String>>("owner");
        if owner.read_untracked().is_none() {
            owner.set(game.record.read_untracked().as_ref().map(|record| record.player.clone()));
        }
        Match { game, live, name, owner, news: game.note("match-news") }
    }

    /// A round that is given up has still cost its wrong guesses, but only the player who made them.
    pub fn begin_round(self, player: String, setup: impl Fn(Points) -> Setup) {
        let last = untrack(|| self.live.get().filter(|_| !self.has_new_player()));
        let points = last.as_ref().map_or(Points::FULL, |round| round.played.points().carried_over());
        self.game.begin(Box::new(Round::new(setup(points))), player.clone());
        self.owner.set(Some(player));
        self.news.set(last.and_then(|round| round.verdict_if_given_up()));
    }

    pub fn note_guess(self) {
        self.owner.set(Some(self.name.tidied()));
        self.news.set(None);
    }

    /// Whether a round that has not begun was set up with somebody else's points.
    pub fn is_inherited(self) -> bool {
        let has_points_to_inherit =
            |round: &Round| round.next_attempt() == 1 && round.played.setup.points != Points::FULL;
        self.has_new_player() && self.live.read().as_ref().is_some_and(has_points_to_inherit)
    }

    pub fn news(self) -> Option<String> {
        self.news.get()
    }

    fn has_new_player(self) -> bool {
        self.owner.read().as_ref().is_some_and(|owner| folded(owner) != folded(&self.name.tidied()))
    }
}
