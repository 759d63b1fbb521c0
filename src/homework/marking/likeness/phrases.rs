//! A program as a set of phrases: every run of a few tokens, hashed so that renaming changes nothing.
//!
//! `build.rs` uses this file too, so it imports nothing from the library.

use super::tokens::{Kind, Token, tokens_of};

/// About two lines. Shorter runs are idioms that everyone writes, and longer ones are spoilt by any edit.
const PHRASE_TOKENS: usize = 14;
/// Two programs are alike once they share this much of the smaller one's phrases.
const ALIKE_PERCENT: usize = 50;
/// Fewer shared phrases than this, which is about six lines, say nothing even of the smallest program.
pub const FEWEST_SHARED: usize = 40;

const FNV_OFFSET: u32 = 0x811c_9dc5;
const FNV_PRIME: u32 = 0x0100_0193;

#[derive(Clone, Copy, Debug)]
pub struct Phrase {
    /// The same on every machine, since the build works out those of the published programs.
    pub hash: u32,
    /// The first and the last, counted from 0.
    pub lines: (usize, usize),
}

pub fn phrases_of(source: &str, is_python: bool) -> Vec<Phrase> {
    let mut phrases = Vec::new();
    for run in tokens_of(source, is_python).windows(PHRASE_TOKENS) {
        phrases.push(Phrase { hash: hash_of_run(run), lines: (run[0].line, run[PHRASE_TOKENS - 1].line) });
    }
    phrases
}

/// The hashes of its phrases, in order and once each, without those in `given`, which is in order too.
pub fn own_hashes(source: &str, is_python: bool, given: &[u32]) -> Vec<u32> {
    let mut hashes: Vec<u32> = phrases_of(source, is_python).iter().map(|phrase| phrase.hash).collect();
    hashes.sort_unstable();
    hashes.dedup();
    hashes.retain(|hash| given.binary_search(hash).is_err());
    hashes
}

/// How many hashes are in both lists. The second is in order.
pub fn shared_count(some: &[u32], others: &[u32]) -> usize {
    some.iter().filter(|hash| others.binary_search(hash).is_ok()).count()
}

/// The share of the smaller program that two have in common, if it is enough to point out.
/// Going by the smaller one means that padding a copy does not hide it.
pub fn percent_alike(shared: usize, one_has: usize, other_has: usize) -> Option<u8> {
    let percent = 100 * shared / one_has.min(other_has).max(1);
    if shared >= FEWEST_SHARED && percent >= ALIKE_PERCENT { Some(percent as u8) } else { None }
}

/// A name or a string counts as the place where it first stands in the run. So `a = a + b` is the same as
/// `x = x + y`, and differs from `a = b + c`.
fn hash_of_run(run: &[Token]) -> u32 {
    let mut hash = FNV_OFFSET;
    let mut mix = |byte: u8| hash = (hash ^ u32::from(byte)).wrapping_mul(FNV_PRIME);
    for token in run {
        mix(token.kind as u8);
        match token.kind {
            Kind::Syntax => token.spelling.bytes().for_each(&mut mix),
            Kind::Number => {}
            Kind::Variable | Kind::Attribute | Kind::Text => {
                let is_same = |other: &Token| other.kind == token.kind && other.spelling == token.spelling;
                mix(run.iter().position(is_same).unwrap_or(0) as u8);
            }
        }
    }
    hash
}
