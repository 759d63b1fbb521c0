//! Reproducible randomness. Links replay games, so nothing here may ever change its output.

use std::{fmt, num::ParseIntError, str::FromStr};

use rand::{Rng, SeedableRng, rngs::ChaCha20Rng};
use serde::{Deserialize, Serialize};

/// Serialised as decimal text, because JavaScript rounds integers above 2^53.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Seed(pub u64);

impl Seed {
    /// A child seed. ChaCha20 output does not reveal its key, so a child tells nothing about its
    /// parent or its siblings.
    pub fn derive(self, purpose: &str) -> Seed {
        Seed(self.dice(purpose, 0).0.next_u64())
    }

    /// A fresh stream for the `index`th decision of one kind, so that actors keep no generator state.
    pub fn dice(self, purpose: &str, index: u64) -> Dice {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&self.0.to_le_bytes());
        key[8..16].copy_from_slice(&index.to_le_bytes());
        key[16..][..purpose.len()].copy_from_slice(purpose.as_bytes());
        Dice(ChaCha20Rng::from_seed(key))
    }
}

/// ChaCha20 with our own mapping onto ranges, which rand's may change between its versions.
pub struct Dice(ChaCha20Rng);

impl Dice {
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    pub fn seed(&mut self) -> Seed {
        Seed(self.0.next_u64())
    }

    pub fn shuffled(&mut self, items: impl IntoIterator<Item = u8>) -> Vec<u8> {
        let mut items: Vec<u8> = items.into_iter().collect();
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
        items
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Seed {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Seed)
    }
}

impl From<Seed> for String {
    fn from(seed: Seed) -> String {
        seed.to_string()
    }
}

impl TryFrom<String> for Seed {
    type Error = ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}
