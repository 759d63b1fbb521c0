//! Counts and samples the codes that fit some clues, without listing them all.
//!
//! A code is a front half and a back half. How many digits it shares with a guess depends only on which
//! digits each half holds, so whole groups of halves are ruled out at once. Exact matches simply add up.

use crate::{
    code::{Clue, Code, Rules, Tally},
    seed::Dice,
};

pub struct Census {
    fronts: Vec<Group>,
    backs: Vec<Group>,
    wanted: Exacts,
    /// The pairs of groups that hold any fitting code, each with the count up to and including it.
    pairs: Vec<(u16, u16, u32)>,
}

/// The exact matches with each clue, four bits apiece.
type Exacts = u128;

/// The halves that are arrangements of the same digits.
struct Group {
    tally: Tally,
    halves: Vec<(Code, Exacts)>,
}

impl Census {
    /// Takes up to 32 clues.
    pub fn new(rules: Rules, clues: &[Clue]) -> Census {
        let front = rules.length / 2;
        let mut census = Census {
            fronts: groups(Rules { length: front, ..rules }, 0, clues),
            backs: groups(Rules { length: rules.length - front, ..rules }, front.into(), clues),
            wanted: clues.iter().fold(0, |packed, clue| packed << 4 | Exacts::from(clue.answer.exact)),
            pairs: Vec::new(),
        };
        let shared: Vec<(Tally, u8)> = clues
            .iter()
            .map(|clue| (clue.guess.tally(), clue.answer.exact + clue.answer.misplaced))
            .collect();
        let mut count = 0;
        for (front, fronts) in (0..).zip(&census.fronts) {
            for (back, backs) in (0..).zip(&census.backs) {
                let tally = fronts.tally.joined(backs.tally);
                if (rules.repeats || !tally.has_repeats())
                    && shared.iter().all(|&(guess, common)| tally.common(guess) == common)
                {
                    let fitting = match clues {
                        [] => fronts.halves.len() * backs.halves.len(),
                        _ => fitting(fronts, backs, census.wanted).count(),
                    };
                    count += fitting as u32;
                    census.pairs.extend((fitting > 0).then_some((front, back, count)));
                }
            }
        }
        census
    }

    pub fn count(&self) -> u32 {
        self.pairs.last().map_or(0, |&(.., count)| count)
    }

    /// Every code if there are no more than `size`, and otherwise one from each of `size` equal shares.
    pub fn sample(&self, size: u32, dice: &mut Dice) -> Vec<Code> {
        let (count, size) = (u64::from(self.count()), u64::from(size.min(self.count())));
        let pick = |share: u64| {
            let (first, end) = (share * count / size, (share + 1) * count / size);
            self.nth(first as u32 + dice.below((end - first) as usize) as u32)
        };
        (0..size).filter_map(pick).collect()
    }

    fn nth(&self, index: u32) -> Option<Code> {
        let (front, back, end) = self.pairs[self.pairs.partition_point(|&(.., end)| end <= index)];
        let (fronts, backs) = (&self.fronts[usize::from(front)], &self.backs[usize::from(back)]);
        let (front, back) = fitting(fronts, backs, self.wanted).nth((end - 1 - index) as usize)?;
        Some(Code::from_digits(front.digits().chain(back.digits())))
    }
}

fn fitting<'a>(
    fronts: &'a Group,
    backs: &'a Group,
    wanted: Exacts,
) -> impl Iterator<Item = (Code, Code)> + 'a {
    fronts.halves.iter().flat_map(move |&(front, exacts)| {
        let missing = wanted.wrapping_sub(exacts);
        backs
            .halves
            .iter()
            .filter(move |&&(_, exacts)| exacts == missing)
            .map(move |&(back, _)| (front, back))
    })
}

fn groups(half: Rules, first_place: usize, clues: &[Clue]) -> Vec<Group> {
    let exacts = |code: Code| {
        let matches = |clue: &Clue| {
            code.digits().zip(clue.guess.digits().skip(first_place)).filter(|(a, b)| a == b).count()
        };
        (code, clues.iter().fold(0, |packed, clue| packed << 4 | matches(clue) as Exacts))
    };
    let mut codes: Vec<(Tally, Code)> = half.codes().into_iter().map(|code| (code.tally(), code)).collect();
    codes.sort_unstable();
    let group = |members: &[(Tally, Code)]| Group {
        tally: members[0].0,
        halves: members.iter().map(|&(_, code)| exacts(code)).collect(),
    };
    codes.chunk_by(|a, b| a.0 == b.0).map(group).collect()
}
