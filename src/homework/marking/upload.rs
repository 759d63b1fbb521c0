//! One file that a student handed in, whatever it turns out to be.

use crate::{
    check::{Language, Program},
    course::{GUESS_FOUR, plain_name},
    homework::{HandIn, MAX_FILE_BYTES},
};

/// The batch of the files that came one by one.
pub(super) const LOOSE: usize = 0;

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    HandIn(Box<HandIn>),
    /// A plain `.py` or `.js` file.
    Program(Program),
    /// Why nothing in it can be marked.
    Unreadable(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Upload {
    /// Its name, or its path in a zip or a folder.
    pub file: String,
    pub content: Content,
    /// Which of the class's zips it came in, from 1.
    pub batch: usize,
}

impl Upload {
    /// `bytes` are the file's, or the reason why they could not be had.
    pub(super) fn read(file: &str, bytes: Result<Vec<u8>, String>) -> Upload {
        let content = bytes.and_then(|bytes| content_of(file, &bytes)).unwrap_or_else(Content::Unreadable);
        Upload { file: file.into(), content, batch: LOOSE }
    }

    pub fn hand_in(&self) -> Option<&HandIn> {
        match &self.content {
            Content::HandIn(hand_in) => Some(hand_in),
            _ => None,
        }
    }

    /// A plain program may be for any exercise, and a hand-in says which each of its own is for.
    pub fn program_for(&self, exercise: &str) -> Option<&Program> {
        match &self.content {
            Content::HandIn(hand_in) => hand_in.work.programs.get(exercise),
            Content::Program(program) => Some(program),
            Content::Unreadable(_) => None,
        }
    }

    pub fn is_readable(&self) -> bool {
        !matches!(self.content, Content::Unreadable(_))
    }

    /// The path up to its last `/`, which may be empty.
    pub(super) fn folder(&self) -> &str {
        self.file.rsplit_once('/').map_or("", |(folder, _)| folder)
    }

    /// Without its folder.
    pub fn name(&self) -> &str {
        self.file.rsplit_once('/').map_or(&self.file, |(_, name)| name)
    }

    /// Without its folder and its extension.
    pub(super) fn stem(&self) -> &str {
        self.name().rsplit_once('.').map_or(self.name(), |(stem, _)| stem)
    }

    /// If its name names an exercise, the rest of its stem: `ada` for `ada_Mutex.py`.
    pub(super) fn without(&self, exercise: &str) -> Option<String> {
        let stem = self.stem();
        let plain = stem.to_ascii_lowercase().replace(['_', ' '], "-");
        let mut spellings = vec![plain_name(exercise).to_string(), plain_name(exercise).replace('-', "")];
        if exercise == GUESS_FOUR {
            spellings.push("player".into());
        }
        for spelling in &spellings {
            for (start, _) in plain.match_indices(spelling.as_str()) {
                let (before, after) = (&stem[..start], &stem[start + spelling.len()..]);
                if !before.ends_with(char::is_alphabetic) && !after.starts_with(char::is_alphabetic) {
                    return Some(format!("{before}{after}").trim_matches(['-', '_', ' ', '.']).into());
                }
            }
        }
        None
    }
}

pub(super) fn too_large() -> String {
    format!("This file is too large: the limit is {} MB.", MAX_FILE_BYTES / 1_000_000)
}

fn content_of(file: &str, bytes: &[u8]) -> Result<Content, String> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(too_large());
    }
    if bytes.trim_ascii().is_empty() {
        return Err("This file is empty.".into());
    }
    // Mail and Windows add `.txt` to a name.
    let name = file.to_ascii_lowercase();
    let name = name.trim_end_matches(".txt");
    if HandIn::is_meant(bytes) || name.ends_with(".json") {
        Ok(Content::HandIn(Box::new(HandIn::from_bytes(bytes)?)))
    } else if Language::of_file(name).is_some() {
        Program::from_file(name, bytes).map(Content::Program)
    } else {
        Err("This is neither a file from “Hand in” nor a .py or .js program.".into())
    }
}
