//! A whole lesson on a clicker's keys.
//!
//! One thing on the page is marked. Forward does that, so pressing it again and again goes through a plain
//! run, a solution, the repairs and the idea. Back undoes a choice and marks the one after it, so two keys
//! reach every run. A third key, where there is one, moves the mark without doing anything.

use super::{Exhibit, Press, Study};

/// Something that the mark can be on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Cue {
    Press(Press),
    Idea,
    /// The link at this place among those under the idea.
    Link(usize),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Clicker {
    /// `None` leaves the mark on what would usually come next.
    moved_to: Option<Cue>,
    pub shows_idea: bool,
    links: usize,
}

impl Clicker {
    /// For a lesson that ends with so many links.
    pub fn new(links: usize) -> Clicker {
        Clicker { links, ..Clicker::default() }
    }

    pub fn marked(&self, study: &Study) -> Option<Cue> {
        let cues = self.cues(study);
        let moved_to = self.moved_to.clone().filter(|cue| cues.contains(cue));
        moved_to.or(usual(study).filter(|cue| cues.contains(cue))).or(cues.first().cloned())
    }

    /// Does what is marked. A link is returned, for the page to follow.
    pub fn forward(&mut self, study: &mut Study) -> Option<usize> {
        let cue = self.marked(study)?;
        self.take(cue, study)
    }

    pub fn take(&mut self, cue: Cue, study: &mut Study) -> Option<usize> {
        (self.moved_to, self.shows_idea) = (None, !matches!(cue, Cue::Press(_)));
        match cue {
            Cue::Press(press) => study.press(press),
            Cue::Idea => {}
            Cue::Link(link) => return Some(link),
        }
        None
    }

    pub fn back(&mut self, study: &mut Study) {
        if self.shows_idea {
            self.shows_idea = false;
            self.moved_to = Some(Cue::Press(Press::TryRepair(0)));
            return;
        }
        match (study.exhibit(), study.on_show().steps_shown().last().cloned()) {
            (None, Some(action)) => self.undo(Press::Undo, Press::Choose(action), study),
            // There is nothing to undo, and the last cue is the solution.
            (None, None) => self.move_mark(study, self.cues(study).len() - 1),
            (Some(Exhibit::Repair(repair)), None) => {
                self.undo(Press::CloseRepair, Press::TryRepair(repair), study)
            }
            (Some(Exhibit::Solution), None) => _ = self.take(Cue::Press(Press::BackToMyRun), study),
            (Some(_), Some(_)) => _ = self.take(Cue::Press(Press::Undo), study),
        }
    }

    pub fn mark_next(&mut self, study: &Study) {
        self.move_mark(study, 1);
    }

    fn move_mark(&mut self, study: &Study, places: usize) {
        let (cues, marked) = (self.cues(study), self.marked(study));
        if let Some(place) = cues.iter().position(|cue| Some(cue) == marked.as_ref()) {
            self.moved_to = Some(cues[(place + places) % cues.len()].clone());
        }
    }

    fn undo(&mut self, undoing: Press, undone: Press, study: &mut Study) {
        study.press(undoing);
        let others = alternatives(study);
        let next = others.iter().position(|other| *other == undone).map(|place| (place + 1) % others.len());
        self.moved_to = next.map(|place| Cue::Press(others[place].clone()));
    }

    /// In the order in which the page shows them.
    fn cues(&self, study: &Study) -> Vec<Cue> {
        if self.shows_idea {
            return (0..self.links).map(Cue::Link).collect();
        }
        let mut cues: Vec<Cue> = alternatives(study).into_iter().map(Cue::Press).collect();
        let tools: &[Press] = match study.exhibit() {
            Some(Exhibit::Repair(_)) if !study.on_show().is_at_end() => {
                &[Press::Forward, Press::ToTheEnd, Press::CloseRepair]
            }
            Some(_) if !study.on_show().is_at_end() => &[Press::Forward, Press::ToTheEnd, Press::BackToMyRun],
            _ if study.is_goal_met() => {
                cues.extend(has_reached_the_idea(study).then_some(Cue::Idea));
                &[Press::Reset]
            }
            _ if study.can_undo() => &[Press::Reset, Press::Hint, Press::ShowSolution],
            _ => &[Press::Hint, Press::ShowSolution],
        };
        cues.extend(tools.iter().cloned().map(Cue::Press));
        cues
    }
}

/// A lesson may show that no repair holds.
pub fn has_reached_the_idea(study: &Study) -> bool {
    study.is_finished() || (study.is_goal_met() && untried_repair(study).is_none())
}

/// The choices or the repairs, whichever are on offer.
fn alternatives(study: &Study) -> Vec<Press> {
    if study.may_choose() {
        let choices = study.on_show().offers().into_iter().flat_map(|offer| offer.choices);
        choices.map(|choice| Press::Choose(choice.action)).collect()
    } else if study.is_goal_met() && study.on_show().is_at_end() {
        (0..study.puzzle().repairs().len()).map(Press::TryRepair).collect()
    } else {
        Vec::new()
    }
}

fn usual(study: &Study) -> Option<Cue> {
    if has_reached_the_idea(study) {
        Some(Cue::Idea)
    } else if study.is_goal_met() {
        untried_repair(study).map(|repair| Cue::Press(Press::TryRepair(repair)))
    } else {
        alternatives(study).is_empty().then_some(Cue::Press(Press::ShowSolution))
    }
}

fn untried_repair(study: &Study) -> Option<usize> {
    (0..study.puzzle().repairs().len()).find(|&repair| study.verdict_on(repair).is_none())
}
