//! A workbook, packed into the one short text that a SCORM 1.2 course keeps for each student.

use crate::{
    check::{pack, unpack},
    homework::{MAX_FILE_BYTES, Workbook},
    lessons::LESSONS,
};

pub const MAX_SUSPEND_CHARACTERS: usize = 4096;
/// Says how the rest is packed. The progress inside has a version of its own.
const PREFIX: &str = "g4.1.";
/// May follow the text, and means nothing.
const PADDING: &str = ".";

/// What is done always fits. Choices in unsolved lessons go first, then the program, then the longest
/// solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SuspendData {
    pub text: String,
    /// False if the program or a solution had to be left out, which the student must be told.
    pub is_whole: bool,
}

impl SuspendData {
    pub fn of(progress: &Workbook) -> SuspendData {
        let mut kept = progress.clone();
        // The course knows who this is, and may allow long names.
        kept.work.student.clear();
        kept.work.student_id.clear();
        if let Some(text) = packed(&kept) {
            return SuspendData { text, is_whole: true };
        }

        kept.work.lessons.retain(|name, _| progress.has_solved(name));
        if let Some(text) = packed(&kept) {
            return SuspendData { text, is_whole: true };
        }

        kept.work.programs.clear();
        for _ in LESSONS {
            if packed(&kept).is_none() {
                let longest = kept.work.lessons.iter().max_by_key(|(_, attempt)| attempt.choices.0.len());
                let name = longest.map(|(name, _)| name.clone()).unwrap_or_default();
                kept.work.lessons.remove(&name);
            }
        }
        SuspendData { text: packed(&kept).unwrap_or_default(), is_whole: false }
    }

    /// `None` if the text is empty, damaged or of a later version.
    pub fn read(text: &str) -> Option<Workbook> {
        let packed = text.trim().strip_prefix(PREFIX)?.trim_end_matches(PADDING);
        Workbook::from_text(&unpack(packed, MAX_FILE_BYTES).ok()?)
    }

    /// Another text that reads the same.
    pub(super) fn padded(&self) -> String {
        format!("{}{PADDING}", self.text)
    }
}

fn packed(progress: &Workbook) -> Option<String> {
    let text = format!("{PREFIX}{}", pack(&progress.to_text()));
    if text.len() + PADDING.len() <= MAX_SUSPEND_CHARACTERS { Some(text) } else { None }
}
