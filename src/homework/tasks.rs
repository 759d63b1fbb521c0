//! The tasks of an assignment, their weights, and the grade that follows.

use std::fmt;

use super::{Catalogue, Credit, Task};
use crate::text::narrowed;

pub const MAX_WEIGHT: u32 = 100;
/// More than the course and the teacher's own files can have between them.
const MAX_TASKS: usize = 500;
const USUAL_WEIGHT: u32 = 1;
const QUOTED_CHARACTERS: usize = 40;
const MOST_PROBLEMS: usize = 10;

/// Tasks in the teacher's order, each with its weight. As text, it is what the parameter `tasks` holds.
///
/// ```
/// use guess_four::homework::{Catalogue, Task, Tasks};
///
/// let (tasks, problems) = Tasks::parse("one-turn, COMMIT/LOSS:2", &Catalogue::default());
/// assert!(problems.is_empty());
/// assert_eq!(tasks.to_string(), "one-turn,commit/loss:2");
/// assert_eq!(tasks.worth(&Task::stage("commit", "loss")), 67);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tasks(Vec<(Task, u32)>);

impl Tasks {
    /// The tasks that could be read, and a sentence about each that could not.
    pub fn parse(text: &str, catalogue: &Catalogue) -> (Tasks, Vec<String>) {
        let mut tasks = Tasks::default();
        let mut problems = Vec::new();
        let mut text: String = text.chars().map(narrowed).collect();
        // Spaces separate tasks, except around the signs inside one.
        for sign in [":", "/"] {
            text = text.split(sign).map(str::trim).collect::<Vec<_>>().join(sign);
        }
        for item in text.split(|character: char| character.is_whitespace() || ",;".contains(character)) {
            let item = item.trim_matches(|character: char| !character.is_alphanumeric());
            if !item.is_empty()
                && problems.len() < MOST_PROBLEMS
                && let Err(why) = tasks.add(item, catalogue)
            {
                let quoted: String = item.chars().take(QUOTED_CHARACTERS).collect();
                problems.push(format!("The parameter “tasks” cannot have “{quoted}”. {why}"));
            }
        }
        (tasks, problems)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Task> {
        self.0.iter().map(|(task, _)| task)
    }

    /// The names of those that have a stage among the tasks. The student writes a program for each.
    pub fn exercises(&self) -> Vec<String> {
        let mut names = Vec::new();
        for task in self.iter() {
            if let Task::Stage { exercise, .. } = task
                && !names.contains(exercise)
            {
                names.push(exercise.clone());
            }
        }
        names
    }

    /// 0 for a task that is not set.
    pub fn weight(&self, task: &Task) -> u32 {
        self.0.iter().find(|(each, _)| each == task).map_or(0, |&(_, weight)| weight)
    }

    /// A weight of 0 takes the task out. A new task goes in front of the first that is taught after it.
    pub fn set_weight(&mut self, task: &Task, weight: u32, catalogue: &Catalogue) {
        let taught = catalogue.tasks();
        let rank = |task: &Task| taught.iter().position(|each| each == task);
        let own_place = self.iter().position(|each| each == task);
        let later_place = self.iter().position(|each| rank(each) > rank(task));
        let place = own_place.or(later_place).unwrap_or(self.0.len());
        self.0.retain(|(each, _)| each != task);
        if weight > 0 {
            self.0.insert(place, (task.clone(), weight.min(MAX_WEIGHT)));
        }
    }

    /// The share of the weight that is earned, to the nearest whole percent. A half rounds up.
    pub fn percent(&self, credit: &dyn Fn(&Task) -> Credit) -> u8 {
        let mut earned = 0;
        let mut total = 0;
        for (task, weight) in &self.0 {
            total += weight * Credit::Whole as u32;
            earned += weight * credit(task) as u32;
        }
        ((100 * earned + total / 2) / total.max(1)) as u8
    }

    /// What one task is worth, in percent.
    pub fn worth(&self, task: &Task) -> u8 {
        self.percent(&|each| Credit::whole_if(each == task))
    }

    /// Whether both set the same tasks, whatever their order and weights.
    pub fn are_same_as(&self, other: &Tasks) -> bool {
        self.0.len() == other.0.len() && self.iter().all(|task| other.weight(task) > 0)
    }

    fn add(&mut self, item: &str, catalogue: &Catalogue) -> Result<(), String> {
        let (name, weight) = match item.split_once(':') {
            Some((name, weight)) => (name, weight.parse().unwrap_or(0)),
            None => (item, USUAL_WEIGHT),
        };
        let named = catalogue.tasks_named(name)?;
        if !(1..=MAX_WEIGHT).contains(&weight) {
            return Err(format!("A weight is a whole number from 1 to {MAX_WEIGHT}."));
        }
        for task in named {
            match self.weight(&task) {
                0 if self.0.len() == MAX_TASKS => return Err(format!("The limit is {MAX_TASKS} tasks.")),
                0 => self.0.push((task, weight)),
                earlier if earlier != weight => return Err("That task has another weight already.".into()),
                _ => {}
            }
        }
        Ok(())
    }
}

impl fmt::Display for Tasks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (task, weight)) in self.0.iter().enumerate() {
            if index > 0 {
                f.write_str(",")?;
            }
            write!(f, "{task}")?;
            if *weight != USUAL_WEIGHT {
                write!(f, ":{weight}")?;
            }
        }
        Ok(())
    }
}
