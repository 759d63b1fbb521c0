//! Every legal guess, laid out for the kernel.

use std::ops::Range;

use super::symmetry::inversions;
use crate::{
    code::{Code, MAX_DIGITS, Rules},
    text::grouped,
};

/// The longest code that the strategies work on.
pub const MAX_PLACES: usize = 6;
/// The most codes for which a guess is quick enough to be worked out in one go, as a game needs it.
pub const MAX_CODES: u32 = 100_000;

/// Says why the strategies cannot weigh every guess under these rules, if that is so.
pub fn check_size(rules: Rules) -> Result<(), String> {
    check_size_within(rules, MAX_CODES)
}

/// The same, for work that has a limit of its own.
pub fn check_size_within(rules: Rules, max_codes: u32) -> Result<(), String> {
    rules.check()?;
    if usize::from(rules.length) > MAX_PLACES {
        Err(format!("The strategies work on 2 to {MAX_PLACES} places, not {}.", rules.length))
    } else if rules.count() > max_codes {
        let count = grouped(rules.count().into());
        let limit = grouped(max_codes.into());
        Err(format!("These rules are too large: they make {count} codes, and the limit is {limit}."))
    } else {
        Ok(())
    }
}

/// For each place of a code, the number of one fact that is true of it. Unused places hold 0.
pub type Facts = [u8; MAX_PLACES];

/// Every legal guess, grouped into bags.
pub struct Space {
    pub rules: Rules,
    /// In order of their lowest guess.
    pub bags: Vec<Bag>,
    /// Bag after bag, and lowest first within each.
    pub guesses: Vec<Guess>,
}

/// The guesses that are arrangements of the same digits, such as 0012, 0120 and 2100. They all share as many
/// digits with any one secret, so that half of the answer is worked out once for the whole bag.
pub struct Bag {
    pub lowest: Code,
    pub digit_set: u16,
    pub count_facts: Facts,
    /// Where its guesses are in [`Space::guesses`].
    pub guesses: Range<usize>,
}

/// A code, with what the kernel would otherwise work out each time that it weighs it.
pub struct Guess {
    pub code: Code,
    pub place_facts: Facts,
    pub inversions: u64,
}

impl Space {
    pub fn new(rules: Rules) -> Space {
        // The codes come in order, so each bag is met first at its lowest code, and nothing needs sorting.
        let mut by_bag: Vec<Vec<Code>> = Vec::new();
        for code in rules.codes() {
            match by_bag.binary_search_by_key(&lowest_arrangement(code), |members| members[0]) {
                Ok(bag) => by_bag[bag].push(code),
                Err(_) => by_bag.push(vec![code]),
            }
        }

        let mut bags = Vec::new();
        let mut guesses = Vec::with_capacity(rules.count() as usize);
        for members in by_bag {
            let lowest = members[0];
            bags.push(Bag {
                lowest,
                digit_set: lowest.digit_set(),
                count_facts: count_facts(lowest),
                guesses: guesses.len()..guesses.len() + members.len(),
            });
            for code in members {
                guesses.push(Guess { code, place_facts: place_facts(code), inversions: inversions(code) });
            }
        }
        Space { rules, bags, guesses }
    }

    /// The lowest legal code.
    pub fn lowest(&self) -> Code {
        self.bags[0].lowest
    }
}

/// Facts such as "place 2 holds a 7", which is number 27. Two codes have one of these in common for each
/// exact digit.
pub fn place_facts(code: Code) -> Facts {
    let mut facts = [0; MAX_PLACES];
    for (place, digit) in code.digits().enumerate() {
        facts[place] = place as u8 * MAX_DIGITS as u8 + digit;
    }
    facts
}

/// Facts such as "there are more than two 7s", which is number 27. Two codes have one of these in common for
/// each digit that they share, exact or misplaced.
pub fn count_facts(code: Code) -> Facts {
    let mut facts = [0; MAX_PLACES];
    let mut times_seen = [0; MAX_DIGITS];
    for (place, digit) in code.digits().enumerate() {
        facts[place] = times_seen[usize::from(digit)] * MAX_DIGITS as u8 + digit;
        times_seen[usize::from(digit)] += 1;
    }
    facts
}

fn lowest_arrangement(code: Code) -> Code {
    // Counting spares an allocation for each of up to a million codes, and the download of a sort.
    let mut counts = [0; MAX_DIGITS];
    for digit in code.digits() {
        counts[usize::from(digit)] += 1;
    }
    Code::from_digits((0..).zip(counts).flat_map(|(digit, count)| std::iter::repeat_n(digit, count)))
}
