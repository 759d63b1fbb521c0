//! Help that stops short of the answer.

use super::{Finding, MAX_STEPS, Puzzle, Run, puzzle::told, sitting::Sitting};
use crate::text::counted;

pub(super) const NO_EXAMPLE: &str =
    "No solution can be shown: each would also solve your version, or your homework.";
pub(super) const NO_SOLUTION: &str = "No solution can be shown: the search found none.";

/// The last of three or more is nearly the answer, so it goes only with the solution of its own deal.
pub(super) fn split_hints(puzzle: &Puzzle) -> (&[String], Option<&String>) {
    match &puzzle.hints[..] {
        [nudges @ .., answer] if nudges.len() >= 2 => (nudges, Some(answer)),
        all => (all, None),
    }
}

pub(super) fn on_repairs(is_finished: bool) -> &'static str {
    if is_finished {
        "There is nothing left to find in this lesson."
    } else {
        "Ask of each repair: does it make the bad run impossible, or only less likely?"
    }
}

/// Why a run has no choices left, although its threads have not finished.
pub(super) fn why_cut_short(run: &Run) -> Option<String> {
    if let Some(mistake) = run.mistake() {
        return Some(told(&mistake));
    }
    let is_too_long = run.actions().len() >= MAX_STEPS;
    is_too_long.then(|| format!("A run may have {MAX_STEPS} steps. Undo some choices, or Reset."))
}

/// Homework does not say whether the goal is in reach: asking after each choice would lead straight to it.
pub(super) fn in_homework(own: &Sitting) -> Option<String> {
    let words = "Nothing more can happen, and the goal is not met. Undo some choices, or Reset.";
    own.attack.run().is_over().then(|| words.into())
}

pub(super) fn way_to_the_goal(own: &Sitting) -> String {
    match own.puzzle.seek_goal(own.attack.run()) {
        Finding::Run(_) => return "The goal is still in reach.".into(),
        Finding::TooManyStates => return "There are too many runs to tell if one meets the goal.".into(),
        Finding::Circle(_) | Finding::NoRun { .. } => {}
    }
    // Once the goal is out of reach it stays so, which lets a binary search find the turning point.
    let runs = &own.attack.runs;
    let hopeful = runs.partition_point(|run| !matches!(own.puzzle.seek_goal(run), Finding::NoRun { .. }));
    if hopeful == 0 {
        return "No run meets this goal. That is for the lesson’s author to mend.".into();
    }
    format!("The goal is out of reach. Undo {}, or Reset.", counted((runs.len() - hopeful) as u64, "choice"))
}
