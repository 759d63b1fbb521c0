//! One check after another, as reactive state.

use guess_four::{
    check::{FailingRun, Program, StageStatus},
    course::Exercise,
};
use leptos::prelude::*;

use super::{Spawned, check, spawn};

type Listener = Callback<(Program, Vec<StageStatus>)>;

#[derive(Clone, Copy)]
pub struct Checking {
    /// The program that the statuses are about.
    pub program: RwSignal<Option<Program>>,
    pub statuses: RwSignal<Vec<StageStatus>>,
    pub is_running: RwSignal<bool>,
    running: StoredValue<Option<Spawned>, LocalStorage>,
    /// Told of each new verdict, with the program that it is about.
    pub on_checked: StoredValue<Option<Listener>>,
}

impl Checking {
    pub fn new() -> Checking {
        Checking {
            program: RwSignal::new(None),
            statuses: RwSignal::default(),
            is_running: RwSignal::new(false),
            running: StoredValue::new_local(None),
            on_checked: StoredValue::new(None),
        }
    }

    /// Shows the verdicts of a check that was made elsewhere.
    pub fn show(self, program: Program, statuses: Vec<StageStatus>) {
        self.program.set(Some(program));
        self.statuses.set(statuses);
    }

    pub fn first_failing_run(self) -> Option<FailingRun> {
        self.statuses.read().iter().find_map(|status| status.verdict.as_ref()?.failing_run().cloned())
    }

    /// It takes the place of a check that is under way.
    pub fn start(
        self,
        exercise: Exercise,
        program: Program,
        stages: Vec<String>,
        trouble: RwSignal<Option<String>>,
    ) {
        self.program.set(Some(program.clone()));
        self.statuses.set(Vec::new());
        self.is_running.set(true);
        self.running.set_value(Some(spawn(async move {
            let checked = program.clone();
            match check(&exercise, &program, &stages, move |statuses| self.take(&checked, statuses)).await {
                Ok(statuses) => self.take(&program, &statuses),
                Err(why) => trouble.set(Some(why)),
            }
            self.is_running.set(false);
        })));
    }

    /// The verdicts so far stay.
    pub fn stop(self) {
        self.running.set_value(None);
        self.is_running.set(false);
    }

    pub fn forget(self) {
        self.stop();
        self.program.set(None);
        self.statuses.set(Vec::new());
    }

    fn take(self, program: &Program, statuses: &[StageStatus]) {
        let verdicts =
            |statuses: &[StageStatus]| statuses.iter().filter(|status| status.verdict.is_some()).count();
        let has_new_verdict = verdicts(statuses) > verdicts(&self.statuses.read_untracked());
        self.statuses.set(statuses.to_vec());
        if has_new_verdict && let Some(on_checked) = self.on_checked.get_value() {
            on_checked.run((program.clone(), statuses.to_vec()));
        }
    }
}
