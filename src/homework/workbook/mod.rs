//! A student's work, with what it has earned so far. The browser and the course each keep a copy.

mod merging;
mod programs;
mod revising;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{
    Assignment, ByName, Checked, Credit, Task, Work, by_name, upgrade::from_version_1, work::tidy_name,
};
use crate::{
    check::{Program, StageStatus},
    lessons::{Attempt, Lesson},
};

const VERSION: u32 = 2;

/// Its times are in milliseconds since 1970.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Workbook {
    version: u32,
    pub work: Work,
    /// The names of the lessons that were ever solved. They outlast choices that a course has no room for.
    solved: BTreeSet<String>,
    /// The names of the lessons whose first repair was right.
    #[serde(default)]
    mended: BTreeSet<String>,
    /// By exercise.
    #[serde(with = "by_name")]
    checks: ByName<Checked>,
    /// When other work was last put in place of all this. No copy from before then has a say.
    #[serde(default)]
    begun_at: u64,
    changed_at: u64,
    /// When each exercise's program last changed.
    #[serde(default, with = "by_name")]
    edited_at: ByName<u64>,
    /// For each of the teacher's own files, a checksum of the rules by which the work was judged.
    #[serde(default, skip_serializing_if = "ByName::is_empty", with = "by_name")]
    rules: ByName<String>,
}

#[derive(Deserialize)]
struct Label {
    version: u32,
}

impl Workbook {
    /// The lessons are replayed. No stage is passed until its program has been checked.
    pub fn new(work: Work, assignment: &Assignment) -> Workbook {
        let mut workbook = Workbook {
            version: VERSION,
            work,
            solved: BTreeSet::new(),
            mended: BTreeSet::new(),
            checks: ByName::new(),
            begun_at: 0,
            changed_at: 0,
            edited_at: ByName::new(),
            rules: ByName::new(),
        }
        .revised(assignment);
        for lesson in assignment.catalogue.lessons() {
            if workbook.work.lessons.contains_key(&lesson.name) {
                workbook.replay(lesson);
            }
        }
        workbook
    }

    pub fn to_text(&self) -> String {
        serde_json::to_string(self).expect("text and numbers are always JSON")
    }

    pub fn from_text(text: &str) -> Option<Workbook> {
        let text = match serde_json::from_str::<Label>(text).ok()?.version {
            1 => from_version_1(text).ok()?,
            VERSION => text.into(),
            _ => return None,
        };
        serde_json::from_str(&text).ok()
    }

    pub fn has_solved(&self, lesson: &str) -> bool {
        self.solved.contains(lesson)
    }

    /// A stage goes by the last check, even if the program has changed since.
    pub fn credit(&self, assignment: &Assignment, task: &Task) -> Credit {
        match task {
            Task::Lesson(name) => match assignment.catalogue.lesson(name) {
                Some(lesson) if self.has_solved(name) => {
                    let owes_repair =
                        !self.mended.contains(name) && assignment.counts_repair_of(lesson, &self.work);
                    if owes_repair { Credit::Half } else { Credit::Whole }
                }
                _ => Credit::None,
            },
            Task::Stage { exercise, stage } => {
                let is_in_another_language = self.work.programs.contains_key(exercise)
                    && assignment.program_in(&self.work, exercise).is_none();
                let is_passed =
                    self.checks.get(exercise).is_some_and(|checked| checked.passed.contains(stage));
                Credit::whole_if(is_passed && !is_in_another_language)
            }
        }
    }

    pub fn percent(&self, assignment: &Assignment) -> u8 {
        assignment.tasks.percent(&|task| self.credit(assignment, task))
    }

    /// What is known of an exercise's program as it is now.
    pub fn checked(&self, exercise: &str) -> Option<&Checked> {
        let program = self.work.programs.get(exercise)?;
        self.checks.get(exercise).filter(|checked| checked.is_of(program))
    }

    /// The exercises whose program, as it is now, lacks a verdict for a stage that is set.
    /// While there are none, the percentage is what marking will give.
    pub fn unchecked(&self, assignment: &Assignment) -> Vec<String> {
        let mut exercises = assignment.tasks.exercises();
        exercises.retain(|exercise| {
            let is_whole = |checked: &Checked| {
                assignment.stages(exercise).iter().all(|stage| checked.has_verdict(stage))
            };
            assignment.program_in(&self.work, exercise).is_some()
                && !self.checked(exercise).is_some_and(is_whole)
        });
        exercises
    }

    pub fn note_name(&mut self, name: &str, now: u64) {
        self.work.student = name.into();
        self.note_change(now);
    }

