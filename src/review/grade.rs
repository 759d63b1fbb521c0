//! A guess is worth the bits that it can expect, plus its chance of being the secret.

use serde::{Deserialize, Serialize};

use super::Census;
use crate::{
    code::{Clue, Code, Feedback, Rules, Tally},
    seed::Seed,
    solver::{
        Knowledge, Solver, Strategy, check_size,
        explain::{bits_gained, expected_bits},
    },
};

/// Where there are too many to weigh them all: so many codes, against so many guesses of each kind.
const SAMPLED_CODES: u32 = 4000;
const SAMPLED_GUESSES: u32 = 600;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Advice {
    pub guess: Code,
    /// Always exact.
    pub codes: u32,
    pub sampled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grade {
    pub clue: Clue,
    pub before: u32,
    pub after: u32,
    /// Its worth as a percentage of the best guess's.
    pub skill: u8,
    /// Bits gained beyond those expected.
    pub luck: f64,
    pub better: Option<Code>,
    pub ruled_out: bool,
    pub sampled: bool,
}

pub struct Adviser {
    rules: Rules,
    /// Present when every guess can be weighed against every code.
    solver: Option<Solver>,
}

impl Adviser {
    pub fn new(rules: Rules) -> Adviser {
        Adviser { rules, solver: check_size(rules).is_ok().then(|| Solver::new(rules, Strategy::Entropy)) }
    }

    /// `None` if no code fits the clues.
    pub fn suggest(&self, clues: &[Clue]) -> Option<Advice> {
        Some(self.survey(clues)?.0)
    }

    pub fn grade(&self, earlier: &[Clue], clue: Clue) -> Option<Grade> {
        let (best, scales) = self.survey(earlier)?;
        let after = Census::new(self.rules, &[earlier, &[clue]].concat()).count();
        let skill = (100.0 * scales.worth(clue.guess) / scales.worth(best.guess) + 0.5).min(100.0) as u8;
        Some(Grade {
            clue,
            before: best.codes,
            after,
            skill,
            luck: bits_gained(best.codes, after) - scales.bits(clue.guess),
            better: (skill < 100).then_some(best.guess),
            ruled_out: !scales.allows(clue.guess),
            sampled: best.sampled,
        })
    }

    fn survey<'a>(&self, clues: &'a [Clue]) -> Option<(Advice, Scales<'a>)> {
        let (census, dice) =
            (Census::new(self.rules, clues), &mut Seed(0).dice("review", clues.len() as u64));
        let mut codes = census.sample(if self.solver.is_some() { u32::MAX } else { SAMPLED_CODES }, dice);
        codes.sort_unstable();
        let mut guesses = census.sample(SAMPLED_GUESSES, dice);
        let scales = Scales {
            clues,
            count: census.count(),
            codes: codes.iter().map(|&code| (code, code.tally())).collect(),
        };
        match &self.solver {
            _ if codes.is_empty() => return None,
            Some(solver) => {
                // Among many codes the chance of a direct hit is too small to change the order.
                guesses.retain(|_| census.count() <= SAMPLED_GUESSES);
                guesses.push(solver.guess(
                    &Knowledge { clues: clues.into(), codes },
                    || Seed(0).dice("", 0),
                    || 0,
                ));
            }
            None => guesses.extend((0..SAMPLED_GUESSES).map(|_| self.rules.draw(dice))),
        }
        let weighed = guesses.into_iter().map(|guess| (scales.worth(guess), guess));
        let (_, guess) = weighed.max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1)))?;
        Some((
            Advice { guess, codes: scales.count, sampled: self.solver.is_none() && scales.count > 2 },
            scales,
        ))
    }
}

struct Scales<'a> {
    clues: &'a [Clue],
    count: u32,
    /// All the possible codes, or a fair sample.
    codes: Vec<(Code, Tally)>,
}

impl Scales<'_> {
    fn allows(&self, guess: Code) -> bool {
        self.clues.iter().all(|clue| clue.allows(guess))
    }

    fn bits(&self, guess: Code) -> f64 {
        let (mut sizes, guessed) = ([0; Feedback::INDICES], guess.tally());
        for &(code, tally) in &self.codes {
            let exact = code.exact_matches(guess);
            sizes[Feedback { exact, misplaced: tally.common(guessed) - exact }.index()] += 1;
        }
        expected_bits(&sizes)
    }

    fn worth(&self, guess: Code) -> f64 {
        self.bits(guess) + if self.allows(guess) { 1.0 / f64::from(self.count) } else { 0.0 }
    }
}
