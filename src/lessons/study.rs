//! One learner at one lesson. The page shows this, and passes each press on to it.

use super::{
    Attempt, Card, Lesson, Playthrough, Puzzle, RepairOutcome, advice, example::example, sitting::Sitting,
};
use crate::{
    runtime::{Action, Schedule},
    seed::Seed,
};

pub struct Study {
    lesson: Lesson,
    seed: Seed,
    purpose: Purpose,
    /// Nothing that is shown in its place changes it.
    own: Sitting,
    /// Another deal with its solution, once that has been asked for.
    example: Option<Sitting>,
    shows_example: bool,
    /// The repair that the attempt records.
    picked: Option<usize>,
    hints_given: usize,
    /// It lasts until the next press.
    advice: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// A solution may be shown, but none that solves this deal, or those that are owed as homework.
    Practice {
        owed: Vec<Seed>,
    },
    Homework,
}

/// What is on show in place of the learner's own run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Exhibit {
    Solution,
    /// A run of the repair at this place among the puzzle's.
    Repair(usize),
}

/// All that a learner can ask for. A press that makes no sense now, as after a double click, does nothing.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Press {
    Choose(Action),
    /// One step back in whichever run is on show.
    Undo,
    Reset,
    Hint,
    ShowSolution,
    TryRepair(usize),
    /// These three move within an exhibit.
    Forward,
    ToTheEnd,
    MoveTo(usize),
    CloseRepair,
    BackToMyRun,
}

impl Study {
    /// Carries on from an attempt, as far as its choices are possible.
    pub fn new(lesson: &Lesson, attempt: &Attempt, purpose: Purpose) -> Study {
        let puzzle = lesson.puzzle(attempt.seed);
        let possible = puzzle.replay(&attempt.choices.0).len() - 1;
        let run = Playthrough::new(&puzzle.setup, &attempt.choices.0[..possible]);
        let picked = puzzle.repairs().iter().position(|repair| Some(&repair.name) == attempt.repair.as_ref());
        let mut study = Study {
            lesson: lesson.clone(),
            seed: attempt.seed,
            purpose,
            own: Sitting::new(puzzle, run),
            example: None,
            shows_example: false,
            picked: None,
            hints_given: 0,
            advice: None,
        };
        if let Some(repair) = picked {
            study.press(Press::TryRepair(repair));
        }
        study.press(Press::ToTheEnd);
        study
    }

    pub fn attempt(&self) -> Attempt {
        let choices = Schedule(self.own.attack.steps_shown().to_vec());
        let repair = self.picked.map(|repair| self.own.puzzle.repairs()[repair].name.clone());
        Attempt { seed: self.seed, choices, repair }
    }

    /// The deal on show: the learner's own, or the example's.
    pub fn puzzle(&self) -> &Puzzle {
        &self.sitting().puzzle
    }

    pub fn on_show(&self) -> &Playthrough {
        self.sitting().on_show()
    }

    pub fn shows_example(&self) -> bool {
        self.shows_example
    }

    pub fn exhibit(&self) -> Option<Exhibit> {
        match &self.sitting().trial {
            Some(trial) => Some(Exhibit::Repair(trial.repair)),
            None => self.shows_example.then_some(Exhibit::Solution),
        }
    }

    pub fn cards(&self) -> Vec<Card> {
        self.on_show().cards(&self.puzzle().setup)
    }

    pub fn verdict_on(&self, repair: usize) -> Option<&RepairOutcome> {
        self.sitting().verdicts.get(repair)?.as_ref()
    }

    /// Whether the learner's own choices have met the goal.
    pub fn is_solved(&self) -> bool {
        self.own.is_goal_met()
    }

    /// Whether the goal on show is met, be it by a shown solution. Repairs come after that.
    pub fn is_goal_met(&self) -> bool {
        self.sitting().is_goal_met()
    }

    /// Whether there is nothing left to find: the goal is met, and any repair has been found.
    pub fn is_finished(&self) -> bool {
        self.is_goal_met() && (self.puzzle().repairs().is_empty() || self.sitting().right_repair().is_some())
    }

    pub fn may_choose(&self) -> bool {
        !self.shows_example && !self.is_solved()
    }

    pub fn can_undo(&self) -> bool {
        !self.on_show().steps_shown().is_empty()
    }

    pub fn hints(&self) -> &[String] {
        if self.may_choose() { &self.own.puzzle.hints[..self.hints_given] } else { &[] }
    }

