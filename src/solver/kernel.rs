//! Weighs every guess against the possible codes, 64 or 128 codes per instruction.
//!
//! The codes are turned on their side: one bit per code in each of a few dozen planes, such as "has 7
//! in the second place" or "has at least two 3s". Adding up a guess's planes bit by bit gives the
//! answers of all the codes at once, and a population count gives the size of each part.

use std::array;

use super::{
    Knowledge,
    lanes::{Lane, RUN, Wide},
    measure::Measure,
    space::{MAX_PLACES, Space, count_planes, place_planes},
    symmetry::Filter,
};
use crate::code::Code;

/// A guess and how good it is. Lower is better: by score, then possible codes, then the lowest code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    pub score: i64,
    pub ruled_out: bool,
    pub guess: Code,
}

impl Rank {
    #[inline(always)]
    fn beats(self, bar: Rank, slack: i64) -> bool {
        self.score <= bar.score + slack
            && (self.score < bar.score - slack || (self.ruled_out, self.guess) < (bar.ruled_out, bar.guess))
    }
}

pub fn best_guess(space: &Space, measure: &Measure, knowledge: &Knowledge) -> Code {
    knowledge.perfect_guess().unwrap_or_else(|| {
        let mut best = space.bags[0].lowest;
        scan(space, measure, knowledge, &mut |rank| {
            best = rank.guess;
            Some(rank)
        });
        best
    })
}

/// The `width` best guesses, best first. Of guesses with the same `likeness`, only one is kept.
pub fn shortlist(
    space: &Space,
    measure: &Measure,
    knowledge: &Knowledge,
    width: usize,
    likeness: &dyn Fn(Rank) -> u64,
) -> Vec<Rank> {
    let mut kept: Vec<(Rank, u64)> = Vec::with_capacity(width + 1);
    scan(space, measure, knowledge, &mut |rank| {
        let likeness = likeness(rank);
        if kept.iter().all(|&(_, other)| other != likeness) {
            kept.insert(kept.partition_point(|&(other, _)| other < rank), (rank, likeness));
            kept.truncate(width);
        }
        kept.get(width - 1).map(|&(worst, _)| worst)
    });
    kept.into_iter().map(|(rank, _)| rank).collect()
}

/// Takes a guess that beat the bar, and returns the bar for the guesses still to come.
type Visitor<'a> = &'a mut dyn FnMut(Rank) -> Option<Rank>;

fn scan(space: &Space, measure: &Measure, knowledge: &Knowledge, visit: Visitor) {
    // The parameter counts the values that a number of matches can take: 0 to the length.
    let scan = match (space.rules.length, knowledge.codes.len() <= u64::WIDTH) {
        (2, _) => scan_with::<3, Wide>,
        (3, _) => scan_with::<4, Wide>,
        (4, true) => scan_with::<5, u64>,
        (4, false) => scan_with::<5, Wide>,
        (5, true) => scan_with::<6, u64>,
        (5, false) => scan_with::<6, Wide>,
        (_, true) => scan_with::<7, u64>,
        (_, false) => scan_with::<7, Wide>,
    };
    scan(space, measure, knowledge, visit)
}

fn scan_with<const N: usize, L: Lane>(
    space: &Space,
    measure: &Measure,
    knowledge: &Knowledge,
    visit: Visitor,
) {
    let filter = Filter::new(space.rules, knowledge);
    let mut blocks: Vec<Block<N, L>> = knowledge.codes.chunks(L::WIDTH).map(Block::new).collect();
    // Telling the compiler that narrow lanes come in one block removes the loops over blocks.
    let blocks = if L::WIDTH == u64::WIDTH { &mut blocks[..1] } else { &mut blocks[..] };
    let no_bar = Rank { score: i64::MAX / 2, ruled_out: true, guess: space.bags[0].lowest };
    let mut bar = no_bar;

    for bag in space.bags.iter().filter(|bag| filter.admits_digits(bag.digit_set)) {
        let sharing = group_by_shared_digits(blocks, &bag.planes);
        let floor = floor(measure, &sharing);
        let hope = |guess| Rank { score: floor, ruled_out: sharing[N - 1] == 0, guess };
        if !hope(bag.lowest).beats(bar, measure.slack) {
            continue;
        }
        for guess in &space.guesses[bag.guesses.clone()] {
            if !filter.admits_order(guess.inversions) {
                continue;
            }
            let (score, ruled_out) = score(measure, blocks, &sharing, &guess.planes);
            let rank = Rank { score, ruled_out, guess: guess.code };
            if rank.beats(bar, measure.slack) {
                bar = visit(rank).unwrap_or(no_bar);
                if !hope(guess.code).beats(bar, measure.slack) {
                    break;
                }
            }
        }
    }
}

