//! Makes one workbook of this computer's copy and the course's, and accounts for every program of both.

use super::{Course, suspend_data::Notes};
use crate::{
    check::Program,
    homework::{Assignment, Workbook},
};

/// How many of the programs that visits carried on from are remembered.
const MOST_BASES: usize = 16;

/// One text of an exercise's program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    pub exercise: String,
    pub program: Program,
    pub edited_at: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Resumed {
    /// The programs that are not in the workbook. They belong among the earlier versions.
    pub displaced: Vec<Draft>,
    /// Later programs from another computer that were not made from this one's, which therefore stays.
    pub rivals: Vec<Draft>,
    /// The exercises whose latest program is neither in the course nor on this computer.
    pub missing: Vec<String>,
}

impl Draft {
    pub(super) fn all_in(workbook: &Workbook) -> Vec<Draft> {
        let mut drafts = Vec::new();
        for (exercise, program) in workbook.work.programs.clone() {
            drafts.push(Draft { edited_at: workbook.edited_at(&exercise), exercise, program });
        }
        drafts
    }

    /// A starter that was only checked is nobody's work.
    pub(super) fn is_lacking_in(&self, workbook: &Workbook) -> bool {
        self.edited_at > 0 && workbook.work.programs.get(&self.exercise) != Some(&self.program)
    }
}

impl Notes {
    fn build_on(&mut self, time: u64) {
        self.built_on.retain(|&each| each != time);
        self.built_on.push(time);
        if self.built_on.len() > MOST_BASES {
            self.built_on.remove(0);
        }
    }

    /// Whether the course's programs descend from the one of that time. Very old ones count as superseded.
    fn is_built_on(&self, time: u64) -> bool {
        let is_forgotten = self.built_on.len() == MOST_BASES && self.built_on.iter().all(|&each| each > time);
        is_forgotten || self.built_on.contains(&time)
    }
}

impl Course {
    /// The student has chosen between a rival and this computer's program, so no other computer asks again.
    pub fn settle(&mut self, rival: &Draft) {
        self.suspend_data.notes.build_on(rival.edited_at);
    }
}

/// Merges the course's copy into `own`.
pub(super) fn resume(
    own: &mut Workbook,
    mut theirs: Workbook,
    notes: &mut Notes,
    assignment: &Assignment,
) -> Resumed {
    theirs.work.student = own.work.student.clone();
    theirs.work.student_id = own.work.student_id.clone();
    let (own_drafts, their_drafts) = (Draft::all_in(own), Draft::all_in(&theirs));
    let mut resumed = Resumed::default();

    for draft in &their_drafts {
        let Some(here) = own_drafts.iter().find(|here| here.exercise == draft.exercise) else { continue };
        if here.is_lacking_in(&theirs)
            && here.edited_at < draft.edited_at
            && !notes.is_built_on(here.edited_at)
        {
            theirs.forget_program(&draft.exercise);
            resumed.rivals.push(draft.clone());
        }
    }
    *own = theirs.merged(own.clone(), assignment);

    for draft in their_drafts {
        let latest_edit = notes.latest_edits.get(&draft.exercise).copied().unwrap_or(0);
        if !draft.is_lacking_in(own) {
            notes.build_on(draft.edited_at);
        } else if draft.edited_at >= latest_edit {
            // Otherwise it is only the last text that fitted, of a program that has moved on.
            resumed.displaced.push(draft);
        }
    }
    resumed.displaced.extend(own_drafts.into_iter().filter(|draft| draft.is_lacking_in(own)));
    for rival in &resumed.rivals {
        notes.latest_edits.remove(&rival.exercise);
        if !resumed.displaced.contains(rival) {
            resumed.displaced.push(rival.clone());
        }
    }
    for exercise in assignment.tasks.exercises() {
        if notes.latest_edits.get(&exercise).is_some_and(|&latest| latest > own.edited_at(&exercise)) {
            resumed.missing.push(exercise);
        }
    }
    resumed
}
