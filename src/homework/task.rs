//! One thing to do, and how much of it is earned.

use std::fmt;

use crate::course::GUESS_FOUR;

/// A lesson to solve, or a stage for one of the student's programs to pass. It holds only names, which a
/// [`Catalogue`](super::Catalogue) explains. As text, it is what stands for it in links and files.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Task {
    Lesson(String),
    Stage { exercise: String, stage: String },
}

impl Task {
    pub fn stage(exercise: &str, stage: &str) -> Task {
        Task::Stage { exercise: exercise.into(), stage: stage.into() }
    }

    /// The name of its lesson or exercise.
    pub fn subject(&self) -> &str {
        let (Task::Lesson(name) | Task::Stage { exercise: name, .. }) = self;
        name
    }
}

impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Task::Lesson(name) => f.write_str(name),
            Task::Stage { exercise, stage } if exercise == GUESS_FOUR => f.write_str(stage),
            Task::Stage { exercise, stage } => write!(f, "{exercise}/{stage}"),
        }
    }
}

/// How much of a task's weight is earned, in halves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Credit {
    None = 0,
    /// A lesson's goal is met, and its repair counts but was not right at the first choice.
    Half = 1,
    Whole = 2,
}

impl Credit {
    pub fn whole_if(is_done: bool) -> Credit {
        if is_done { Credit::Whole } else { Credit::None }
    }

    /// For a spreadsheet.
    pub fn number(self) -> &'static str {
        ["0", "0.5", "1"][self as usize]
    }
}
