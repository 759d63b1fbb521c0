//! Reproducible randomness. Links replay games, so nothing here may ever change its output.

use std::{fmt, num::ParseIntError, str::FromStr};

use rand::{Rng, SeedableRng, rngs::ChaCha20Rng};
use serde::{Deserialize, Serialize};

const HALF_KEY_BYTES: usize = 16;

/// The number from which all of a game's randomness comes.
///
/// ```
/// use guess_four::seed::Seed;
///
/// let roll = |seed: Seed| seed.dice("roll", 0).below(6);
/// assert_eq!(roll(Seed(7)), roll(Seed(7)));
/// assert_ne!(Seed(7).derive("left"), Seed(7).derive("right"));
/// ```
///
/// It is serialised as decimal text, because JavaScript rounds integers above 2^53.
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
        let mut first_half = [0; HALF_KEY_BYTES];
        let (seed_bytes, index_bytes) = first_half.split_at_mut(size_of::<u64>());
        seed_bytes.copy_from_slice(&self.0.to_le_bytes());
        index_bytes.copy_from_slice(&index.to_le_bytes());

        // Half a key has room for a short purpose. A longer one goes in piece by piece, and the stream
        // of each piece gives the first half of the next key.
        let mut pieces = purpose.as_bytes().chunks(HALF_KEY_BYTES);
        let mut stream = stream_from(first_half, pieces.next().unwrap_or_default());
        for piece in pieces {
            stream.fill_bytes(&mut first_half);
            stream = stream_from(first_half, piece);
        }
        Dice(stream)
    }
}

/// `piece` is at most half a key long, and is padded with zeros.
fn stream_from(first_half: [u8; HALF_KEY_BYTES], piece: &[u8]) -> ChaCha20Rng {
    let mut key = [0; 2 * HALF_KEY_BYTES];
    key[..HALF_KEY_BYTES].copy_from_slice(&first_half);
    key[HALF_KEY_BYTES..][..piece.len()].copy_from_slice(piece);
    ChaCha20Rng::from_seed(key)
}

/// ChaCha20 with our own mapping onto ranges, which rand's may change between its versions.
pub struct Dice(ChaCha20Rng);

impl Dice {
    /// A number from 0 to `bound - 1`: a random fraction with 64 binary places, times the bound.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    pub fn seed(&mut self) -> Seed {
        Seed(self.0.next_u64())
    }

    pub fn shuffled(&mut self, items: impl IntoIterator<Item = u8>) -> Vec<u8> {
        let mut items: Vec<u8> = items.into_iter().collect();
        self.shuffle(&mut items);
        items
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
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
