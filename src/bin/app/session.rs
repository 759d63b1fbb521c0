//! A relay running on the main thread, with its workers and its trace, as reactive state.

use std::{any::Any, rc::Rc};

use gloo_timers::callback::Interval;
use guess_four::{
    actor::Payload,
    game::{Game, Judge, Progress},
    relay::{Effect, Input, Options, Relay},
    trace::Trace,
    wire::Speed,
};
use leptos::prelude::*;

use crate::{browser::crew::Crew, reactive::tidy_memo};

#[derive(Clone, Copy)]
pub struct Session {
    table: RwSignal<Option<Table>, LocalStorage>,
    /// Counts the games started, so that views can tell one from the next.
    pub games: RwSignal<u32>,
    /// Where the timeline stands, or `None` for the present.
    pub position: RwSignal<Option<usize>>,
    /// The move that the selected message belongs to.
    pub highlight: RwSignal<Option<u32>>,
}

pub struct Table {
    pub relay: Relay,
    pub trace: Trace,
    judge: Box<dyn Judge>,
    crew: Crew,
    _ticker: Interval,
}

impl Table {
    pub fn progress(&self) -> Progress {
        self.judge.standing()
    }

    pub fn game<G: Game>(&self) -> Option<&G> {
        (&*self.judge as &dyn Any).downcast_ref()
    }
}

impl Session {
    pub fn new() -> Session {
        Session {
            table: RwSignal::new_local(None),
            games: RwSignal::new(0),
            position: RwSignal::new(None),
            highlight: RwSignal::new(None),
        }
    }

    /// Voids the running game, if there is one.
    pub fn start(self, judge: Box<dyn Judge>, options: Options) {
        self.clear();
        let (relay, hires) = Relay::start(self.games.get_untracked(), &*judge, options);
        let crew = Crew::hire(hires, judge.roster(), Rc::new(move |input| self.input(input)));
        // A hidden tab's workers may be frozen, and their silence then means nothing.
        let ticker = Interval::new(1000, move || _ = (!document().hidden()).then(|| self.input(Input::Tick)));
        self.table.set(Some(Table { relay, trace: Trace::new(&*judge), judge, crew, _ticker: ticker }));
    }

    /// Starts work that nobody watches message by message.
    pub fn run(self, work: impl Game) {
        self.start(Box::new(work), Options { speed: Speed::Max, ..Options::default() });
    }

    pub fn clear(self) {
        self.table.set(None);
        self.games.update(|games| *games += 1);
        self.position.set(None);
        self.highlight.set(None);
    }

    pub fn input(self, input: Input) {
        self.table.try_update(|table| {
            let Some(Table { relay, trace, judge, crew, .. }) = table else { return };
            for effect in relay.handle(input, &mut **judge) {
                match effect {
                    Effect::Command(to, command) => crew.command(to, &command),
                    Effect::Dismiss(address) => crew.dismiss(address),
                    Effect::Log(event) => trace.record(event),
                }
            }
        });
    }

    /// A person's input, which also brings the timeline back to the present.
    pub fn press(self, input: Input) {
        // Setting it when nothing changes would clear the selected arrow.
        self.position.maybe_update(|position| position.take().is_some());
        self.input(input);
    }

    pub fn request(self, message: &impl serde::Serialize) {
        self.press(Input::Request(Payload::of(message)));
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

    pub fn is_running(self) -> bool {
        self.with(|table| !table.relay.over) == Some(true)
    }

    pub fn failure(self) -> Option<String> {
        self.with(|table| {
            table.relay.failure.map(|failure| failure.words(table.trace.name(failure.address)))
        })?
    }

    pub fn live<G: Game + PartialEq + Send + Sync>(self) -> Memo<Option<G>> {
        self.memo(|table| table.game().cloned())
    }

    /// The game where the timeline stands.
    pub fn shown<G: Game + PartialEq + Send + Sync>(self) -> Memo<Option<G>> {
        self.memo(move |table| match self.position.get() {
            Some(position) => {
                (table.trace.game_at(position) as Box<dyn Any>).downcast().ok().map(|game| *game)
            }
            None => table.game().cloned(),
        })
    }
}
