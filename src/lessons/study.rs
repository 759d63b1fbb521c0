//! One learner at one lesson. The page shows this, and passes each press on to it.

use super::{Attempt, Card, Lesson, Playthrough, Puzzle, Repair, RepairOutcome};
use crate::{
    runtime::{Action, Schedule},
    seed::Seed,
    text::counted,
};

pub struct Study {
    pub puzzle: Puzzle,
    seed: Seed,
    /// The learner's own run. Nothing that is shown in its place changes it.
    own: Playthrough,
    shown: Option<(Exhibit, Playthrough)>,
    /// The checker's verdict on each repair that has been tried, by its name.
    verdicts: Vec<(String, RepairOutcome)>,
    /// The repair that the attempt records.
    picked: Option<String>,
    hints_given: usize,
    /// Whether the goal is still in reach. It is worked out on demand, and lasts until the next choice.
    advice: Option<String>,
}

/// What is on show in place of the learner's own run.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Exhibit {
    Solution,
    /// A run of the repair with this name: one that breaks it, if there is any.
    Repair(String),
}

impl Study {
    /// Carries on from an attempt, as far as its choices are possible.
    pub fn new(lesson: &Lesson, attempt: &Attempt) -> Study {
        let puzzle = lesson.puzzle(attempt.seed);
        let possible = puzzle.replay(&attempt.choices.0).len() - 1;
        let mut study = Study {
            own: Playthrough::new(&puzzle.setup, &attempt.choices.0[..possible]),
            puzzle,
            seed: attempt.seed,
            shown: None,
            verdicts: Vec::new(),
            picked: None,
            hints_given: 0,
            advice: None,
        };
        study.advise_if_over();
        if let Some(name) = &attempt.repair {
            study.try_repair(name);
        }
        study
    }

    pub fn attempt(&self) -> Attempt {
        let choices = Schedule(self.own.steps_shown().to_vec());
        Attempt { seed: self.seed, choices, repair: self.picked.clone() }
    }

    /// The run that the page shows.
    pub fn on_show(&self) -> &Playthrough {
        self.shown.as_ref().map_or(&self.own, |(_, playthrough)| playthrough)
    }

    pub fn exhibit(&self) -> Option<Exhibit> {
        self.shown.as_ref().map(|(exhibit, _)| exhibit.clone())
    }

    pub fn cards(&self) -> Vec<Card> {
        self.on_show().cards(&self.puzzle.setup)
    }

    /// Whether the learner's own choices have met the goal.
    pub fn is_solved(&self) -> bool {
        self.puzzle.is_met(self.own.run())
    }

    /// Whether the goal has been met on the page, be it by a shown solution. Repairs come after that.
    pub fn is_goal_met(&self) -> bool {
        match self.exhibit() {
            Some(Exhibit::Repair(_)) => true,
            Some(Exhibit::Solution) | None => self.puzzle.is_met(self.on_show().run()),
        }
    }

    /// Whether there is nothing left to find: the goal is met, and any repair has been found.
    pub fn is_finished(&self) -> bool {
        let is_mended = self.verdicts.iter().any(|(_, verdict)| verdict.holds());
        self.is_goal_met() && (self.puzzle.mending.is_none() || is_mended)
    }

    pub fn may_choose(&self) -> bool {
        self.shown.is_none() && !self.is_solved()
    }

