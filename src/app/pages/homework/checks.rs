//! The checks of a student's programs. They go on behind other tasks, and catch up with what is unchecked.

use futures_util::future::LocalBoxFuture;
use guess_four::check::{Program, StageStatus};
use leptos::prelude::*;

use super::Desk;
use crate::{
    browser,
    kit::on_change,
    lazy::{Loaded, wasm_split},
    programs::{self, Checking, Spawned},
};

#[derive(Clone, Copy)]
pub struct Checks {
    /// Why a check that the student did not ask for came to nothing.
    pub trouble: RwSignal<Option<String>>,
    desk: Desk,
    by_exercise: StoredValue<Vec<(String, Checking)>>,
    /// The exercises whose turn is to come. One check at a time bounds the memory.
    waiting: RwSignal<Vec<String>>,
    loading: StoredValue<Option<Spawned>, LocalStorage>,
    is_loading: RwSignal<bool>,
}

impl Checks {
    pub fn new(desk: Desk) -> Checks {
        let mut by_exercise = Vec::new();
        for exercise in desk.assignment.read_value().tasks.exercises() {
            let checking = Checking::new();
            by_exercise.push((exercise.clone(), checking));
            let note = move |(program, statuses): (Program, Vec<StageStatus>)| {
                desk.note_check(&exercise, &program, &statuses);
            };
            checking.on_checked.set_value(Some(Callback::new(note)));
        }
        let checks = Checks {
            trouble: RwSignal::new(None),
            desk,
            by_exercise: StoredValue::new(by_exercise),
            waiting: RwSignal::default(),
            loading: StoredValue::new_local(None),
            is_loading: RwSignal::new(false),
        };
        on_change(Memo::new(move |_| desk.replacements.get()), move || checks.begin_anew());
        Effect::new(move || {
            if !checks.is_any_running() && !checks.waiting.read().is_empty() {
                let exercise = checks.waiting.write().remove(0);
                untrack(|| checks.start(exercise));
            }
        });
        checks
    }

    pub fn of(self, exercise: &str) -> Option<Checking> {
        self.by_exercise.read_value().iter().find(|(name, _)| name == exercise).map(|&(_, checking)| checking)
    }

    pub fn is_busy(self) -> bool {
        self.is_any_running() || !self.waiting.read().is_empty()
    }

    /// Checks each program that lacks a verdict, so that the grade on show is the one that marking will give.
    pub fn catch_up(self) {
        self.trouble.set(None);
        self.waiting.set(self.unchecked());
    }

    /// What was found about other work must not be taken for this work's.
    fn begin_anew(self) {
        self.loading.set_value(None);
        self.is_loading.set(false);
        for (_, checking) in self.by_exercise.get_value() {
            checking.forget();
        }
        self.catch_up();
    }

    fn unchecked(self) -> Vec<String> {
        self.desk.progress.read_untracked().unchecked(&self.desk.assignment.read_value())
    }

    fn is_any_running(self) -> bool {
        self.is_loading.get() || self.by_exercise.read_value().iter().any(|(_, each)| each.is_running.get())
    }

    fn start(self, name: String) {
        let Some(checking) = self.of(&name).filter(|_| self.unchecked().contains(&name)) else { return };
        self.is_loading.set(true);
        self.loading.set_value(Some(programs::spawn(async move {
            let outcome = match starting(self, checking, name).await {
                Ok(starting) => starting.await,
                Err(_) => Err(browser::why_a_part_is_missing().await),
            };
            if let Err(why) = outcome {
                self.trouble.set(Some(why));
            }
            self.is_loading.set(false);
        })));
    }
}

/// A student who only does lessons never downloads what talks to the checker.
#[wasm_split(assigned, fallible)]
fn starting(
    checks: Checks,
    checking: Checking,
    name: String,
) -> Loaded<LocalBoxFuture<'static, Result<(), String>>> {
    Ok(Box::pin(async move {
        let assignment = checks.desk.assignment.get_value();
        let exercise = programs::exercises::set_in(&assignment, &name).await?;
        let written = checks.desk.progress.read_untracked().work.programs.get(&name).cloned();
        if let Some(Program { language, source }) = written {
            checking.start(
                exercise,
                Program::new(language, &source)?,
                assignment.stages(&name),
                checks.trouble,
            );
        }
        Ok(())
    }))
}
