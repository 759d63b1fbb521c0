//! Who sits on one side: a strategy or a person.

use crate::{choices, solver::Strategy};

choices! {
    /// Any other word is an error, in an address and in a stored game.
    pub enum Contender {
        Random = ("random", "Random"),
        Consistent = ("consistent", "Consistent"),
        Lowest = ("lowest", "Lowest"),
        Minimax = ("minimax", "Minimax"),
        Expected = ("expected", "Expected size"),
        Parts = ("parts", "Most parts"),
        Entropy = ("entropy", "Entropy"),
        Optimal = ("optimal", "Optimal"),
        Fewest = ("fewest", "Fewest"),
        Racer = ("racer", "Racer"),
        Human = ("human", "Human"),
    }
}

impl Contender {
    /// `None` for a person.
    pub fn strategy(self) -> Option<Strategy> {
        match self {
            Contender::Random => Some(Strategy::Random),
            Contender::Consistent => Some(Strategy::Consistent),
            Contender::Lowest => Some(Strategy::Lowest),
            Contender::Minimax => Some(Strategy::Minimax),
            Contender::Expected => Some(Strategy::Expected),
            Contender::Parts => Some(Strategy::Parts),
            Contender::Entropy => Some(Strategy::Entropy),
            Contender::Optimal => Some(Strategy::Optimal),
            Contender::Fewest => Some(Strategy::Fewest),
            Contender::Racer => Some(Strategy::Racer),
            Contender::Human => None,
        }
    }

    /// How it guesses, in a sentence.
    pub fn description(self) -> &'static str {
        self.strategy().map_or("You choose each guess.", Strategy::description)
    }
}

impl From<Strategy> for Contender {
    fn from(strategy: Strategy) -> Contender {
        match strategy {
            Strategy::Random => Contender::Random,
            Strategy::Consistent => Contender::Consistent,
            Strategy::Lowest => Contender::Lowest,
            Strategy::Minimax => Contender::Minimax,
            Strategy::Expected => Contender::Expected,
            Strategy::Parts => Contender::Parts,
            Strategy::Entropy => Contender::Entropy,
            Strategy::Optimal => Contender::Optimal,
            Strategy::Fewest => Contender::Fewest,
            Strategy::Racer => Contender::Racer,
        }
    }
}
