//! A class's marks, as the page `#/mark` gives them.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use guess_four::course::Exercise;
use guess_four::homework::{
    Assignment,
    archive::is_litter,
    marking::{Class, Mark, check_upload_size, identical_work, spreadsheet},
};
use serde_json::json;

use crate::{Arguments, printable, sandbox::Host};

const FULL_MARKS: u8 = 100;

/// Whether this is something other than a single program.
pub fn is_for_marking(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    path.is_dir() || extension == "zip" || extension == "json"
}

/// Returns whether everyone got full marks.
pub fn mark(arguments: &Arguments) -> Result<bool, String> {
    let mut class = Class::default();
    for path in &arguments.files {
        let root = if path.is_dir() { path.as_path() } else { path.parent().unwrap_or(path) };
        for file in files_in(path).map_err(|error| format!("{}: {error}.", path.display()))? {
            let name = file.strip_prefix(root).unwrap_or(&file).to_string_lossy().replace('\\', "/");
            if !is_litter(&name) {
                class.add(&name, read(&file))?;
            }
        }
    }
    if class.submissions.is_empty() {
        return Err("There is no file to mark.".into());
    }
    let assignment =
        match arguments.tasks.clone().or((!arguments.stage.is_empty()).then(|| arguments.stage.join(","))) {
            Some(text) => Assignment::from_text(&text)?,
            None => class.likeliest_assignment(),
        };
    eprintln!("Marking for the tasks {}.", assignment.tasks);

    let mut host = Host::new(&arguments.sandbox);
    let mut marks = Vec::new();
    for submission in &class.submissions {
        let statuses = match submission.program_to_check(&assignment) {
            Some(program) => host.check(
                Exercise::guess_four(),
                program,
                &assignment.stages(guess_four::course::GUESS_FOUR),
                &mut |_| {},
            )?,
            None => Vec::new(),
        };
        marks.push(Mark::new(&assignment, submission, statuses));
    }
    let is_flawless = marks.iter().all(|mark| mark.percent == FULL_MARKS);
    print(arguments, &assignment, &class, marks);
    Ok(is_flawless)
}

/// In the order of their names. Links are not followed, since a student's could lead anywhere.
fn files_in(path: &Path) -> io::Result<Vec<PathBuf>> {
    if !fs::metadata(path)?.is_dir() {
        return Ok(vec![path.into()]);
    }
    let mut files = Vec::new();
    for entry in fs::read_dir(path)? {
        let entry = entry?;
        if entry.file_type()?.is_dir() || entry.file_type()?.is_file() {
            files.extend(files_in(&entry.path())?);
        }
    }
    files.sort();
    Ok(files)
}

fn read(file: &Path) -> Result<Vec<u8>, String> {
    let unreadable = |error| format!("It could not be read: {error}.");
    check_upload_size(fs::metadata(file).map_err(unreadable)?.len() as usize)?;
    fs::read(file).map_err(unreadable)
}

fn print(arguments: &Arguments, assignment: &Assignment, class: &Class, marks: Vec<Mark>) {
    if arguments.csv {
        let marks: Vec<Option<Mark>> = marks.into_iter().map(Some).collect();
        return print!("{}", spreadsheet(assignment, &class.submissions, &marks));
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
            println!("{}", printable(line.trim_end()));
        }
    }
    if arguments.json {
        println!("{}", serde_json::to_string_pretty(&rows).expect("plain data always serialises"));
    }
}
