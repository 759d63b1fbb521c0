//! A row for each student, which every view and export reads.

use serde::{Deserialize, Serialize};

use super::{Findings, Mark, Points, Scheme, Submission, Upload};
use crate::{
    check::Program,
    course::{Exercise, GUESS_FOUR},
    homework::Task,
    text::spreadsheet::{as_text, csv},
};

pub const MAX_COMMENT_CHARACTERS: usize = 4000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sheet {
    pub scheme: Scheme,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub submission: Submission,
    pub findings: Findings,
    /// `None` until its programs have been checked.
    pub mark: Option<Mark>,
    pub by_hand: ByHand,
}

/// What the teacher has to say of a student's work.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ByHand {
    /// It takes the place of the mark.
    pub percent: Option<Points>,
    pub comment: String,
    /// The [`Submission::checksum`] of the work that the teacher had before them.
    pub about: String,
}

impl Row {
    pub fn percent(&self) -> Option<Points> {
        self.by_hand.percent.or(self.mark.as_ref().map(|mark| Points::whole(mark.percent.into())))
    }

    /// The files that counted. Where none did, or none has yet, it is those that might.
    pub fn counted_files(&self) -> Vec<&Upload> {
        let uploads = &self.submission.uploads;
        let counted =
            uploads.iter().filter(|upload| self.mark.as_ref().is_some_and(|mark| mark.rests_on(upload)));
        let mut files: Vec<&Upload> = counted.map(|upload| &**upload).collect();
        if files.is_empty() {
            files.extend(uploads.iter().filter(|upload| upload.is_readable()).map(|upload| &**upload));
        }
        if files.is_empty() { uploads.iter().map(|upload| &**upload).collect() } else { files }
    }

    pub fn other_files(&self) -> Vec<&Upload> {
        let counted = self.counted_files();
        let all = self.submission.uploads.iter().map(|upload| &**upload);
        all.filter(|upload| !counted.iter().any(|each| std::ptr::eq(*each, *upload))).collect()
    }

    /// What it enters in the tournament: the Guess Four program that counted, or else its likeliest.
    pub fn player(&self, scheme: &Scheme) -> Option<&Program> {
        if let Some(counted) = self.mark.as_ref().and_then(|mark| mark.program_for(GUESS_FOUR)) {
            return Some(&counted.program);
        }
        let candidates = self.submission.candidates(scheme, Exercise::guess_four());
        Some(candidates.iter().find(|candidate| !candidate.is_for_another)?.program)
    }

    /// The paths of [`Row::counted_files`], for one cell.
    pub fn file(&self) -> String {
        paths(&self.counted_files())
    }

    /// Whether a stage is undecided, and the teacher has not yet set the mark.
    pub fn is_undecided(&self) -> bool {
        self.by_hand.percent.is_none() && self.mark.as_ref().is_some_and(|mark| !mark.undecided().is_empty())
    }

    /// Whether the student handed in other work after the teacher's mark or comment.
    pub fn has_outdated_hand_mark(&self) -> bool {
        let has_one = self.by_hand.percent.is_some() || !self.by_hand.comment.is_empty();
        has_one && self.by_hand.about != self.submission.checksum()
    }
}

impl Sheet {
    /// With no marks yet. `findings` are what [`compare`](super::compare) gives.
    pub fn new(scheme: Scheme, submissions: Vec<Submission>, findings: Vec<Findings>) -> Sheet {
        let row =
            |(submission, findings)| Row { submission, findings, mark: None, by_hand: ByHand::default() };
        Sheet { scheme, rows: submissions.into_iter().zip(findings).map(row).collect() }
    }

    /// Takes over the marks of the students whose files are the same in an earlier sheet.
    pub fn take_marks_of(&mut self, earlier: &Sheet) {
        if earlier.scheme != self.scheme {
            return;
        }
        for row in &mut self.rows {
            if let Some(same) = earlier.rows.iter().find(|each| each.submission == row.submission) {
                row.submission = same.submission.clone();
                row.mark = same.mark.clone();
            }
        }
    }

    /// For a spreadsheet. A row that has no mark yet has no percent, so that nobody takes it for a zero.
    pub fn csv(&self) -> String {
        let tasks = &self.scheme.assignment.tasks;
        let mut header: Vec<String> = ["file", "student", "percent"].map(String::from).into();
        header.extend(tasks.iter().map(|task| as_text(&task.to_string())));
        let others =
            ["uploaded by", "id", "identical", "reasons", "undecided", "by hand", "comment", "other files"];
        header.extend(others.map(String::from));

        let mut lines = vec![header];
        let shown = |percent: Option<Points>| percent.map(|percent| percent.to_string()).unwrap_or_default();
        for row in &self.rows {
            let (mark, uploader) = (row.mark.as_ref(), row.submission.uploader.as_ref());
            let mut cells =
                vec![as_text(&row.file()), as_text(&row.submission.student), shown(row.percent())];
            for task in tasks.iter() {
                cells.push(mark.map_or("", |mark| mark.credit(task).number()).into());
            }
            let undecided = mark.map(Mark::undecided).unwrap_or_default();
            cells.extend([
                as_text(uploader.map_or("", |uploader| &uploader.name)),
                uploader.and_then(|uploader| uploader.id.clone()).unwrap_or_default(),
                as_text(&row.findings.sentences.join(" ")),
                as_text(&mark.map_or("Not marked.".into(), |mark| mark.reasons.join(" "))),
                as_text(&undecided.iter().map(Task::to_string).collect::<Vec<_>>().join(" ")),
                shown(row.by_hand.percent),
                as_text(&row.by_hand.comment),
                as_text(&paths(&row.other_files())),
            ]);
            lines.push(cells);
        }
        csv(lines)
    }
}

fn paths(uploads: &[&Upload]) -> String {
    uploads.iter().map(|upload| upload.file.as_str()).collect::<Vec<_>>().join(", ")
}