    /// A choice that is no longer there, as after a double click, changes nothing.
    pub fn choose(&mut self, action: Action) {
        if self.may_choose() && self.own.run().choices().contains(&action) {
            self.own.push(action);
            self.advice = None;
            self.advise_if_over();
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.on_show().steps_shown().is_empty()
    }

    /// One step back in whichever run is on show.
    pub fn undo(&mut self) {
        let position = self.on_show().steps_shown().len().saturating_sub(1);
        match &mut self.shown {
            Some((_, playthrough)) => playthrough.move_to(position),
            None => self.go_back_to(position),
        }
    }

    pub fn reset(&mut self) {
        self.shown = None;
        self.go_back_to(0);
    }

    fn go_back_to(&mut self, length: usize) {
        self.own.truncate(length);
        self.picked = None;
        self.advice = None;
    }

    /// Gives one more hint, and says whether the goal is still in reach.
    pub fn ask_for_hint(&mut self) {
        if self.is_goal_met() {
            self.advice = Some(self.advice_after_the_goal().into());
            return;
        }
        self.hints_given = self.puzzle.hints.len().min(self.hints_given + 1);
        self.advice = Some(self.way_to_the_goal());
    }

    pub fn hints(&self) -> &[String] {
        &self.puzzle.hints[..self.hints_given]
    }

    pub fn advice(&self) -> Option<&str> {
        self.advice.as_deref()
    }

    fn advise_if_over(&mut self) {
        if self.own.run().is_over() && !self.is_solved() {
            self.advice = Some(self.way_to_the_goal());
        }
    }

    fn advice_after_the_goal(&self) -> &'static str {
        if self.is_finished() {
            "There is nothing left to find in this lesson."
        } else {
            "Ask of each repair: does it make the bad run impossible, or only less likely?"
        }
    }

    fn way_to_the_goal(&self) -> String {
        if let Some(steps) = self.puzzle.solution_from(self.own.run()) {
            return format!(
                "The goal is still in reach: it is {} away.",
                counted(steps.len() as u64, "choice")
            );
        }
        // Once the goal is out of reach it stays so, which lets a binary search find the turning point.
        let runs = self.own.runs();
        let hopeful = runs.partition_point(|run| self.puzzle.solution_from(run).is_some());
        let too_many = counted((runs.len() - hopeful) as u64, "choice");
        format!("The goal is out of reach from here. Undo {too_many} to get back on track, or Reset.")
    }

    /// Puts a shortest solution on show, at its start.
    pub fn show_solution(&mut self) {
        let mut solution = Playthrough::new(&self.puzzle.setup, &self.puzzle.solution().unwrap_or_default());
        solution.move_to(0);
        self.shown = Some((Exhibit::Solution, solution));
        self.advice = None;
    }

    /// Has the checker judge a repair, and puts a run of it on show.
    pub fn try_repair(&mut self, name: &str) {
        let Some(repair) = self.puzzle.repair_named(name).filter(|_| self.is_goal_met()) else { return };
        let verdict = self.verdict_on(repair).cloned().unwrap_or_else(|| self.puzzle.check(&repair.setup));
        let playthrough = match &verdict {
            RepairOutcome::Breaks { steps, .. } => Playthrough::new(&repair.setup, steps),
            RepairOutcome::Holds { .. } => Playthrough::untroubled(&repair.setup),
            RepairOutcome::TooManyStates => Playthrough::new(&repair.setup, &[]),
        };
        // Curiosity about a wrong repair does not undo having found the right one.
        let is_mended =
            self.verdicts.iter().any(|(name, verdict)| self.picked.as_ref() == Some(name) && verdict.holds());
        if self.is_solved() && !is_mended {
            self.picked = Some(repair.name.clone());
        }
        if self.verdict_on(repair).is_none() {
            self.verdicts.push((repair.name.clone(), verdict));
        }
        self.shown = Some((Exhibit::Repair(repair.name.clone()), playthrough));
        self.advice = None;
    }

    pub fn verdict_on(&self, repair: &Repair) -> Option<&RepairOutcome> {
        self.verdicts.iter().find(|(name, _)| *name == repair.name).map(|(_, verdict)| verdict)
    }

    /// Moves within the run that is shown in place of the learner's own.
    pub fn move_exhibit_to(&mut self, position: usize) {
        if let Some((_, playthrough)) = &mut self.shown {
            playthrough.move_to(position);
        }
    }

    pub fn close_exhibit(&mut self) {
        self.shown = None;
        self.advice = None;
        self.advise_if_over();
    }
}
