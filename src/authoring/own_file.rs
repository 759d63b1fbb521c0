//! A teacher's file on its way to students, in a link.

use std::sync::Arc;

use super::setting_of;
use crate::{
    check::{pack, unpack},
    course::{Exercise, MAX_EXERCISE_BYTES, Mistake},
    lessons::Lesson,
    link::Reader,
    text::{checksum, grouped},
};

/// The parameter that carries one.
pub const FILE: &str = "file";

/// Its name begins with [`OWN`](crate::course::OWN). It holds only the students' edition, so nothing that is
/// made from it can give a solution away.
#[derive(Clone, Debug, PartialEq)]
pub enum OwnFile {
    Exercise(Arc<Exercise>),
    Lesson(Lesson),
}

impl OwnFile {
    pub fn parse(text: &str) -> Result<OwnFile, Mistake> {
        // Only a lesson has this line, so one with a slip in it is told of that.
        if setting_of(text, "kind").is_none() {
            return Ok(OwnFile::Exercise(Exercise::parse_own(text)?.into()));
        }
        Ok(OwnFile::Lesson(Lesson::read_own(&Lesson::read(text)?.for_students())?))
    }

    pub fn name(&self) -> &str {
        match self {
            OwnFile::Exercise(exercise) => &exercise.name,
            OwnFile::Lesson(lesson) => &lesson.name,
        }
    }

    pub fn title(&self) -> &str {
        match self {
            OwnFile::Exercise(exercise) => &exercise.title,
            OwnFile::Lesson(lesson) => &lesson.title,
        }
    }

    pub fn text(&self) -> &str {
        match self {
            OwnFile::Exercise(exercise) => &exercise.text,
            OwnFile::Lesson(lesson) => &lesson.text,
        }
    }

    pub fn exercise(&self) -> Option<&Exercise> {
        match self {
            OwnFile::Exercise(exercise) => Some(exercise),
            OwnFile::Lesson(_) => None,
        }
    }

    pub fn lesson(&self) -> Option<&Lesson> {
        match self {
            OwnFile::Exercise(_) => None,
            OwnFile::Lesson(lesson) => Some(lesson),
        }
    }

    /// It changes with whatever can change what a student's work earns.
    pub fn rules_checksum(&self) -> String {
        match self {
            OwnFile::Exercise(exercise) => exercise.rules_checksum(),
            OwnFile::Lesson(lesson) => checksum(&lesson.text),
        }
    }

    /// As a link has it.
    pub fn packed(&self) -> String {
        pack(self.text())
    }
}

/// The files of a link's parameter `file`, which has commas between them.
pub fn read_linked<T>(reader: &mut Reader, most: usize, parse: fn(&str) -> Result<T, Mistake>) -> Vec<T> {
    let limit = grouped(MAX_EXERCISE_BYTES as u64);
    let whole =
        format!("what the page “Write” gives, of up to {limit} bytes. The link may have been cut short");
    let unpack_all = |list: &str| -> Option<Vec<String>> {
        list.split(',').take(most + 1).map(|packed| unpack(packed, MAX_EXERCISE_BYTES).ok()).collect()
    };
    let texts = reader.read(FILE, &whole, unpack_all).unwrap_or_default();
    if texts.len() > most {
        reader.problems.push(format!("The link has too many files: the limit here is {most}."));
        return Vec::new();
    }
    let mut files = Vec::new();
    for text in texts {
        match parse(&text) {
            Ok(file) => files.push(file),
            Err(mistake) => reader.problems.push(format!("The link’s file cannot be used. {mistake}")),
        }
    }
    files
}
