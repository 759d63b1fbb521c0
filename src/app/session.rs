//! A relay running on the main thread, with its workers and its trace, as reactive state.

use std::{any::Any, rc::Rc};

use gloo_timers::callback::Interval;
use guess_four::{
    link::Link,
    runtime::{
        Action, AnyJudge, Judge, PRESENT, Payload, Progress, Protections, Relay, RelayEffect, RelayInput,
        RelayOptions, Speed, Trace,
    },
};
use leptos::prelude::*;

use crate::{
    browser::crew::{Crew, Listener},
    reactive::tidy_memo,
};

const TICK_MS: u32 = 1000;

/// A handle on one game after another.
#[derive(Clone, Copy)]
pub struct Session {
    table: RwSignal<Option<Table>, LocalStorage>,
    /// Counts the games started, so that views can tell one from the next.
    pub games: RwSignal<u32>,
    /// Counts those of them that went on from an earlier moment of the game before.
    pub rewinds: RwSignal<u32>,
    /// Where the timeline stands, or `None` for the latest moment.
    pub position: RwSignal<Option<usize>>,
    /// The move that the selected message belongs to.
    pub highlight: RwSignal<Option<u32>>,
}

/// All that the main thread has of one game.
pub struct Table {
    pub relay: Relay,
    pub trace: Trace,
    judge: Box<dyn AnyJudge>,
    crew: Crew,
    is_traced: bool,
    /// What it takes to start the same game again.
    options: RelayOptions,
    _ticker: Interval,
}

impl Table {
    pub fn progress(&self) -> Progress {
        self.judge.progress()
    }

    pub fn game<J: Judge>(&self) -> Option<&J> {
        (self.judge.as_ref() as &dyn Any).downcast_ref()
    }

    pub fn judge(&self) -> &dyn AnyJudge {
        self.judge.as_ref()
    }

    pub fn protections_at(&self, position: usize) -> Protections {
        self.trace.protections_set_by(position).unwrap_or(self.options.protections)
    }

    fn is_loading(&self) -> bool {
        self.crew.is_loading() && !self.relay.over
    }

    fn take(&mut self, input: RelayInput) {
        for effect in self.relay.handle(input, self.judge.as_mut()) {
            match effect {
                RelayEffect::Command(to, command) => self.crew.command(to, command),
                RelayEffect::Dismiss(worker) => self.crew.dismiss(worker),
                RelayEffect::Log(event) if self.is_traced => self.trace.record(event),
                RelayEffect::Log(_) => {}
            }
        }
    }
}

impl Session {
    pub fn new() -> Session {
        Session {
            table: RwSignal::new_local(None),
            games: RwSignal::new(0),
            rewinds: RwSignal::new(0),
            position: RwSignal::new(None),
            highlight: RwSignal::new(None),
        }
    }

    /// Voids the running game, if there is one, and starts another on web workers.
    pub fn start(self, judge: Box<dyn AnyJudge>, options: RelayOptions) {
        self.clear();
        let (relay, launches) = Relay::start(self.games.get_untracked(), judge.as_ref(), options.clone());
        let listener: Listener = Rc::new(move |input| self.input(input));
        let crew = Crew::launch(&judge.seats(), launches, &listener);
        let ticker = Interval::new(TICK_MS, move || {
            // A hidden tab's workers may be frozen, and their silence then means nothing. Nor does that
            // of a worker on a slow line, whose download times itself.
            if !document().hidden() && untrack(|| self.with(Table::is_loading)) == Some(false) {
                self.input(RelayInput::Tick);
            }
        });
        let trace = Trace::new(judge.as_ref());
        self.table.set(Some(Table { relay, trace, judge, crew, is_traced: true, options, _ticker: ticker }));
    }

    /// Starts work that nobody watches message by message. Its messages may be large, so none is kept.
    pub fn run(self, work: impl Judge) {
        self.start(Box::new(work), RelayOptions { speed: Speed::Max, ..RelayOptions::default() });
        if let Some(table) = self.table.write().as_mut() {
            table.is_traced = false;
        }
    }

    /// Starts the game again on new workers, replays it as far as the timeline stands, and pauses.
    /// `then` is one more step to take there.
    pub fn continue_from_here(self, then: Option<Action>) {
        let Some(position) = self.position.get_untracked() else { return };
        let again = self.table.with_untracked(|table| {
            let Table { relay, trace, options, .. } = table.as_ref()?;
            Some((trace.beginning(), options.rewound(relay, trace, position)))
        });
        if let Some((judge, mut options)) = again {
            options.schedule.0.extend(then);
            self.start(judge, options);
            self.rewinds.update(|rewinds| *rewinds += 1);
        }
    }

    /// Adds every step up to the moment on show to a link that replays this game from its beginning.
    pub fn with_schedule(self, link: Link) -> Link {
        let position = self.position.get_untracked();
        match self.table.read_untracked().as_ref() {
            Some(table) => link.with_schedule(&table.relay, &table.trace, position),
            None => link,
        }
    }

    pub fn began_in_mid_game(self) -> bool {
        self.with(|table| table.trace.begins_in_mid_game()) == Some(true)
    }

    pub fn clear(self) {
        self.table.set(None);
        self.games.update(|games| *games += 1);
        self.position.set(None);
        self.highlight.set(None);
    }

    pub fn input(self, input: RelayInput) {
        // A worker's last report may come after the page has been left.
        self.table.try_update(|table| {
            if let Some(table) = table {
                table.take(input);
            }
        });
    }

    /// A person's input, which also brings the timeline back to the latest moment.
    pub fn press(self, input: RelayInput) {
        // Setting it when nothing changes would clear the selected arrow.
        self.position.maybe_update(|position| position.take().is_some());
        self.input(input);
    }

    pub fn request(self, message: &impl serde::Serialize) {
        self.press(RelayInput::Request(Payload::of(message)));
    }

    pub fn with<T>(self, look: impl FnOnce(&Table) -> T) -> Option<T> {
        self.table.read().as_ref().map(look)
    }

    /// Changes only when the answer does. With no game, it is the default.
    pub fn memo<T: Default + PartialEq + Send + Sync + 'static>(
        self,
        look: impl Fn(&Table) -> T + Send + Sync + 'static,
    ) -> Memo<T> {
        tidy_memo(move || self.with(&look).unwrap_or_default())
    }

    /// The position of the trace that is on show.
    pub fn moment(self) -> usize {
        self.position.get().unwrap_or(PRESENT)
    }

    pub fn is_running(self) -> bool {
        self.with(|table| !table.relay.over) == Some(true)
    }

    /// Why the game ended without a result, unless the timeline stands before that.
    pub fn failure(self) -> Option<String> {
        if self.position.get().is_some() {
            return None;
        }
        let table = self.table.read();
        let Table { relay, trace, .. } = table.as_ref()?;
        let failure = relay.failure?;
        Some(failure.words(trace.name(failure.address)))
    }

    pub fn live<J: Judge + PartialEq + Send + Sync>(self) -> Memo<Option<J>> {
        self.memo(|table| table.game().cloned())
    }

    /// The game where the timeline stands.
    pub fn shown<J: Judge + PartialEq + Send + Sync>(self) -> Memo<Option<J>> {
        self.memo(move |table| {
            let Some(position) = self.position.get() else { return table.game().cloned() };
            let earlier: Box<dyn Any> = table.trace.game_at(position);
            earlier.downcast().ok().map(|game| *game)
        })
    }
}
