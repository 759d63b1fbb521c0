//! What a browser keeps about one lesson. Each lesson has its own, so that two tabs lose nothing.

use serde::{Deserialize, Serialize};

use super::{Attempt, Lesson, Outcome};
use crate::seed::Seed;

/// Version 1 has no `earlier`, and reads the same way.
const VERSION: u32 = 2;
/// Far more deals of one lesson than anyone goes back through.
const EARLIER_RUNS_KEPT: usize = 50;
const OWED_VERSION: u32 = 1;
/// On a shared computer, older ones belong to students who have gone.
const OWED_DEALS_KEPT: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LessonRecord {
    version: u32,
    /// The best so far. Undo, Reset and a new seed do not take it away.
    pub outcome: Outcome,
    /// Where the learner left off.
    pub attempt: Attempt,
    /// Where they left off under other seeds, latest first.
    #[serde(default)]
    pub earlier: Vec<Attempt>,
}

/// What was found under a lesson's key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stored {
    Nothing,
    Record(LessonRecord),
    /// A later release wrote it, so it must not be overwritten.
    Newer,
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

impl Stored {
    /// Damaged text counts as nothing, since no progress can be got out of it.
    pub fn read(text: Option<&str>) -> Stored {
        let text = text.unwrap_or_default();
        if serde_json::from_str::<Versioned>(text).is_ok_and(|found| found.version > VERSION) {
            return Stored::Newer;
        }
        serde_json::from_str(text).map_or(Stored::Nothing, Stored::Record)
    }

    pub fn outcome(&self) -> Outcome {
        match self {
            Stored::Record(record) => record.outcome,
            Stored::Nothing | Stored::Newer => Outcome::Unsolved,
        }
    }

    pub fn attempt(&self) -> Option<&Attempt> {
        match self {
            Stored::Record(record) => Some(&record.attempt),
            Stored::Nothing | Stored::Newer => None,
        }
    }

    /// One for each seed that has been begun, latest first.
    pub fn attempts(&self) -> Vec<&Attempt> {
        let Stored::Record(record) = self else { return Vec::new() };
        [&record.attempt].into_iter().chain(&record.earlier).collect()
    }

    /// The text to store once the learner has got to this attempt, unless nothing may be stored.
    pub fn updated(&self, outcome: Outcome, attempt: &Attempt) -> Option<String> {
        if *self == Stored::Newer {
            return None;
        }
        let mut earlier = self.attempts();
        earlier.retain(|other| other.seed != attempt.seed && !other.choices.0.is_empty());
        let record = LessonRecord {
            version: VERSION,
            outcome: outcome.max(self.outcome()),
            attempt: attempt.clone(),
            earlier: earlier.into_iter().take(EARLIER_RUNS_KEPT).cloned().collect(),
        };
        serde_json::to_string(&record).ok()
    }
}

/// The deals of one lesson that were opened as homework on this device, and are not solved yet.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Owed {
    version: u32,
    pub seeds: Vec<Seed>,
}

impl Owed {
    pub fn read(text: Option<&str>) -> Owed {
        serde_json::from_str(text.unwrap_or_default()).unwrap_or_default()
    }

    /// The text to store once a deal has been opened or solved.
    pub fn updated(mut self, seed: Seed, is_solved: bool) -> String {
        self.version = OWED_VERSION;
        self.seeds.retain(|&other| other != seed);
        if !is_solved {
            self.seeds.insert(0, seed);
        }
        self.seeds.truncate(OWED_DEALS_KEPT);
        serde_json::to_string(&self).unwrap_or_default()
    }
}

impl Lesson {
    /// The name under which its [`Owed`] is stored.
    pub fn owed_key(&self) -> String {
        format!("owed-{}", self.storage_key())
    }

    /// The name under which its record is stored.
    pub fn storage_key(&self) -> String {
        format!("lesson:{}", self.name)
    }
}
