//! A teacher's whole file, with what only its author sees.

use super::{OwnFile, Trial};
use crate::course::Mistake;

#[derive(Clone, Debug, PartialEq)]
pub struct Manuscript {
    pub text: String,
    /// What students get.
    pub file: OwnFile,
    /// An exercise's programs.
    pub trials: Vec<Trial>,
}

impl Manuscript {
    pub fn read(text: &str) -> Result<Manuscript, Mistake> {
        let file = OwnFile::parse(text)?;
        let trials = match &file {
            OwnFile::Exercise(exercise) => Trial::all(text, exercise)?,
            OwnFile::Lesson(_) => Vec::new(),
        };
        Ok(Manuscript { text: text.into(), file, trials })
    }
}

/// A line of the header, even of a file that has mistakes.
pub fn setting_of<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let header = text.lines().skip(1).take_while(|line| line.trim() != "---");
    let (_, value) = header.filter_map(|line| line.split_once(':')).find(|(own, _)| own.trim() == key)?;
    Some(value.trim().trim_matches('"')).filter(|value| !value.is_empty())
}