    /// Undo and Reset never cost a solved lesson: only another solution replaces the one that is kept.
    pub fn note_attempt(&mut self, lesson: &Lesson, attempt: Attempt, now: u64) {
        let is_solution = attempt.seed == self.work.seed && lesson.is_solved_by(&attempt);
        if is_solution {
            self.solved.insert(lesson.name.clone());
        }
        let was_solved = self.work.solves(lesson);
        if is_solution || !was_solved {
            self.work.lessons.insert(lesson.name.clone(), attempt);
            // A first repair outlasts its solution if an older file is opened, or the lesson is corrected.
            if !was_solved && self.work.repairs.contains_key(&lesson.name) {
                self.replay(lesson);
            }
            self.note_change(now);
        }
    }

    /// Only the first repair that is picked after the goal is met is kept.
    pub fn note_repair(&mut self, lesson: &Lesson, repair: &str, now: u64) {
        if self.work.solves(lesson) && !self.work.repairs.contains_key(&lesson.name) {
            self.work.repairs.insert(lesson.name.clone(), repair.into());
            self.replay(lesson);
            self.note_change(now);
        }
    }

    pub fn note_program(&mut self, exercise: &str, program: Program, now: u64) {
        self.work.programs.insert(exercise.into(), program);
        self.note_change(now);
        self.edited_at.insert(exercise.into(), self.changed_at);
    }

    /// Takes a check's verdicts so far. A starter that was checked is the student's program from then on.
    pub fn note_check(&mut self, exercise: &str, program: &Program, statuses: &[StageStatus], now: u64) {
        self.work.programs.entry(exercise.into()).or_insert_with(|| program.clone());
        self.checks.entry(exercise.into()).or_default().note(program, statuses);
        self.note_change(now);
    }

    /// Begins again from other work, so that no older copy wins over it.
    pub fn replace(&mut self, work: Work, assignment: &Assignment, now: u64) {
        *self = Workbook { changed_at: self.changed_at, ..Workbook::new(work, assignment) };
        self.note_change(now);
        self.begun_at = self.changed_at;
        for exercise in self.work.programs.keys() {
            self.edited_at.insert(exercise.clone(), self.changed_at);
        }
    }

    /// Opens a hand-in file in place of this work. An older file gives no second try at a repair.
    pub fn carry_on_from(&mut self, mut work: Work, assignment: &Assignment, now: u64) {
        // A link may give everyone one seed, so another name means another student.
        let is_own = work.student.is_empty() || work.student == tidy_name(&self.work.student);
        if work.seed == self.work.seed && is_own {
            for (lesson, repair) in self.work.repairs.iter() {
                work.repairs.insert(lesson.clone(), repair.clone());
            }
        }
        self.replace(work, assignment, now);
    }

    /// Opens a hand-in file in a course, where the student keeps their own name, seed and solutions.
    /// Returns the titles of the lessons that it solves only for another deal, which cannot come along.
    pub fn take_in(&mut self, work: Work, assignment: &Assignment, now: u64) -> Result<Vec<String>, String> {
        if !work.student_id.is_empty() && work.student_id != self.work.student_id {
            return Err("That file is another student’s work, so it cannot be opened here.".into());
        }
        let mut left_out = Vec::new();
        for lesson in assignment.lessons() {
            let Some(attempt) = work.lessons.get(&lesson.name) else { continue };
            if attempt.seed == self.work.seed {
                self.note_attempt(lesson, attempt.clone(), now);
                if let Some(repair) = work.repairs.get(&lesson.name) {
                    self.note_repair(lesson, repair, now);
                }
            } else if work.solves(lesson) && !self.work.solves(lesson) {
                left_out.push(lesson.title.clone());
            }
        }
        for (exercise, program) in work.programs {
            self.note_program(&exercise, program, now);
        }
        Ok(left_out)
    }

    /// Whether nobody has begun again, or opened other work, between the two.
    pub fn is_same_sitting(&self, other: &Workbook) -> bool {
        self.work.seed == other.work.seed && self.begun_at == other.begun_at
    }

    fn replay(&mut self, lesson: &Lesson) {
        if self.work.solves(lesson) {
            self.solved.insert(lesson.name.clone());
        }
        if self.work.mends(lesson) {
            self.mended.insert(lesson.name.clone());
        }
    }

    /// Time never runs backwards here, even where two computers' clocks disagree.
    fn note_change(&mut self, now: u64) {
        self.changed_at = now.max(self.changed_at.saturating_add(1));
    }
}
