//! One run after another, step by step on the checker's engine, as reactive state.

mod questions;

use std::{collections::VecDeque, rc::Rc, time::Duration};

use guess_four::{
    check::{self, Frame, Opened, Opening, Order, Request},
    runtime::{Speed, Tamper},
};
use leptos::prelude::*;

use super::{
    spawned::{Spawned, spawn},
    worker::CheckWorker,
};
use crate::{
    browser,
    kit::remark,
    lazy::{Loaded, wasm_split},
    page::Page,
};

const STUCK: &str = "The program got stuck where its steps cannot be counted, and was stopped.";

#[derive(Clone, Copy)]
pub struct Playing {
    pub opening: RwSignal<Option<Opening>>,
    /// Present once the worker has answered.
    pub opened: RwSignal<Option<Opened>>,
    /// One for each step so far.
    pub frames: RwSignal<Vec<Frame>>,
    /// The last step on show.
    pub frame: Memo<Option<Frame>>,
    /// Whether the run has gone anywhere since it was opened.
    pub has_moved_on: RwSignal<bool>,
    /// How many steps are on show, or `None` for all of them.
    pub position: RwSignal<Option<usize>>,
    pub is_paused: RwSignal<bool>,
    /// What will befall the next message.
    pub armed: RwSignal<Option<Tamper>>,
    /// What went wrong with the run itself, which is no fault of the program's.
    pub trouble: RwSignal<Option<String>>,
    page: Page,
    /// A paused game goes on until it has more moves than this.
    moves_to_pass: StoredValue<Option<usize>>,
    worker: StoredValue<Option<Rc<CheckWorker>>, LocalStorage>,
    /// What the worker has yet to answer, oldest first.
    requests: StoredValue<VecDeque<Request>>,
    asking: StoredValue<Option<Spawned>, LocalStorage>,
    next_step: StoredValue<Option<TimeoutHandle>>,
}

impl Playing {
    pub fn new(page: Page) -> Playing {
        let frames = RwSignal::<Vec<Frame>>::default();
        let position = RwSignal::new(None::<usize>);
        let frame = Memo::new(move |_| {
            let frames = frames.read();
            frames.get(position.get().unwrap_or(frames.len()).checked_sub(1)?).cloned()
        });
        let playing = Playing {
            opening: RwSignal::new(None),
            opened: RwSignal::new(None),
            frames,
            frame,
            has_moved_on: RwSignal::new(false),
            position,
            is_paused: RwSignal::new(false),
            armed: RwSignal::new(None),
            trouble: RwSignal::new(None),
            page,
            moves_to_pass: StoredValue::new(None),
            worker: StoredValue::new_local(None),
            requests: StoredValue::default(),
            asking: StoredValue::new_local(None),
            next_step: StoredValue::new(None),
        };
        on_cleanup(move || playing.cancel_the_next_step());
        playing
    }

    /// A run that has steps already is shown at its end, paused.
    pub fn open(self, opening: Opening) {
        self.clear();
        let is_new = matches!(opening, Opening::Match { .. } | Opening::Scenario { .. });
        self.is_paused.set(!is_new || self.page.common.read_untracked().paused);
        self.opening.set(Some(opening.clone()));
        self.worker.set_value(Some(Rc::new(CheckWorker::new())));
        self.send(Request::Open(Box::new(opening)));
    }

    pub fn clear(self) {
        self.end_the_worker();
        self.opening.set(None);
        self.opened.set(None);
        self.frames.set(Vec::new());
        self.position.set(None);
        self.has_moved_on.set(false);
        self.armed.set(None);
        self.trouble.set(None);
    }

    /// Looking back pauses the run.
    pub fn go_to(self, steps: usize) {
        self.set_paused(true);
        self.show(steps);
    }

    fn show(self, steps: usize) {
        let steps = steps.max(1);
        self.position.set((steps < self.frames.read_untracked().len()).then_some(steps));
    }

    pub fn set_paused(self, is_paused: bool) {
        self.is_paused.set(is_paused);
        self.moves_to_pass.set_value(None);
        self.cancel_the_next_step();
        if !is_paused {
            self.step();
        }
    }

    /// Shows the next step if there is one already, and otherwise takes it.
    pub fn step(self) {
        untrack(|| match self.position.get() {
            Some(steps) => {
                self.show(steps + 1);
                self.plan_the_next_step(true);
            }
            None => self.order(self.armed_order().unwrap_or(Order::Next)),
        });
    }

    pub fn step_to_the_next_move(self) {
        self.set_paused(true);
        self.moves_to_pass.set_value(Some(untrack(|| self.moves())));
        self.step();
    }

    fn moves(self) -> usize {
        self.frame.read().as_ref().map_or(0, |frame| frame.moves.len())
    }

    /// Forgets the steps after those on show.
    pub fn branch(self) {
        self.has_moved_on.set(true);
        if let Some(steps) = self.position.get_untracked() {
            // Nothing can happen before every node has started.
            let steps = steps.max(untrack(|| self.nodes().len()));
            self.send(Request::Obey(Order::Rewind(steps)));
            self.frames.write().truncate(steps);
            self.position.set(None);
        }
    }

