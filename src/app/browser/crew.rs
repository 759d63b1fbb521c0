//! One game's workers, as the main thread holds them. Dropping the crew ends them all at once.

use std::{cell::RefCell, rc::Rc};

use gloo_worker::{Spawnable, WorkerBridge};
use guess_four::runtime::{Address, BUILD, Command, Fault, Launch, Payload, RelayInput, Seat};
use leptos::task::spawn_local;
use wasm_bindgen::prelude::*;
use web_sys::Worker;

#[expect(dead_code, reason = "the page needs only the worker's type")]
#[path = "../../worker/host.rs"]
mod host;

#[wasm_bindgen(raw_module = "js/workers.js")]
extern "C" {
    #[wasm_bindgen(catch, js_name = loadWorker)]
    pub(super) async fn load_worker(name: &str, build: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = createWorker)]
    pub(super) fn create_worker(binary: &JsValue, name: &str) -> Result<Worker, JsValue>;
    #[wasm_bindgen(js_name = lendWorker)]
    fn lend_worker(worker: &Worker, spawn: &mut dyn FnMut());
}

/// Takes a worker's reports and faults to the relay.
pub type Listener = Rc<dyn Fn(RelayInput)>;

/// By seat. A worker that has been dismissed leaves its place empty.
#[derive(Default)]
pub struct Crew(Vec<Option<WorkerLine>>);

impl Crew {
    pub fn launch(seats: &[Seat], launches: Vec<Launch>, listener: &Listener) -> Crew {
        let mut lines = Vec::new();
        for (seat, launch) in seats.iter().zip(launches) {
            lines.push(Some(launch_web_worker(seat, launch, listener.clone())));
        }
        Crew(lines)
    }

    pub fn command(&self, to: Address, command: Command) {
        if let Some(line) = &self.0[to.index() - 1] {
            line.command(command);
        }
    }

    pub fn is_loading(&self) -> bool {
        self.0.iter().flatten().any(WorkerLine::is_loading)
    }

    pub fn dismiss(&mut self, worker: Address) {
        self.0[worker.index() - 1] = None;
    }
}

/// The main thread's line to one worker. Dropping it ends that worker.
struct WorkerLine(Rc<RefCell<WebWorker>>);

/// Starts a gloo web worker, with the program that the seat names.
fn launch_web_worker(seat: &Seat, launch: Launch, listener: Listener) -> WorkerLine {
    let first_frame = Payload::of(&(BUILD, &launch)).0;
    let state = Rc::new(RefCell::new(WebWorker::Loading(vec![first_frame])));
    let weak_state = Rc::downgrade(&state);
    let Seat { name, binary, .. } = seat.clone();
    spawn_local(async move {
        let program = load_worker(binary.file_stem(), BUILD).await;
        // The game may have been voided during the download.
        let Some(state) = weak_state.upgrade() else { return };
        let worker = program.and_then(|program| create_worker(&program, &name));
        let Some(connection) = worker.ok().and_then(|worker| connect(worker, &launch, &listener)) else {
            return listener(RelayInput::Fault(launch.game, launch.address, Fault::NotLoaded));
        };
        state.borrow_mut().connected(connection);
    });
    WorkerLine(state)
}

enum WebWorker {
    /// With the frames that wait for it.
    Loading(Vec<Vec<u8>>),
    Running(WorkerConnection),
}

struct WorkerConnection {
    worker: Worker,
    bridge: WorkerBridge<host::WorkerHost>,
    _on_error: Closure<dyn Fn(web_sys::Event)>,
}

impl WebWorker {
    fn connected(&mut self, connection: WorkerConnection) {
        if let WebWorker::Loading(frames) = self {
            for frame in frames.drain(..) {
                connection.bridge.send(frame);
            }
        }
        *self = WebWorker::Running(connection);
    }
}

impl WorkerLine {
    fn command(&self, command: Command) {
        let frame = Payload::of(&command).0;
        match &mut *self.0.borrow_mut() {
            WebWorker::Loading(frames) => frames.push(frame),
            WebWorker::Running(connection) => connection.bridge.send(frame),
        }
    }

    fn is_loading(&self) -> bool {
        matches!(*self.0.borrow(), WebWorker::Loading(_))
    }
}

fn connect(worker: Worker, launch: &Launch, listener: &Listener) -> Option<WorkerConnection> {
    let Launch { game, address, .. } = *launch;
    let on_frame = listener.clone();
    let mut spawner = host::WorkerHost::spawner().encoding::<host::Postcard>();
    spawner.as_module(false).with_loader(true).callback(move |frame| match Payload(frame).read() {
        Some(report) => on_frame(RelayInput::Report(report)),
        None => on_frame(RelayInput::Fault(game, address, Fault::OtherBuild)),
    });
    let mut bridge = None;
    lend_worker(&worker, &mut || bridge = Some(spawner.spawn("")));

    let on_crash = listener.clone();
    let on_error = Closure::new(move |event: web_sys::Event| {
        event.prevent_default();
        on_crash(RelayInput::Fault(game, address, Fault::Crashed));
    });
    worker.set_onerror(Some(on_error.as_ref().unchecked_ref()));
    Some(WorkerConnection { worker, bridge: bridge?, _on_error: on_error })
}

impl Drop for WorkerConnection {
    fn drop(&mut self) {
        self.worker.set_onmessage(None);
        self.worker.set_onerror(None);
        self.worker.terminate();
    }
}
