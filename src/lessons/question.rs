//! Puts a question about runs to the engine's search, and tells its answer as a learner's choices.

use super::{MAX_STEPS, Player, Run, lesson_engine::LessonEngine, script::Work};
use crate::{
    engine::{Halt, Next, Quest, Sought, Step, World, seek},
    runtime::Action,
};

/// Several times what any of our lessons has. It stops a search of a program whose states never repeat.
pub const MAX_STATES: u32 = 50_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    /// No shorter run gets there.
    Run(Vec<Action>),
    /// The run gets into a circle that it cannot leave, and goes round once.
    Circle(Vec<Action>),
    /// No run gets there, out of all those that pass through so many different states.
    NoRun {
        states: u32,
    },
    TooManyStates,
}

/// Whether a state is wanted. The flag says to take it as the end of its run, which is for one in a circle.
pub(super) type Question<'a> = &'a dyn Fn(&Run, bool, &Work) -> bool;

/// Looks for a run from `start` to a state that is wanted.
pub(super) fn ask(start: &Run, question: Question) -> Finding {
    let mut player = Player::at(start);
    let mut asking = Asking { lesson_engine: &mut player.lesson_engine, question };
    let steps_left = MAX_STEPS - start.actions().len();
    match seek(&mut asking, &player.world, start.setup.threads.len() as u8, MAX_STATES, steps_left) {
        Ok(Sought::Run(steps)) => Finding::Run(choices_for(start, &steps)),
        Ok(Sought::Circle(steps)) => Finding::Circle(choices_for(start, &steps)),
        Ok(Sought::Nothing { states }) => Finding::NoRun { states },
        Err(_) => Finding::TooManyStates,
    }
}

fn choices_for(start: &Run, steps: &[Step]) -> Vec<Action> {
    let mut player = Player::at(start);
    for &step in steps {
        let run = player.run();
        let Some(action) = run.choices().into_iter().find(|action| run.step_for(action) == Some(step)) else {
            break;
        };
        player.take(&action);
    }
    player.run().actions()[start.actions().len()..].to_vec()
}

struct Asking<'a> {
    lesson_engine: &'a mut LessonEngine,
    question: Question<'a>,
}

impl Asking<'_> {
    fn answer(&mut self, run: &Run, is_last: bool) -> Result<bool, Halt> {
        let work = Work::default();
        let is_wanted = (self.question)(run, is_last, &work);
        self.lesson_engine.work += work.done();
        if self.lesson_engine.is_spent() { Err(Halt::OutOfWork) } else { Ok(is_wanted) }
    }
}

impl Quest for Asking<'_> {
    fn visit(&mut self, world: &World, nexts: &mut Vec<Next>) -> Result<bool, Halt> {
        let run = self.lesson_engine.run_at(world);
        if self.answer(&run, false)? {
            return Ok(true);
        }
        for action in run.choices() {
            let Some(step) = run.step_for(&action) else { continue };
            let mut world = world.clone();
            self.lesson_engine.step(&mut world, &run, &action, step)?;
            nexts.push(Next { step, world, is_calm: !run.is_fault(&action) });
        }
        Ok(false)
    }

    fn wants_for_ever(&mut self, world: &World) -> Result<bool, Halt> {
        let run = self.lesson_engine.run_at(world);
        self.answer(&run, true)
    }
}
