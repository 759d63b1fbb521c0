//! The states that a walk has reached, in the order reached, which makes them its queue as well.
//!
//! A large walk spends most of its time waiting for memory. So states are looked up in batches, whose waits
//! overlap, and the table is our own, since a library's cannot be read ahead.

use std::hint::black_box;

use super::{Step, World};

pub(super) const NOWHERE: u32 = u32::MAX;
/// Visits are kept in blocks, because one growing list would need twice its room each time that it moved.
const BLOCK: usize = 1 << 17;
const BATCH: usize = 128;
const FIRST_SLOTS: usize = 1 << 10;
const FREE: Slot = Slot { hash: 0, number: NOWHERE };

/// How a state was reached.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub parent: u32,
    pub step: Step,
    /// Where its own calm step leads, once that has been taken.
    pub calm_next: u32,
}

/// What a run has used up. A state that is reached again with less of either has more runs ahead of it, and
/// so gets another visit.
#[derive(Clone, Copy, Default)]
pub(super) struct Used {
    pub surprises: u8,
    pub idleness: u8,
}

impl Used {
    fn word(self) -> u32 {
        u32::from_le_bytes([self.surprises, self.idleness, 0, 0])
    }

    fn of(word: u32) -> Used {
        let [surprises, idleness, ..] = word.to_le_bytes();
        Used { surprises, idleness }
    }
}

/// A state that waits to be looked up.
pub(super) struct Arrival {
    pub world: World,
    pub used: Used,
    pub parent: u32,
    pub step: Step,
    /// Whether the step is its parent's calm one.
    pub is_calm: bool,
}

#[derive(Clone, Copy)]
struct Slot {
    hash: u32,
    number: u32,
}

struct Block {
    /// For each visit, the words of its world and then one for what it has used.
    records: Vec<u32>,
    visits: Vec<Visit>,
}

pub(super) struct Visited {
    width: usize,
    blocks: Vec<Block>,
    /// Open addressing, by the top bits of the hash.
    slots: Vec<Slot>,
    batch: Vec<Arrival>,
    pub count: u32,
    /// How many different worlds the visits are to.
    pub states: u32,
}

impl Visited {
    pub fn new(nodes: u8) -> Visited {
        let slots = vec![FREE; FIRST_SLOTS];
        Visited {
            width: World::width(nodes),
            blocks: Vec::new(),
            slots,
            batch: Vec::new(),
            count: 0,
            states: 0,
        }
    }

    pub fn visit(&self, number: u32) -> &Visit {
        &self.blocks[number as usize / BLOCK].visits[number as usize % BLOCK]
    }

    pub fn set_calm_next(&mut self, number: u32, next: u32) {
        self.blocks[number as usize / BLOCK].visits[number as usize % BLOCK].calm_next = next;
    }

    pub fn world(&self, number: u32) -> World {
        let mut world = World::default();
        world.0[..self.width].copy_from_slice(&self.record(number)[..self.width]);
        world
    }

    pub fn used(&self, number: u32) -> Used {
        Used::of(self.record(number)[self.width])
    }

    /// It may not be looked up until [`Visited::flush`].
    pub fn reach(&mut self, arrival: Arrival) {
        self.batch.push(arrival);
        if self.batch.len() == BATCH {
            self.flush();
        }
    }

    /// Returns the number of the last arrival's visit.
    pub fn flush(&mut self) -> u32 {
        if (self.count as usize + BATCH) * 4 > self.slots.len() * 3 {
            self.grow();
        }
        let mut batch = std::mem::take(&mut self.batch);
        let mut hashes = [0; BATCH];
        for (hash, arrival) in hashes.iter_mut().zip(&batch) {
            *hash = hash_of(&arrival.world.0[..self.width]);
        }
        self.read_ahead(&hashes[..batch.len()]);
        let mut number = NOWHERE;
        for (&hash, arrival) in hashes.iter().zip(&batch) {
            number = self.find_or_add(hash, arrival);
            if arrival.is_calm {
                self.set_calm_next(arrival.parent, number);
            }
        }
        batch.clear();
        self.batch = batch;
        number
    }

    /// The first visit of the way to this one, and the steps from there.
    pub fn way_to(&self, mut number: u32) -> (u32, Vec<Step>) {
        let mut steps = Vec::new();
        while self.visit(number).parent != NOWHERE {
            steps.push(self.visit(number).step);
            number = self.visit(number).parent;
        }
        steps.reverse();
        (number, steps)
    }

    /// Brings into the cache what the batch will need. No load waits for another, so they overlap.
    fn read_ahead(&self, hashes: &[u32]) {
        let mut numbers = [0; BATCH];
        let mut known = 0;
        for &hash in hashes {
            let slot = self.slots[self.home(hash)];
            numbers[known] = slot.number;
            known += usize::from((slot.hash == hash) & (slot.number != NOWHERE));
        }
        let mut sum = 0;
        for &number in &numbers[..known] {
            let record = self.record(number);
            sum ^= record[0] ^ record[self.width];
        }
        black_box(sum);
    }

    /// The number of its visit, or of an earlier one that makes it needless.
    fn find_or_add(&mut self, hash: u32, arrival: &Arrival) -> u32 {
        let words = &arrival.world.0[..self.width];
        let mut is_new = true;
        let mut place = self.home(hash);
        while self.slots[place].number != NOWHERE {
            let Slot { hash: its_hash, number } = self.slots[place];
            if its_hash == hash && self.record(number).iter().zip(words).all(|(known, word)| known == word) {
                let used = self.used(number);
                if used.surprises <= arrival.used.surprises && used.idleness <= arrival.used.idleness {
                    return number;
                }
                is_new = false;
            }
            place = (place + 1) & (self.slots.len() - 1);
        }

        let number = self.count;
        self.slots[place] = Slot { hash, number };
        self.count += 1;
        self.states += u32::from(is_new);
        if (number as usize).is_multiple_of(BLOCK) {
            // Most walks are small, so the first block grows as it fills.
            let room = if number == 0 { 0 } else { BLOCK };
            let records = Vec::with_capacity(room * (self.width + 1));
            self.blocks.push(Block { records, visits: Vec::with_capacity(room) });
        }
        let block = &mut self.blocks[number as usize / BLOCK];
        block.records.extend_from_slice(words);
        block.records.push(arrival.used.word());
        block.visits.push(Visit { parent: arrival.parent, step: arrival.step, calm_next: NOWHERE });
        number
    }

    fn record(&self, number: u32) -> &[u32] {
        let length = self.width + 1;
        &self.blocks[number as usize / BLOCK].records[number as usize % BLOCK * length..][..length]
    }

    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }

    /// The slots are nearly in the order of their hashes, so both tables are gone through from end to end.
    #[cold]
    fn grow(&mut self) {
        let larger = vec![FREE; 2 * self.slots.len()];
        for slot in std::mem::replace(&mut self.slots, larger) {
            if slot.number != NOWHERE {
                let mut place = self.home(slot.hash);
                while self.slots[place].number != NOWHERE {
                    place = (place + 1) & (self.slots.len() - 1);
                }
                self.slots[place] = slot;
            }
        }
    }
}

fn hash_of(words: &[u32]) -> u32 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    // A world has an odd number of words.
    let mut hash = u64::from(words[0]).wrapping_mul(GOLDEN_RATIO);
    for &[low, high] in words[1..].as_chunks().0 {
        hash = (hash.rotate_left(23) ^ (u64::from(high) << 32 | u64::from(low))).wrapping_mul(GOLDEN_RATIO);
    }
    (hash >> 32) as u32
}
