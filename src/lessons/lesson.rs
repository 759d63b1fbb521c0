//! What every lesson has, whatever its seed.

use std::{
    fmt,
    hash::{Hash, Hasher},
    ops::Deref,
    sync::Arc,
};

use super::{Attempt, Outcome, Puzzle, file::Body};
use crate::{course::Mistake, runtime::Schedule, seed::Seed};

/// A lesson's file, as read. It is cheap to clone.
#[derive(Clone)]
pub struct Lesson(pub(super) Arc<LessonFile>);

#[derive(Clone, Default)]
pub struct LessonFile {
    /// In links and stored progress, so it never changes.
    pub name: String,
    pub title: String,
    /// One line for the list.
    pub summary: String,
    /// The heading under which the list has it.
    pub part: String,
    /// Of the twelve.
    pub week: u8,
    /// The exercise in which a learner can meet its idea in a program of their own, and at which stage.
    pub exercise: Option<String>,
    pub stage: Option<String>,
    pub idea: Idea,
    /// The file itself.
    pub text: String,
    pub(super) body: Arc<Body>,
}

/// What a lesson ends with.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Idea {
    /// As a textbook has it.
    pub name: String,
    pub meaning: String,
    /// Where it is met again, such as "In the wild" or "Java", and as what.
    pub sightings: Vec<(String, String)>,
}

impl Lesson {
    /// The same lesson under another name, so that a teacher's is never taken for ours. It deals as before.
    pub fn renamed(&self, name: impl Into<String>) -> Lesson {
        Lesson(Arc::new(LessonFile { name: name.into(), ..LessonFile::clone(self) }))
    }

    /// Stored attempts are replayed on what this deals, so a seed's threads and goal never change.
    pub fn deal(&self, seed: Seed) -> Result<Puzzle, Mistake> {
        self.body.deal(seed)
    }

    /// A mistake may show with one seed only. That seed's puzzle then tells it, and cannot be solved.
    pub fn puzzle(&self, seed: Seed) -> Puzzle {
        self.deal(seed).unwrap_or_else(|mistake| Puzzle::spoilt_by(&mistake))
    }

    /// Replays the choices, and asks the goal.
    pub fn is_solved_by(&self, attempt: &Attempt) -> bool {
        let puzzle = self.puzzle(attempt.seed);
        puzzle.replay(&attempt.choices.0).last().is_some_and(|run| puzzle.is_met(run))
    }

    /// Also walks every interleaving of the repair, which takes far longer than [`Lesson::is_solved_by`].
    pub fn outcome(&self, attempt: &Attempt) -> Outcome {
        if !self.is_solved_by(attempt) {
            return Outcome::Unsolved;
        }
        let puzzle = self.puzzle(attempt.seed);
        match attempt.repair.as_deref().and_then(|name| puzzle.repair_named(name)) {
            Some(repair) if puzzle.check(&repair.setup).holds() => Outcome::Mended,
            _ => Outcome::Solved,
        }
    }

    /// An attempt that solves it, as the checker finds it, with no repair.
    pub fn solution(&self, seed: Seed) -> Attempt {
        Attempt { seed, choices: Schedule(self.puzzle(seed).solution().unwrap_or_default()), repair: None }
    }
}

impl Deref for Lesson {
    type Target = LessonFile;

    fn deref(&self) -> &LessonFile {
        &self.0
    }
}

impl PartialEq for Lesson {
    fn eq(&self, other: &Lesson) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.name == other.name && self.text == other.text
    }
}

impl Eq for Lesson {}

impl Hash for Lesson {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.name.hash(hasher);
    }
}

impl fmt::Debug for Lesson {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}
