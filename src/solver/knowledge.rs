//! What a code-breaker knows about the secret.

use crate::code::{Clue, Code, Feedback, Rules};

/// The clues so far, and the codes that fit them all, lowest first.
///
/// ```
/// use guess_four::{code::{Clue, Rules}, solver::Knowledge};
///
/// let rules = Rules::four_of_ten(false);
/// let secret = rules.parse("4567").unwrap();
/// let mut knowledge = Knowledge::new(rules);
/// assert_eq!(knowledge.codes.len(), 5040);
///
/// // None of 0, 1, 2 and 3 is in the secret, which leaves six digits for its four places.
/// knowledge.learn(Clue::of(secret, rules.parse("0123").unwrap()));
/// assert_eq!(knowledge.codes.len(), 6 * 5 * 4 * 3);
/// assert!(knowledge.allows(secret));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Knowledge {
    pub clues: Vec<Clue>,
    pub codes: Vec<Code>,
}

impl Knowledge {
    /// Before the first guess, when every legal code is possible.
    pub fn new(rules: Rules) -> Knowledge {
        Knowledge { clues: Vec::new(), codes: rules.codes() }
    }

    /// What is known after all of these clues.
    pub fn after(rules: Rules, clues: impl IntoIterator<Item = Clue>) -> Knowledge {
        let mut knowledge = Knowledge::new(rules);
        for clue in clues {
            knowledge.learn(clue);
        }
        knowledge
    }

    /// Rules out every code that would have answered differently.
    pub fn learn(&mut self, clue: Clue) {
        self.codes.retain(|&code| clue.allows(code));
        self.clues.push(clue);
    }

    /// Whether `code` may still be the secret.
    pub fn allows(&self, code: Code) -> bool {
        self.codes.binary_search(&code).is_ok()
    }

    /// What would be known after each answer that `guess` can get, other than "correct", in the order of
    /// the answers.
    pub fn split(&self, guess: Code) -> Vec<Knowledge> {
        let mut parts: Vec<Knowledge> = Vec::new();
        let mut part_of_answer: [Option<u8>; Feedback::INDICES] = [None; Feedback::INDICES];
        for &code in &self.codes {
            if code == guess {
                continue;
            }
            let clue = Clue::of(code, guess);
            let part = *part_of_answer[clue.answer.index()].get_or_insert(parts.len() as u8);
            let is_new_answer = usize::from(part) == parts.len();
            if is_new_answer {
                let clues = [&self.clues[..], &[clue]].concat();
                parts.push(Knowledge { clues, codes: Vec::new() });
            }
            parts[usize::from(part)].codes.push(code);
        }
        // The table is in the order of the answers, so the parts need no sorting.
        let mut parts: Vec<Option<Knowledge>> = parts.into_iter().map(Some).collect();
        part_of_answer.iter().flatten().filter_map(|&part| parts[usize::from(part)].take()).collect()
    }

    /// The answer to the latest guess, if there has been one.
    pub fn last_answer(&self) -> Option<Feedback> {
        self.clues.last().map(|clue| clue.answer)
    }

    /// The lowest possible code that tells all the others apart. It wins now or on the next turn, so no
    /// strategy can do better.
    pub fn perfect_guess(&self) -> Option<Code> {
        let length = self.codes.first()?.length();
        if self.codes.len() > possible_answers(length) {
            return None;
        }
        self.codes.iter().copied().find(|&guess| self.is_told_apart_by(guess))
    }

    fn is_told_apart_by(&self, guess: Code) -> bool {
        let mut seen = [false; Feedback::INDICES];
        for code in &self.codes {
            let answer = code.answer(guess).index();
            if seen[answer] {
                return false;
            }
            seen[answer] = true;
        }
        true
    }
}

/// The most answers that a guess of this length can get: 14 for four places.
pub fn possible_answers(length: usize) -> usize {
    let pairs_of_counts = (length + 1) * (length + 2) / 2;
    // If all digits but one are exact, that one has no other place to belong in.
    pairs_of_counts - 1
}

/// How many of `codes` give each answer to `guess`, by [`Feedback::index`].
pub fn part_sizes(codes: &[Code], guess: Code) -> [u32; Feedback::INDICES] {
    let mut sizes = [0; Feedback::INDICES];
    for code in codes {
        sizes[code.answer(guess).index()] += 1;
    }
    sizes
}

/// Finds the answers that contradict each other, when a person has given a wrong one.
///
/// Returns the positions of some clues that no code fits together, none of which can be spared. The list is
/// empty if a code fits all the clues.
pub fn conflict(rules: Rules, clues: &[Clue]) -> Vec<usize> {
    let codes = rules.codes();
    let can_be_true = |chosen: &[usize]| {
        codes.iter().any(|&code| chosen.iter().all(|&position| clues[position].allows(code)))
    };
    let mut chosen: Vec<usize> = (0..clues.len()).collect();
    if can_be_true(&chosen) {
        return Vec::new();
    }
    for spared in 0..clues.len() {
        let others: Vec<usize> = chosen.iter().copied().filter(|&position| position != spared).collect();
        if !can_be_true(&others) {
            chosen = others;
        }
    }
    chosen
}
