//! Walks breadth first from any world to the nearest that is wanted, by the steps that a [`Quest`] allows.
//!
//! An exercise's walk has fixed rules for what may happen, and its monitor judges events. A lesson has rules
//! of its own, and asks about whole states.

use super::{
    Halt, Step, World,
    visited::{Arrival, NOWHERE, Used, Visited},
};

/// Which steps may be taken, and what is looked for.
pub trait Quest {
    /// Says whether a world is wanted. If it is not, takes each of its steps and lists what came of them.
    fn visit(&mut self, world: &World, nexts: &mut Vec<Next>) -> Result<bool, Halt>;

    /// Whether it is wanted that a run comes back to this world for ever.
    fn wants_for_ever(&mut self, world: &World) -> Result<bool, Halt>;
}

/// A step, and where it leads.
pub struct Next {
    pub step: Step,
    pub world: World,
    /// Whether it needs no fault.
    pub is_calm: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sought {
    /// No shorter run ends in a world that is wanted.
    Run(Vec<Step>),
    /// Into a circle of worlds that only a fault could leave, all wanted for ever, and once round it.
    Circle(Vec<Step>),
    Nothing {
        states: u32,
    },
}

/// It halts once it has seen more states than `most_states`, or needs a run longer than `most_steps`.
pub fn seek(
    quest: &mut dyn Quest,
    start: &World,
    nodes: u8,
    most_states: u32,
    most_steps: usize,
) -> Result<Sought, Halt> {
    let mut visited = Visited::new(nodes);
    let used = Used::default();
    visited.reach(Arrival { world: start.clone(), used, parent: NOWHERE, step: Step::Heal, is_calm: false });
    visited.flush();
    // For each visit, its calm steps and the visits that they lead to.
    let mut calm_steps: Vec<Vec<(Step, u32)>> = Vec::new();
    let mut nexts = Vec::new();
    let (mut parent, mut depth, mut end_of_level) = (0, 0, 1);
    while parent < visited.count {
        if parent == end_of_level {
            (depth, end_of_level) = (depth + 1, visited.count);
        }
        if parent >= most_states || depth > most_steps {
            return Err(Halt::OutOfSteps);
        }
        if quest.visit(&visited.world(parent), &mut nexts)? {
            return Ok(Sought::Run(visited.way_to(parent).1));
        }
        let mut calm = Vec::new();
        for Next { step, world, is_calm } in nexts.drain(..) {
            visited.reach(Arrival { world, used, parent, step, is_calm: false });
            let number = visited.flush();
            if is_calm {
                calm.push((step, number));
            }
        }
        calm_steps.push(calm);
        parent += 1;
    }
    look_for_circle(quest, &visited, &calm_steps)
}

fn look_for_circle(
    quest: &mut dyn Quest,
    visited: &Visited,
    calm_steps: &[Vec<(Step, u32)>],
) -> Result<Sought, Halt> {
    let later: Vec<Vec<u32>> =
        calm_steps.iter().map(|steps| steps.iter().map(|step| step.1).collect()).collect();
    let mut is_seen = vec![false; later.len()];
    for first in ends_of(&later) {
        let mut is_wanted = !later[first as usize].is_empty();
        for number in spread(&later, first, &mut is_seen) {
            is_wanted = is_wanted && quest.wants_for_ever(&visited.world(number))?;
        }
        if is_wanted {
            let mut steps = visited.way_to(first).1;
            let mut number = first;
            while std::mem::take(&mut is_seen[number as usize]) {
                let (step, next) = calm_steps[number as usize][0];
                steps.push(step);
                number = next;
            }
            return Ok(Sought::Circle(steps));
        }
    }
    Ok(Sought::Nothing { states: visited.states })
}

/// The earliest visit of each set whose visits all lead to one another and nowhere else.
///
/// As in Kosaraju's algorithm, a sweep backwards from each visit that no earlier sweep has met ends with one
/// of such a set. Sweeping from those beginnings again, last first, then passes over all the others.
fn ends_of(later: &[Vec<u32>]) -> Vec<u32> {
    let mut earlier = vec![Vec::new(); later.len()];
    for (nexts, number) in later.iter().zip(0..) {
        for &next in nexts {
            earlier[next as usize].push(number);
        }
    }
    let mut beginnings: Vec<u32> = (0..later.len() as u32).collect();
    for _ in 0..2 {
        let mut is_seen = vec![false; later.len()];
        beginnings.retain(|&number| !spread(&earlier, number, &mut is_seen).is_empty());
        beginnings.reverse();
    }
    beginnings
}

/// Marks and returns all that the edges lead to from `first`, and that was not marked before.
fn spread(edges: &[Vec<u32>], first: u32, is_seen: &mut [bool]) -> Vec<u32> {
    let mut reached = Vec::new();
    let mut waiting = vec![first];
    while let Some(number) = waiting.pop() {
        if !std::mem::replace(&mut is_seen[number as usize], true) {
            reached.push(number);
            waiting.extend(&edges[number as usize]);
        }
    }
    reached
}
