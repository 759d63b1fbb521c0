//! Strategy trees that the search found ahead of time.
//!
//! A book is text: the tree's guesses, parents before children and children in the order of their
//! answers. Perfect guesses are left out, as is the tree's shape, since the reader can work out both.

use super::Knowledge;
use crate::code::{Clue, Code, Rules};

const SHIPPED: [Rules; 3] = [Rules::FOUR_OF_SIX, Rules::four_of_ten(false), Rules::four_of_ten(true)];

pub struct Book {
    /// In tree order, which is also the order of the answers that lead to each guess.
    entries: Vec<(Vec<Clue>, Code)>,
}

impl Book {
    pub fn exists(rules: Rules) -> bool {
        SHIPPED.contains(&rules)
    }

    /// Whether nobody has proved that no tree for these rules is better than ours.
    pub fn is_unproven(rules: Rules) -> bool {
        rules == Rules::four_of_ten(true)
    }

    pub fn shipped(rules: Rules) -> Option<Book> {
        let texts = [
            include_str!("books/4-of-6-repeats.txt"),
            include_str!("books/4-of-10-distinct.txt"),
            include_str!("books/4-of-10-repeats.txt"),
        ];
        Book::read(rules, texts[SHIPPED.iter().position(|&shipped| shipped == rules)?])
    }

    pub fn read(rules: Rules, text: &str) -> Option<Book> {
        let mut guesses = text.split_ascii_whitespace();
        Book::compile(rules, &mut |_| rules.parse(guesses.next()?).ok())
    }

    /// Asks `choose` for each guess that is not a perfect one, in tree order.
    pub fn compile(rules: Rules, choose: &mut dyn FnMut(&Knowledge) -> Option<Code>) -> Option<Book> {
        let (mut entries, mut pending) = (Vec::new(), vec![Knowledge::new(rules)]);
        while let Some(knowledge) = pending.pop() {
            if knowledge.perfect_guess().is_none() {
                let guess = choose(&knowledge)?;
                pending.extend(knowledge.split(guess).into_iter().rev());
                entries.push((knowledge.clues, guess));
            }
        }
        Some(Book { entries })
    }

    pub fn text(&self) -> String {
        let guesses: Vec<String> = self.entries.iter().map(|(_, guess)| guess.to_string()).collect();
        guesses.chunks(20).map(|line| line.join(" ") + "\n").collect()
    }

    /// `None` once play has left the book.
    pub fn guess(&self, knowledge: &Knowledge) -> Option<Code> {
        knowledge.perfect_guess().or_else(|| {
            let answers = |clues: &[Clue]| clues.iter().map(|clue| clue.answer).collect::<Vec<_>>();
            let found =
                self.entries.binary_search_by_key(&answers(&knowledge.clues), |(clues, _)| answers(clues));
            let (clues, guess) = &self.entries[found.ok()?];
            (*clues == knowledge.clues).then_some(*guess)
        })
    }
}
