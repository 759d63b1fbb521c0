//! Everything that decides a game before its first move.

use serde::{Deserialize, Serialize};

use super::Brief;
use crate::{
    actor::Address,
    code::{Code, Rules},
    link::{Link, Reader},
    named_enum,
    seed::Seed,
    solver::Strategy,
    text::Named,
};

pub const GUESS_LIMIT: u8 = 20;

named_enum! {
    pub enum Side {
        Left = "left",
        Right = "right",
    }
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::Left, Side::Right];

    pub fn other(self) -> Side {
        Side::BOTH[1 - self as usize]
    }

    pub fn address(self) -> Address {
        Address::worker(self as usize)
    }

    pub fn at(address: Address) -> Option<Side> {
        Side::BOTH.into_iter().find(|side| side.address() == address)
    }

    pub fn secret_parameter(self) -> &'static str {
        ["left-secret", "right-secret"][self as usize]
    }
}

named_enum! {
    /// Who sits on one side.
    pub enum Contender {
        Random = "random",
        Consistent = "consistent",
        Lowest = "lowest",
        Minimax = "minimax",
        Expected = "expected",
        Parts = "parts",
        Entropy = "entropy",
        Optimal = "optimal",
        Racer = "racer",
        Human = "human",
    }
}

impl Contender {
    pub fn strategy(self) -> Option<Strategy> {
        Strategy::named(self.name())
    }
}

impl From<Strategy> for Contender {
    fn from(strategy: Strategy) -> Contender {
        Contender::named(strategy.name()).unwrap_or(Contender::Human)
    }
}

/// What a link asks for. The seed settles the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub rules: Rules,
    pub contenders: [Contender; 2],
    pub opens: Option<Side>,
    pub secrets: [Option<Code>; 2],
    pub in_head: bool,
}

impl Settings {
    pub fn read(reader: &mut Reader) -> Settings {
        let rules = Rules::four_of_ten(reader.flag("repeats").unwrap_or(false));
        Settings {
            rules,
            contenders: [
                reader.choice("left").unwrap_or(Contender::Consistent),
                reader.choice("right").unwrap_or(Contender::Entropy),
            ],
            opens: reader.choice("opens"),
            secrets: Side::BOTH.map(|side| reader.code(side.secret_parameter(), rules)),
            in_head: reader.flag("in-head").unwrap_or(false),
        }
    }

    pub fn has_person(&self) -> bool {
        self.contenders.contains(&Contender::Human)
    }

    pub fn setup(self, seed: Seed, lockstep: bool) -> Setup {
        let is_in_head = |side: usize| self.in_head && self.contenders[side] == Contender::Human;
        Setup {
            seed,
            rules: self.rules,
            guess_limit: GUESS_LIMIT,
            contenders: self.contenders,
            opener: self.opens.unwrap_or_else(|| Side::BOTH[seed.dice("opener", 0).below(2)]),
            secrets: [0, 1].map(|side| self.secrets[side].filter(|_| !is_in_head(side))),
            in_head: self.in_head && self.has_person(),
            lockstep: lockstep || self.has_person(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Setup {
    pub seed: Seed,
    pub rules: Rules,
    pub guess_limit: u8,
    pub contenders: [Contender; 2],
    pub opener: Side,
    /// Secrets that were chosen rather than drawn.
    pub secrets: [Option<Code>; 2],
    /// Whether people keep their secrets to themselves and type the answers.
    pub in_head: bool,
    pub lockstep: bool,
}

impl Setup {
    /// All that one side's worker is told. Its seed is derived one way, so it says nothing of the other's.
    pub fn brief(&self, side: Side) -> Brief {
        Brief {
            side,
            seed: self.seed.derive(side.name()),
            rules: self.rules,
            guess_limit: self.guess_limit,
            strategy: self.contenders[side as usize].strategy(),
            opens: self.opener == side,
            chosen_secret: self.secrets[side as usize],
            in_head: self.in_head && self.is_person(side),
            hides_secret: self.is_person(side.other()),
            lockstep: self.lockstep,
        }
    }

    pub fn is_person(&self, side: Side) -> bool {
        self.contenders[side as usize] == Contender::Human
    }

    pub fn has_person(&self) -> bool {
        self.contenders.contains(&Contender::Human)
    }

    /// Turns count from 1, and the opener has the odd ones.
    pub fn side_of(&self, turn: u8) -> Side {
        if turn % 2 == 1 { self.opener } else { self.opener.other() }
    }

    /// The link that replays this game. It spells out the defaults, which a later release may change.
    pub fn link(&self) -> Link {
        let mut link = Link::default().with("seed", &self.seed.to_string());
        for side in Side::BOTH {
            link.set(side.name(), self.contenders[side as usize].name());
            link.set(
                side.secret_parameter(),
                &self.secrets[side as usize].map(|code| code.to_string()).unwrap_or_default(),
            );
        }
        link.with("opens", self.opener.name())
            .with("repeats", if self.rules.repeats { "1" } else { "" })
            .with("in-head", if self.in_head { "1" } else { "" })
    }
}
