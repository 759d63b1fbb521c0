//! What a view asks about a run.

use guess_four::check::{Contestant, Ending, Opening, Program, Replay};
use leptos::prelude::*;

use super::Playing;

impl Playing {
    /// How many steps are on show.
    pub fn shown(self) -> usize {
        self.position.get().unwrap_or_else(|| self.frames.read().len())
    }

    pub fn nodes(self) -> Vec<String> {
        self.opened.read().as_ref().map(|opened| opened.nodes.clone()).unwrap_or_default()
    }

    /// The program that a node runs. A built-in strategy has none.
    pub fn program_of(self, node: usize) -> Option<Program> {
        match self.opening.read().as_ref()? {
            Opening::Match { contestants, .. } => match contestants.get(node)? {
                Contestant::Program(program) => Some(program.clone()),
                Contestant::Strategy(_) => None,
            },
            Opening::Scenario { program, .. }
            | Opening::Run { program, .. }
            | Opening::Replay { program, .. }
            | Opening::Retry { program, .. } => Some(program.clone()),
        }
    }

    /// The program that took the step on show.
    pub fn active_program(self) -> Option<Program> {
        let node = self.frame.read().as_ref()?.step.node.clone()?;
        self.program_of(self.nodes().iter().position(|name| *name == node)?)
    }

    /// The whole run as text. A replay has one program in every node, so a game against another has none.
    pub fn replay(self) -> Option<String> {
        match self.opening.read().as_ref()? {
            Opening::Match { contestants: [left, right], .. } if left != right => None,
            Opening::Run { run, .. } if !self.has_moved_on.get() => Some(run.replay.clone()),
            _ => Some(Replay::of(&self.opened.read().as_ref()?.setting, &self.frames.read()).to_text()),
        }
    }

    /// How the whole run ends, whichever step is on show.
    pub fn ending(self) -> Option<Ending> {
        self.frames.read().last()?.ending.clone()
    }

    /// Whether the run can be taken anywhere from the step on show.
    pub fn can_go_on(self) -> bool {
        self.trouble.read().is_none() && self.frame.read().as_ref().is_some_and(|frame| frame.can_go_on)
    }
}
