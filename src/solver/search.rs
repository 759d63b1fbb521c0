//! Branch and bound for the tree with the fewest guesses in total.
//!
//! Each position tries only its `width` most promising guesses, so the search finds trees and proves
//! nothing. A guess is abandoned once its solved parts and the floors of the rest reach the best total.

use std::collections::HashMap;

use super::{
    Knowledge,
    book::Book,
    kernel::{Rank, shortlist},
    knowledge::part_sizes,
    measure::{Measure, UNIT},
    space::Space,
};
use crate::{
    code::{Code, Feedback, Rules},
    hash_of,
};

pub struct Progress {
    pub opening: Code,
    /// Secrets whose subtree is finished under this opening, and their total of guesses.
    pub secrets: u32,
    pub total: u32,
    pub positions: usize,
}

/// The best tree found and its total.
pub fn search(rules: Rules, width: usize, report: &mut dyn FnMut(Progress)) -> (Book, u32) {
    let codes = rules.count() as usize;
    // Fitted to solved positions: each doubling of a part costs about a third of a guess more.
    let estimate = |size: f64| size * (2.0 - 1.0 / size).max(1.07 + 0.33 * libm::log2(size));
    let mut search = Search {
        space: Space::new(rules),
        estimate: Measure::fractional(codes, 0.0, estimate),
        floors: floors(rules),
        width,
        known: HashMap::new(),
        report,
    };
    let total = search.solve(&Knowledge::new(rules), u32::MAX);
    let book = Book::compile(rules, &mut |knowledge| search.known.get(&knowledge.codes)?.guess);
    (book.expect("every position in the best tree was solved"), total)
}

struct Search<'a> {
    space: Space,
    estimate: Measure,
    floors: Vec<u32>,
    width: usize,
    known: HashMap<Vec<Code>, Known>,
    report: &'a mut dyn FnMut(Progress),
}

/// With a guess, the best total found. Without one, a total that could not be beaten.
#[derive(Clone, Copy)]
struct Known {
    total: u32,
    guess: Option<Code>,
}

impl Search<'_> {
    /// The best total for these codes if it is below `limit`, and otherwise at least `limit`.
    fn solve(&mut self, knowledge: &Knowledge, limit: u32) -> u32 {
        let size = knowledge.codes.len();
        if knowledge.perfect_guess().is_some() {
            return 2 * size as u32 - 1;
        }
        match self.known.get(&knowledge.codes) {
            Some(known) if known.guess.is_some() || known.total >= limit => return known.total,
            _ => {}
        }
        let options =
            shortlist(&self.space, &self.estimate, knowledge, self.width, &likeness(&knowledge.codes));
        // Estimates are never off by this much.
        let hopeless = options[0].score + ((5.0 + 0.12 * size as f64) * UNIT) as i64;
        let mut best = Known { total: limit, guess: None };
        for option in options.iter().take_while(|option| option.score <= hopeless) {
            if let Some(total) = self.try_guess(knowledge, option.guess, best.total) {
                best = Known { total, guess: Some(option.guess) };
            }
        }
        self.known.insert(knowledge.codes.clone(), best);
        best.total
    }

    fn try_guess(&mut self, knowledge: &Knowledge, guess: Code, limit: u32) -> Option<u32> {
        let mut parts = knowledge.split(guess);
        if parts[0].codes.len() == knowledge.codes.len() {
            return None;
        }
        // Small parts are quick to solve and leave a tighter limit for the large ones.
        parts.sort_by_key(|part| part.codes.len());
        let floors: Vec<u32> = parts.iter().map(|part| self.floors[part.codes.len()]).collect();
        let mut total = knowledge.codes.len() as u32 + floors.iter().sum::<u32>();
        let mut finished = (1, 1);
        for (part, floor) in parts.iter().zip(floors) {
            if total >= limit {
                return None;
            }
            let solved = self.solve(part, limit - (total - floor));
            total += solved - floor;
            if knowledge.clues.is_empty() {
                let size = part.codes.len() as u32;
                finished = (finished.0 + size, finished.1 + size + solved);
                let (secrets, total) = finished;
                (self.report)(Progress { opening: guess, secrets, total, positions: self.known.len() });
            }
        }
        (total < limit).then_some(total)
    }
}

/// The least total for each number of codes, if every guess were possible and got every answer.
fn floors(rules: Rules) -> Vec<u32> {
    let length = u32::from(rules.length);
    let branches = length * (length + 3) / 2 - 1;
    let depths = (1..).flat_map(|depth| std::iter::repeat_n(depth, branches.pow(depth - 1) as usize));
    let mut floors = vec![0];
    for depth in depths.take(rules.count() as usize) {
        floors.push(floors[floors.len() - 1] + depth);
    }
    floors
}

/// Gives mirror-image guesses the same number. In a large position each code is known by how it would
/// split the rest, which no renaming changes. In a small one the parts themselves must agree.
fn likeness(codes: &[Code]) -> impl Fn(Rank) -> u64 {
    let characters: Vec<u64> = codes.iter().map(|&code| hash_of(part_sizes(codes, code))).collect();
    move |Rank { guess, .. }| {
        if codes.len() > 32 {
            let mut parts = [0u64; Feedback::INDICES];
            for (code, &character) in codes.iter().zip(&characters) {
                let part = &mut parts[code.answer(guess).index()];
                *part = part.wrapping_add(character);
            }
            return hash_of(parts);
        }
        let mut first_member = [None; Feedback::INDICES];
        let part_of =
            |&code: &Code| (code != guess, *first_member[code.answer(guess).index()].get_or_insert(code));
        hash_of(codes.iter().map(part_of).collect::<Vec<_>>())
    }
}
