//! A class's files, taken out of their zips within limits.

use super::{Content, Submission, submission::too_large};
use crate::{
    course::GUESS_FOUR,
    homework::{
        Assignment, MAX_FILE_BYTES,
        archive::{Archive, Fault, is_zip},
    },
    text::grouped,
};

const MEGABYTE: usize = 1_000_000;
pub const MAX_SUBMISSIONS: usize = 1000;
pub const MAX_ZIP_BYTES: usize = 100 * MEGABYTE;
/// All that one zip may unpack to. Files that are too large to mark are never unpacked, and do not count.
pub const MAX_UNPACKED_BYTES: usize = 100 * MEGABYTE;
/// In a student's own zip inside the class's, which is small so that it cannot use up the limits of the rest.
const MAX_FILES_OF_A_STUDENT: usize = 10;

/// Refuses a file by its size, before it is read.
pub fn check_upload_size(bytes: usize) -> Result<(), String> {
    if bytes <= MAX_ZIP_BYTES {
        return Ok(());
    }
    Err(format!("{} A zip may have {} MB.", too_large(), MAX_ZIP_BYTES / MEGABYTE))
}

#[derive(Clone, Debug, Default)]
pub struct Class {
    pub submissions: Vec<Submission>,
}

impl Class {
    /// Adds a file, or all the files in a zip, or the reason why it could not be read.
    /// One that is here already, with the same name and content, is not added again.
    ///
    /// It fails only if the class would pass [`MAX_SUBMISSIONS`], and then adds nothing.
    pub fn add(&mut self, name: &str, bytes: Result<Vec<u8>, String>) -> Result<(), String> {
        let mut found = match bytes {
            Ok(bytes) if is_archive(name, &bytes) => in_class_zip(name, &bytes),
            Ok(bytes) => vec![Submission::read(name, &bytes)],
            Err(why) => vec![Submission::unreadable(name, &why)],
        };
        found.retain(|submission| !self.submissions.contains(submission));
        if self.submissions.len() + found.len() > MAX_SUBMISSIONS {
            let limit = grouped(MAX_SUBMISSIONS as u64);
            return Err(format!("The limit is {limit} files at a time, so some were left out."));
        }
        self.submissions.extend(found);
        Ok(())
    }

    /// For a marker who names none: the assignment that most files were made for, or else every stage.
    pub fn likeliest_assignment(&self) -> Assignment {
        let mut named = Vec::new();
        for submission in &self.submissions {
            if let Content::HandIn(hand_in) = &submission.content
                && !hand_in.assignment.tasks.is_empty()
            {
                named.push(&hand_in.assignment);
            }
        }
        let votes = |one: &&Assignment| named.iter().filter(|other| other.tasks == one.tasks).count();
        if let Some(assignment) = named.iter().copied().rev().max_by_key(votes) {
            return assignment.clone();
        }
        let mut assignment = Assignment::default();
        for stage in assignment.catalogue.stages_of(GUESS_FOUR) {
            assignment.tasks.set_weight(&stage, 1, &assignment.catalogue);
        }
        assignment
    }
}

/// The name matters too, because a Word document is a zip inside.
fn is_archive(name: &str, bytes: &[u8]) -> bool {
    let name = name.to_ascii_lowercase();
    name.ends_with(".zip") || (is_zip(bytes) && !name.contains('.'))
}

fn in_class_zip(name: &str, bytes: &[u8]) -> Vec<Submission> {
    let mut room = MAX_UNPACKED_BYTES;
    let files = match unpack_all(bytes, MAX_SUBMISSIONS, &mut room) {
        Ok(files) => files,
        Err(why) => return vec![Submission::unreadable(name, &why)],
    };
    // Canvas gives a student's own zip a name that says whose it is, and its files need that name.
    let prefix = if super::Uploader::of(name).is_some() { format!("{name}/") } else { String::new() };
    let mut submissions = Vec::new();
    for (path, content) in files {
        let path = format!("{prefix}{path}");
        match content {
            Ok(bytes) if is_archive(&path, &bytes) => {
                submissions.extend(in_own_zip(&path, &bytes, &mut room))
            }
            content => submissions.push(submission_of(&path, content)),
        }
    }
    submissions
}

/// A zip inside this one is not opened.
fn in_own_zip(name: &str, bytes: &[u8], room: &mut usize) -> Vec<Submission> {
    let allowed = MAX_FILE_BYTES.min(*room);
    let mut own_room = allowed;
    let files = unpack_all(bytes, MAX_FILES_OF_A_STUDENT, &mut own_room);
    *room -= allowed - own_room;
    match files {
        Ok(files) => files
            .into_iter()
            .map(|(path, content)| submission_of(&format!("{name}/{path}"), content))
            .collect(),
        Err(why) => vec![Submission::unreadable(name, &why)],
    }
}

fn submission_of(path: &str, content: Result<Vec<u8>, String>) -> Submission {
    match content {
        Ok(bytes) => Submission::read(path, &bytes),
        Err(why) => Submission::unreadable(path, &why),
    }
}

/// A path, and its bytes or why they could not be had.
type Unpacked = (String, Result<Vec<u8>, String>);

/// Takes what it unpacks off `room`.
fn unpack_all(bytes: &[u8], most_files: usize, room: &mut usize) -> Result<Vec<Unpacked>, String> {
    let refusal = |fault| match fault {
        Fault::TooLarge => {
            format!("This zip has too many files: the limit is {}.", grouped(most_files as u64))
        }
        Fault::RepeatedPath => "This zip has two files with one name. Unzip it, and keep both.".into(),
        _ => "This zip is damaged or cut short.".to_string(),
    };
    let mut archive = Archive::open(bytes).map_err(refusal)?;
    let mut unpacked = Vec::new();
    for file in archive.files(most_files).map_err(refusal)? {
        let content = match archive.unpack(&file, MAX_FILE_BYTES.min(*room)) {
            Ok(bytes) => {
                *room -= bytes.len();
                Ok(bytes)
            }
            Err(Fault::TooLarge) if *room < MAX_FILE_BYTES => {
                Err("This file was not read, because its zip unpacks to more than the limit.".into())
            }
            Err(Fault::TooLarge) => Err(too_large()),
            Err(Fault::Encrypted) => Err("This file is locked with a password.".into()),
            Err(Fault::UnknownCompression) => {
                Err("This file is packed in an unusual way. Unzip it first.".into())
            }
            Err(Fault::Damaged | Fault::RepeatedPath) => Err("This file is damaged in its zip.".into()),
        };
        unpacked.push((file.path, content));
    }
    if unpacked.is_empty() { Err("This zip has no files.".into()) } else { Ok(unpacked) }
}
