//! The strategies as their definitions read, with no shortcut: the yardstick for tests and benchmarks.

use std::collections::BTreeMap;

use super::Strategy;
use crate::code::{Code, Feedback, Rules};

pub fn answer(secret: Code, guess: Code) -> Feedback {
    let (mut unmatched, mut leftover) = ([0u8; 10], [0u8; 10]);
    let mut exact = 0;
    for (held, tried) in secret.digits().zip(guess.digits()) {
        if held == tried {
            exact += 1;
        } else {
            unmatched[usize::from(held)] += 1;
            leftover[usize::from(tried)] += 1;
        }
    }
    Feedback { exact, misplaced: unmatched.into_iter().zip(leftover).map(|(a, b)| a.min(b)).sum() }
}

/// The guess of one of the four strategies that weigh every guess; the lowest code for any other.
pub fn best_guess(rules: Rules, strategy: Strategy, possible: &[Code]) -> Code {
    let score = |guess: Code| {
        let mut sizes = [0.0f64; Feedback::INDICES];
        possible.iter().for_each(|&secret| sizes[answer(secret, guess).index()] += 1.0);
        let parts = sizes.into_iter().filter(|&size| size > 0.0);
        match strategy {
            Strategy::Minimax => parts.fold(0.0, f64::max),
            Strategy::Expected => parts.map(|size| size * size).sum(),
            Strategy::Parts => -(parts.count() as f64),
            Strategy::Entropy => parts.map(|size| size * size.log2()).sum(),
            _ => 0.0,
        }
    };
    let scored: Vec<(f64, Code)> = rules.codes().into_iter().map(|guess| (score(guess), guess)).collect();
    let best = scored.iter().map(|&(score, _)| score).fold(f64::INFINITY, f64::min);
    let tied = scored.into_iter().filter(|&(score, _)| score - best <= 1e-9).map(|(_, guess)| guess);
    tied.min_by_key(|guess| (possible.binary_search(guess).is_err(), *guess)).unwrap_or(possible[0])
}

/// The guesses needed for all of `possible`, in total.
pub fn total(rules: Rules, strategy: Strategy, possible: &[Code]) -> u32 {
    let guess = if possible.len() <= 2 { possible[0] } else { best_guess(rules, strategy, possible) };
    let mut parts: BTreeMap<Feedback, Vec<Code>> = BTreeMap::new();
    for &secret in possible.iter().filter(|&&secret| secret != guess) {
        parts.entry(answer(secret, guess)).or_default().push(secret);
    }
    possible.len() as u32 + parts.values().map(|part| total(rules, strategy, part)).sum::<u32>()
}
