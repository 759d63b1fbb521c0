//! A strategy's whole decision tree: what it guesses after every sequence of answers.

use serde::{Deserialize, Serialize};

use super::{Knowledge, Solver};
use crate::{
    code::{Code, Feedback},
    seed::Seed,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Node {
    /// Which guess of the game this is, from 1.
    pub depth: u8,
    /// The answer that leads here.
    pub after: Option<Feedback>,
    pub codes: u32,
    pub guess: Code,
    /// Whether the guess is one of the possible codes, and so ends one game.
    pub wins: bool,
}

/// Parents before children, and children in the order of their answers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tree(pub Vec<Node>);

impl Tree {
    pub fn build(solver: &Solver, root: Knowledge, seed: Seed) -> Tree {
        let mut grower = Grower::new(root, seed);
        Tree(std::iter::from_fn(|| grower.grow(solver)).collect())
    }

    /// Element `n` counts the secrets that take `n + 1` guesses.
    pub fn histogram(&self) -> Vec<u32> {
        let mut counts = vec![0; self.worst().into()];
        self.wins().for_each(|node| counts[usize::from(node.depth) - 1] += 1);
        counts
    }

    pub fn total(&self) -> u32 {
        self.wins().map(|node| u32::from(node.depth)).sum()
    }

    pub fn worst(&self) -> u8 {
        self.wins().map(|node| node.depth).max().unwrap_or(0)
    }

    pub fn children(&self, parent: usize) -> impl Iterator<Item = usize> {
        let depth = self.0[parent].depth;
        (parent + 1..self.0.len())
            .take_while(move |&index| self.0[index].depth > depth)
            .filter(move |&index| self.0[index].depth == depth + 1)
    }

    /// One row per secret, lowest first.
    pub fn csv(&self) -> String {
        let (mut path, mut rows) = (Vec::new(), Vec::new());
        for node in &self.0 {
            path.truncate(usize::from(node.depth) - 1);
            path.push(node.guess.to_string());
            if node.wins {
                rows.push(format!("{},{},{}\n", node.guess, node.depth, path.join(" ")));
            }
        }
        rows.sort_unstable();
        format!("secret,guesses,sequence\n{}", rows.concat())
    }

    fn wins(&self) -> impl Iterator<Item = &Node> {
        self.0.iter().filter(|node| node.wins)
    }
}

/// Builds a tree a node at a time, so that a worker can answer messages in between.
pub struct Grower {
    pending: Vec<Knowledge>,
    seed: Seed,
}

impl Grower {
    pub fn new(root: Knowledge, seed: Seed) -> Grower {
        Grower { pending: vec![root], seed }
    }

    pub fn pending(&self) -> &[Knowledge] {
        &self.pending
    }

    pub fn grow(&mut self, solver: &Solver) -> Option<Node> {
        let knowledge = self.pending.pop()?;
        let guess = match knowledge.codes[..] {
            [only] => only,
            _ => {
                let answers = knowledge.clues.iter().map(|clue| clue.answer.index() as u64 + 1);
                let path = answers.fold(0u64, |path, answer| path.wrapping_mul(83).wrapping_add(answer));
                let guess = solver.guess(&knowledge, || self.seed.dice("tree", path), || usize::MAX);
                self.pending.extend(knowledge.split(guess).into_iter().rev());
                guess
            }
        };
        Some(Node {
            depth: knowledge.clues.len() as u8 + 1,
            after: knowledge.last_answer(),
            codes: knowledge.codes.len() as u32,
            guess,
            wins: knowledge.allows(guess),
        })
    }
}
