//! What the last check of a student's program found.

use serde::{Deserialize, Serialize};

use crate::{
    check::{Program, StageStatus},
    choice::Choice,
    text::checksum,
};

/// A stage that is in neither list has no verdict yet.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checked {
    /// Stands for the program that was checked.
    of: String,
    pub passed: Vec<String>,
    /// Those whose verdict earns nothing.
    pub failed: Vec<String>,
}

impl Checked {
    pub fn is_of(&self, program: &Program) -> bool {
        self.of == fingerprint(program)
    }

    pub fn has_verdict(&self, stage: &String) -> bool {
        self.passed.contains(stage) || self.failed.contains(stage)
    }

    /// Takes a check's verdicts so far. Those of two different programs never add up.
    pub(super) fn note(&mut self, program: &Program, statuses: &[StageStatus]) {
        if !self.is_of(program) {
            *self = Checked { of: fingerprint(program), ..Checked::default() };
        }
        for StageStatus { stage, verdict, .. } in statuses {
            let Some(verdict) = verdict else { continue };
            self.passed.retain(|each| each != stage);
            self.failed.retain(|each| each != stage);
            let list = if verdict.is_earned() { &mut self.passed } else { &mut self.failed };
            list.push(stage.clone());
        }
    }
}

/// The checker is given a program with tidied line ends and tabs, so those do not tell two apart.
fn fingerprint(program: &Program) -> String {
    let tidied = Program::new(program.language, &program.source).unwrap_or_else(|_| program.clone());
    checksum(&format!("{}\n{}", tidied.language.word(), tidied.source))
}
