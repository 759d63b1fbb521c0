//! Plays for the best chance of finishing first rather than for the fewest guesses.
//!
//! From the number of codes that the opponent has left, it estimates how likely it is to get each of
//! its next turns. A code cracked on a turn is worth that chance, and it looks for the guess worth most.

use super::{
    Knowledge,
    kernel::{Rank, shortlist},
    measure::{Measure, UNIT},
    space::Space,
};
use crate::code::Code;

/// How many guesses are compared, on this turn and on the next.
const WIDTHS: [usize; 2] = [8, 1];
const HORIZON: usize = 8;
/// Any opponent may miss a sure thing. This keeps play sensible in a race that looks lost.
const STUMBLE: f64 = 0.02;

pub fn guess(space: &Space, knowledge: &Knowledge, book_guess: Option<Code>, rival_codes: usize) -> Code {
    // Two guesses in, little is known about the race, and the book has looked much further ahead.
    if let Some(guess) = knowledge.perfect_guess().or(book_guess.filter(|_| knowledge.clues.len() < 2)) {
        return guess;
    }
    let race = Race::new(space, knowledge.codes.len(), rival_codes.max(1) as f64);
    let options = book_guess.into_iter().chain(race.options(knowledge, 0).into_iter().map(|rank| rank.guess));
    options.min_by_key(|&guess| race.loss_after(knowledge, guess, 0)).unwrap_or(knowledge.codes[0])
}

struct Race<'a> {
    space: &'a Space,
    /// For this turn and the next, the wins that a part of each size is expected to let slip.
    losses: [Measure; 2],
}

impl Race<'_> {
    fn new(space: &Space, codes: usize, rival_codes: f64) -> Race<'_> {
        let chance_of_turn: [f64; HORIZON] = std::array::from_fn(|turn| {
            let unfinished = 1.0 - cracked_within(turn, rival_codes) / rival_codes;
            (1.0 - STUMBLE) * unfinished + STUMBLE / (1 << turn) as f64
        });
        let losses = [0, 1].map(|turn| {
            Measure::fractional(codes, 1.0 - chance_of_turn[turn], |size| {
                let cracked_on = |guesses| cracked_within(guesses, size) - cracked_within(guesses - 1, size);
                let wins =
                    (1..HORIZON - turn).map(|guesses| cracked_on(guesses) * chance_of_turn[turn + guesses]);
                size - wins.sum::<f64>()
            })
        });
        Race { space, losses }
    }

    fn options(&self, knowledge: &Knowledge, turn: usize) -> Vec<Rank> {
        shortlist(self.space, &self.losses[turn], knowledge, WIDTHS[turn], &|rank| rank.score as u64)
    }

    fn loss_after(&self, knowledge: &Knowledge, guess: Code, turn: usize) -> i64 {
        let next = &self.losses[turn + 1];
        let loss_of = |part: &Knowledge| match part.perfect_guess() {
            Some(_) => next.win + next.cost(1) * (part.codes.len() as i64 - 1),
            None => self.options(part, turn + 1).first().map_or(UNIT as i64, |best| best.score),
        };
        let now = if knowledge.allows(guess) { self.losses[turn].win } else { 0 };
        now + knowledge.split(guess).iter().map(loss_of).sum::<i64>()
    }
}

/// About how many of `codes` a good player cracks within so many guesses. Each guess multiplies the
/// most that can be told apart, and the curve bends smoothly from all of them to that ceiling.
fn cracked_within(guesses: usize, codes: f64) -> f64 {
    let ceiling = match guesses {
        0 | 1 => return guesses as f64,
        2 => 11.5,
        3 => 90.0,
        4 => 750.0,
        5 => 4000.0,
        _ => return codes,
    };
    let share = (codes - 1.0) / ceiling;
    1.0 + (codes - 1.0) / libm::sqrt(1.0 + share * share)
}
