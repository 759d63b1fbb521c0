//! Makes one workbook of two copies, from two tabs or two computers.

use super::Workbook;
use crate::homework::Assignment;

impl Workbook {
    /// The best of both: every solved lesson, and the latest of each program.
    pub fn merged(self, other: Workbook, assignment: &Assignment) -> Workbook {
        let is_other_newer = (other.begun_at, other.changed_at) > (self.begun_at, self.changed_at);
        let (newer, older) = if is_other_newer { (other, self) } else { (self, other) };
        let (mut newer, older) = (newer.revised(assignment), older.revised(assignment));
        if !newer.is_same_sitting(&older) {
            return newer;
        }
        for (name, attempt) in &older.work.lessons {
            let lesson = assignment.catalogue.lesson(name);
            let is_better =
                lesson.is_some_and(|lesson| older.work.solves(lesson) && !newer.work.solves(lesson));
            if is_better || !newer.work.lessons.contains_key(name) {
                newer.work.lessons.insert(name.clone(), attempt.clone());
            }
        }
        newer.solved.extend(older.solved);
        // The older copy's repair was picked first.
        for (name, repair) in older.work.repairs {
            newer.mended.remove(&name);
            newer.work.repairs.insert(name, repair);
        }
        newer.mended.extend(older.mended);
        for (exercise, program) in older.work.programs {
            let edited_at = older.edited_at.get(&exercise);
            if !newer.work.programs.contains_key(&exercise) || edited_at > newer.edited_at.get(&exercise) {
                newer.edited_at.insert(exercise.clone(), edited_at.copied().unwrap_or(0));
                newer.work.programs.insert(exercise, program);
            }
        }
        for (exercise, checked) in older.checks {
            let is_current = newer.work.programs.get(&exercise).is_some_and(|program| checked.is_of(program));
            if !newer.checks.contains_key(&exercise) || (is_current && newer.checked(&exercise).is_none()) {
                newer.checks.insert(exercise, checked);
            }
        }
        newer
    }
}
