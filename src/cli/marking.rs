//! A class's marks, as the page `#/mark` gives them.

use guess_four::course::{Exercise, GUESS_FOUR, Listing};
use guess_four::homework::{
    Assignment,
    archive::is_litter,
    marking::{Class, Mark, check_upload_size, identical_work, spreadsheet},
};
use serde_json::json;

use crate::{Arguments, checker, exercise, host};

const FULL_MARKS: u8 = 100;

/// Whether this is something other than a single program.
pub fn is_for_marking(path: &str) -> bool {
    let name = path.to_ascii_lowercase();
    host::is_folder(path) || name.ends_with(".zip") || name.ends_with(".json")
}

/// Returns whether everyone got full marks.
pub async fn mark(arguments: &Arguments) -> Result<bool, String> {
    let mut class = Class::default();
    for (name, path) in files_of(&arguments.files)? {
        class.add(&name, host::read(&path, check_upload_size))?;
    }
    if class.submissions.is_empty() {
        return Err("There is no file to mark.".into());
    }
    let assignment = assignment_of(arguments)?.unwrap_or_else(|| class.likeliest_assignment());
    host::warn(&format!("Marking for the tasks {}.", assignment.tasks));

    let mut marks = Vec::new();
    for submission in &class.submissions {
        let stages = assignment.stages(GUESS_FOUR);
        let statuses = match submission.program_to_check(&assignment) {
            Some(program) => checker::check(Exercise::guess_four(), program, &stages, &mut |_| {}).await?,
            None => Vec::new(),
        };
        marks.push(Mark::new(&assignment, submission, statuses));
    }
    let is_flawless = marks.iter().all(|mark| mark.percent == FULL_MARKS);
    print(arguments, &assignment, &class, marks);
    Ok(is_flawless)
}

/// The one that the flags name, if they do.
fn assignment_of(arguments: &Arguments) -> Result<Option<Assignment>, String> {
    let name = arguments.exercise.as_deref().unwrap_or(GUESS_FOUR);
    let exercise = exercise::named(name)?;
    if Listing::named(name).is_none() {
        return Err("To mark a teacher’s own exercise, give --tasks the assignment’s link.".into());
    }
    let tasks = match &arguments.tasks {
        Some(tasks) => tasks.clone(),
        None if arguments.exercise.is_none() && arguments.stage.is_empty() => return Ok(None),
        None if arguments.exercise.is_none() => arguments.stage.join(","),
        None => {
            let stages = exercise::stages_named(&exercise, &arguments.stage)?;
            Vec::from_iter(stages.iter().map(|stage| format!("{}/{stage}", exercise.name))).join(",")
        }
    };
    Assignment::from_text(&tasks).map(Some)
}

/// Each file's name, which begins inside the folder that was given, and its path.
fn files_of(given: &[String]) -> Result<Vec<(String, String)>, String> {
    let mut files = Vec::new();
    for path in given {
        if host::is_file(path) {
            files.push((host::name_of(path), path.clone()));
        } else if host::is_folder(path) {
            for name in host::files_in(path)? {
                files.push((name.clone(), format!("{path}/{name}")));
            }
        } else {
            return Err(format!("{path}: There is no such file or folder."));
        }
    }
    files.retain(|(name, _)| !is_litter(name));
    Ok(files)
}

fn print(arguments: &Arguments, assignment: &Assignment, class: &Class, marks: Vec<Mark>) {
    if arguments.csv {
        let marks: Vec<Option<Mark>> = marks.into_iter().map(Some).collect();
        return host::print(&spreadsheet(assignment, &class.submissions, &marks));
    }
    let findings = identical_work(assignment, &class.submissions);
    let mut rows = Vec::new();
    for ((submission, mark), identical) in class.submissions.iter().zip(marks).zip(findings) {
        if arguments.json {
            rows.push(json!({
                "file": submission.file,
                "student": submission.student(),
                "percent": mark.percent,
                "done": mark.done.iter().map(ToString::to_string).collect::<Vec<_>>(),
                "reasons": mark.reasons,
                "identical": identical,
                "stages": mark.statuses,
            }));
        } else {
            let notes: Vec<String> = identical.into_iter().chain(mark.reasons).collect();
            let line = format!(
                "{:>3}%  {} ({})  {}",
                mark.percent,
                submission.student(),
                submission.file,
                notes.join(" ")
            );
            host::print_line(line.trim_end());
        }
    }
    if arguments.json {
        host::print_json(&rows);
    }
}
