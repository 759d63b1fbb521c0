//! The marks as CSV, for a spreadsheet or a gradebook's import.

use super::{Mark, Submission, identical_work};
use crate::{
    homework::Assignment,
    text::spreadsheet::{as_text, csv},
};

/// A row for each submission. One that has no mark yet has no percent, so that nobody imports it as a zero.
pub fn spreadsheet(assignment: &Assignment, submissions: &[Submission], marks: &[Option<Mark>]) -> String {
    let mut header = vec!["file", "student", "percent"];
    let tasks: Vec<String> = assignment.tasks.iter().map(ToString::to_string).collect();
    header.extend(tasks.iter().map(String::as_str));
    header.extend(["uploaded by", "id", "identical", "reasons"]);
    let mut rows = vec![header.into_iter().map(String::from).collect::<Vec<_>>()];

    let findings = identical_work(assignment, submissions);
    for ((submission, mark), identical) in submissions.iter().zip(marks).zip(findings) {
        let mut row = vec![as_text(&submission.file), as_text(&submission.student())];
        row.push(mark.as_ref().map(|mark| mark.percent.to_string()).unwrap_or_default());
        for task in assignment.tasks.iter() {
            let is_done = mark.as_ref().map(|mark| mark.done.contains(task));
            row.push(is_done.map(|is_done| u8::from(is_done).to_string()).unwrap_or_default());
        }
        let uploader = submission.uploader().unwrap_or_default();
        let reasons = mark.as_ref().map_or("Not marked.".into(), |mark| mark.reasons.join(" "));
        row.extend([as_text(&uploader.name), uploader.id]);
        row.extend([as_text(&identical.unwrap_or_default()), as_text(&reasons)]);
        rows.push(row);
    }
    csv(rows)
}
