//! The verdicts so far. A verdict depends on the program alone, so no program is checked twice.

use std::collections::HashMap;

use super::Entry;
use crate::{
    check::{Program, StageStatus},
    course::Exercise,
    runtime::BUILD,
};

/// What must be checked before a mark can be given.
#[derive(Clone, Debug, PartialEq)]
pub struct Check {
    pub exercise: Exercise,
    pub program: Program,
    pub stages: Vec<String>,
}

/// By the checksum of the exercise's rules, and the program.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Verdicts(HashMap<(String, Program), Vec<StageStatus>>);

impl Verdicts {
    /// Takes the stages that have a verdict. If any of them is news, it gives what is now to be kept.
    pub fn note(&mut self, check: &Check, statuses: &[StageStatus]) -> Option<Entry> {
        let key = key_of(&check.exercise, &check.program);
        let known = self.0.entry(key.clone()).or_default();
        let known_before = known.len();
        for status in statuses {
            if status.verdict.is_some() && known.iter().all(|old| old.stage != status.stage) {
                known.push(status.clone());
            }
        }
        (known.len() > known_before).then(|| entry(&key, known))
    }

    /// Has a program checked anew, and gives what is now to be kept.
    pub fn forget(&mut self, exercise: &Exercise, program: &Program) -> Entry {
        let key = key_of(exercise, program);
        self.0.remove(&key);
        entry(&key, &[])
    }

    /// Those of these stages, or else the check that would find the rest.
    pub(super) fn of(
        &self,
        exercise: &Exercise,
        program: &Program,
        stages: &[String],
    ) -> Result<Vec<StageStatus>, Box<Check>> {
        let known = self.0.get(&key_of(exercise, program)).map_or(&[][..], Vec::as_slice);
        let mut statuses = Vec::new();
        let mut missing = Vec::new();
        for stage in stages {
            match known.iter().find(|status| status.stage == *stage) {
                Some(status) => statuses.push(status.clone()),
                None => missing.push(stage.clone()),
            }
        }
        if missing.is_empty() {
            return Ok(statuses);
        }
        Err(Box::new(Check { exercise: exercise.clone(), program: program.clone(), stages: missing }))
    }

    pub(super) fn restore(&mut self, exercise: String, program: Program, statuses: Vec<StageStatus>) {
        self.0.insert((exercise, program), statuses);
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = Entry> {
        self.0.iter().map(|(key, statuses)| entry(key, statuses))
    }
}

fn key_of(exercise: &Exercise, program: &Program) -> (String, Program) {
    (exercise.rules_checksum(), program.clone())
}

fn entry((exercise, program): &(String, Program), statuses: &[StageStatus]) -> Entry {
    Entry::Verdicts {
        build: BUILD.into(),
        exercise: exercise.clone(),
        program: program.clone(),
        statuses: statuses.into(),
    }
}
