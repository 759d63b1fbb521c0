//! Runs a [`Thread`] in a gloo web worker, on the worker's real clock and timers.
//!
//! Frames are plain bytes, so that gloo can always decode them. The first holds the page's build and a
//! [`Hire`], and an empty reply to it means that the page is from another build.

use std::cell::Cell;

use gloo_timers::callback::Timeout;
use gloo_worker::{HandlerId, Registrable, Worker, WorkerScope};
use guess_four::{
    actor::{Hosted, Payload},
    thread::Thread,
    wire::{BUILD, Hire, Report},
};
use wasm_bindgen::prelude::*;

type Cast = fn(&Payload) -> Option<Box<dyn Hosted>>;

thread_local!(static CAST: Cell<Cast> = const { Cell::new(|_| None) });

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;
    fn close();
}

pub fn serve(cast: Cast) {
    CAST.set(cast);
    Host::registrar().register();
}

#[derive(Default)]
pub struct Host {
    hired: Option<(HandlerId, Thread, Box<dyn Hosted>)>,
    alarm: Option<Timeout>,
}

impl Worker for Host {
    type Message = ();
    type Input = Vec<u8>;
    type Output = Vec<u8>;

    fn create(_scope: &WorkerScope<Self>) -> Self {
        Host::default()
    }

    fn received(&mut self, scope: &WorkerScope<Self>, frame: Vec<u8>, page: HandlerId) {
        let (frame, sink) = (Payload(frame), &mut reporter(scope, page));
        match &mut self.hired {
            Some((_, thread, actor)) => {
                thread.obey(frame.read().expect("the builds match"), actor.as_mut(), now(), sink);
            }
            None => {
                let hire = frame.read::<(String, Hire)>().filter(|(build, _)| build == BUILD);
                let Some((mut actor, hire)) =
                    hire.and_then(|(_, hire)| Some((CAST.get()(&hire.role)?, hire)))
                else {
                    scope.respond(page, Vec::new());
                    return close();
                };
                self.hired = Some((page, Thread::start(&hire, actor.as_mut(), now(), sink), actor));
            }
        }
        self.set_alarm(scope);
    }

    fn update(&mut self, scope: &WorkerScope<Self>, _alarm: ()) {
        if let Some((page, thread, actor)) = &mut self.hired {
            thread.wake(actor.as_mut(), now(), &mut reporter(scope, *page));
        }
        self.set_alarm(scope);
    }
}

impl Host {
    fn set_alarm(&mut self, scope: &WorkerScope<Self>) {
        let Some((_, thread, _)) = &self.hired else { return };
        if thread.has_exited() {
            close();
        }
        let scope = scope.clone();
        self.alarm = thread.next_wake().map(|due| {
            Timeout::new(due.saturating_sub(now()).div_ceil(1000) as u32, move || scope.send_message(()))
        });
    }
}

fn reporter(scope: &WorkerScope<Host>, page: HandlerId) -> impl FnMut(Report) {
    move |report| scope.respond(page, Payload::of(&report).0)
}

fn now() -> u64 {
    (milliseconds() * 1000.0) as u64
}
