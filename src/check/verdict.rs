//! What a check says about a stage. `scripts/check --json` prints these.

use serde::{Deserialize, Serialize};

use super::{Deal, MAX_SILENCE_MS, ProgramError, Surprise};
use crate::engine::Halt;

/// How far a stage has got.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StageStatus {
    pub stage: String,
    /// How many states have been seen.
    pub states: u32,
    #[serde(flatten)]
    pub verdict: Option<Verdict>,
}

impl StageStatus {
    pub fn waiting(stage: &str) -> StageStatus {
        StageStatus { stage: stage.into(), states: 0, verdict: None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "verdict", rename_all = "snake_case")]
pub enum Verdict {
    Pass(Coverage),
    Fail(FailingRun),
    Undecided(Undecided),
}

impl Verdict {
    /// For a stage that had no verdict when a watchdog ended the sandbox.
    pub fn stuck() -> Verdict {
        Verdict::undecided(Halt::Stuck)
    }

    pub(super) fn undecided(halt: Halt) -> Verdict {
        let sentence = format!("The long runs could not be finished, because {}", Verdict::reason_for(halt));
        Verdict::Undecided(Undecided { sentence })
    }

    /// A clause to follow “because”, and a sentence on what to change.
    pub(super) fn reason_for(halt: Halt) -> String {
        match halt {
            Halt::OutOfSteps => {
                "the program sends too many messages. Send fewer, and do not answer a message \
                that needs no answer."
                    .into()
            }
            Halt::OutOfWork => "the program’s handlers do too much work. Do costly things only once, \
                and keep less from one handler to the next."
                .into(),
            Halt::Stuck => format!(
                "the interpreter gave out, or gave no reply for {} seconds. Look for one huge operation, \
                 such as a vast power or a regular expression that backtracks.",
                MAX_SILENCE_MS / 1000
            ),
        }
    }

    /// As `--json` and the page's hooks have it.
    pub fn word(&self) -> &'static str {
        match self {
            Verdict::Pass(_) => "pass",
            Verdict::Fail(_) => "fail",
            Verdict::Undecided(_) => "undecided",
        }
    }

    pub fn is_pass(&self) -> bool {
        matches!(self, Verdict::Pass(_))
    }

    /// Whether it is a pass that the program's own handlers have earned, as homework asks.
    pub fn is_earned(&self) -> bool {
        matches!(self, Verdict::Pass(coverage) if !coverage.only_chooses)
    }

    pub fn failing_run(&self) -> Option<&FailingRun> {
        match self {
            Verdict::Fail(run) => Some(run),
            Verdict::Pass(_) | Verdict::Undecided(_) => None,
        }
    }

    pub fn rule(&self) -> Option<&str> {
        self.failing_run().map(|run| run.rule.as_str())
    }

    /// The verdict and its sentence, as plain text.
    pub fn headline(&self) -> String {
        let word = self.rule().map_or(self.word().into(), |rule| format!("FAIL ({rule})"));
        format!("{word}. {}", self.sentence())
    }

    /// What was covered, what went wrong, or why neither is known.
    pub fn sentence(&self) -> String {
        match self {
            Verdict::Pass(coverage) => coverage.sentence.clone(),
            Verdict::Fail(run) => run.sentence.clone(),
            Verdict::Undecided(undecided) => undecided.sentence.clone(),
        }
    }
}

/// Why the long runs could not be finished, and what to change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Undecided {
    pub sentence: String,
}

/// All that a pass claims.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Coverage {
    /// Every run with up to this many surprises was walked. It is `None` if not even those without were.
    pub surprises: Option<u8>,
    /// The scenarios of the walk. For Guess Four, how each game ends when nothing surprising happens.
    pub games: Vec<String>,
    pub long_runs: u32,
    /// How many the program sends in the first scenario, without surprises.
    pub messages: Option<u32>,
    /// Whether the program only chooses guesses, so that the built-in player did the talking.
    pub only_chooses: bool,
    pub sentence: String,
}

/// A run that breaks a rule.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FailingRun {
    pub rule: String,
    pub sentence: String,
    /// Present when a handler has failed.
    pub error: Option<ProgramError>,
    pub evidence: Vec<Evidence>,
    /// As a clause. Guess Four has a deal in its place, and the guesses that each side may make.
    pub scenario: String,
    pub deal: Option<Deal>,
    pub limit: Option<u8>,
    /// Whether the walk has shown that none of its runs fails sooner. If not, this one has been shrunk.
    pub is_shortest: bool,
    pub steps: Vec<RunStep>,
    /// The same steps, as [`Replay::to_text`](super::Replay::to_text) gives them.
    pub replay: String,
}

impl FailingRun {
    /// As plain text, with what the program printed.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if !self.scenario.is_empty() {
            lines.push(format!("Scenario: {}.", self.scenario));
        }
        for (number, step) in (1..).zip(&self.steps) {
            lines.push(format!("{number}. {}", step.sentence));
            lines.extend(step.output.lines().map(|line| format!("   | {line}")));
        }
        for evidence in &self.evidence {
            lines.push(format!("Evidence, step {}: {}.", evidence.step + 1, evidence.sentence));
        }
        lines
    }
}

/// A request or a report that shows how a rule was broken.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Evidence {
    /// Its place in the run, from 0.
    pub step: usize,
    pub node: String,
    pub sentence: String,
}

/// One step of a run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunStep {
    /// The node that it happens to. A partition has none.
    #[serde(rename = "side")]
    pub node: Option<String>,
    #[serde(flatten)]
    pub happening: Happening,
    pub surprises: Vec<Surprise>,
    pub sentence: String,
    /// The function of the program that ran, if any did.
    pub handler: Option<String>,
    pub output: String,
}

/// What happens in a step. Messages, requests and timers' names are JSON text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Happening {
    Start,
    Delivery {
        message: String,
        from: String,
    },
    Loss {
        message: String,
        from: String,
    },
    Timer {
        name: String,
    },
    Request {
        request: String,
    },
    Crash {
        restarts: bool,
    },
    Restart,
    /// With the nodes of one side.
    Partition {
        group: Vec<String>,
    },
    Heal,
    /// Only in play by hand. It changes nothing but what comes next.
    Delay {
        message: String,
        from: String,
    },
}