    /// The example's solution in words, while that is on show.
    pub fn plan(&self) -> Option<&String> {
        advice::split_hints(self.puzzle()).1.filter(|_| self.exhibit() == Some(Exhibit::Solution))
    }

    pub fn advice(&self) -> Option<&str> {
        self.advice.as_deref()
    }

    pub fn press(&mut self, press: Press) {
        self.advice = None;
        let position = self.on_show().steps_shown().len();
        match press {
            Press::Choose(action) => self.choose(action),
            Press::Undo if self.exhibit().is_some() => self.move_to(position.saturating_sub(1)),
            Press::Undo => self.go_back_to(position.saturating_sub(1)),
            Press::Reset => self.go_back_to(0),
            Press::Hint => self.give_a_hint(),
            Press::ShowSolution => self.show_solution(),
            Press::TryRepair(repair) => self.try_repair(repair),
            Press::Forward => self.move_to(position + 1),
            Press::ToTheEnd => self.move_to(usize::MAX),
            Press::MoveTo(position) => self.move_to(position),
            Press::CloseRepair => self.sitting_mut().trial = None,
            Press::BackToMyRun => (self.shows_example, self.own.trial) = (false, None),
        }
        if self.advice.is_none() && self.may_choose() {
            self.advice = advice::why_cut_short(self.own.attack.run());
        }
        if self.advice.is_none() && self.may_choose() && self.own.attack.run().is_over() {
            self.advice = self.way_to_the_goal();
        }
    }

    fn sitting(&self) -> &Sitting {
        self.example.as_ref().filter(|_| self.shows_example).unwrap_or(&self.own)
    }

    fn sitting_mut(&mut self) -> &mut Sitting {
        self.example.as_mut().filter(|_| self.shows_example).unwrap_or(&mut self.own)
    }

    fn choose(&mut self, action: Action) {
        if !self.may_choose() || !self.own.attack.run().choices().contains(&action) {
            return;
        }
        self.own.attack.push(action);
        if self.is_solved() {
            self.recall_the_right_repair();
        }
    }

    /// One that was found before an Undo, or on the example, need not be found again.
    fn recall_the_right_repair(&mut self) {
        let on_example = self.example.as_ref().and_then(|example| {
            let name = &example.puzzle.repairs()[example.right_repair()?].name;
            self.own.puzzle.repairs().iter().position(|repair| repair.name == *name)
        });
        if let Some(repair) = on_example {
            self.own.verdicts[repair] = Some(self.own.verdict_on(repair));
        }
        self.picked = self.own.right_repair();
    }

    fn go_back_to(&mut self, length: usize) {
        (self.shows_example, self.own.trial, self.picked) = (false, None, None);
        self.own.attack.truncate(length);
    }

    fn move_to(&mut self, position: usize) {
        if self.exhibit().is_some() {
            self.sitting_mut().move_to(position);
        }
        // Curiosity about a wrong repair does not undo having found the right one.
        self.picked = self.own.right_repair().filter(|_| self.is_solved()).or(self.picked);
    }

    fn give_a_hint(&mut self) {
        if self.is_goal_met() {
            self.advice = Some(advice::on_repairs(self.is_finished()).into());
            return;
        }
        self.shows_example = false;
        let is_last = self.hints_given == advice::split_hints(&self.own.puzzle).0.len();
        self.hints_given += usize::from(!is_last);
        self.advice = self.way_to_the_goal().or(is_last.then(|| "There are no more hints.".into()));
    }

    fn way_to_the_goal(&self) -> Option<String> {
        match self.purpose {
            Purpose::Practice { .. } => Some(advice::way_to_the_goal(&self.own)),
            Purpose::Homework => advice::in_homework(&self.own),
        }
    }

    fn show_solution(&mut self) {
        let Purpose::Practice { owed } = &self.purpose else { return };
        if self.example.is_none() {
            match example(&self.lesson, &[&owed[..], &[self.seed]].concat()) {
                Ok((puzzle, solution)) => self.example = Some(Sitting::new(puzzle, solution)),
                Err(why) => self.advice = Some(why.into()),
            }
        }
        let Some(example) = &mut self.example else { return };
        example.trial = None;
        example.move_to(0);
        self.shows_example = true;
    }

    fn try_repair(&mut self, repair: usize) {
        if !self.is_goal_met() || repair >= self.puzzle().repairs().len() {
            return;
        }
        self.sitting_mut().try_repair(repair);
        if !self.shows_example {
            self.picked = self.own.right_repair().or(Some(repair));
        }
    }
}
