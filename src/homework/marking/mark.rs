//! One submission's grade, and the reasons for what it lost.

use super::{Content, Submission};
use crate::{
    check::{StageStatus, Verdict},
    choice::Choice,
    course::GUESS_FOUR,
    homework::{Assignment, Credit, Task},
    text::listed,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub percent: u8,
    pub done: Vec<Task>,
    /// Sentences about the file as a whole, its lessons, the first stage that failed, and all undecided ones.
    pub reasons: Vec<String>,
    pub statuses: Vec<StageStatus>,
}

impl Mark {
    /// `statuses` come from checking [`Submission::program_to_check`], and are empty if there is none.
    pub fn new(assignment: &Assignment, submission: &Submission, statuses: Vec<StageStatus>) -> Mark {
        let credit = |task: &Task| match task {
            Task::Lesson(name) => match (assignment.catalogue.lesson(name), submission.work()) {
                (Some(lesson), Some(work)) => assignment.credit_for(lesson, work),
                _ => Credit::None,
            },
            Task::Stage { exercise, stage } => Credit::whole_if(
                exercise == GUESS_FOUR
                    && statuses.iter().any(|status| status.stage == *stage && is_earned(status)),
            ),
        };
        let percent = assignment.tasks.percent(&credit);
        let done: Vec<Task> =
            assignment.tasks.iter().filter(|task| credit(task) == Credit::Whole).cloned().collect();
        let reasons = match &submission.content {
            Content::Unreadable(why) => vec![why.clone()],
            _ => [
                about_origin(assignment, submission),
                about_lessons(assignment, submission, &done),
                about_program(assignment, submission, &statuses),
                about_undecided(&statuses),
            ]
            .into_iter()
            .flatten()
            .collect(),
        };
        Mark { percent, done, reasons, statuses }
    }
}

fn is_earned(status: &StageStatus) -> bool {
    status.verdict.as_ref().is_some_and(|verdict| verdict.is_earned())
}

fn about_origin(assignment: &Assignment, submission: &Submission) -> Option<String> {
    let Content::HandIn(hand_in) = &submission.content else { return None };
    if hand_in.assignment.is_same_as(assignment) {
        return None;
    }
    Some(format!("It was made for another assignment, “{}”.", hand_in.assignment.heading()))
}

fn about_lessons(assignment: &Assignment, submission: &Submission, done: &[Task]) -> Option<String> {
    let is_missed = |task: &&Task| matches!(task, Task::Lesson(_)) && !done.contains(task);
    let missed: Vec<String> = assignment.tasks.iter().filter(is_missed).map(Task::to_string).collect();
    if missed.is_empty() {
        None
    } else if submission.work().is_none() {
        Some("A plain program holds no lessons.".into())
    } else {
        Some(format!("Not solved: {}.", listed(&missed, "and")))
    }
}

fn about_program(
    assignment: &Assignment,
    submission: &Submission,
    statuses: &[StageStatus],
) -> Option<String> {
    if assignment.tasks.exercises().is_empty() {
        return None;
    }
    let Some(program) = submission.program() else { return Some("It holds no program.".into()) };
    if let Some(set) = assignment.language.filter(|&set| set != program.language) {
        return Some(format!("The program is in {}, and {} was set.", program.language.label(), set.label()));
    }
    let is_decided = |status: &&StageStatus| !matches!(status.verdict, Some(Verdict::Undecided(_)));
    let status = statuses.iter().filter(is_decided).find(|status| !is_earned(status))?;
    match status.verdict.as_ref()? {
        Verdict::Pass(_) => Some("The program only chooses guesses, so it earns no stage.".into()),
        Verdict::Fail(run) => Some(format!("Fails {}: {}", status.stage, run.sentence)),
        Verdict::Undecided(_) => None,
    }
}

/// An undecided stage earns nothing though the program may be right, so the teacher must hear of each.
fn about_undecided(statuses: &[StageStatus]) -> Option<String> {
    let mut stages = Vec::new();
    let mut why = None;
    for status in statuses {
        if let Some(Verdict::Undecided(undecided)) = &status.verdict {
            stages.push(&status.stage);
            why = why.or(Some(&undecided.sentence));
        }
    }
    Some(format!("Undecided, so look at it yourself: {}. {}", listed(&stages, "and"), why?))
}
