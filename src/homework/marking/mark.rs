//! One student's grade, and the files that it comes from.

use std::sync::Arc;

use super::{Check, Scheme, Submission, Upload, Verdicts, reasons::reasons_for};
use crate::{
    check::{Program, StageStatus, Verdict},
    course::Exercise,
    homework::{Assignment, Credit, Task},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub percent: u8,
    /// A task that is not here earns nothing.
    credits: Vec<(Task, Credit)>,
    /// Sentences for the student, about what was lost and why.
    pub reasons: Vec<String>,
    /// The hand-in whose lessons counted.
    pub lessons: Option<Arc<Upload>>,
    /// One for each exercise that the student has a program for.
    pub programs: Vec<Counted>,
}

/// The program that counted for an exercise.
#[derive(Clone, Debug, PartialEq)]
pub struct Counted {
    pub exercise: String,
    pub upload: Arc<Upload>,
    pub program: Program,
    pub statuses: Vec<StageStatus>,
}

impl Mark {
    /// Of a student's several files, the one that earns most counts: for each exercise, and for the lessons.
    /// It asks for a check for as long as `verdicts` lacks one.
    pub fn of(scheme: &Scheme, submission: &Submission, verdicts: &Verdicts) -> Result<Mark, Box<Check>> {
        let mut programs = Vec::new();
        for exercise in &scheme.exercises {
            programs.extend(best_program(scheme, submission, exercise, verdicts)?);
        }
        let (lessons, mut credits) = best_lessons(&scheme.assignment, submission);
        for counted in &programs {
            credits.extend(counted.earned().map(|task| (task, Credit::Whole)));
        }
        let mut mark = Mark { percent: 0, credits, reasons: Vec::new(), lessons, programs };
        mark.percent = scheme.assignment.tasks.percent(&|task| mark.credit(task));
        mark.reasons = reasons_for(scheme, submission, &mark);
        Ok(mark)
    }

    pub fn credit(&self, task: &Task) -> Credit {
        self.credits.iter().find(|(each, _)| each == task).map_or(Credit::None, |&(_, credit)| credit)
    }

    pub fn program_for(&self, exercise: &str) -> Option<&Counted> {
        self.programs.iter().find(|counted| counted.exercise == exercise)
    }

    /// The stages that earn nothing though the program may be right.
    pub fn undecided(&self) -> Vec<Task> {
        self.programs.iter().flat_map(Counted::undecided).collect()
    }

    /// Whether anything in this file counted.
    pub fn rests_on(&self, upload: &Arc<Upload>) -> bool {
        let mut counted = self.lessons.iter().chain(self.programs.iter().map(|counted| &counted.upload));
        counted.any(|each| Arc::ptr_eq(each, upload))
    }
}

impl Counted {
    fn earned(&self) -> impl Iterator<Item = Task> {
        self.stages_where(Verdict::is_earned)
    }

    fn undecided(&self) -> impl Iterator<Item = Task> {
        self.stages_where(|verdict| matches!(verdict, Verdict::Undecided(_)))
    }

    fn stages_where(&self, is_so: fn(&Verdict) -> bool) -> impl Iterator<Item = Task> {
        let statuses = self.statuses.iter().filter(move |status| status.verdict.as_ref().is_some_and(is_so));
        statuses.map(|status| Task::stage(&self.exercise, &status.stage))
    }
}

fn best_program(
    scheme: &Scheme,
    submission: &Submission,
    exercise: &Exercise,
    verdicts: &Verdicts,
) -> Result<Option<Counted>, Box<Check>> {
    let stages = scheme.assignment.stages(&exercise.name);
    let mut best: Option<Counted> = None;
    // Between two that earn the same, one with an undecided stage may be the better, and must be seen.
    let worth = |counted: &Counted| {
        let weight: u32 = counted.earned().map(|task| scheme.assignment.tasks.weight(&task)).sum();
        (weight, counted.undecided().count())
    };
    for candidate in submission.candidates(scheme, exercise) {
        let counted = Counted {
            exercise: exercise.name.clone(),
            upload: candidate.upload.clone(),
            program: candidate.program.clone(),
            statuses: verdicts.of(exercise, candidate.program, &stages)?,
        };
        if counted.earned().count() == stages.len() {
            return Ok(Some(counted));
        }
        let is_an_answer = !candidate.is_for_another || counted.earned().count() > 0;
        if is_an_answer && best.as_ref().is_none_or(|best| worth(&counted) > worth(best)) {
            best = Some(counted);
        }
    }
    Ok(best)
}

/// All lessons come from one hand-in, so that first choices of repair cannot be gathered from several.
fn best_lessons(
    assignment: &Assignment,
    submission: &Submission,
) -> (Option<Arc<Upload>>, Vec<(Task, Credit)>) {
    let lessons = assignment.lessons();
    let mut best = (None, Vec::new());
    let mut most = None;
    for upload in &submission.uploads {
        let Some(hand_in) = upload.hand_in().filter(|_| !lessons.is_empty()) else { continue };
        let mut credits = Vec::new();
        let mut weight = 0;
        for lesson in &lessons {
            let (task, credit) =
                (Task::Lesson(lesson.name.clone()), assignment.credit_for(lesson, &hand_in.work));
            weight += assignment.tasks.weight(&task) * credit as u32;
            credits.push((task, credit));
        }
        if Some(weight) > most {
            most = Some(weight);
            best = (Some(upload.clone()), credits);
        }
    }
    best
}
