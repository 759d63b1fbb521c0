//! Strategy trees that the search found ahead of time.
//!
//! A book is text: the tree's guesses, parents before children and children in the order of their
//! answers. Perfect guesses are left out, as is the tree's shape, since the reader can work out both.

use super::Knowledge;
use crate::code::{Clue, Code, Feedback, Rules};

const GUESSES_PER_LINE: usize = 20;

/// The rules that have a book. They are listed apart from the books' text, so that a page which only asks
/// whether there is one does not have to download it.
const SHIPPED_RULES: [Rules; 3] = [Rules::FOUR_OF_SIX, Rules::four_of_ten(false), Rules::four_of_ten(true)];
const SHIPPED_TEXTS: [&str; 3] = [
    include_str!("books/4-of-6-repeats.txt"),
    include_str!("books/4-of-10-distinct.txt"),
    include_str!("books/4-of-10-repeats.txt"),
];

/// What to guess in every position that following the book can lead to.
pub struct Book {
    /// In tree order, which is also the order of the answers that lead to each entry.
    entries: Vec<Entry>,
}

struct Entry {
    after: Vec<Clue>,
    guess: Code,
}

impl Book {
    /// Whether a book is shipped for these rules.
    pub fn exists(rules: Rules) -> bool {
        SHIPPED_RULES.contains(&rules)
    }

    /// The book that is shipped for these rules, if there is one.
    pub fn shipped(rules: Rules) -> Option<Book> {
        let index = SHIPPED_RULES.iter().position(|&shipped| shipped == rules)?;
        Book::read(rules, SHIPPED_TEXTS[index])
    }

    /// Reads what [`Book::text`] wrote. Gives `None` if a guess is missing or illegal.
    pub fn read(rules: Rules, text: &str) -> Option<Book> {
        let mut guesses = text.split_ascii_whitespace();
        Book::compile(rules, &mut |_| rules.parse(guesses.next()?).ok())
    }

    /// Asks `choose` for each guess that is not a perfect one, in tree order.
    pub fn compile(rules: Rules, choose: &mut dyn FnMut(&Knowledge) -> Option<Code>) -> Option<Book> {
        let mut entries = Vec::new();
        let mut pending = vec![Knowledge::new(rules)];
        while let Some(knowledge) = pending.pop() {
            if knowledge.perfect_guess().is_none() {
                let guess = choose(&knowledge)?;
                // The stack hands back its last item first, so the parts go on in reverse.
                pending.extend(knowledge.split(guess).into_iter().rev());
                entries.push(Entry { after: knowledge.clues, guess });
            }
        }
        Some(Book { entries })
    }

    /// The book as it is kept in `books/`.
    pub fn text(&self) -> String {
        let guesses: Vec<String> = self.entries.iter().map(|entry| entry.guess.to_string()).collect();
        guesses.chunks(GUESSES_PER_LINE).map(|line| line.join(" ") + "\n").collect()
    }

    /// The next guess, or `None` if some earlier guess was not the book's.
    pub fn guess(&self, knowledge: &Knowledge) -> Option<Code> {
        if let Some(guess) = knowledge.perfect_guess() {
            return Some(guess);
        }
        let wanted = answers(&knowledge.clues);
        let index = self.entries.binary_search_by_key(&wanted, |entry| answers(&entry.after)).ok()?;
        let entry = &self.entries[index];
        if entry.after == knowledge.clues { Some(entry.guess) } else { None }
    }
}

fn answers(clues: &[Clue]) -> Vec<Feedback> {
    clues.iter().map(|clue| clue.answer).collect()
}
