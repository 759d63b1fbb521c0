//! One game's gloo web workers. Dropping the crew ends them all at once.

use std::{cell::RefCell, rc::Rc};

use gloo_worker::{Spawnable, WorkerBridge};
use guess_four::{
    actor::{Address, Payload},
    game::Seat,
    relay::{Fault, Input},
    text::Named,
    wire::{BUILD, Command, Hire},
};
use leptos::task::spawn_local;
use wasm_bindgen::prelude::*;
use web_sys::Worker;

#[expect(dead_code, reason = "the page needs only the worker's type")]
#[path = "../../worker/host.rs"]
mod host;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_name = loadWorker)]
    async fn load_worker(name: &str, build: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = createWorker)]
    fn create_worker(binary: &JsValue, name: &str) -> Result<Worker, JsValue>;
    #[wasm_bindgen(js_name = lendWorker)]
    fn lend_worker(worker: &Worker, spawn: &mut dyn FnMut());
}

type Listener = Rc<dyn Fn(Input)>;

pub struct Crew(Vec<Rc<RefCell<Member>>>);

enum Member {
    /// With the frames that wait for it.
    Loading(Vec<Vec<u8>>),
    Running(Running),
    Gone,
}

struct Running {
    worker: Worker,
    bridge: WorkerBridge<host::Host>,
    _on_error: Closure<dyn Fn(web_sys::Event)>,
}

impl Crew {
    pub fn hire(hires: Vec<Hire>, seats: Vec<Seat>, listener: Listener) -> Crew {
        let hire = |(hire, seat): (Hire, Seat)| {
            let member = Rc::new(RefCell::new(Member::Loading(vec![Payload::of(&(BUILD, &hire)).0])));
            let (weak, listener) = (Rc::downgrade(&member), listener.clone());
            spawn_local(async move {
                let binary = load_worker(seat.binary.name(), BUILD).await;
                // The game may have been voided during the download.
                let Some(member) = weak.upgrade() else { return };
                let Member::Loading(frames) = member.replace(Member::Gone) else { return };
                match binary
                    .and_then(|binary| create_worker(&binary, &seat.name))
                    .ok()
                    .and_then(|worker| connect(worker, &hire, &listener))
                {
                    Some(running) => {
                        frames.into_iter().for_each(|frame| running.bridge.send(frame));
                        member.replace(Member::Running(running));
                    }
                    None => listener(Input::Fault(hire.game, hire.address, Fault::NotLoaded)),
                }
            });
            member
        };
        Crew(hires.into_iter().zip(seats).map(hire).collect())
    }

    pub fn command(&self, to: Address, command: &Command) {
        match &mut *self.0[to.index() - 1].borrow_mut() {
            Member::Loading(frames) => frames.push(Payload::of(command).0),
            Member::Running(running) => running.bridge.send(Payload::of(command).0),
            Member::Gone => {}
        }
    }

    pub fn dismiss(&self, address: Address) {
        self.0[address.index() - 1].replace(Member::Gone);
    }
}

fn connect(worker: Worker, &Hire { game, address, .. }: &Hire, listener: &Listener) -> Option<Running> {
    let (on_frame, on_error, mut bridge) = (listener.clone(), listener.clone(), None);
    let mut spawner = host::Host::spawner();
    spawner.as_module(false).with_loader(true).callback(move |frame| {
        on_frame(Payload(frame).read().map_or(Input::Fault(game, address, Fault::OtherBuild), Input::Report));
    });
    lend_worker(&worker, &mut || bridge = Some(spawner.spawn("")));
    let on_error = Closure::new(move |event: web_sys::Event| {
        event.prevent_default();
        on_error(Input::Fault(game, address, Fault::Crashed));
    });
    worker.set_onerror(Some(on_error.as_ref().unchecked_ref()));
    Some(Running { worker, bridge: bridge?, _on_error: on_error })
}

impl Drop for Running {
    fn drop(&mut self) {
        self.worker.set_onmessage(None);
        self.worker.set_onerror(None);
        self.worker.terminate();
    }
}