    /// At an earlier moment, the run branches from there.
    pub fn order(self, order: Order) {
        self.branch();
        self.send(Request::Obey(order));
    }

    /// Strikes the oldest message on show, or else waits for one.
    pub fn arm(self, tamper: Option<Tamper>) {
        self.armed.set(tamper);
        if let Some(order) = untrack(|| self.armed_order()) {
            self.order(order);
        }
    }

    fn armed_order(self) -> Option<Order> {
        let number = self.frame.read().as_ref()?.in_flight.iter().find(|message| !message.is_delayed)?.number;
        Some(match self.armed.write().take()? {
            Tamper::Drop => Order::Drop(number),
            Tamper::Duplicate => Order::Duplicate(number),
            Tamper::Delay => Order::Delay(number),
        })
    }

    fn send(self, request: Request) {
        let Some(worker) = self.worker.get_value() else { return };
        self.cancel_the_next_step();
        self.requests.write_value().push_back(request);
        if self.requests.read_value().len() == 1 {
            self.asking.set_value(Some(spawn(self.ask_in_turn(worker))));
        }
    }

    async fn ask_in_turn(self, worker: Rc<CheckWorker>) {
        let mut has_stepped = false;
        while let Some(request) = self.requests.with_value(|requests| requests.front().cloned()) {
            match update_after(&request, &worker).await {
                Ok(update) => {
                    has_stepped = !update.frames.is_empty();
                    if !has_stepped && matches!(request, Request::Obey(Order::Next)) {
                        remark(why_at_rest(self.frames.read_untracked().last()));
                    }
                    self.take(update);
                }
                Err(why) => {
                    self.trouble.set(Some(why));
                    return self.end_the_worker();
                }
            }
            self.requests.write_value().pop_front();
        }
        untrack(|| self.plan_the_next_step(has_stepped));
    }

    fn take(self, check::Update { kept, frames: new, opened, .. }: check::Update) {
        if opened.is_some() {
            self.opened.set(opened);
        }
        let mut frames = self.frames.write();
        frames.truncate(kept);
        frames.extend(new);
        self.position.maybe_update(|position| position.take_if(|steps| *steps >= frames.len()).is_some());
    }

    fn plan_the_next_step(self, has_stepped: bool) {
        let seeks_a_move = self.moves_to_pass.get_value().is_some_and(|before| self.moves() <= before);
        let is_over = self.position.get().is_none() && (self.ending().is_some() || !self.can_go_on());
        if !has_stepped || is_over {
            return self.is_paused.set(true);
        }
        if !seeks_a_move {
            self.moves_to_pass.set_value(None);
        }
        if seeks_a_move || !self.is_paused.get() {
            let speed = if seeks_a_move { Speed::Max } else { self.page.common.read().speed };
            self.next_step
                .set_value(set_timeout_with_handle(move || self.step(), pause_between_steps(speed)).ok());
        }
    }

    fn cancel_the_next_step(self) {
        if let Some(Some(timeout)) = self.next_step.try_update_value(Option::take) {
            timeout.clear();
        }
    }

    fn end_the_worker(self) {
        self.cancel_the_next_step();
        self.moves_to_pass.set_value(None);
        self.requests.write_value().clear();
        self.asking.set_value(None);
        self.worker.set_value(None);
    }
}

async fn update_after(request: &Request, worker: &CheckWorker) -> Result<check::Update, String> {
    let json = worker.ask_for_json(request, |_| ()).await?.ok_or(STUCK)?;
    let Ok(update) = read_update(json).await else { return Err(browser::why_a_part_is_missing().await) };
    let mut update = update.ok_or(STUCK)?;
    update.refusal.take().map_or(Ok(update), Err)
}

/// Its reader is large, and comes with the views that show a run.
#[wasm_split(runs, fallible)]
fn read_update(json: String) -> Loaded<Option<check::Update>> {
    Ok(serde_json::from_str(&json).ok())
}

/// A program takes no time to think, so the page sets a pace that a person can follow.
fn pause_between_steps(speed: Speed) -> Duration {
    Duration::from_millis(match speed {
        Speed::Half => 1600,
        Speed::Normal => 800,
        Speed::Double => 400,
        Speed::Quadruple => 200,
        Speed::Max => 0,
    })
}

/// While a node is down by hand or a partition stands, a run is not blamed for what is still owed.
fn why_at_rest(frame: Option<&Frame>) -> String {
    match frame.and_then(|frame| frame.owed.as_ref()) {
        Some(owed) => format!(
            "Nothing more happens by itself, and so {owed}. That is no verdict: the trouble that you made \
             may be more than any stage asks for. Restart, heal, or go back a few steps."
        ),
        None => "Nothing more happens by itself, and nothing is owed. Make a request, or go back.".into(),
    }
}
