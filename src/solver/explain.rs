//! Why a guess was worth making, and what came of it.

use super::{Knowledge, knowledge::part_sizes};
use crate::code::{Clue, Code, Feedback, Rules};

#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    pub before: u32,
    pub was_possible: bool,
    /// How many of the codes would have given each answer.
    pub parts: Vec<(Feedback, u32)>,
    pub bits_expected: f64,
    pub bits_gained: f64,
    /// The codes that fit this answer too.
    pub after: Vec<Code>,
    /// For each place, a bit per digit that it can still hold.
    pub digits_by_place: Vec<u16>,
}

pub fn explain(rules: Rules, earlier: &[Clue], clue: Clue) -> Explanation {
    let mut knowledge = Knowledge::after(rules, earlier.iter().copied());
    let (before, was_possible) = (knowledge.codes.len() as u32, knowledge.allows(clue.guess));
    let sizes = part_sizes(&knowledge.codes, clue.guess);
    knowledge.learn(clue);
    let after = knowledge.codes;
    let parts = sizes.into_iter().enumerate().filter(|&(_, size)| size > 0);
    Explanation {
        before,
        was_possible,
        parts: parts.map(|(index, size)| (Feedback::from_index(index), size)).collect(),
        bits_expected: expected_bits(&sizes),
        bits_gained: bits_gained(before, after.len() as u32),
        digits_by_place: (0..usize::from(rules.length))
            .map(|place| after.iter().fold(0, |digits, code| digits | 1 << code.digit(place)))
            .collect(),
        after,
    }
}

pub fn expected_bits(part_sizes: &[u32]) -> f64 {
    let total: u32 = part_sizes.iter().sum();
    let parts = part_sizes.iter().filter(|&&size| size > 0);
    parts.map(|&size| f64::from(size) / f64::from(total) * bits_gained(total, size)).sum()
}

pub fn bits_gained(before: u32, after: u32) -> f64 {
    libm::log2(f64::from(before.max(1)) / f64::from(after.max(1)))
}
