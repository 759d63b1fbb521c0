//! A class's files, taken out of their zips within limits.

use std::sync::Arc;

use super::{
    Upload, Uploader,
    upload::{LOOSE, too_large},
};
use crate::{
    course::COURSE,
    homework::{
        MAX_FILE_BYTES,
        archive::{Archive, Fault, is_zip},
    },
    text::grouped,
};

const MEGABYTE: usize = 1_000_000;
/// Room for a thousand students, with a few programs and a note each.
pub const MAX_FILES: usize = 5000;
pub const MAX_ZIP_BYTES: usize = 100 * MEGABYTE;
/// All that one zip may unpack to. Files that are too large to mark are never unpacked, and do not count.
pub const MAX_UNPACKED_BYTES: usize = 100 * MEGABYTE;
/// In a student's own zip inside the class's, which is small so that it cannot use up the limits of the rest.
const MAX_FILES_OF_A_STUDENT: usize = 50;

/// Refuses a file by its size, before it is read.
pub fn check_upload_size(bytes: usize) -> Result<(), String> {
    if bytes <= MAX_ZIP_BYTES {
        return Ok(());
    }
    Err(format!("{} A zip may have {} MB.", too_large(), MAX_ZIP_BYTES / MEGABYTE))
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Class {
    pub uploads: Vec<Arc<Upload>>,
}

impl Class {
    /// Adds a file, or all the files in a zip, or the reason why it could not be read.
    pub fn add(&mut self, name: &str, bytes: Result<Vec<u8>, String>) -> Result<(), String> {
        let found = match bytes {
            Ok(bytes) if is_archive(name, &bytes) => in_zip(name, &bytes),
            bytes => vec![Upload::read(name, bytes)],
        };
        self.join(&Class { uploads: found.into_iter().map(Arc::new).collect() })
    }

    /// Adds files that came later. One that is here already, with the same name and content, is not added
    /// again. It fails only if the class would pass [`MAX_FILES`], and then adds nothing.
    pub fn join(&mut self, later: &Class) -> Result<(), String> {
        let last_batch = self.uploads.iter().map(|upload| upload.batch).max().unwrap_or(LOOSE);
        let mut uploads = self.uploads.clone();
        for upload in &later.uploads {
            let batch = if upload.batch == LOOSE { LOOSE } else { last_batch + upload.batch };
            let upload = Arc::new(Upload { batch, ..Upload::clone(upload) });
            match uploads.iter_mut().find(|old| old.file == upload.file && old.content == upload.content) {
                Some(old) if batch > old.batch => *old = upload,
                Some(_) => {}
                None => uploads.push(upload),
            }
        }
        if uploads.len() > MAX_FILES {
            let limit = grouped(MAX_FILES as u64);
            return Err(format!("The limit is {limit} files at a time, so some were left out."));
        }
        self.uploads = uploads;
        Ok(())
    }
}

/// The name matters too, because a Word document is a zip inside.
fn is_archive(name: &str, bytes: &[u8]) -> bool {
    let name = name.to_ascii_lowercase();
    name.ends_with(".zip") || (is_zip(bytes) && !name.contains('.'))
}

fn in_zip(name: &str, bytes: &[u8]) -> Vec<Upload> {
    let mut room = MAX_UNPACKED_BYTES;
    let files = match unpack_all(bytes, MAX_FILES, &mut room) {
        Ok(files) => files,
        Err(why) => return vec![Upload::read(name, Err(why))],
    };
    let mut uploads = Vec::new();
    for (path, content) in files {
        match content {
            Ok(bytes) if is_archive(&path, &bytes) => uploads.extend(in_own_zip(&path, &bytes, &mut room)),
            content => uploads.push(Upload::read(&path, content)),
        }
    }
    let is_own = is_one_students(name, &uploads);
    for upload in &mut uploads {
        if is_own {
            upload.file = format!("{name}/{}", upload.file);
        } else {
            upload.batch = 1;
        }
    }
    uploads
}

/// Whether only the zip's own name says whose its files are, as with `ada.zip` that holds `player.py`.
fn is_one_students(name: &str, uploads: &[Upload]) -> bool {
    let says_nothing = |upload: &&Upload| {
        upload.folder().is_empty()
            && COURSE.iter().any(|exercise| upload.without(exercise.name) == Some(String::new()))
    };
    let readable: Vec<&Upload> = uploads.iter().filter(|upload| upload.is_readable()).collect();
    Uploader::of_each(&[name])[0].is_some() || (!readable.is_empty() && readable.iter().all(says_nothing))
}

/// A zip inside this one is not opened.
fn in_own_zip(name: &str, bytes: &[u8], room: &mut usize) -> Vec<Upload> {
    let allowed = MAX_FILE_BYTES.min(*room);
    let mut own_room = allowed;
    let files = unpack_all(bytes, MAX_FILES_OF_A_STUDENT, &mut own_room);
    *room -= allowed - own_room;
    let files = match files {
        Ok(files) => files,
        Err(why) => return vec![Upload::read(name, Err(why))],
    };
    files.into_iter().map(|(path, content)| Upload::read(&format!("{name}/{path}"), content)).collect()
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
