//! What tells one assignment from another, so that the work on one never shows in the other.

use super::Assignment;
use crate::{choice::Choice, link::Reader, seed::Seed, text::checksum};

const MAX_ID_CHARACTERS: usize = 40;
/// In the key of a link that has no `id`, it follows the part that stands for the tasks.
const AFTER_TASKS: char = '_';

impl Assignment {
    /// An `id` that no other assignment has, given a random seed.
    pub fn new_id(seed: Seed) -> String {
        checksum(&seed.to_string())
    }

    pub(super) fn read_id(reader: &mut Reader) -> String {
        let accepts = format!("up to {MAX_ID_CHARACTERS} letters, digits and hyphens");
        let is_allowed =
            |character: char| character.is_ascii_alphanumeric() || ['-', AFTER_TASKS].contains(&character);
        let id = reader.read("id", &accepts, |text| {
            (text.len() <= MAX_ID_CHARACTERS && text.chars().all(is_allowed))
                .then(|| text.to_ascii_lowercase())
        });
        id.unwrap_or_default()
    }

    /// What students' work is stored under. With no `id`, it stands for the tasks, language, title and
    /// starters. A teacher who corrects such a link makes this its `id`.
    pub fn key(&self) -> String {
        if !self.id.is_empty() {
            return self.id.clone();
        }
        let mut names: Vec<String> = self.tasks.iter().map(ToString::to_string).collect();
        names.sort_unstable();
        names.extend(self.language.map(|language| language.word().into()));
        let mut wording = vec![self.title.trim()];
        wording.extend(self.starters.values().map(String::as_str));
        format!("{}{AFTER_TASKS}{}", checksum(&names.join(",")), checksum(&wording.join("\n")))
    }

    /// What version 1 of a workbook is stored under. An assignment that began with an `id` has no such work.
    pub fn key_of_version_1(&self) -> Option<String> {
        Some(self.key().split_once(AFTER_TASKS)?.0.into())
    }

    /// Whether one is the other, or a correction of it. For want of an `id`, the tasks decide.
    pub fn is_same_as(&self, other: &Assignment) -> bool {
        let lacks_id = self.id.is_empty() || other.id.is_empty();
        self.key() == other.key() || (lacks_id && self.tasks.are_same_as(&other.tasks))
    }
}
