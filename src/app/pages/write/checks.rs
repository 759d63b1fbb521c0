//! Runs a file's checks, one after another, in a worker.

use std::sync::Arc;

use guess_four::{
    authoring::{Finding, Manuscript, OwnFile, Trial},
    check::StageStatus,
    course::Exercise,
};
use leptos::prelude::*;

use crate::{
    browser::reviewer::Reviewer,
    programs::{self, Spawned, spawn},
};

/// One claim about the file, and how far its check has got.
#[derive(Clone, PartialEq)]
pub struct Check {
    pub claim: String,
    pub finding: Option<Finding>,
    /// The place of its program among the trials, with the program's verdicts so far.
    pub trial: Option<(usize, Vec<StageStatus>)>,
}

impl Check {
    fn of(finding: Finding) -> Check {
        Check { claim: finding.claim.clone(), finding: Some(finding), trial: None }
    }
}

#[derive(Clone, Copy)]
pub struct Checks {
    /// The file as it was checked.
    pub subject: RwSignal<Option<Arc<Manuscript>>>,
    pub list: RwSignal<Vec<Check>>,
    pub is_running: RwSignal<bool>,
    /// A lesson's claims hold only so far, until it has been through all its seeds.
    is_finished: RwSignal<bool>,
    pub trouble: RwSignal<Option<String>>,
    running: StoredValue<Option<Spawned>, LocalStorage>,
}

impl Checks {
    pub fn new() -> Checks {
        Checks {
            subject: RwSignal::new(None),
            list: RwSignal::default(),
            is_running: RwSignal::new(false),
            is_finished: RwSignal::new(false),
            trouble: RwSignal::new(None),
            running: StoredValue::new_local(None),
        }
    }

    /// They take the place of any that are under way.
    pub fn start(self, manuscript: Arc<Manuscript>) {
        self.clear();
        self.subject.set(Some(manuscript.clone()));
        self.is_running.set(true);
        self.running.set_value(Some(spawn(async move {
            let outcome = match &manuscript.file {
                OwnFile::Exercise(exercise) => self.try_programs(exercise, &manuscript).await,
                OwnFile::Lesson(_) => self.review(&manuscript.text).await,
            };
            self.is_finished.set(outcome.is_ok());
            self.trouble.set(outcome.err());
            self.is_running.set(false);
        })));
    }

    /// The findings so far stay.
    pub fn stop(self) {
        self.running.set_value(None);
        self.is_running.set(false);
    }

    pub fn clear(self) {
        self.stop();
        self.subject.set(None);
        self.is_finished.set(false);
        self.list.set(Vec::new());
        self.trouble.set(None);
    }

    pub fn are_about(self, text: &str) -> bool {
        self.subject.read().as_ref().is_some_and(|subject| subject.text == text)
    }

    pub fn failures(self) -> Vec<Finding> {
        let list = self.list.read();
        list.iter().filter_map(|check| check.finding.clone()).filter(|finding| !finding.holds).collect()
    }

    pub fn all_hold(self) -> bool {
        let list = self.list.read();
        let holds = |check: &Check| check.finding.as_ref().is_some_and(|finding| finding.holds);
        self.is_finished.get() && !list.is_empty() && list.iter().all(holds)
    }

    async fn review(self, lesson: &str) -> Result<(), String> {
        let reviewer = Reviewer::start(lesson).await?;
        while let Some(findings) = reviewer.next().await? {
            self.list.set(findings.into_iter().map(Check::of).collect());
        }
        Ok(())
    }

    async fn try_programs(self, exercise: &Exercise, manuscript: &Manuscript) -> Result<(), String> {
        let Manuscript { text, trials, .. } = manuscript;
        let mut list = Vec::from_iter(Trial::lack_of_a_solution(trials, text).map(Check::of));
        let first_place = list.len();
        list.extend(trials.iter().map(|trial| Check { claim: trial.claim(), finding: None, trial: None }));
        self.list.set(list);
        for (number, trial) in trials.iter().enumerate() {
            let show = move |statuses: &[StageStatus]| {
                self.list.write()[first_place + number].trial = Some((number, statuses.to_vec()));
            };
            show(&[]);
            let statuses = programs::check(exercise, &trial.program, &trial.stages, show).await?;
            show(&statuses);
            self.list.write()[first_place + number].finding = Some(trial.judge(&statuses));
            if Trial::is_futile(&statuses) {
                break;
            }
        }
        Ok(())
    }
}
