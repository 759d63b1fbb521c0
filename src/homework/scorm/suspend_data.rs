//! The one text that a SCORM 1.2 course keeps for each attempt.
//!
//! It begins with a part that fits the standard's room. If that had to leave something out, and the course
//! takes more, a fuller part follows. So a course that cuts the text in silence still keeps a whole first
//! part.

use serde::{Deserialize, Serialize};

use super::fitting::fitted;
use crate::{
    check::{pack, unpack},
    course::GUESS_FOUR,
    homework::{ByName, MAX_FILE_BYTES, Workbook, by_name},
};

/// The characters that every course must keep.
pub const STANDARD_ROOM: usize = 4096;
/// Moodle takes 64,000, but a browser lets a closing page send only 64 KB in all.
pub(super) const MOST_ROOM: usize = 60_000;
/// Says how the rest is packed. The workbook inside has a version of its own.
const PREFIX: &str = "g4.2.";
/// One workbook followed it, and no notes.
const PREFIX_OF_VERSION_1: &str = "g4.1.";
/// Parts are joined by it. At the end of the text it means nothing.
pub(super) const DOT: char = '.';
/// Enough to show that a second part was cut off: its dot, and more than another dot.
const SPARE_CHARACTERS: usize = 3;

/// What a visit tells the next one, besides the work. In version 1, the three texts are empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Notes {
    /// SCORM names neither the activity nor the attempt, so the first visit makes this name up.
    pub attempt: String,
    /// The key of the assignment.
    pub assignment: String,
    /// Stands for the tasks and weights by which the course's score was worked out.
    pub scheme: String,
    /// When each exercise's program last changed, even if the course has only an earlier text.
    #[serde(with = "by_name")]
    pub latest_edits: ByName<u64>,
    /// The times of the programs from which recent visits carried on, oldest first.
    pub built_on: Vec<u64>,
    /// The length at which the course once cut this text.
    pub cut_at: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SuspendData {
    pub(super) notes: Notes,
    /// The fullest is last. A new attempt has none.
    parts: Vec<Workbook>,
}

impl SuspendData {
    /// It holds no workbook if the text is empty, damaged or of a later version.
    pub fn read(text: &str) -> SuspendData {
        let text = text.trim();
        let mut data = SuspendData::default();
        if let Some(packed) = text.strip_prefix(PREFIX_OF_VERSION_1) {
            let unpacked = unpack(packed.trim_end_matches(DOT), MAX_FILE_BYTES).unwrap_or_default();
            if let Some(mut workbook) = Workbook::from_text(&unpacked) {
                data.notes.latest_edits.insert(GUESS_FOUR.into(), workbook.edited_at(GUESS_FOUR));
                // It kept the time of a program that it left out.
                if !workbook.work.programs.contains_key(GUESS_FOUR) {
                    workbook.forget_program(GUESS_FOUR);
                }
                data.parts.push(workbook);
            }
        }
        for packed in text.strip_prefix(PREFIX).unwrap_or_default().split_terminator(DOT) {
            match read_part(packed) {
                Some((notes, workbook)) => {
                    data.notes = notes;
                    data.parts.push(workbook);
                }
                None if text.len() >= STANDARD_ROOM => data.notes.cut_at = Some(text.len()),
                None => {}
            }
        }
        data
    }

    /// As much of the student's work as the course has.
    pub fn workbook(&self) -> Option<&Workbook> {
        self.parts.last()
    }

    /// What should follow this, now that the work is `latest`. Its text leaves room for one more dot.
    pub(super) fn followed_by(&self, latest: &Workbook, room: usize) -> (SuspendData, String) {
        let mut notes = self.notes.clone();
        for exercise in latest.work.programs.keys() {
            let time = notes.latest_edits.entry(exercise.clone()).or_default();
            *time = latest.edited_at(exercise).max(*time);
        }
        let mut whole = latest.clone();
        // The course knows who this is, and may allow long names.
        whole.work.student.clear();
        whole.work.student_id.clear();

        let first_room = STANDARD_ROOM - PREFIX.len() - SPARE_CHARACTERS;
        let first = fitted(&whole, self.parts.first(), &|part| packed(&notes, part).len() <= first_room);
        let mut text = format!("{PREFIX}{}", packed(&notes, &first));
        let second_room = room.saturating_sub(text.len() + SPARE_CHARACTERS);
        let mut parts = vec![first];
        if parts[0] != whole && second_room > first_room {
            let second = fitted(&whole, self.parts.last(), &|part| packed(&notes, part).len() <= second_room);
            let second_text = packed(&notes, &second);
            // A shorter one would hold no more than the first.
            if second_text.len() > first_room {
                text = format!("{text}{DOT}{second_text}");
                parts.push(second);
            }
        }
        (SuspendData { notes, parts }, text)
    }

    /// Whether it has every program of `latest`, and the choices that solved each lesson.
    pub fn holds(&self, latest: &Workbook) -> bool {
        let Some(kept) = self.workbook() else { return false };
        let is_kept = |name: &String| kept.work.lessons.contains_key(name) || !latest.has_solved(name);
        kept.work.programs == latest.work.programs && latest.work.lessons.keys().all(is_kept)
    }
}

fn packed(notes: &Notes, workbook: &Workbook) -> String {
    let notes = serde_json::to_string(notes).expect("text and numbers are always JSON");
    pack(&format!("{notes}\n{}", workbook.to_text()))
}

fn read_part(packed: &str) -> Option<(Notes, Workbook)> {
    let text = unpack(packed, MAX_FILE_BYTES).ok()?;
    let (notes, workbook) = text.split_once('\n')?;
    Some((serde_json::from_str(notes).ok()?, Workbook::from_text(workbook)?))
}
