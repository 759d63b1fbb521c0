//! A class's marks, as the page `#/mark` gives them.

use guess_four::homework::{
    Assignment, Credit,
    archive::is_litter,
    kit::WORK,
    marking::{
        Class, Gradebook, Mark, Points, Row, Scheme, Sheet, Submission, Verdicts, Worksheet,
        check_upload_size, compare,
    },
};
use serde_json::{Value, json};

use crate::{Arguments, checker, exercise, host, kit, tasks::assignment_of};

/// Whether this is something other than a single program.
pub fn is_for_marking(path: &str) -> bool {
    let name = path.to_ascii_lowercase();
    host::is_folder(path) || name.ends_with(".zip") || name.ends_with(".json")
}

/// Returns whether everyone got full marks.
pub async fn mark(arguments: &Arguments) -> Result<bool, String> {
    let gradebook = gradebook_of(arguments)?;
    let class = class_of(&arguments.files)?;
    let assignment = match assignment_of(arguments)? {
        Some(assignment) => assignment,
        None => class.likeliest_assignment()?,
    };
    host::warn(&format!("Marking for the tasks {}.", assignment.tasks));

    let scheme = scheme_of(assignment)?;
    let submissions = if kit::is_own_work(&arguments.files) {
        vec![Submission::of_one(WORK, class)]
    } else {
        class.submissions(&scheme)
    };
    let findings = compare(&scheme, &submissions);
    let mut sheet = Sheet::new(scheme, submissions, findings);
    let mut verdicts = Verdicts::default();
    for row in &mut sheet.rows {
        row.mark = Some(mark_of(&sheet.scheme, &row.submission, &mut verdicts).await?);
    }
    print(arguments, &gradebook, &sheet)?;
    Ok(sheet.rows.iter().all(|row| row.percent() == Some(Points::HUNDRED)))
}

pub fn class_of(given: &[String]) -> Result<Class, String> {
    let mut class = Class::default();
    for (name, path) in files_of(given)? {
        class.add(&name, host::read(&path, check_upload_size))?;
    }
    if class.uploads.is_empty() { Err("There is no file to mark.".into()) } else { Ok(class) }
}

pub fn scheme_of(assignment: Assignment) -> Result<Scheme, String> {
    if let Some(why) = assignment.lack_of_a_file() {
        return Err(why);
    }
    let mut exercises = Vec::new();
    for name in assignment.tasks.exercises() {
        exercises.push(match assignment.catalogue.own_exercise(&name) {
            Some(own) => own.clone(),
            None => exercise::named(&name)?,
        });
    }
    Ok(Scheme::new(assignment, exercises))
}

pub async fn mark_of(
    scheme: &Scheme,
    submission: &Submission,
    verdicts: &mut Verdicts,
) -> Result<Mark, String> {
    loop {
        let check = match Mark::of(scheme, submission, verdicts) {
            Ok(mark) => return Ok(mark),
            Err(check) => check,
        };
        let statuses = checker::check(&check.exercise, &check.program, &check.stages, &mut |_| {}).await?;
        verdicts.note(&check, &statuses).ok_or("The checker gave no verdict.")?;
    }
}

fn gradebook_of(arguments: &Arguments) -> Result<Gradebook, String> {
    let mut gradebook = Gradebook::default();
    if let Some(path) = &arguments.worksheet {
        let worksheet = host::read(path, Worksheet::check_size).and_then(|bytes| Worksheet::read(&bytes));
        gradebook.take_worksheet(Some(worksheet.map_err(|why| format!("{path}: {why}"))?));
    }
    if let Some(text) = &arguments.maximum {
        gradebook.maximum = Points::maximum(text)?;
    }
    Ok(gradebook)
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

fn print(arguments: &Arguments, gradebook: &Gradebook, sheet: &Sheet) -> Result<(), String> {
    if arguments.moodle || arguments.canvas {
        let export = if arguments.moodle {
            gradebook.for_moodle(sheet, &host::now())?
        } else {
            gradebook.for_canvas(sheet)?
        };
        host::warn(&host::printable(&export.notes.join(" ")));
        host::print(&export.text);
    } else if arguments.csv {
        host::print(&sheet.csv());
    } else if arguments.json {
        host::print_json(
            &sheet.rows.iter().filter_map(|row| as_json(&sheet.scheme, row)).collect::<Vec<_>>(),
        );
    } else {
        for row in &sheet.rows {
            let Some(mark) = &row.mark else { continue };
            let notes = [&row.findings.sentences[..], &mark.reasons].concat().join(" ");
            let line = format!("{:>3}%  {} ({})  {notes}", mark.percent, row.submission.student, row.file());
            host::print_line(line.trim_end());
        }
    }
    Ok(())
}

fn as_json(scheme: &Scheme, row: &Row) -> Option<Value> {
    let mark = row.mark.as_ref()?;
    let earning = |credit| {
        let tasks = scheme.assignment.tasks.iter().filter(|task| mark.credit(task) == credit);
        tasks.map(ToString::to_string).collect::<Vec<_>>()
    };
    let mut stages = Vec::new();
    for counted in &mark.programs {
        for status in &counted.statuses {
            let mut stage = json!(status);
            stage["exercise"] = json!(counted.exercise);
            stage["file"] = json!(counted.upload.file);
            stages.push(stage);
        }
    }
    Some(json!({
        "file": row.file(),
        "other_files": row.other_files().iter().map(|upload| &upload.file).collect::<Vec<_>>(),
        "student": row.submission.student,
        "percent": mark.percent,
        "done": earning(Credit::Whole),
        "half_done": earning(Credit::Half),
        "reasons": mark.reasons,
        "identical": Some(row.findings.sentences.join(" ")).filter(|words| !words.is_empty()),
        "stages": stages,
    }))
}
