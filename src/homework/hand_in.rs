//! The file that "Hand in" downloads.

use serde::{Deserialize, Serialize};

use super::{Assignment, Work, upgrade::from_version_1, work::tidy_name};
use crate::{check::Program, link::Link};

/// Room for the longest link and several of the largest programs.
pub const MAX_FILE_BYTES: usize = 1_000_000;
const FORMAT: &str = "guess-four-homework";
const VERSION: u32 = 2;

#[derive(Clone, Debug, PartialEq)]
pub struct HandIn {
    /// What the student was shown, less the teacher's files. Marking goes by the teacher's own assignment.
    pub assignment: Assignment,
    pub work: Work,
}

/// Read first and alone, so that a foreign or newer file is not called damaged.
#[derive(Deserialize)]
struct Label {
    format: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct File {
    format: String,
    version: u32,
    /// A link to the page `homework`.
    assignment: String,
    work: Work,
}

impl HandIn {
    pub fn new(assignment: &Assignment, work: &Work) -> HandIn {
        let mut work = work.clone();
        work.student = tidy_name(&work.student);
        HandIn { assignment: Assignment::without_files(assignment.link("homework")), work }
    }

    /// Why marking would refuse this file.
    pub fn problem(&self) -> Option<String> {
        if self.to_text().len() > MAX_FILE_BYTES {
            return Some(format!("Your work is too large: the limit is {} MB.", MAX_FILE_BYTES / 1_000_000));
        }
        self.work.programs.values().find_map(|program| Program::new(program.language, &program.source).err())
    }

    pub fn file_name(&self) -> String {
        self.assignment.file_name(&self.work.student, "json")
    }

    pub fn to_text(&self) -> String {
        let file = File {
            format: FORMAT.into(),
            version: VERSION,
            assignment: self.assignment.link("homework").to_string(),
            work: self.work.clone(),
        };
        serde_json::to_string_pretty(&file).expect("text and numbers are always JSON") + "\n"
    }

    /// Whether the bytes were meant as such a file, even if they are damaged or renamed.
    pub fn is_meant(bytes: &[u8]) -> bool {
        let text = String::from_utf8_lossy(bytes);
        text.trim_start_matches('\u{feff}').trim_start().starts_with('{') && text.contains(FORMAT)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<HandIn, String> {
        let Ok(text) = str::from_utf8(bytes) else {
            return Err("This is not UTF-8 text, so it is not a file as “Hand in” downloads it.".into());
        };
        if !HandIn::is_meant(bytes) {
            return Err("This is not a file that “Hand in” downloaded.".into());
        }
        let text = text.trim_start_matches('\u{feff}');
        let label: Label = serde_json::from_str(text).map_err(damage)?;
        if label.format != FORMAT || !(1..=VERSION).contains(&label.version) {
            let version = label.version;
            return Err(format!("This file has version {version}. It needs a newer version of this site."));
        }
        let text = if label.version == 1 { from_version_1(text).map_err(damage)? } else { text.into() };
        let File { assignment, mut work, .. } = serde_json::from_str(&text).map_err(damage)?;
        work.student = tidy_name(&work.student);
        for (_, program) in work.programs.iter_mut() {
            *program = Program::new(program.language, &program.source)?;
        }
        Ok(HandIn { assignment: Assignment::without_files(Link::parse(&assignment)), work })
    }
}

fn damage(error: serde_json::Error) -> String {
    if error.is_eof() {
        "This hand-in file is cut short.".into()
    } else {
        format!("This hand-in file is damaged at line {}.", error.line())
    }
}
