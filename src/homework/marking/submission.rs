//! All that one student handed in, and which of it may be for which exercise.

use std::sync::Arc;

use super::{Class, Content, Scheme, Starter, Upload, Uploader};
use crate::{check::Program, course::Exercise, text::checksum};

/// For one exercise, so that one student's files cannot hold up the class.
const MOST_CANDIDATES: usize = 5;

#[derive(Clone, Debug, PartialEq)]
pub struct Submission {
    /// Tells it from the others in its class, and stays the same as more files arrive.
    pub key: String,
    pub student: String,
    pub uploader: Option<Uploader>,
    /// At least one.
    pub uploads: Vec<Arc<Upload>>,
}

/// A program that may be the student's answer to an exercise.
#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    pub upload: &'a Arc<Upload>,
    pub program: &'a Program,
    /// Whether more speaks for another exercise. It then counts for this one only if it earns something.
    pub is_for_another: bool,
    /// How much speaks for this one. At 0, it is tried only because nothing says what else it is for.
    fit: u8,
}

impl Submission {
    /// For a grader that is given one student's files at a time. The class must have a file.
    pub fn of_one(student: &str, class: Class) -> Submission {
        Submission { key: student.into(), student: student.into(), uploader: None, uploads: class.uploads }
    }

    /// The likeliest first. A wrong guess here can earn nothing, since a stage is earned only by passing it.
    pub fn candidates(&self, scheme: &Scheme, exercise: &Exercise) -> Vec<Candidate<'_>> {
        let mut candidates = Vec::new();
        for upload in &self.uploads {
            let Some(program) = upload.program_for(&exercise.name) else { continue };
            let fit = fit_of(upload, exercise);
            let is_for_another = scheme.exercises.iter().any(|other| fit_of(upload, other) > fit);
            let is_allowed = scheme.assignment.language.is_none_or(|set| set == program.language);
            if is_allowed && (!is_for_another || speaks_of(program, exercise)) {
                candidates.push(Candidate { upload, program, is_for_another, fit });
            }
        }
        // A starter that was left lying beside the work is no answer, even where it would earn more.
        if candidates.len() > 1 {
            let starter = Starter::of(scheme, exercise);
            let is_work =
                |each: &Candidate| each.fit > 0 && !each.is_for_another && !starter.is(each.program);
            if candidates.iter().any(is_work) {
                candidates.retain(|candidate| !starter.is(candidate.program));
            }
        }
        candidates.sort_by_key(|candidate| (candidate.is_for_another, u8::MAX - candidate.fit));
        candidates.truncate(MOST_CANDIDATES);
        candidates
    }

    /// The names that were typed into its hand-ins.
    pub(super) fn typed_names(&self) -> impl Iterator<Item = &str> {
        let names = self.uploads.iter().filter_map(|upload| Some(upload.hand_in()?.work.student.as_str()));
        names.filter(|name| !name.is_empty())
    }

    /// Changes when the student hands in other work.
    pub fn checksum(&self) -> String {
        let mut text = String::new();
        for upload in &self.uploads {
            match &upload.content {
                Content::HandIn(hand_in) => text += &serde_json::to_string(&hand_in.work).unwrap_or_default(),
                Content::Program(program) => text += &program.source,
                Content::Unreadable(_) => text += upload.name(),
            }
        }
        checksum(&text)
    }
}

/// What a program says counts for more than what it is called, since names are so easily mixed up.
fn fit_of(upload: &Upload, exercise: &Exercise) -> u8 {
    match &upload.content {
        Content::HandIn(hand_in) if hand_in.work.programs.contains_key(&exercise.name) => u8::MAX,
        Content::Program(program) => {
            2 * u8::from(speaks_of(program, exercise)) + u8::from(upload.without(&exercise.name).is_some())
        }
        _ => 0,
    }
}

/// Whether it has a string for each kind of report that the exercise asks for, or for Guess Four's messages.
fn speaks_of(program: &Program, exercise: &Exercise) -> bool {
    let has_string = |word: &str| {
        ['"', '\''].iter().any(|quote| program.source.contains(&format!("{quote}{word}{quote}")))
    };
    if exercise.is_guess_four() {
        return has_string("guess") && has_string("answer");
    }
    exercise.reports.iter().all(|report| has_string(&report.kind))
}
