//! Everything that decides a round before its first guess.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::{
    choice::Choice,
    choices,
    code::{Code, MAX_DIGITS, MAX_LENGTH, Rules},
    link::{Link, Reader},
    seed::Seed,
};

pub const MAX_ATTEMPTS: u8 = 20;
const USUAL_ATTEMPTS: u8 = 10;

// What custom rules can ask for.
pub const LENGTHS: RangeInclusive<u32> = 2..=MAX_LENGTH as u32;
pub const DIGITS: RangeInclusive<u32> = 2..=MAX_DIGITS as u32;
pub const ATTEMPTS: RangeInclusive<u32> = 1..=MAX_ATTEMPTS as u32;

choices! {
    pub enum Level {
        Easy = ("easy", "Easy"),
        Medium = ("medium", "Medium"),
        Hard = ("hard", "Hard"),
        Custom = ("custom", "Custom"),
    }
}

/// What a link asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub level: Level,
    pub rules: Rules,
    /// Whether the link refuses repeats that its places and digits need. `rules` then allows them.
    pub lacks_repeats: bool,
    pub attempts: u8,
    pub secret: Option<Code>,
    /// Whether to show the digits as coloured symbols.
    pub colours: bool,
}

impl Settings {
    pub fn read(reader: &mut Reader) -> Settings {
        let level = reader.choice("level").unwrap_or(Level::Easy);
        let with_length = |length| Rules { length, digits: MAX_DIGITS as u8, repeats: true };
        let asked = match level {
            Level::Easy => with_length(4),
            Level::Medium => with_length(6),
            Level::Hard => with_length(8),
            Level::Custom => custom_rules(reader),
        };
        if let Err(why) = asked.check() {
            reader.problems.push(format!(
                "The parameters “length”, “digits” and “repeats” do not go together. {why} \
                 Start turns Repeats on."
            ));
        }
        let rules = Rules { repeats: asked.repeats || asked.check().is_err(), ..asked };
        let attempts = match level {
            Level::Easy => USUAL_ATTEMPTS,
            Level::Medium => 8,
            Level::Hard => 5,
            Level::Custom => reader.number("attempts", ATTEMPTS).map_or(USUAL_ATTEMPTS, |asked| asked as u8),
        };
        Settings {
            level,
            rules,
            lacks_repeats: rules != asked,
            attempts,
            secret: reader.code("secret", rules),
            colours: reader.flag("colours").unwrap_or(false),
        }
    }

    pub fn setup(self, seed: Seed, points: Points) -> Setup {
        let Settings { level, rules, attempts, secret, .. } = self;
        Setup { seed, level, rules, attempts, secret, points }
    }

    /// Whether a round is played under these rules. If not, they wait for the next.
    pub fn describe(&self, setup: &Setup) -> bool {
        self.rules == setup.rules && self.attempts == setup.attempts
    }
}

fn custom_rules(reader: &mut Reader) -> Rules {
    let classic = Rules::FOUR_OF_SIX;
    Rules {
        length: reader.number("length", LENGTHS).map_or(classic.length, |asked| asked as u8),
        digits: reader.number("digits", DIGITS).map_or(classic.digits, |asked| asked as u8),
        repeats: reader.flag("repeats").unwrap_or(classic.repeats),
    }
}

/// It is part of every stored round, so its fields never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    pub seed: Seed,
    pub level: Level,
    pub rules: Rules,
    pub attempts: u8,
    /// A secret that was set rather than drawn.
    pub secret: Option<Code>,
    /// As the round begins.
    pub points: Points,
}

impl Setup {
    pub fn secret(&self) -> Code {
        self.secret.unwrap_or_else(|| self.rules.draw(&mut self.seed.derive("keeper").dice("secret", 0)))
    }

    /// The link that sets this round as a puzzle.
    pub fn link(&self) -> Link {
        let mut link = Link::to("mastermind");
        link.set("level", self.level.word());
        link.set("secret", &self.secret().to_string());
        if self.level == Level::Custom {
            link.set("length", &self.rules.length.to_string());
            link.set("digits", &self.rules.digits.to_string());
            link.set("repeats", if self.rules.repeats { "1" } else { "0" });
            link.set("attempts", &self.attempts.to_string());
        }
        link
    }

    /// What `link` becomes for the round after this one, which must have a secret of its own.
    pub fn link_to_next_round(&self, link: Link) -> Link {
        let mut next = link.without(&["secret", "schedule"]);
        if next.get("seed").is_some() {
            next.set("seed", &self.seed.derive("next round").to_string());
        }
        next
    }
}

/// The score of a match, which lasts for several rounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Points {
    pub player: u8,
    pub computer: u8,
}

impl Points {
    pub const FULL: Points = Points { player: 10, computer: 10 };

    pub fn end_the_match(self) -> bool {
        self.player == 0 || self.computer == 0
    }

    /// The points that the next round begins with.
    pub fn carried_over(self) -> Points {
        if self.end_the_match() { Points::FULL } else { self }
    }
}
