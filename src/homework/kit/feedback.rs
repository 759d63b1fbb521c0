//! One student's mark, task by task: as text, and as the `results.json` that Gradescope reads.

use serde_json::{Value, json};

use crate::{
    check::{FailingRun, Verdict},
    homework::{
        Assignment, Credit, Task,
        marking::{Counted, Mark},
    },
};

/// For one task. A program can print far more than a page should hold.
const MAX_OUTPUT_CHARACTERS: usize = 20_000;

/// As lines.
pub fn feedback(assignment: &Assignment, mark: &Mark) -> Vec<String> {
    let mut lines = Vec::new();
    for task in assignment.tasks.iter() {
        let mut account = account_of(task, mark).into_iter();
        lines.push(format!("{task}: {}", account.next().unwrap_or_default()));
        lines.extend(account.map(|line| format!("    {line}")));
    }
    lines.push(String::new());
    lines.extend(summary(mark));
    lines
}

/// It is out of 100, and has a test for each task.
pub fn gradescope_results(assignment: &Assignment, mark: &Mark) -> Value {
    let total: u32 = assignment.tasks.iter().map(|task| assignment.tasks.weight(task)).sum();
    let mut tests = Vec::new();
    for task in assignment.tasks.iter() {
        let points = |credit: Credit| {
            let halves = assignment.tasks.weight(task) * credit as u32;
            (10_000.0 * f64::from(halves) / f64::from(total * Credit::Whole as u32)).round() / 100.0
        };
        let credit = mark.credit(task);
        tests.push(json!({
            "name": task.to_string(),
            "score": points(credit),
            "max_score": points(Credit::Whole),
            "status": if credit == Credit::Whole { "passed" } else { "failed" },
            "output": shortened(&account_of(task, mark).join("\n")),
        }));
    }
    results(mark.percent, &summary(mark).join("\n"), tests)
}

/// For files that cannot be marked at all.
pub fn gradescope_refusal(why: &str) -> Value {
    results(0, why, Vec::new())
}

fn results(percent: u8, output: &str, tests: Vec<Value>) -> Value {
    // Unless it is told otherwise, Gradescope shows this output as HTML, and a student's words are in it.
    json!({
        "score": percent,
        "output": shortened(output),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "tests": tests,
    })
}

fn summary(mark: &Mark) -> Vec<String> {
    let mut lines = Vec::new();
    for Counted { exercise, upload, .. } in &mark.programs {
        lines.push(format!("For {exercise}, {} counted.", upload.file));
    }
    lines.extend(mark.lessons.iter().map(|upload| format!("For the lessons, {} counted.", upload.file)));
    lines.extend(mark.reasons.iter().cloned());
    lines.push(format!("Grade: {}%", mark.percent));
    lines
}

/// The verdict, and then the failing run if there is one.
fn account_of(task: &Task, mark: &Mark) -> Vec<String> {
    let Task::Stage { exercise, stage } = task else {
        let words = match mark.credit(task) {
            Credit::Whole => "solved.",
            Credit::Half => "solved, but not repaired at the first choice.",
            Credit::None if mark.lessons.is_some() => "not solved.",
            Credit::None => "not handed in. It needs the file from “Hand in” on the assignment’s page.",
        };
        return vec![words.into()];
    };
    match verdict_on(mark, exercise, stage) {
        None => vec!["there is no program.".into()],
        Some(verdict) if verdict.is_pass() && !verdict.is_earned() => {
            vec!["not earned. The program only chooses guesses.".into()]
        }
        Some(verdict) => {
            [vec![verdict.headline()], verdict.failing_run().map(FailingRun::lines).unwrap_or_default()]
                .concat()
        }
    }
}

fn verdict_on<'a>(mark: &'a Mark, exercise: &str, stage: &str) -> Option<&'a Verdict> {
    mark.program_for(exercise)?.statuses.iter().find(|status| status.stage == stage)?.verdict.as_ref()
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(MAX_OUTPUT_CHARACTERS) {
        Some((end, _)) => {
            format!("{}\n… The rest is left out. Run the check yourself to see it.", &text[..end])
        }
        None => text.into(),
    }
}
