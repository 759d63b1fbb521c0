//! The Lab's results so far. They outlast the next run, a visit to another page, and a reload.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Games, Pairing,
    plan::{MAX_GAMES_PER_RUN, duel},
};
use crate::{choice::Choice, code::Rules, link::Link, seed::Seed, solver::Strategy};

const VERSION: u32 = 1;
/// Beyond this, the oldest go.
const MAX_RESULTS: usize = 200;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Notebook {
    /// The Lab's settings as they were last seen.
    pub link: Link,
    /// Those of the latest run come first.
    pub sweeps: Vec<SweepResult>,
    pub round_robin: Option<RoundRobin>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Guesser {
    Strategy(Strategy),
    /// A student's, with its title.
    Program(String),
}

/// How one guesser did against every secret.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SweepResult {
    pub rules: Rules,
    pub guesser: Guesser,
    /// Element `n` counts the secrets that take `n + 1` guesses.
    pub histogram: Vec<u32>,
    /// After an exact search, the total that it showed no tree can beat.
    pub lower_bound: Option<u32>,
    /// How long its run took.
    pub milliseconds: u32,
    /// Whether it answers the latest press of Run.
    pub is_latest: bool,
    /// Too large to store, and kept only for the rules of the latest result.
    #[serde(skip)]
    pub games: Option<Arc<Games>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoundRobin {
    pub rules: Rules,
    pub seed: Seed,
    /// Row by row, with one row for each opener.
    pub pairings: Vec<Pairing>,
    /// Whether it answers the latest press of “Play the duels”.
    pub is_latest: bool,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    link: String,
    sweeps: Vec<SweepResult>,
    round_robin: Option<RoundRobin>,
}

impl Notebook {
    /// Reads what [`Notebook::text`] wrote.
    pub fn parse(text: &str) -> Option<Notebook> {
        let stored: Stored = serde_json::from_str(text).ok()?;
        if stored.version != VERSION {
            return None;
        }
        Some(Notebook {
            link: Link::parse(&stored.link),
            sweeps: stored.sweeps,
            round_robin: stored.round_robin,
        })
    }

    /// All but the single games, as JSON.
    pub fn text(&self) -> String {
        let Notebook { link, sweeps, round_robin } = self.clone();
        let stored = Stored { version: VERSION, link: link.to_string(), sweeps, round_robin };
        serde_json::to_string(&stored).unwrap_or_default()
    }

    /// The link to show when the Lab is opened with `asked`.
    ///
    /// A link with no settings leads back to where the Lab was left. One with other settings asks a new
    /// question, which nothing here answers.
    pub fn open_at(&mut self, asked: &Link) -> Link {
        if asked.game() == Link::to(&asked.page) {
            return asked.clone().showing(&self.link);
        }
        if asked.game() != self.link {
            self.begin_sweeps();
            self.begin_round_robin();
        }
        asked.clone()
    }

    /// From now on, every result so far is from an earlier run.
    pub fn begin_sweeps(&mut self) {
        for result in &mut self.sweeps {
            result.is_latest = false;
        }
    }

    /// From now on, the table is from an earlier run.
    pub fn begin_round_robin(&mut self) {
        if let Some(round_robin) = &mut self.round_robin {
            round_robin.is_latest = false;
        }
    }

    /// Adds a result of the latest run. It replaces an earlier answer to the same question, unless that one
    /// knows more, as it may when a search is cancelled.
    pub fn add(&mut self, result: SweepResult) {
        let is_replaced = |earlier: &SweepResult| {
            let is_same_question = earlier.rules == result.rules && earlier.guesser == result.guesser;
            is_same_question && !earlier.knows_more_than(&result)
        };
        self.sweeps.retain(|earlier| !is_replaced(earlier));
        let place = self.sweeps.iter().take_while(|other| other.is_latest).count();
        self.sweeps.insert(place, result);
        self.sweeps.truncate(MAX_RESULTS);
        self.free_old_games();
    }

    /// Those under the rules of the latest result, which can share a chart.
    pub fn comparable(&self) -> Vec<SweepResult> {
        self.sweeps.iter().filter(|result| result.rules == self.sweeps[0].rules).cloned().collect()
    }

    pub fn under_other_rules(&self) -> Vec<SweepResult> {
        self.sweeps.iter().filter(|result| result.rules != self.sweeps[0].rules).cloned().collect()
    }

    fn free_old_games(&mut self) {
        let rules = self.sweeps[0].rules;
        let mut games_kept = 0;
        for result in &mut self.sweeps {
            if result.rules == rules && games_kept + rules.count() <= MAX_GAMES_PER_RUN {
                games_kept += rules.count();
            } else {
                result.games = None;
            }
        }
    }
}

impl SweepResult {
    pub fn new(rules: Rules, guesser: Guesser, games: Games, milliseconds: u32) -> SweepResult {
        SweepResult {
            rules,
            guesser,
            histogram: games.histogram(),
            lower_bound: None,
            milliseconds,
            is_latest: true,
            games: Some(Arc::new(games)),
        }
    }

    /// The guesses that all the secrets take together.
    pub fn total(&self) -> u32 {
        (1..).zip(&self.histogram).map(|(guesses, secrets)| guesses * secrets).sum()
    }

    pub fn mean(&self) -> f64 {
        f64::from(self.total()) / f64::from(self.rules.count())
    }

    /// The most guesses that any secret takes.
    pub fn worst(&self) -> usize {
        self.histogram.len()
    }

    /// Whether a search showed that no tree does better.
    pub fn is_proved(&self) -> bool {
        self.lower_bound == Some(self.total())
    }

    /// Whether it has a better tree for the optimum, or a better bound.
    fn knows_more_than(&self, other: &SweepResult) -> bool {
        let is_optimum = self.guesser == Guesser::Strategy(Strategy::Optimal);
        is_optimum && (self.total() < other.total() || self.lower_bound > other.lower_bound)
    }

    /// What stands for its guesser in hooks and file names.
    pub fn word(&self) -> &'static str {
        match self.guesser {
            Guesser::Strategy(strategy) => strategy.word(),
            Guesser::Program(_) => "program",
        }
    }

    pub fn title(&self) -> String {
        match &self.guesser {
            Guesser::Program(title) => title.clone(),
            Guesser::Strategy(_) if self.is_proved() => "Optimal (proved)".into(),
            Guesser::Strategy(_) if self.lower_bound.is_some() => "Optimal (best found)".into(),
            Guesser::Strategy(strategy) => strategy.label().into(),
        }
    }
}

impl RoundRobin {
    /// In the order of the rows, which is also that of the columns.
    pub fn rivals(&self) -> Vec<Strategy> {
        let mut rivals: Vec<Strategy> = self.pairings.iter().map(|pairing| pairing.opener).collect();
        rivals.dedup();
        rivals
    }

    /// Whether the front page plays under its rules.
    pub fn can_be_watched(&self) -> bool {
        self.rules == Rules::four_of_ten(self.rules.repeats)
    }

    /// The first of a pairing's duels, to watch on the front page.
    pub fn sample_game(&self, pairing: Pairing) -> Link {
        duel(self.rules, self.seed, pairing.opener, pairing.follower, 0).link()
    }
}
