//! The ways of choosing a guess.

use super::{
    Effort, Knowledge,
    book::Book,
    kernel::{self, Cursor},
    measure::Measure,
    racer,
    space::Space,
};
use crate::{
    choice::Choice,
    choices,
    code::{Code, Rules},
    seed::Dice,
};

choices! {
    pub enum Strategy {
        Random = ("random", "Random"),
        Consistent = ("consistent", "Consistent"),
        Lowest = ("lowest", "Lowest"),
        Minimax = ("minimax", "Minimax"),
        Expected = ("expected", "Expected size"),
        Parts = ("parts", "Most parts"),
        Entropy = ("entropy", "Entropy"),
        Optimal = ("optimal", "Optimal"),
        /// Another name for `Optimal`. Stored games are sealed with it, so it must be written as it was read.
        Fewest = ("fewest", "Fewest"),
        Racer = ("racer", "Racer"),
    }
}

impl Strategy {
    /// The four that differ most in play, which menus offer first.
    pub const FEATURED: [Strategy; 4] =
        [Strategy::Random, Strategy::Consistent, Strategy::Entropy, Strategy::Racer];

    /// What a menu lists, while these are chosen.
    pub fn offered(chosen: &[Strategy]) -> Vec<Strategy> {
        Strategy::all()
            .filter(|strategy| *strategy != Strategy::Fewest || chosen.contains(strategy))
            .collect()
    }

    /// What it does, in a sentence.
    pub fn description(self) -> &'static str {
        match self {
            Strategy::Random => "Guesses blindly and ignores every answer.",
            Strategy::Consistent => "Picks any code that fits all the answers.",
            Strategy::Lowest => "Picks the lowest code that fits, in its own digit order.",
            Strategy::Minimax => "Makes the worst answer as useful as it can.",
            Strategy::Expected => "Leaves the fewest codes on average.",
            Strategy::Parts => "Picks the guess with the most possible answers.",
            Strategy::Entropy => "Picks the guess that tells it the most.",
            Strategy::Optimal | Strategy::Fewest => "Follows the plan with the fewest guesses of all.",
            Strategy::Racer => "Plays to win, and gambles when it is behind.",
        }
    }
}

/// A strategy with its tables for one set of rules, which must pass [`super::check_size_within`].
pub struct Solver {
    rules: Rules,
    method: Method,
}

enum Method {
    Random,
    Consistent,
    Lowest,
    Weigh(Space, Measure),
    Follow(Book),
    Race(Space, Option<Book>),
}

impl Solver {
    /// Under rules that have no book, `Optimal` and `Fewest` play as `Entropy` does.
    pub fn new(rules: Rules, strategy: Strategy) -> Solver {
        let codes = rules.count() as usize;
        let weigh = |measure| Method::Weigh(Space::new(rules), measure);
        let method = match strategy {
            Strategy::Random => Method::Random,
            Strategy::Consistent => Method::Consistent,
            Strategy::Lowest => Method::Lowest,
            Strategy::Minimax => weigh(Measure::largest_part(codes)),
            Strategy::Expected => weigh(Measure::squared_parts(codes)),
            Strategy::Parts => weigh(Measure::most_parts(codes)),
            Strategy::Entropy => weigh(Measure::entropy(codes)),
            Strategy::Optimal | Strategy::Fewest => match Book::shipped(rules) {
                Some(book) => Method::Follow(book),
                None => weigh(Measure::entropy(codes)),
            },
            Strategy::Racer => Method::Race(Space::new(rules), Book::shipped(rules)),
        };
        Solver { rules, method }
    }

    /// The next guess. `rival_codes` counts the codes that fit the answers the opponent has had, and
    /// only the racer asks for it. `knowledge` must leave at least one code.
    pub fn guess(
        &self,
        knowledge: &Knowledge,
        dice: impl FnOnce() -> Dice,
        rival_codes: impl FnOnce() -> usize,
    ) -> Code {
        match &self.method {
            Method::Random => self.rules.draw(&mut dice()),
            Method::Consistent => knowledge.codes[dice().below(knowledge.codes.len())],
            Method::Lowest => knowledge.codes[0],
            Method::Weigh(space, measure) => kernel::best_guess(space, measure, knowledge),
            Method::Follow(book) => book.guess(knowledge).unwrap_or(knowledge.codes[0]),
            Method::Race(space, book) => {
                let book_guess = book.as_ref().and_then(|book| book.guess(knowledge));
                racer::guess(space, knowledge, book_guess, rival_codes())
            }
        }
    }

    /// The next guess in a tree, or `None` if the effort runs out first.
    pub(super) fn seek_guess(
        &self,
        knowledge: &Knowledge,
        dice: impl FnOnce() -> Dice,
        cursor: &mut Cursor,
        effort: &mut Effort,
    ) -> Option<Code> {
        match &self.method {
            Method::Weigh(space, measure) => {
                kernel::seek_best_guess(space, measure, knowledge, cursor, effort)
            }
            // A tree has no opponent, so the racer is told of one that is far behind.
            _ => Some(self.guess(knowledge, dice, || usize::MAX)),
        }
    }
}
