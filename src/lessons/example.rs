//! A solution to look at, which is of no use for copying.
//!
//! It belongs to another deal than the learner's, and its choices do not solve theirs. It is always the first
//! such deal in one fixed order, so typing other seeds into the address brings up no further solutions.

use super::{
    Lesson, Playthrough, Puzzle,
    advice::{NO_EXAMPLE, NO_SOLUTION},
    imitation::{Leeway, imitate},
};
use crate::seed::Seed;

const SEEDS_TRIED: u64 = 24;

/// A deal with a shortest solution, which solves none of the deals in `withheld`, or else why there is none.
pub(super) fn example(lesson: &Lesson, withheld: &[Seed]) -> Result<(Puzzle, Playthrough), &'static str> {
    let withheld: Vec<Puzzle> = withheld.iter().map(|&seed| lesson.puzzle(seed)).collect();
    let mut rejected = Vec::new();
    for seed in 1..=SEEDS_TRIED {
        let puzzle = lesson.puzzle(Seed(seed));
        if withheld.iter().chain(&rejected).any(|other| is_same_deal(other, &puzzle)) {
            continue;
        }
        // A search that fails is the longest, and the page waits for it, so one is enough.
        let solution = Playthrough::new(&puzzle.setup, &puzzle.solution().ok_or(NO_SOLUTION)?);
        if !withheld.iter().any(|other| gives_away(&solution, other)) {
            return Ok((puzzle, solution));
        }
        rejected.push(puzzle);
    }
    Err(NO_EXAMPLE)
}

pub fn is_same_deal(one: &Puzzle, other: &Puzzle) -> bool {
    one.goal == other.goal && one.setup == other.setup
}

/// A person may copy a choice by its message's number, by its place on the page, or by its words.
fn gives_away(solution: &Playthrough, puzzle: &Puzzle) -> bool {
    let mut by_place = Playthrough::new(&puzzle.setup, &[]);
    for (run, action) in solution.runs.iter().zip(solution.steps_shown()) {
        let place = run.choices().iter().position(|choice| choice == action);
        let Some(copied) = place.and_then(|place| by_place.run().choices().get(place).cloned()) else {
            break;
        };
        by_place.push(copied);
    }
    let by_number = puzzle.replay(solution.steps_shown());
    let by_words = imitate(solution, &puzzle.setup, Leeway::Nothing);
    by_number.iter().chain(&by_place.runs).chain(&by_words.runs).any(|run| puzzle.is_met(run))
}
