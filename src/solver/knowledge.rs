use crate::code::{Clue, Code, Feedback, Rules};

/// The clues so far, and the codes that fit them all, lowest first.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Knowledge {
    pub clues: Vec<Clue>,
    pub codes: Vec<Code>,
}

impl Knowledge {
    pub fn new(rules: Rules) -> Knowledge {
        Knowledge { clues: Vec::new(), codes: rules.codes() }
    }

    pub fn after(rules: Rules, clues: impl IntoIterator<Item = Clue>) -> Knowledge {
        let mut knowledge = Knowledge::new(rules);
        clues.into_iter().for_each(|clue| knowledge.learn(clue));
        knowledge
    }

    pub fn learn(&mut self, clue: Clue) {
        self.codes.retain(|&code| clue.allows(code));
        self.clues.push(clue);
    }

    pub fn allows(&self, code: Code) -> bool {
        self.codes.binary_search(&code).is_ok()
    }

    /// What would be known after each answer that `guess` can get, other than "correct".
    pub fn split(&self, guess: Code) -> Vec<Knowledge> {
        let mut parts: Vec<Knowledge> = Vec::new();
        let mut part_of = [u8::MAX; Feedback::INDICES];
        for &code in self.codes.iter().filter(|&&code| code != guess) {
            let clue = Clue::of(code, guess);
            let part = &mut part_of[clue.answer.index()];
            if *part == u8::MAX {
                *part = parts.len() as u8;
                parts.push(Knowledge { clues: [&self.clues[..], &[clue]].concat(), codes: Vec::new() });
            }
            parts[usize::from(*part)].codes.push(code);
        }
        parts.sort_unstable_by_key(Knowledge::last_answer);
        parts
    }

    pub fn last_answer(&self) -> Option<Feedback> {
        self.clues.last().map(|clue| clue.answer)
    }

    /// The lowest possible code that tells all the others apart. No measure can do better.
    pub fn perfect_guess(&self) -> Option<Code> {
        let length = self.codes.first()?.length();
        if self.codes.len() > length * (length + 3) / 2 {
            return None;
        }
        self.codes.iter().copied().find(|&guess| {
            let mut seen = [false; Feedback::INDICES];
            self.codes.iter().all(|code| !std::mem::replace(&mut seen[code.answer(guess).index()], true))
        })
    }
}

/// How many of `codes` give each answer to `guess`, by [`Feedback::index`].
pub fn part_sizes(codes: &[Code], guess: Code) -> [u32; Feedback::INDICES] {
    let mut sizes = [0; Feedback::INDICES];
    codes.iter().for_each(|code| sizes[code.answer(guess).index()] += 1);
    sizes
}

/// The positions of some clues that no code fits together, none of which can be spared. Empty if a code fits all.
pub fn conflict(rules: Rules, clues: &[Clue]) -> Vec<usize> {
    let codes = rules.codes();
    let clash =
        |chosen: &[usize]| !codes.iter().any(|&code| chosen.iter().all(|&index| clues[index].allows(code)));
    let mut chosen: Vec<usize> = (0..clues.len()).collect();
    if !clash(&chosen) {
        return Vec::new();
    }
    for spared in 0..clues.len() {
        let others: Vec<usize> = chosen.iter().copied().filter(|&index| index != spared).collect();
        if clash(&others) {
            chosen = others;
        }
    }
    chosen
}
