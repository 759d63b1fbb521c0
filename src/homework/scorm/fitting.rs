//! What to leave out of a workbook that is too large for a course. The grade's facts always stay.

use std::cmp::Reverse;

use crate::homework::Workbook;

/// Gives things up, the least valuable first, until it `fits`. `earlier` is the last copy that did.
pub(super) fn fitted(
    whole: &Workbook,
    earlier: Option<&Workbook>,
    fits: &dyn Fn(&Workbook) -> bool,
) -> Workbook {
    let mut kept = whole.clone();
    if fits(&kept) {
        return kept;
    }
    kept.work.lessons.retain(|name, _| whole.has_solved(name));

    let mut exercises: Vec<&String> = whole.work.programs.keys().collect();
    exercises.sort_by_key(|&exercise| Reverse(whole.work.programs[exercise].source.len()));
    for exercise in &exercises {
        if fits(&kept) {
            return kept;
        }
        kept.forget_program(exercise);
        if let Some(earlier) = earlier {
            kept.copy_program(exercise, earlier);
        }
    }

    // A lesson takes minutes to solve again, and a program hours to write.
    let mut lessons: Vec<String> = kept.work.lessons.keys().cloned().collect();
    lessons.sort_by_key(|name| Reverse(whole.work.lessons[name].choices.0.len()));
    for name in &lessons {
        if fits(&kept) {
            return kept;
        }
        kept.work.lessons.remove(name);
    }

    for exercise in &exercises {
        if fits(&kept) {
            return kept;
        }
        kept.forget_program(exercise);
    }
    kept
}
