//! The solutions that anyone can find in this project's repository.
//!
//! The site has a sample of the hashes of their phrases, which `build.rs` takes, and none of their text.

use super::phrases::{percent_alike, shared_count};

/// A share of fewer sampled phrases than this is mostly chance.
const FEWEST_SAMPLED: usize = 10;

pub const PUBLISHED: &[Published] = include!(concat!(env!("OUT_DIR"), "/published.rs"));

#[derive(Debug, PartialEq)]
pub struct Published {
    /// In the repository.
    pub path: &'static str,
    /// How many phrases it has, beyond its starter's.
    phrases: usize,
    /// The lowest of their hashes, in order.
    pub(super) sample: &'static [u32],
}

impl Published {
    /// How alike a program is, if it is enough to point out. The lowest hashes are a fair sample of all, so
    /// the same range of the program's hashes is compared with them.
    pub(super) fn percent_alike(&self, own: &[u32], given: &[u32]) -> Option<u8> {
        let highest = *self.sample.last()?;
        let own_sample = &own[..own.partition_point(|&hash| hash <= highest)];
        let shared = shared_count(own_sample, self.sample);
        if shared < FEWEST_SAMPLED {
            return None;
        }
        // A teacher's own starter may give away part of a solution.
        let their_sample = self.sample.len() - shared_count(self.sample, given);
        let in_all = |sampled: usize| sampled * self.phrases / self.sample.len();
        percent_alike(in_all(shared), in_all(own_sample.len()), in_all(their_sample))
    }
}
