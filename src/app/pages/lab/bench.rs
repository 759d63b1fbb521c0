//! Runs the Lab's plans on workers, and writes what comes of them in its notebook.

use std::cell::Cell;

use guess_four::{
    lab::{Guesser, Notebook, Run, RunPlan, Settings, SweepResult, Work},
    seed::Seed,
};
use leptos::prelude::*;

use super::own_program::OwnProgram;
use crate::{
    browser::{self, frame, storage::Store},
    kit::{Question, ask, on_change},
    leaving,
    page::Page,
    session::Session,
};

/// For a browser that does not say how many it has.
const USUAL_CORES: f64 = 2.0;

thread_local! {
    /// The notebook with its trees, which are too large to store, for a reader who comes back.
    static LEFT_BEHIND: Cell<Option<Notebook>> = const { Cell::new(None) };
}

#[derive(Clone, Copy)]
pub struct Bench {
    pub page: Page,
    pub session: Session,
    pub settings: Memo<Settings>,
    pub notebook: RwSignal<Notebook>,
    /// What the workers are doing now.
    pub running: Memo<Option<RunPlan>>,
    pub cancelled: RwSignal<Option<Work>>,
    pub own_program: OwnProgram,
    rehearsal: Session,
    began: StoredValue<f64>,
}

impl Bench {
    pub fn new(page: Page) -> Bench {
        let stored = || Notebook::parse(&Store::Tab.get(&key())?);
        let mut notebook = LEFT_BEHIND.take().or_else(stored).unwrap_or_default();
        page.replace(notebook.open_at(&page.link.get_untracked()));
        let session = Session::new();
        let bench = Bench {
            page,
            session,
            settings: page.settings(Settings::read),
            notebook: RwSignal::new(notebook),
            running: session
                .memo(|table| Some(table.game::<Run>().filter(|_| !table.relay.over)?.plan.clone())),
            cancelled: RwSignal::new(None),
            own_program: OwnProgram::new(),
            rehearsal: Session::new(),
            began: StoredValue::new(0.0),
        };
        let is_finished = session.memo(|table| table.game::<Run>().is_some_and(Run::is_finished));
        on_change(is_finished, move || {
            if is_finished.get() {
                bench.take_results();
            }
        });
        bench.keep_the_notebook();
        untrack(|| bench.rehearse());
        let loss = move || {
            bench.running.read().as_ref().map(|_| "The Lab is still running. Leaving stops it.".to_string())
        };
        leaving::guard(page, Signal::derive(loss));
        bench
    }

    pub fn sweep_plan(self) -> RunPlan {
        self.settings.read().sweep_plan(cores(), self.seed())
    }

    pub fn duel_plan(self) -> RunPlan {
        self.settings.read().duel_plan(cores(), self.seed())
    }

    /// There is one pool of workers, so a run that is under way would have to stop.
    pub fn ask_to_run(self, plan: RunPlan) {
        let Some(running) = self.running.get() else { return self.run_with_the_program(plan) };
        let what = if running.work == Work::EverySecret {
            "The run against every secret"
        } else {
            "The round-robin"
        };
        let question = Question {
            words: format!("{what} is not finished. Stop it?"),
            yes: "Stop it and run",
            no: "Let it finish",
        };
        ask(question, move || {
            self.cancel();
            self.run_with_the_program(plan.clone());
        });
    }

    /// Asks the question that a result answers, whatever the settings have become.
    pub fn run_again(self, result: &SweepResult) {
        let Guesser::Strategy(strategy) = result.guesser else {
            return self.own_program.start(result.rules, self.notebook);
        };
        let prove = result.lower_bound.is_some();
        self.ask_to_run(RunPlan {
            rules: result.rules,
            strategies: vec![strategy],
            prove,
            ..self.sweep_plan()
        });
    }

    /// Only a press runs a student's program. A link never does.
    fn run_with_the_program(self, plan: RunPlan) {
        let wants_program = plan.work == Work::EverySecret && self.settings.read().program;
        self.run(plan);
        if wants_program {
            self.own_program.start(self.settings.read_untracked().rules, self.notebook);
        }
    }

    pub fn run(self, plan: RunPlan) {
        if plan.check().is_err() {
            return;
        }
        match plan.work {
            Work::EverySecret => self.notebook.write().begin_sweeps(),
            Work::RoundRobin(_) => self.notebook.write().begin_round_robin(),
        }
        self.cancelled.update(|cancelled| _ = cancelled.take_if(|work| is_same_kind(*work, plan.work)));
        self.rehearsal.clear();
        self.began.set_value(browser::milliseconds());
        self.session.run(Run::new(plan));
    }

    /// Whole trees stay, and so does an exact search's best so far.
    pub fn cancel(self) {
        let Some(plan) = self.running.get() else { return };
        self.take_results();
        self.cancelled.set(Some(plan.work));
        self.session.clear();
    }

    pub fn milliseconds_so_far(self) -> u32 {
        (browser::milliseconds() - self.began.get_value()).max(1.0) as u32
    }

    /// A browser optimises WebAssembly only once it has run for a while, and all workers share the result.
    /// So a small run, whose results are thrown away, spares the first press the download and the slow start.
    fn rehearse(self) {
        let plan = self.sweep_plan().rehearsal();
        if !self.page.common.read().autostart && plan.check().is_ok() {
            self.rehearsal.run(Run::new(plan));
        }
    }

    fn seed(self) -> Seed {
        self.page.common.read().seed.unwrap_or(Seed(0))
    }

    fn take_results(self) {
        self.session.with(|table| {
            let Some(run) = table.game::<Run>() else { return };
            let mut notebook = self.notebook.write();
            for result in run.sweep_results(self.milliseconds_so_far()) {
                notebook.add(result);
            }
            if run.plan.work != Work::EverySecret && run.is_finished() {
                notebook.round_robin = Some(run.round_robin());
            }
        });
    }

    fn keep_the_notebook(self) {
        Effect::new(move || {
            let notebook = Notebook { link: self.page.link.read().game(), ..self.notebook.get() };
            Store::Tab.set(&key(), &notebook.text());
            LEFT_BEHIND.set(Some(notebook));
        });
    }
}

/// Whether both are sweeps, or both are round-robins of any length.
pub fn is_same_kind(one: Work, other: Work) -> bool {
    (one == Work::EverySecret) == (other == Work::EverySecret)
}

fn key() -> String {
    format!("lab:{}", frame::position())
}

fn cores() -> u32 {
    let navigator = browser::property(&window(), "navigator");
    browser::property(&navigator, "hardwareConcurrency").as_f64().unwrap_or(USUAL_CORES) as u32
}
