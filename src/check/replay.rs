//! A run as a list of cues, which say what each step means. They fit a link, and outlast an edit.

use serde::{Deserialize, Serialize};

use super::{Deal, Frame, Surprise, arena::Arena, pack, unpack, wording::Wording};
use crate::engine::{Monitor, Step, World};

const VERSION: u8 = 1;
const MAX_BYTES: usize = 4_000_000;
const MAX_CUES: usize = 30_000;

/// How a run begins.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Setting {
    /// Guess Four, with so many guesses for each side.
    Deal { deal: Deal, limit: u8 },
    /// The small scenarios count from 0, and the large follow. A stage is named if it has extra rules.
    Scenario { number: u32, stage: Option<String> },
}

impl Setting {
    /// With the limit.
    pub fn deal(&self) -> Option<(Deal, u8)> {
        match *self {
            Setting::Deal { deal, limit } => Some((deal, limit)),
            Setting::Scenario { .. } => None,
        }
    }
}

/// A message in flight: its sender, its receiver, its label, and how many like it are ahead of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Which(u8, u8, String, u16);

/// A step, by what it is about. Links hold these, so the names never change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cue {
    Start(u8),
    /// With its surprises.
    Deliver(Which, Vec<Surprise>),
    Lose(Which, Vec<Surprise>),
    Delay(Which),
    Timer(u8, String),
    Request(u8, String),
    Crash {
        node: u8,
        restarts: bool,
    },
    Partition(u16),
    Heal,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    pub setting: Setting,
    pub cues: Vec<Cue>,
}

impl Replay {
    pub fn of(setting: &Setting, frames: &[Frame]) -> Replay {
        Replay { setting: setting.clone(), cues: frames.iter().map(|frame| frame.cue.clone()).collect() }
    }

    /// It needs no escaping in an address.
    pub fn to_text(&self) -> String {
        pack(
            &serde_json::to_string(&(VERSION, &self.setting, &self.cues))
                .expect("plain data always serialises"),
        )
    }

    pub fn from_text(text: &str) -> Result<Replay, String> {
        let read = |json: String| serde_json::from_str::<(u8, Setting, Vec<Cue>)>(&json).ok();
        match unpack(text, MAX_BYTES).ok().and_then(read) {
            Some((VERSION, setting, cues)) if cues.len() <= MAX_CUES => Ok(Replay { setting, cues }),
            _ => Err("That run cannot be read. Its link may have been cut short.".into()),
        }
    }
}

impl Which {
    pub(super) fn at(arena: &Arena, world: &World, to: u8, place: u16) -> Which {
        let inbox = labels(arena, world, to);
        let message = &inbox[usize::from(place)];
        let ahead = inbox[..place.into()].iter().filter(|other| *other == message).count();
        Which(message.0, to, message.1.clone(), ahead as u16)
    }

    /// Its receiver and its place. With fewer like it in flight, the last of them will do.
    pub(super) fn find(&self, arena: &Arena, world: &World) -> Option<(u8, u16)> {
        let Which(from, to, ref label, ahead) = *self;
        if to >= arena.table.node_count() {
            return None;
        }
        let alike = labels(arena, world, to)
            .into_iter()
            .zip(0..)
            .filter(|(each, _)| (each.0, &each.1) == (from, label));
        Some((to, alike.take(usize::from(ahead) + 1).last()?.1))
    }
}

fn labels(arena: &Arena, world: &World, to: u8) -> Vec<(u8, String)> {
    let inbox = arena.table.in_flight(world, to).into_iter();
    inbox.map(|(from, text)| (from, Wording::of_message(&arena.exercise, text).label)).collect()
}

impl Cue {
    pub(super) fn of(arena: &Arena, world: &World, step: Step) -> Cue {
        let surprises = arena.table.surprises_in(world, step).iter().collect();
        match step {
            Step::Start { node } => Cue::Start(node),
            Step::Deliver { to, place, .. } | Step::Copy { to, place } => {
                Cue::Deliver(Which::at(arena, world, to, place), surprises)
            }
            Step::Lose { to, place } => Cue::Lose(Which::at(arena, world, to, place), surprises),
            Step::EndTimer { place } => {
                let (node, name, _) = arena.table.timers(world)[usize::from(place)];
                Cue::Timer(node, name.into())
            }
            Step::Request { place } => {
                let request = arena.table.monitor(world).requests().swap_remove(place.into());
                Cue::Request(request.node, request.text)
            }
            Step::Crash { node, restarts } => Cue::Crash { node, restarts },
            Step::Partition { group } => Cue::Partition(group),
            Step::Heal => Cue::Heal,
        }
    }

    /// The next step towards it, and whether that is the step itself. `None` if it no longer makes sense.
    ///
    /// An edited program may have put other messages ahead of one that overtook nothing. They arrive first.
    pub(super) fn next_step(&self, arena: &Arena, world: &World) -> Option<(Step, bool)> {
        let table = &arena.table;
        let mut is_itself = true;
        let step = match self {
            Cue::Start(node) => Step::Start { node: *node },
            Cue::Deliver(which, surprises) => {
                let (to, place) = which.find(arena, world)?;
                let head = table.in_flight(world, to).iter().position(|&(from, _)| from == which.0)? as u16;
                is_itself = place == head || surprises.contains(&Surprise::Overtaking);
                let keeps_copy = is_itself && surprises.contains(&Surprise::Duplicate);
                Step::Deliver { to, place: if is_itself { place } else { head }, keeps_copy }
            }
            Cue::Lose(which, surprises) => {
                let (to, place) = which.find(arena, world)?;
                // What was lost in a crash or a partition must not become a loss that the stage forbids.
                let step = Step::Lose { to, place };
                Some(step)
                    .filter(|_| usize::from(table.surprises_in(world, step).count()) <= surprises.len())?
            }
            Cue::Delay(_) => return None,
            Cue::Timer(node, name) => {
                let place =
                    table.timers(world).iter().position(|timer| (timer.0, timer.1) == (*node, name))?;
                Step::EndTimer { place: place as u16 }
            }
            Cue::Request(node, text) => {
                let requests = table.monitor(world).requests();
                let place = requests.iter().position(|each| (each.node, &each.text) == (*node, text))?;
                Step::Request { place: place as u16 }
            }
            &Cue::Crash { node, restarts } => Step::Crash { node, restarts },
            &Cue::Partition(group) => Step::Partition { group },
            Cue::Heal => Step::Heal,
        };
        table.is_possible(world, step).then_some((step, is_itself))
    }
}
