//! Help that stops short of the answer.

use super::{MAX_STEPS, Puzzle, Run, puzzle::told, sitting::Sitting};
use crate::text::counted;

pub(super) const NO_EXAMPLE: &str =
    "No solution can be shown: each would also solve your version, or your homework.";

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
    let runs = &own.attack.runs;
    let is_hopeful = |run: &_| own.puzzle.solution_from(run).is_some();
    if is_hopeful(own.attack.run()) {
        return "The goal is still in reach.".into();
    }
    // Once the goal is out of reach it stays so, which lets a binary search find the turning point.
    let too_many = runs.len() - runs.partition_point(is_hopeful).max(1);
    format!("The goal is out of reach. Undo {}, or Reset.", counted(too_many as u64, "choice"))
}
