//! Which files are one student's.
//!
//! Moodle and Canvas say so. Elsewhere the paths are all there is to go by, and files are put together only
//! where little else can be meant, since two students in one row would leave one of them without a mark.

use std::{collections::BTreeMap, sync::Arc};

use super::{Class, Content, Scheme, Submission, Upload, Uploader, upload::LOOSE};
use crate::{
    course::GUESS_FOUR,
    homework::{kit::WORK, work::tidy_name},
};

impl Class {
    /// One for each student, in the order of their first files.
    pub fn submissions(&self, scheme: &Scheme) -> Vec<Submission> {
        let mut submissions: Vec<Submission> = Vec::new();
        let mut batches: BTreeMap<usize, Vec<&Upload>> = BTreeMap::new();
        for upload in &self.uploads {
            batches.entry(upload.batch).or_default().push(upload);
        }
        let mut owners: BTreeMap<usize, _> =
            batches.iter().map(|(&batch, uploads)| (batch, owners_in(uploads, scheme).into_iter())).collect();
        for upload in &self.uploads {
            match owners.get_mut(&upload.batch).and_then(Iterator::next) {
                Some(Owner::Uploader(uploader)) => add_uploaded(&mut submissions, uploader, upload),
                Some(Owner::Path { path, is_sure }) => {
                    add_by_path(&mut submissions, &path, is_sure, upload, scheme)
                }
                None => {}
            }
        }
        for submission in &mut submissions {
            submission.student = tidy_name(&name_of(submission, scheme));
        }
        submissions
    }
}

enum Owner {
    Uploader(Uploader),
    /// What the paths of one student's files have in common. It is sure for a folder or zip of their own.
    Path {
        path: String,
        is_sure: bool,
    },
}

fn owners_in(batch: &[&Upload], scheme: &Scheme) -> Vec<Owner> {
    let paths: Vec<&str> = batch.iter().map(|upload| upload.file.as_str()).collect();
    let mut folders: BTreeMap<&str, Vec<&Upload>> = BTreeMap::new();
    for &upload in batch {
        folders.entry(home_of(upload)).or_default().push(upload);
    }
    let mut owners = Vec::new();
    for (upload, uploader) in batch.iter().zip(Uploader::of_each(&paths)) {
        let folder = home_of(upload);
        owners.push(if let Some(uploader) = uploader {
            Owner::Uploader(uploader)
        } else if let Some(end) = upload.file.to_ascii_lowercase().find(".zip/") {
            Owner::Path { path: upload.file[..end].into(), is_sure: true }
        } else if !folder.is_empty() && folders.len() > 1 && is_one_students(&folders[folder], scheme) {
            Owner::Path { path: folder.into(), is_sure: true }
        } else {
            let rest = without_exercise(upload, scheme).map_or(upload.stem().into(), |(_, rest)| rest);
            Owner::Path { path: format!("{folder}/{rest}").trim_matches('/').into(), is_sure: false }
        });
    }
    owners
}

/// Its folder, but a kit's `work` belongs with the files around it.
fn home_of(upload: &Upload) -> &str {
    upload.folder().strip_suffix(&format!("/{WORK}")).unwrap_or(upload.folder())
}

/// A folder may as well be a group's, so at most one file in it may have a name that could be a person's.
fn is_one_students(folder: &[&Upload], scheme: &Scheme) -> bool {
    folder.iter().filter(|upload| upload.is_readable() && !is_nameless(upload, scheme)).count() <= 1
}

/// Whether it is called after its exercise and nothing else, as `player.py` is.
fn is_nameless(upload: &Upload, scheme: &Scheme) -> bool {
    without_exercise(upload, scheme).is_some_and(|(_, rest)| rest.is_empty())
}

/// The exercise that a plain program is named after, and the rest of its name.
fn without_exercise<'a>(upload: &Upload, scheme: &'a Scheme) -> Option<(&'a str, String)> {
    let Content::Program(_) = upload.content else { return None };
    let mut names = scheme.exercises.iter().map(|exercise| exercise.name.as_str()).chain([GUESS_FOUR]);
    names.find_map(|name| Some((name, upload.without(name)?)))
}

/// A course's zip has all that a student has handed in, so a later zip takes the place of an earlier one.
fn add_uploaded(submissions: &mut Vec<Submission>, uploader: Uploader, upload: &Arc<Upload>) {
    let key = format!("{:?} {}", uploader.system, uploader.id.as_ref().unwrap_or(&uploader.name));
    let Some(submission) = submissions.iter_mut().find(|submission| submission.key == key) else {
        let student = uploader.name.clone();
        return submissions.push(Submission {
            key,
            student,
            uploader: Some(uploader),
            uploads: vec![upload.clone()],
        });
    };
    submission.uploads.push(upload.clone());
    let latest = submission.uploads.iter().map(|upload| upload.batch).max().unwrap_or(LOOSE);
    submission.uploads.retain(|upload| [LOOSE, latest].contains(&upload.batch));
}

fn add_by_path(
    submissions: &mut Vec<Submission>,
    path: &str,
    is_sure: bool,
    upload: &Arc<Upload>,
    scheme: &Scheme,
) {
    // Two hand-ins, or two programs for one exercise, are most likely two people's.
    let exercise_of = |upload: &Upload| without_exercise(upload, scheme).map(|(exercise, _)| exercise);
    let is_rival = |other: &Arc<Upload>| match (&other.content, &upload.content) {
        (Content::HandIn(_), Content::HandIn(_)) => true,
        (Content::Program(_), Content::Program(_)) => exercise_of(other) == exercise_of(upload),
        _ => false,
    };
    let mut namesakes = 0;
    for submission in submissions.iter_mut().filter(|other| other.uploader.is_none() && other.student == path)
    {
        if submission.uploads[0].batch == upload.batch
            && (is_sure || !submission.uploads.iter().any(is_rival))
        {
            return submission.uploads.push(upload.clone());
        }
        namesakes += 1;
    }
    let key = format!("{namesakes} {path}");
    submissions.push(Submission { key, student: path.into(), uploader: None, uploads: vec![upload.clone()] });
}

/// The course's name for the student, or else the one in a hand-in, or else what the paths say.
fn name_of(submission: &Submission, scheme: &Scheme) -> String {
    if submission.uploader.is_some() {
        return submission.student.clone();
    }
    if let Some(typed) = submission.typed_names().next() {
        return typed.into();
    }
    let mut readable = submission.uploads.iter().filter(|upload| upload.is_readable());
    let first = readable.next().unwrap_or(&submission.uploads[0]);
    let is_shared = readable.next().is_some() || first.file.contains(".zip/") || is_nameless(first, scheme);
    if is_shared && !submission.student.is_empty() {
        return submission.student.clone();
    }
    format!("{}/{}", first.folder(), first.stem()).trim_start_matches('/').into()
}
