//! The save that a reload finds, and those that other games have replaced.

use std::cell::Cell;

use guess_four::{
    games::GameTranscript,
    history::Record,
    play::{self, Arrival, Save},
    versions::Version,
};
use leptos::prelude::*;

use super::CurrentGame;
use crate::{
    browser::{frame, history, storage::Store},
    kit::remark,
    page::Page,
    versions::Versions,
};

/// What a restoring hands to the page as it opens again.
struct Swap {
    brought_back: Save,
    put_aside: Option<Version>,
}

thread_local! {
    static SWAP: Cell<Option<Swap>> = const { Cell::new(None) };
}

impl CurrentGame {
    /// The game to go on with, if there is one that the address means. The page's settings become its own.
    pub fn saved(self) -> Option<Record> {
        let mut arrival = self.page.arrival;
        let save = match SWAP.take() {
            Some(swap) => {
                arrival = Arrival::Undo;
                self.versions.news.set(swap.put_aside);
                swap.brought_back
            }
            None => self.stored()?,
        };
        let asked = self.page.link.get_untracked();
        let resumption = save.resumption(&asked, arrival, &|link| self.page.accepts(link))?;
        self.page.link.set(resumption.link);
        self.first_link.set_value(save.first_link);
        self.finished.set_value(save.finished);
        self.replace_notes(save.notes);
        Some(resumption.record)
    }

    /// For a press that will replace the game. It asks first if the game could not be stored meanwhile.
    pub fn make_way(self, go_ahead: impl Fn() + Send + Sync + 'static) {
        self.versions.ask_if_full(self.work().as_slice(), Box::new(go_ahead));
    }

    /// Swaps an earlier game with the present one, by opening the page again as a reload would.
    ///
    /// It leaves the list, or a game could be tried again from the same point as often as one liked.
    pub fn restore(self, version: Version) {
        self.make_way(move || {
            let Some(brought_back) = Save::parse(&version.text) else {
                return remark("That game is damaged, and cannot be opened.");
            };
            self.versions.news.set(None);
            self.put_the_last_game_aside();
            self.versions.delete(&version);
            SWAP.set(Some(Swap { brought_back, put_aside: self.versions.news.get_untracked() }));
            self.page.open_again();
        });
    }

    pub(super) fn put_the_last_game_aside(self) {
        if let Some(version) = self.work() {
            self.versions.put_aside(&version);
        }
    }

    fn work(self) -> Option<Version> {
        let last = untrack(|| self.as_save()).or_else(|| self.stored())?;
        last.holds_work().then(|| last.version())
    }

    pub(super) fn save_every_change(self) {
        // These change far less often than the session does.
        let has_begun = self.session.memo(|table| table.progress().moves > 0);
        let holds_an_answer = self.session.memo(|table| play::gives_second_try(&table.relay));
        Effect::new(move || {
            has_begun.get();
            holds_an_answer.get();
            self.record.track();
            self.notes.track();
            self.second_try.track();
            self.page.link.track();
            if let Some(save) = untrack(|| self.as_save()) {
                self.store(save);
            }
        });
    }

    pub(super) fn delete_the_save(self) {
        Store::Tab.remove(&key(self.page));
    }

    fn as_save(self) -> Option<Save> {
        let record = self.record.get()?;
        let holds_an_answer = self.session.with(|table| play::gives_second_try(&table.relay))?;
        let moves = self.session.with(|table| table.progress().moves)?;
        Some(Save {
            link: self.page.link.read().game(),
            finished: self.finished.get_value(),
            begun: moves > 0,
            second_try: record.game.hides_something() && (holds_an_answer || self.second_try.get()),
            first_link: self.first_link.get_value(),
            notes: self.notes.get(),
            record,
        })
    }

    fn stored(self) -> Option<Save> {
        Save::parse(&Store::Tab.get(&key(self.page)).filter(|_| !frame::is_preview())?)
    }

    fn store(self, save: Save) {
        if frame::is_preview() {
            return;
        }
        if !save.outlives_reload() {
            self.delete_the_save();
        } else if !Store::Tab.set(&key(self.page), &save.text()) {
            self.not_kept.set(Some(history::NOT_SAVING));
        }
    }
}

/// Unlike the save, they outlast the tab, and every tab lists them.
pub(super) fn earlier_games(page: Page) -> Versions {
    Versions::open(if frame::is_preview() { Store::Memory } else { Store::Device }, key(page), "game")
}

fn key(page: Page) -> String {
    let name = page.link.get_untracked().page;
    let path = location().pathname().unwrap_or_default();
    let key = format!("game:{name}:{path}:{}", frame::position());
    if page.arrival == Arrival::Framed {
        // Two course pages in one tab may embed different games in the same place.
        return format!("{key}:{}", page.first_checksum.get_value());
    }
    key
}
