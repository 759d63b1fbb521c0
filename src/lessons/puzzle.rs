//! A lesson as one seed deals it: its words, its threads, its goal and its repairs.

use std::sync::Arc;

use super::{
    Finding, MAX_STEPS, Player, Program, Run, Setup,
    file::{Dealt, Sheet},
    question::ask,
    script::Work,
};
use crate::{course::Mistake, runtime::Action};

/// In all of its texts, words between backticks are shown as code.
#[derive(Clone)]
pub struct Puzzle {
    pub story: String,
    pub goal: String,
    /// From a nudge to nearly the answer.
    pub hints: Vec<String>,
    pub setup: Setup,
    pub mending: Option<Mending>,
    pub(super) dealt: Dealt,
    pub(super) conditions: Option<Arc<Sheet>>,
}

/// The second half of a lesson.
#[derive(Clone)]
pub struct Mending {
    /// What a repair must keep true in every run.
    pub promise: String,
    pub repairs: Vec<Repair>,
    pub(super) breaches: Arc<Sheet>,
}

/// Whether it is right is for [`Puzzle::check`] to say.
#[derive(Clone)]
pub struct Repair {
    /// Attempts hold it, so it never changes.
    pub name: String,
    pub title: String,
    pub setup: Setup,
    /// Shown beside the verdict.
    pub reason: String,
}

/// What the checker makes of a repair.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RepairOutcome {
    Holds {
        states: u32,
    },
    /// The shortest run that breaks the promise, and how it does.
    Breaks {
        steps: Vec<Action>,
        breach: String,
    },
    TooManyStates,
}

impl Puzzle {
    /// One that only tells why there is none.
    pub(super) fn spoilt_by(mistake: &Mistake) -> Puzzle {
        let nobody = Program { name: "Nobody".into(), source: String::new(), lines_in_file: Vec::new() };
        Puzzle {
            story: told(mistake),
            goal: "It cannot be played until its author mends that.".into(),
            hints: Vec::new(),
            setup: Setup { threads: vec![nobody], ..Setup::default() },
            mending: None,
            dealt: Dealt::default(),
            conditions: None,
        }
    }

    pub fn is_met(&self, run: &Run) -> bool {
        self.judge_goal(run, &Work::default()) == Ok(true)
    }

    pub(super) fn judge_goal(&self, run: &Run, work: &Work) -> Result<bool, Mistake> {
        match (run.mistake(), &self.conditions) {
            (Some(mistake), _) => Err(mistake),
            (None, Some(conditions)) => conditions.all_hold(&self.dealt.in_run(run, false), work),
            (None, None) => Ok(false),
        }
    }

    /// A sentence about how a run has broken the promise, if it has.
    fn judge_promise(&self, run: &Run, is_last: bool, work: &Work) -> Result<Option<String>, Mistake> {
        match (run.mistake(), &self.mending) {
            (Some(mistake), _) => Err(mistake),
            (None, Some(mending)) => mending.breaches.first_verdict(&self.dealt.in_run(run, is_last), work),
            (None, None) => Ok(None),
        }
    }

    /// Finds the mistakes that show before any step is taken.
    pub(super) fn try_the_start(&self) -> Result<(), Mistake> {
        let start = Run::start(&self.setup);
        self.judge_goal(&start, &Work::default())?;
        self.judge_promise(&start, false, &Work::default())?;
        for repair in self.repairs() {
            self.judge_promise(&Run::start(&repair.setup), false, &Work::default())?;
        }
        Ok(())
    }

    /// The state before the first choice and after each. It ends at the goal, or before an impossible choice.
    pub fn replay(&self, choices: &[Action]) -> Vec<Run> {
        let mut player = Player::new(&self.setup);
        let mut runs = vec![player.run().clone()];
        for action in choices.iter().take(MAX_STEPS) {
            if self.is_met(player.run()) || !player.take(action) {
                break;
            }
            runs.push(player.run().clone());
        }
        runs
    }

    /// Looks for the fewest choices that lead from a state to the goal.
    pub(super) fn seek_goal(&self, run: &Run) -> Finding {
        ask(run, &|run, _, work| self.judge_goal(run, work) == Ok(true))
    }

    pub fn solution(&self) -> Option<Vec<Action>> {
        match self.seek_goal(&Run::start(&self.setup)) {
            Finding::Run(steps) => Some(steps),
            Finding::Circle(_) | Finding::NoRun { .. } | Finding::TooManyStates => None,
        }
    }

    pub fn repairs(&self) -> &[Repair] {
        self.mending.as_ref().map_or(&[], |mending| &mending.repairs)
    }

    pub fn repair_named(&self, name: &str) -> Option<&Repair> {
        self.repairs().iter().find(|repair| repair.name == name)
    }

    /// Walks every interleaving of a setup, and looks for one that breaks the promise.
    pub fn check(&self, setup: &Setup) -> RepairOutcome {
        self.try_to_check(setup)
            .unwrap_or_else(|(steps, mistake)| RepairOutcome::Breaks { steps, breach: told(&mistake) })
    }

    /// The error is a mistake of the lesson's author, with the run that brings it to light.
    pub(super) fn try_to_check(&self, setup: &Setup) -> Result<RepairOutcome, (Vec<Action>, Mistake)> {
        let mut player = Player::new(setup);
        let is_broken = |run: &Run, is_last, work: &Work| self.judge_promise(run, is_last, work) != Ok(None);
        let (steps, is_circle) = match ask(player.run(), &is_broken) {
            Finding::Run(steps) => (steps, false),
            Finding::Circle(steps) => (steps, true),
            Finding::NoRun { states } => return Ok(RepairOutcome::Holds { states }),
            Finding::TooManyStates => return Ok(RepairOutcome::TooManyStates),
        };
        for action in &steps {
            player.take(action);
        }
        match self.judge_promise(player.run(), is_circle, &Work::default()) {
            Ok(breach) => {
                let ending = if is_circle { " The last steps repeat for ever." } else { "" };
                Ok(RepairOutcome::Breaks { steps, breach: breach.unwrap_or_default() + ending })
            }
            Err(mistake) => Err((steps, mistake)),
        }
    }
}

pub(super) fn told(mistake: &Mistake) -> String {
    format!("This lesson’s file has a mistake. {mistake}")
}

impl RepairOutcome {
    pub fn holds(&self) -> bool {
        matches!(self, RepairOutcome::Holds { .. })
    }
}
