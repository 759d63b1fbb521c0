//! Why a mark is not full. The student may read these, so none of them speaks of copying.

use super::{Content, Counted, Mark, Scheme, Starter, Submission};
use crate::{
    check::Verdict,
    choice::Choice,
    homework::{Assignment, Credit, Task},
    text::listed,
};

/// About each file that is of no use, the lessons, and each program's first failing stage and undecided ones.
pub(super) fn reasons_for(scheme: &Scheme, submission: &Submission, mark: &Mark) -> Vec<String> {
    let mut reasons = about_files(&scheme.assignment, submission, mark);
    if !submission.uploads.iter().any(|upload| upload.is_readable()) {
        return reasons;
    }
    reasons.extend(about_lessons(&scheme.assignment, mark));
    for exercise in &scheme.exercises {
        let sentences = match mark.program_for(&exercise.name) {
            Some(counted) if Starter::of(scheme, exercise).is(&counted.program) => {
                let failure = about_failure(counted).unwrap_or_default();
                [
                    Some(format!("It is the unchanged starter. {failure}").trim().into()),
                    about_undecided(counted),
                ]
            }
            Some(counted) => [about_failure(counted), about_undecided(counted)],
            None => [Some(about_absence(&scheme.assignment, submission, &exercise.name)), None],
        };
        let heading = scheme.heading_of(&exercise.name);
        reasons.extend(sentences.into_iter().flatten().map(|sentence| format!("{heading}{sentence}")));
    }
    reasons
}

/// A note beside the work needs no excuse, but a file that might have been the missing work does.
fn about_files(assignment: &Assignment, submission: &Submission, mark: &Mark) -> Vec<String> {
    let lacks_a_program = mark.programs.len() < assignment.tasks.exercises().len();
    let lacks_lessons = mark.lessons.is_none() && !assignment.lessons().is_empty();
    let has_nothing = !submission.uploads.iter().any(|upload| upload.is_readable());
    let mut reasons = Vec::new();
    for upload in &submission.uploads {
        let heading =
            if submission.uploads.len() > 1 { format!("{}: ", upload.name()) } else { String::new() };
        let lacks_work = has_nothing || lacks_a_program || (lacks_lessons && upload.name().contains(".json"));
        match &upload.content {
            Content::Unreadable(why) if lacks_work => reasons.push(format!("{heading}{why}")),
            Content::HandIn(hand_in)
                if (lacks_work || mark.rests_on(upload)) && !hand_in.assignment.is_same_as(assignment) =>
            {
                let title = hand_in.assignment.heading();
                reasons.push(format!("{heading}It was made for another assignment, “{title}”."));
            }
            _ => {}
        }
    }
    reasons
}

fn about_lessons(assignment: &Assignment, mark: &Mark) -> Vec<String> {
    if mark.lessons.is_none() && !assignment.lessons().is_empty() {
        return vec!["A plain program holds no lessons.".into()];
    }
    let mut reasons = Vec::new();
    for (credit, words) in
        [(Credit::None, "Not solved"), (Credit::Half, "Solved, but not repaired at the first choice")]
    {
        let is_so = |task: &&Task| matches!(task, Task::Lesson(_)) && mark.credit(task) == credit;
        let names: Vec<String> = assignment.tasks.iter().filter(is_so).map(Task::to_string).collect();
        if !names.is_empty() {
            reasons.push(format!("{words}: {}.", listed(&names, "and")));
        }
    }
    reasons
}

fn about_absence(assignment: &Assignment, submission: &Submission, exercise: &str) -> String {
    let mut programs = submission.uploads.iter().filter_map(|upload| upload.program_for(exercise));
    if let Some(set) = assignment.language
        && let Some(program) = programs.find(|program| program.language != set)
    {
        return format!("The program is in {}, and {} was set.", program.language.label(), set.label());
    }
    "There is no program.".into()
}

fn about_failure(counted: &Counted) -> Option<String> {
    counted.statuses.iter().find_map(|status| match status.verdict.as_ref()? {
        Verdict::Pass(coverage) if coverage.only_chooses => {
            Some("The program only chooses guesses, so it earns no stage.".into())
        }
        Verdict::Fail(run) => Some(format!("Fails {}: {}", status.stage, run.sentence)),
        Verdict::Pass(_) | Verdict::Undecided(_) => None,
    })
}

fn about_undecided(counted: &Counted) -> Option<String> {
    let mut stages = Vec::new();
    let mut why = None;
    for status in &counted.statuses {
        if let Some(Verdict::Undecided(undecided)) = &status.verdict {
            stages.push(&status.stage);
            why = why.or(Some(&undecided.sentence));
        }
    }
    Some(format!("Undecided, which earns nothing: {}. {}", listed(&stages, "and"), why?))
}
