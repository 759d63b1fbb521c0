//! One file that a student handed in, whatever it turns out to be.

use super::Uploader;
use crate::{
    check::{Language, Program},
    course::GUESS_FOUR,
    homework::{Assignment, HandIn, MAX_FILE_BYTES, Work, work::tidy_name},
};

#[derive(Clone, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "most submissions are hand-ins")]
pub enum Content {
    HandIn(HandIn),
    /// A plain `.py` or `.js` file.
    Program(Program),
    /// Why nothing in it can be marked.
    Unreadable(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Submission {
    /// Its name, or its path in a zip or a folder.
    pub file: String,
    pub content: Content,
}

impl Submission {
    pub fn read(file: &str, bytes: &[u8]) -> Submission {
        Submission { file: file.into(), content: content_of(file, bytes).unwrap_or_else(Content::Unreadable) }
    }

    pub fn unreadable(file: &str, why: &str) -> Submission {
        Submission { file: file.into(), content: Content::Unreadable(why.into()) }
    }

    pub fn work(&self) -> Option<&Work> {
        match &self.content {
            Content::HandIn(hand_in) => Some(&hand_in.work),
            _ => None,
        }
    }

    pub fn program(&self) -> Option<&Program> {
        match &self.content {
            Content::HandIn(hand_in) => hand_in.work.programs.get(GUESS_FOUR),
            Content::Program(program) => Some(program),
            Content::Unreadable(_) => None,
        }
    }

    /// Its program, if the assignment has stages and allows the language.
    pub fn program_to_check(&self, assignment: &Assignment) -> Option<&Program> {
        let is_allowed = |program: &&Program| assignment.language.is_none_or(|set| set == program.language);
        self.program().filter(is_allowed).filter(|_| !assignment.stages(GUESS_FOUR).is_empty())
    }

    pub fn uploader(&self) -> Option<Uploader> {
        Uploader::of(&self.file)
    }

    /// The name in the file, or else the course's, or else the file's path without its extension.
    pub fn student(&self) -> String {
        if let Some(work) = self.work().filter(|work| !work.student.is_empty()) {
            return work.student.clone();
        }
        match self.uploader() {
            Some(uploader) => tidy_name(&uploader.name),
            None => tidy_name(self.file.rsplit_once('.').map_or(&self.file, |(stem, _)| stem)),
        }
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
        HandIn::from_bytes(bytes).map(Content::HandIn)
    } else if Language::of_file(name).is_some() {
        Program::from_file(name, bytes).map(Content::Program)
    } else {
        Err("This is neither a file from “Hand in” nor a .py or .js program.".into())
    }
}
