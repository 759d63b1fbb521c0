//! Every legal guess, laid out for the kernel.

use std::ops::Range;

use super::symmetry::inversions;
use crate::{
    code::{Code, Rules},
    text::grouped,
};

pub const MAX_PLACES: usize = 6;
pub const MAX_CODES: u32 = 100_000;

/// Says why the strategies cannot weigh every guess under these rules, if that is so.
pub fn check_size(rules: Rules) -> Result<(), String> {
    rules.check()?;
    if usize::from(rules.length) > MAX_PLACES {
        Err(format!("The strategies work on 2 to {MAX_PLACES} places, not {}.", rules.length))
    } else if rules.count() > MAX_CODES {
        let (count, limit) = (grouped(rules.count().into()), grouped(MAX_CODES.into()));
        Err(format!("These rules are too large: they make {count} codes, and the limit is {limit}."))
    } else {
        Ok(())
    }
}

pub struct Space {
    pub rules: Rules,
    /// In order of their lowest guess.
    pub bags: Vec<Bag>,
    pub guesses: Vec<Guess>,
}

/// The guesses that are arrangements of the same digits. They all share as many digits with any one
/// secret, so half of the answer is worked out once per bag.
pub struct Bag {
    pub lowest: Code,
    pub digit_set: u16,
    pub planes: [u8; MAX_PLACES],
    pub guesses: Range<usize>,
}

pub struct Guess {
    pub code: Code,
    pub planes: [u8; MAX_PLACES],
    pub inversions: u64,
}

impl Space {
    pub fn new(rules: Rules) -> Space {
        let mut by_bag: Vec<(Code, Code)> =
            rules.codes().into_iter().map(|code| (sorted(code), code)).collect();
        by_bag.sort_unstable();
        let mut space = Space { rules, bags: Vec::new(), guesses: Vec::with_capacity(by_bag.len()) };
        for members in by_bag.chunk_by(|a, b| a.0 == b.0) {
            let (lowest, first) = (members[0].0, space.guesses.len());
            space.guesses.extend(members.iter().map(|&(_, code)| Guess {
                code,
                planes: place_planes(code),
                inversions: inversions(code),
            }));
            let guesses = first..space.guesses.len();
            space.bags.push(Bag {
                lowest,
                digit_set: lowest.digit_set(),
                planes: count_planes(lowest),
                guesses,
            });
        }
        space
    }
}

/// Per place, the number of the fact "this place holds this digit".
pub fn place_planes(code: Code) -> [u8; MAX_PLACES] {
    let mut planes = [0; MAX_PLACES];
    for (place, digit) in code.digits().enumerate() {
        planes[place] = place as u8 * 10 + digit;
    }
    planes
}

/// Per place, the number of the fact "this digit occurs at least this often".
pub fn count_planes(code: Code) -> [u8; MAX_PLACES] {
    let (mut planes, mut seen) = ([0; MAX_PLACES], [0; 10]);
    for (place, digit) in code.digits().enumerate() {
        planes[place] = seen[usize::from(digit)] * 10 + digit;
        seen[usize::from(digit)] += 1;
    }
    planes
}

fn sorted(code: Code) -> Code {
    let mut digits = [u8::MAX; MAX_PLACES];
    digits.iter_mut().zip(code.digits()).for_each(|(slot, digit)| *slot = digit);
    digits.sort_unstable();
    Code::from_digits(digits.into_iter().take(code.length()))
}
