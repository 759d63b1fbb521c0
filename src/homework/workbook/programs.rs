//! Moves programs between copies of a workbook. That is no edit, so each keeps its time.

use super::Workbook;

impl Workbook {
    /// When the exercise's program last changed. It is 0 if the student never changed it.
    pub fn edited_at(&self, exercise: &str) -> u64 {
        self.edited_at.get(exercise).copied().unwrap_or(0)
    }

    /// What its last check found stays.
    pub(in crate::homework) fn forget_program(&mut self, exercise: &str) {
        self.work.programs.remove(exercise);
        self.edited_at.remove(exercise);
    }

    pub(in crate::homework) fn copy_program(&mut self, exercise: &str, from: &Workbook) {
        if let Some(program) = from.work.programs.get(exercise) {
            self.work.programs.insert(exercise.into(), program.clone());
            self.edited_at.insert(exercise.into(), from.edited_at(exercise));
        }
    }
}
