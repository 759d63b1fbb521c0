//! Work that is much like a classmate's, or a published solution. That is a reason to look, and no proof.
//!
//! | File | Job |
//! |---|---|
//! | `tokens`, `phrases` | a program as a set of hashes, which comments, layout and renaming do not change |
//! | `starter` | takes away what everyone was given |
//! | `programs` | compares a class's programs for one exercise |
//! | `published` | the solutions in this project's repository |

mod phrases;
mod programs;
mod published;
mod starter;
mod tokens;

use std::sync::Arc;

pub use self::{
    published::{PUBLISHED, Published},
    starter::Starter,
};
use super::{Scheme, Submission, Upload, gradebook::some_of};
use crate::hash_of;

/// How many of the others a sentence names, so that a class of copies does not list itself in every row.
const NAMED_OTHERS: usize = 3;

/// What only the teacher is told of a submission.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Findings {
    pub sentences: Vec<String>,
    /// The programs that those name, to be put side by side. Classmates' come first.
    pub likenesses: Vec<Likeness>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Likeness {
    pub exercise: String,
    /// The student's own file.
    pub upload: Arc<Upload>,
    pub source: Source,
    /// The share of the smaller program that is in the other too.
    pub percent: u8,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Classmate { student: String, upload: Arc<Upload> },
    Published(&'static Published),
}

/// The findings for each submission. Nobody is compared with themselves.
pub fn compare(scheme: &Scheme, submissions: &[Submission]) -> Vec<Findings> {
    let mut all = vec![Findings::default(); submissions.len()];
    for exercise in &scheme.exercises {
        programs::compare(scheme, exercise, submissions, &mut all);
    }
    let choices: Vec<Vec<u64>> = submissions.iter().map(choices_in).collect();
    for (own, findings) in all.iter_mut().enumerate() {
        let is_alike =
            |&other: &usize| other != own && choices[other].iter().any(|each| choices[own].contains(each));
        let others: Vec<&str> = (0..submissions.len())
            .filter(is_alike)
            .map(|other| submissions[other].student.as_str())
            .collect();
        if !others.is_empty() {
            findings
                .sentences
                .push(format!("Identical seed and lesson choices to {}.", some_of(&others, NAMED_OTHERS)));
        }
        findings.likenesses.sort_by_key(|likeness| matches!(likeness.source, Source::Published(_)));
        findings.sentences.extend(about_name(&submissions[own]));
    }
    all
}

/// Each student has a seed of their own, so equal choices under an equal seed mean a copied file.
fn choices_in(submission: &Submission) -> Vec<u64> {
    let mut hashes = Vec::new();
    for hand_in in submission.uploads.iter().filter_map(|upload| upload.hand_in()) {
        for (name, attempt) in &hand_in.work.lessons {
            if !attempt.choices.0.is_empty() {
                hashes.push(hash_of((name, attempt.seed, &attempt.choices)));
            }
        }
    }
    hashes
}

fn about_name(submission: &Submission) -> Option<String> {
    let uploader = submission.uploader.as_ref().filter(|uploader| !uploader.is_anonymous)?;
    let typed = submission.typed_names().find(|typed| !uploader.may_be_called(typed))?;
    Some(format!("The name in the file is “{typed}”."))
}
