//! One deal being worked through: the run that attacks it, and the repairs that have been tried on that.

use super::{Playthrough, Puzzle, RepairOutcome, imitation::under_attack};

pub(super) struct Sitting {
    pub puzzle: Puzzle,
    pub attack: Playthrough,
    /// The repair whose run is on show in place of the attack.
    pub trial: Option<Trial>,
    /// For each repair, the checker's verdict, once its run has been seen to the end.
    pub verdicts: Vec<Option<RepairOutcome>>,
}

pub(super) struct Trial {
    pub repair: usize,
    pub run: Playthrough,
    verdict: RepairOutcome,
}

impl Sitting {
    pub fn new(puzzle: Puzzle, attack: Playthrough) -> Sitting {
        Sitting { verdicts: vec![None; puzzle.repairs().len()], puzzle, attack, trial: None }
    }

    pub fn on_show(&self) -> &Playthrough {
        self.trial.as_ref().map_or(&self.attack, |trial| &trial.run)
    }

    pub fn is_goal_met(&self) -> bool {
        self.puzzle.is_met(self.attack.run())
    }

    /// The repair that has been found to hold.
    pub fn right_repair(&self) -> Option<usize> {
        self.verdicts.iter().position(|verdict| verdict.as_ref().is_some_and(RepairOutcome::holds))
    }

    pub fn verdict_on(&self, repair: usize) -> RepairOutcome {
        self.verdicts[repair]
            .clone()
            .unwrap_or_else(|| self.puzzle.check(&self.puzzle.repairs()[repair].setup))
    }

    /// Puts a run of the repair on show, at its start: one that breaks it, or else the attack once more.
    pub fn try_repair(&mut self, repair: usize) {
        let setup = &self.puzzle.repairs()[repair].setup;
        let verdict = self.verdict_on(repair);
        let run = match &verdict {
            RepairOutcome::Breaks { steps, .. } => Playthrough::new(setup, steps),
            RepairOutcome::Holds { .. } | RepairOutcome::TooManyStates => under_attack(&self.attack, setup),
        };
        self.trial = Some(Trial { repair, run, verdict });
        self.move_to(0);
    }

    pub fn move_to(&mut self, position: usize) {
        let Some(trial) = &mut self.trial else { return self.attack.move_to(position) };
        trial.run.move_to(position);
        if trial.run.is_at_end() {
            self.verdicts[trial.repair] = Some(trial.verdict.clone());
        }
    }
}
