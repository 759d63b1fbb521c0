//! What one student has done. It holds no score: every grade is worked out from it.

use serde::{Deserialize, Serialize};

use super::{ByName, by_name};
use crate::{
    check::Program,
    lessons::{Attempt, Lesson, Outcome},
    seed::Seed,
};

pub const MAX_STUDENT_CHARACTERS: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Work {
    /// The student's name, which may be empty.
    #[serde(default)]
    pub student: String,
    /// The id that a course system gave the student, if the work was done in one.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub student_id: String,
    /// Varies the lessons, so that a neighbour's choices do not solve them.
    pub seed: Seed,
    /// The student's choices, by the lesson's name.
    #[serde(default, with = "by_name")]
    pub lessons: ByName<Attempt>,
    /// The first repair that the student picked, by the lesson's name. It is kept only where it counts.
    #[serde(default, skip_serializing_if = "ByName::is_empty", with = "by_name")]
    pub repairs: ByName<String>,
    /// By the exercise's name. A starter that was neither changed nor checked is not here.
    #[serde(default, with = "by_name")]
    pub programs: ByName<Program>,
}

/// The same on every computer, and in every release.
pub fn seed_of_student(student_id: &str) -> Seed {
    Seed(0).derive(&format!("student {student_id}"))
}

impl Work {
    pub fn new(seed: Seed) -> Work {
        Work {
            student: String::new(),
            student_id: String::new(),
            seed,
            lessons: ByName::new(),
            repairs: ByName::new(),
            programs: ByName::new(),
        }
    }

    pub fn of_student(student_id: &str, name: &str) -> Work {
        Work { student: name.into(), student_id: student_id.into(), ..Work::new(seed_of_student(student_id)) }
    }

    /// Where the student stands in a lesson, which may be at its start.
    pub fn attempt(&self, lesson: &Lesson) -> Attempt {
        let own = self.lessons.get(&lesson.name).filter(|attempt| attempt.seed == self.seed);
        own.cloned().unwrap_or_else(|| Attempt::new(self.seed))
    }

    /// Replays the choices. Those made under another student's seed do not count.
    pub fn solves(&self, lesson: &Lesson) -> bool {
        let is_own_seed = self.student_id.is_empty() || self.seed == seed_of_student(&self.student_id);
        is_own_seed && lesson.is_solved_by(&self.attempt(lesson))
    }

    /// Whether the goal is met and the first repair holds. This walks every interleaving of that repair.
    pub fn mends(&self, lesson: &Lesson) -> bool {
        let attempt = Attempt { repair: self.repairs.get(&lesson.name).cloned(), ..self.attempt(lesson) };
        self.solves(lesson) && lesson.outcome(&attempt) == Outcome::Mended
    }

    pub fn is_blank(&self) -> bool {
        self.programs.is_empty() && self.lessons.values().all(|attempt| attempt.choices.0.is_empty())
    }
}

/// A name on one line, without the characters that would turn the text around it the other way.
pub(super) fn tidy_name(name: &str) -> String {
    let is_unprintable = |character: char| {
        character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let words = name.split(|character: char| character.is_whitespace() || is_unprintable(character));
    let line = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    line.chars().take(MAX_STUDENT_CHARACTERS).collect()
}
