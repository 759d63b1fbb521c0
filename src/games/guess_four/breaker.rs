//! One side's code-breaking, apart from any messaging.

use std::{
    fmt,
    hash::{Hash, Hasher},
    sync::Arc,
};

use super::{Brief, Outcome, Setup, Side};
use crate::{
    code::{Clue, Code, Feedback, Rules},
    seed::Seed,
    solver::{Knowledge, Solver, symmetry::Relabelling},
};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Breaker {
    rules: Rules,
    seed: Seed,
    labels: Relabelling,
    tables: Tables,
    /// In its own labels.
    knowledge: Knowledge,
    /// What the opponent has been told.
    given: Vec<Clue>,
}

impl Breaker {
    pub fn new(brief: &Brief, solver: Option<Arc<Solver>>) -> Breaker {
        Breaker {
            rules: brief.rules,
            seed: brief.seed,
            labels: Relabelling::draw(brief.rules, &mut brief.seed.dice("labels", 0)),
            tables: Tables(solver),
            knowledge: Knowledge::new(brief.rules),
            given: Vec::new(),
        }
    }

    /// `None` for a person, who has no solver.
    pub fn guess(&self) -> Option<Code> {
        let dice = || self.seed.dice("guess", self.knowledge.clues.len() as u64);
        let rival_codes = || Knowledge::after(self.rules, self.given.iter().copied()).codes.len();
        Some(self.labels.apply(self.tables.0.as_ref()?.guess(&self.knowledge, dice, rival_codes)))
    }

    /// Takes in the answer to its last guess, and returns how many codes are still possible.
    pub fn learn(&mut self, clue: Clue) -> u32 {
        self.knowledge.learn(Clue { guess: self.labels.undo(clue.guess), ..clue });
        self.knowledge.codes.len() as u32
    }

    pub fn relearn(&mut self, answers: &[Feedback]) {
        let clues = self.knowledge.clues.iter().zip(answers).map(|(&clue, &answer)| Clue { answer, ..clue });
        self.knowledge = Knowledge::after(self.rules, clues);
    }

    pub fn note_answer_given(&mut self, clue: Clue) {
        self.given.push(clue);
    }
}

/// Plays the game that the workers would, without messages or waits.
pub fn play_out(setup: &Setup, solvers: [&Arc<Solver>; 2]) -> Outcome {
    let briefs = Side::BOTH.map(|side| setup.brief(side));
    let secrets = briefs.map(|brief| brief.secret());
    let mut breakers = [0, 1].map(|side| Breaker::new(&briefs[side], Some(solvers[side].clone())));
    for side in (1..=2 * setup.guess_limit).map(|turn| setup.side_of(turn)) {
        let (own, other) = (side as usize, side.other() as usize);
        let (Some(guess), Some(secret)) = (breakers[own].guess(), secrets[other]) else { break };
        let clue = Clue::of(secret, guess);
        if clue.is_correct() {
            return side.into();
        }
        breakers[own].learn(clue);
        breakers[other].note_answer_given(clue);
    }
    Outcome::Draw
}

/// A solver never changes, so it is no part of a player's state when states are compared.
#[derive(Clone)]
struct Tables(Option<Arc<Solver>>);

impl PartialEq for Tables {
    fn eq(&self, _: &Tables) -> bool {
        true
    }
}

impl Eq for Tables {}

impl Hash for Tables {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl fmt::Debug for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Tables")
    }
}
