//! Guesses that differ only by a renaming are equally good.

use super::Knowledge;
use crate::{
    code::{Code, Rules},
    seed::Dice,
};

/// Lets through one guess of each family that differs only in interchangeable digits: those never
/// guessed, and those known to be absent. It is the lowest, so tie-breaks come out the same.
pub(super) struct Filter {
    families: [u16; 2],
    redundant: u16,
    ordered_pairs: u64,
}

impl Filter {
    pub fn new(rules: Rules, knowledge: &Knowledge) -> Filter {
        let all = (1u16 << rules.digits) - 1;
        let absent = all & !knowledge.codes.iter().fold(0, |set, code| set | code.digit_set());
        let guessed = knowledge.clues.iter().fold(0, |set, clue| set | clue.guess.digit_set());
        let families = [absent, all & !guessed & !absent];
        Filter {
            families,
            // With repeats, the lowest absent digit can stand in for all of them.
            redundant: if rules.repeats { absent & absent.wrapping_sub(1) } else { 0 },
            ordered_pairs: pairs_within(families[0]) | pairs_within(families[1]),
        }
    }

    /// Whether a guess of these digits takes the lowest members of each family.
    pub fn admits_digits(&self, digit_set: u16) -> bool {
        let takes_lowest = |family: &u16| {
            let unused = family & !digit_set;
            unused == 0 || (family & digit_set) >> unused.trailing_zeros() == 0
        };
        digit_set & self.redundant == 0 && self.families.iter().all(takes_lowest)
    }

    /// Whether the members of each family first appear in ascending order.
    pub fn admits_order(&self, inversions: u64) -> bool {
        inversions & self.ordered_pairs == 0
    }
}

/// A bit for each pair of digits of which the higher appears first.
pub(super) fn inversions(code: Code) -> u64 {
    let (mut seen, mut pairs) = (0u16, 0);
    for digit in code.digits() {
        if seen >> digit & 1 == 0 {
            pairs |= pairs_above(digit, seen);
        }
        seen |= 1 << digit;
    }
    pairs
}

fn pairs_within(family: u16) -> u64 {
    (0..10)
        .filter(|digit| family >> digit & 1 == 1)
        .fold(0, |pairs, digit| pairs | pairs_above(digit, family))
}

fn pairs_above(digit: u8, others: u16) -> u64 {
    u64::from(others >> (digit + 1)) << (digit * (19 - digit) / 2)
}

/// A renaming of digits and a reordering of places. It changes no answer, so a player can think in
/// its own labels and still open differently in every game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Relabelling {
    digits: Vec<u8>,
    places: Vec<u8>,
}

impl Relabelling {
    pub fn draw(rules: Rules, dice: &mut Dice) -> Relabelling {
        Relabelling { digits: dice.shuffled(0..rules.digits), places: dice.shuffled(0..rules.length) }
    }

    pub fn undo(&self, code: Code) -> Code {
        let source = |of: &[u8], wanted: u8| of.iter().position(|&label| label == wanted).unwrap_or(0);
        Code::from_digits(
            (0..code.length() as u8)
                .map(|place| source(&self.digits, code.digit(source(&self.places, place))) as u8),
        )
    }

    pub fn apply(&self, code: Code) -> Code {
        Code::from_digits(self.places.iter().map(|&place| self.digits[usize::from(code.digit(place.into()))]))
    }
}
