//! A teacher may correct their own file after students have begun.

use super::Workbook;
use crate::homework::Assignment;

impl Workbook {
    /// Without what was earned under other rules than the assignment has now, since marking will not give
    /// that. The work itself stays: lessons are replayed, and programs wait for a new check.
    pub fn revised(mut self, assignment: &Assignment) -> Workbook {
        for file in assignment.own_files() {
            let (name, rules) = (file.name(), file.rules_checksum());
            if self.rules.get(name) == Some(&rules) {
                continue;
            }
            self.rules.insert(name.into(), rules);
            self.checks.remove(name);
            self.solved.remove(name);
            self.mended.remove(name);
            if let Some(lesson) = assignment.catalogue.lesson(name) {
                self.replay(lesson);
            }
        }
        self
    }
}