struct Block<const N: usize, L> {
    places: [L; 64],
    counts: [L; 64],
    codes: L,
    /// For the bag in hand, the codes that share 0, 1, 2… digits with it.
    sharing: [L; N],
}

impl<const N: usize, L: Lane> Block<N, L> {
    fn new(codes: &[Code]) -> Self {
        let (mut places, mut counts, mut all) = ([[0; 2]; 64], [[0; 2]; 64], [0; 2]);
        for (index, &code) in codes.iter().enumerate() {
            let (word, bit) = (index / 64, 1 << (index % 64));
            for (place, count) in place_planes(code).into_iter().zip(count_planes(code)).take(N - 1) {
                places[usize::from(place)][word] |= bit;
                counts[usize::from(count)][word] |= bit;
            }
            all[word] |= bit;
        }
        let codes = L::from_words(all);
        Block {
            places: places.map(L::from_words),
            counts: counts.map(L::from_words),
            codes,
            sharing: [codes; N],
        }
    }
}

/// Element `k` holds the codes that are in exactly `k` of the chosen planes.
#[inline(always)]
fn add_planes<const N: usize, L: Lane>(planes: &[L; 64], chosen: &[u8; MAX_PLACES]) -> [L; N] {
    let [mut ones, mut twos, mut fours] = [L::from_words([0; 2]); 3];
    for &index in &chosen[..N - 1] {
        let plane = planes[usize::from(index & 63)];
        let carry = ones & plane;
        ones = ones ^ plane;
        fours = fours | (twos & carry);
        twos = twos ^ carry;
    }
    let bit = |lane: L, set: bool| if set { lane } else { !lane };
    array::from_fn(|sum| bit(ones, sum & 1 != 0) & bit(twos, sum & 2 != 0) & bit(fours, sum & 4 != 0))
}

#[inline(always)]
fn group_by_shared_digits<const N: usize, L: Lane>(
    blocks: &mut [Block<N, L>],
    bag: &[u8; MAX_PLACES],
) -> [u32; N] {
    let mut sizes = [0; N];
    for run in blocks.chunks_mut(RUN) {
        let mut counts = [L::no_count(); N];
        for block in run {
            block.sharing = add_planes(&block.counts, bag);
            block.sharing[0] = block.sharing[0] & block.codes;
            for (count, codes) in counts.iter_mut().zip(block.sharing) {
                *count = codes.count_into(*count);
            }
        }
        sizes.iter_mut().zip(counts).for_each(|(size, count)| *size += L::total(count));
    }
    sizes
}

/// No arrangement of a bag scores below this: codes that share `k` digits give at most `k + 1` answers.
#[inline(always)]
fn floor<const N: usize>(measure: &Measure, sharing: &[u32; N]) -> i64 {
    let anagrams = match sharing[N - 1] {
        0 => 0,
        size => measure.combine(measure.win, measure.even_split(size - 1, N as u32 - 2)),
    };
    (0..N - 1).fold(anagrams, |score, shared| {
        measure.combine(score, measure.even_split(sharing[shared], shared as u32 + 1))
    })
}

/// The guess's score, and whether the clues have ruled it out.
#[inline(always)]
fn score<const N: usize, L: Lane>(
    measure: &Measure,
    blocks: &[Block<N, L>],
    sharing: &[u32; N],
    guess: &[u8; MAX_PLACES],
) -> (i64, bool) {
    // Parts with no exact digit are found by subtraction, and one digit alone cannot be misplaced.
    let is_counted = |shared: usize, exact: usize| exact <= shared && (shared, exact) != (N - 1, N - 2);
    let mut sizes = [[0; N]; N];
    for run in blocks.chunks(RUN) {
        let mut counts = [[L::no_count(); N]; N];
        for block in run {
            let matching: [L; N] = add_planes(&block.places, guess);
            each_part::<N>(is_counted, |shared, exact| {
                counts[shared][exact] =
                    (block.sharing[shared] & matching[exact]).count_into(counts[shared][exact]);
            });
        }
        each_part::<N>(is_counted, |shared, exact| sizes[shared][exact] += L::total(counts[shared][exact]));
    }

    let ruled_out = sizes[N - 1][N - 1] == 0;
    let mut score = if ruled_out { 0 } else { measure.win };
    let mut inexact = *sharing;
    each_part::<N>(is_counted, |shared, exact| {
        inexact[shared] -= sizes[shared][exact];
        if exact < N - 1 {
            score = measure.combine(score, measure.cost(sizes[shared][exact]));
        }
    });
    (inexact.into_iter().fold(score, |score, size| measure.combine(score, measure.cost(size))), ruled_out)
}

#[inline(always)]
fn each_part<const N: usize>(wanted: impl Fn(usize, usize) -> bool, mut act: impl FnMut(usize, usize)) {
    for shared in 1..N {
        for exact in 1..N {
            if wanted(shared, exact) {
                act(shared, exact);
            }
        }
    }
}
