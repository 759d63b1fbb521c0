//! The teacher's own files in an assignment. They travel in its link, and never in a hand-in.

use super::{Assignment, Catalogue};
use crate::{
    authoring::{FILE, OwnFile, read_linked},
    course::{OWN, plain_name},
    link::{Link, Reader},
};

const MAX_OWN_FILES: usize = 12;

impl Catalogue {
    pub(super) fn read(reader: &mut Reader) -> Catalogue {
        let mut catalogue = Catalogue::default();
        for file in read_linked(reader, MAX_OWN_FILES, OwnFile::parse) {
            catalogue.add(file);
        }
        catalogue
    }
}

impl Assignment {
    /// Those that a task is from. No other is handed out, since it may be next week's exam.
    pub fn own_files(&self) -> Vec<&OwnFile> {
        let is_set = |file: &&OwnFile| self.tasks.iter().any(|task| task.subject() == file.name());
        self.catalogue.files().iter().filter(is_set).collect()
    }

    /// Why it can be neither done nor marked, if a task is from a teacher's file that it does not have.
    pub fn lack_of_a_file(&self) -> Option<String> {
        let mut names = self.tasks.iter().map(|task| task.subject());
        let name =
            plain_name(names.find(|name| name.starts_with(OWN) && self.catalogue.file(name).is_none())?);
        Some(format!(
            "The teacher’s file “{name}” is missing. Use the assignment’s whole link, which has it."
        ))
    }

    /// The same tasks by name, with no rules to judge them by.
    pub(super) fn without_files(link: Link) -> Assignment {
        Assignment::read(&mut link.without(&[FILE]).reader())
    }

    pub(super) fn packed_files(&self) -> String {
        Vec::from_iter(self.own_files().iter().map(|file| file.packed())).join(",")
    }

    pub(super) fn excess_of_files(&self) -> Option<String> {
        let is_excess = self.own_files().len() > MAX_OWN_FILES;
        is_excess.then(|| format!("An assignment may have tasks from {MAX_OWN_FILES} of your own files."))
    }
}
