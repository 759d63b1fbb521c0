//! What every game's page does alike: start a game, save it for a reload, and keep it in the history.

use guess_four::{
    game::Judge,
    link::Link,
    record::{Mark, Played, Record, VERSION},
    relay::Options,
    seed::Seed,
};
use leptos::{prelude::*, task::spawn_local};

use crate::{
    browser::{self, frame, history, storage::Store},
    page::{Page, SECRETS},
    session::{Session, Table},
};

/// The last line of a save whose game is in the history already.
const FINISHED: &str = "finished";

#[derive(Clone, Copy)]
pub struct Sitting {
    pub page: Page,
    pub session: Session,
    /// The game as it would be stored now.
    pub record: RwSignal<Option<Record>>,
    pub not_saving: RwSignal<bool>,
    /// Counts the games that have reached the history.
    pub kept: RwSignal<u32>,
    finished: StoredValue<bool>,
    played: fn(&Table) -> Option<Played>,
}

impl Sitting {
    pub fn new(page: Page, played: fn(&Table) -> Option<Played>) -> Sitting {
        let sitting = Sitting {
            page,
            session: Session::new(),
            record: RwSignal::new(None),
            not_saving: RwSignal::new(false),
            kept: RwSignal::new(0),
            finished: StoredValue::new(false),
            played,
        };
        let state = sitting.session.memo(move |table| {
            (
                played(table),
                table.progress().result.is_some(),
                table.relay.experimental,
                sitting.session.games.get(),
            )
        });
        Effect::new(move || {
            let (Some(played), over, experimental, _) = state.get() else { return };
            if experimental {
                sitting.mark(Mark::Experiment);
            }
            sitting.record.update(|record| record.iter_mut().for_each(|record| record.game = played.clone()));
            if over {
                sitting.finish();
            }
        });
        Effect::new(move || sitting.save());
        sitting
    }

    pub fn seed(self) -> Seed {
        self.page.common.read_untracked().seed.unwrap_or_else(browser::random_seed)
    }

    pub fn begin(self, game: Box<dyn Judge>, player: String) {
        let marks = untrack(|| self.page.has_secrets()).then_some(Mark::Supplied).into_iter().collect();
        self.finished.set_value(false);
        self.start(game, player, marks);
    }

    pub fn resume(self, game: Box<dyn Judge>, saved: Record) {
        self.start(game, saved.player, saved.marks);
    }

    /// For a game that was over before it came here, and so is no news to the history.
    pub fn leave_unrecorded(self) {
        self.finished.set_value(true);
    }

    pub fn is_playing(self) -> bool {
        self.session.is_running() && !self.finished.get_value()
    }

    pub fn mark(self, mark: Mark) {
        if !self.finished.get_value() {
            self.record.update(|record| record.iter_mut().for_each(|record| record.mark(mark)));
        }
    }

    /// This tab's last game on this page, unless the address asks for a different one.
    pub fn saved(self) -> Option<Record> {
        let text = Store::Tab.get(&self.key())?;
        let mut lines = text.split('\n');
        let (link, record) = (Link::parse(lines.next()?), Record::parse(lines.next()?).ok()?);
        let asked = self.page.link.get_untracked();
        let public = link.clone().without(if record.game.hides_something() { &SECRETS } else { &[] });
        if self.page.common.read_untracked().embed {
            // The key has matched the frame's first link, and the settings may have moved on since.
            self.page.link.set(asked.showing(&link));
        } else if asked.game() == Link::to(&asked.page) {
            self.page.replace(asked.showing(&public));
        } else if asked.game() != public {
            return None;
        }
        self.finished.set_value(lines.next() == Some(FINISHED));
        Some(record)
    }

    pub fn abandon(self) {
        self.session.clear();
        self.record.set(None);
        Store::Tab.remove(&self.key());
    }

    fn start(self, game: Box<dyn Judge>, player: String, marks: Vec<Mark>) {
        let common = self.page.common.get_untracked();
        self.session.start(game, Options { speed: common.speed, paused: common.paused, trial: common.trial });
        let game = untrack(|| self.session.with(self.played)).flatten();
        if game.as_ref().is_some_and(Played::hides_something) {
            self.page.keep_secrets();
        }
        // Ids sort by time, and so do the exports.
        let id = format!("{:011x}-{:016x}", browser::now(), browser::random_seed().0);
        self.record.set(game.map(|game| Record {
            version: VERSION,
            id,
            time: browser::now(),
            player,
            marks,
            game,
        }));
    }

    fn save(self) {
        let record = self.record.read();
        let Some(record) = record.as_ref() else { return };
        let finished = self.finished.get_value();
        let wanted = match record.game {
            // A finished round carries its points to the next.
            Played::Mastermind(_) => true,
            // Even between workers, it may have begun as a person's game.
            Played::Chess(_) => !finished,
            _ => !finished && record.game.has_person(),
        };
        let (link, state) = (self.page.link.read().game(), if finished { FINISHED } else { "" });
        if !wanted {
            Store::Tab.remove(&self.key());
        } else if !Store::Tab.set(&self.key(), &format!("{link}\n{}\n{state}", record.json())) {
            self.not_saving.set(true);
        }
    }

    fn finish(self) {
        if self.finished.get_value() {
            return;
        }
        self.finished.set_value(true);
        let Some(record) = self.record.get_untracked() else { return };
        spawn_local(async move {
            let stored = history::keep(Record { time: browser::now(), ..record }).await;
            self.not_saving.try_set(stored.is_none());
            self.kept.try_update(|kept| *kept += 1);
        });
    }

    fn key(self) -> String {
        let (page, path) = (self.page.link.get_untracked().page, location().pathname().unwrap_or_default());
        // Two course pages in one tab may embed different games in the same place.
        let arrival =
            self.page.common.read_untracked().embed.then(|| format!(":{}", self.page.arrival.get_value()));
        format!("game:{page}:{path}:{}{}", frame::position(), arrival.unwrap_or_default())
    }
}
