//! A thread's [`Script`], its variables, and what it is ready for.

mod handlers;

use std::{
    hash::{Hash, Hasher},
    sync::Arc,
};

pub use handlers::{Handled, JobChange, MAX_MESSAGES, too_many_messages};

use super::{Message, SENDER, Scope, Script, Statement, Surroundings, Value, Work};
use crate::{course::Mistake, runtime::Address};

/// A script, and how far it has got.
#[derive(Clone, Debug)]
pub struct Machine {
    pub script: Arc<Script>,
    /// Every thread's name, in the order of their addresses.
    threads: Arc<[String]>,
    life: Life,
    /// In the order of the script's variables.
    values: Vec<Value>,
    /// The `wait for` or `work` line that it cannot get past yet. Until it does, it handles nothing else.
    pub blocked_at: Option<usize>,
    /// What was wrong with a line that could not be run.
    pub mistake: Option<Mistake>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Life {
    Unstarted,
    Running,
    Crashed,
}

impl Machine {
    pub fn new(source: &str, threads: Arc<[String]>) -> Machine {
        let (script, mistake) = match Script::read(source) {
            Ok(script) => (script, None),
            Err(mistake) => (Script::default(), Some(mistake)),
        };
        let values = vec![Value::Nothing; script.variables.len()];
        Machine {
            script: Arc::new(script),
            threads,
            life: Life::Unstarted,
            values,
            blocked_at: None,
            mistake,
        }
    }

    pub fn value(&self, name: &str) -> Option<&Value> {
        Some(&self.values[self.script.place_of(name)?])
    }

    /// The variables that are worth showing, with their values.
    pub fn variables(&self) -> Vec<(&str, &Value)> {
        let mut shown = Vec::new();
        for (variable, value) in self.script.variables.iter().zip(&self.values) {
            let is_in_use = *value != Value::Nothing && variable.name != SENDER;
            let is_gone = self.has_crashed() && !variable.is_kept;
            if (!variable.is_temporary || is_in_use) && !is_gone {
                shown.push((variable.name.as_str(), value));
            }
        }
        shown
    }

    /// Whether a variable is on disk, and so survives a crash.
    pub fn is_kept(&self, name: &str) -> bool {
        self.script.place_of(name).is_some_and(|place| self.script.variables[place].is_kept)
    }

    /// How many items and letters its variables hold.
    pub fn size(&self) -> u64 {
        self.values.iter().map(|value| u64::from(value.size())).sum()
    }

    pub fn has_crashed(&self) -> bool {
        self.life == Life::Crashed
    }

    /// The kind of message that it is blocked on.
    pub fn awaited_kind(&self) -> Option<&str> {
        match &self.script.lines[self.blocked_at?].statement {
            Statement::WaitFor(pattern) => Some(&pattern.kind),
            _ => None,
        }
    }

    /// The label of the job that ends the work that it is busy with.
    pub fn unfinished_work(&self) -> Option<&str> {
        match &self.script.lines[self.blocked_at?].statement {
            Statement::Work(label) => Some(label),
            _ => None,
        }
    }

    /// The line that would take this message now. With none, the message has to stay in the queue.
    pub fn line_for(&self, from: Address, message: &Message, work: &Work) -> Option<usize> {
        if let Some(line) = self.blocked_at {
            return self.script.lines[line].statement.pattern()?.fits(message).then_some(line);
        }
        self.script.lines.iter().position(|line| match &line.statement {
            Statement::On { pattern, guard: None } => pattern.fits(message),
            Statement::On { pattern, guard: Some(guard) } if pattern.fits(message) => {
                let doorway = Doorway { machine: self, names: &pattern.names, from, message };
                // A guard with a mistake lets the message in, so that the mistake comes to light.
                Scope::new(&doorway, work).is_true(guard) != Ok(false)
            }
            _ => false,
        })
    }

    fn thread_at(&self, address: Address) -> Value {
        Value::thread(&self.threads[address.index() - 1])
    }

    /// All that its future depends on. Only machines that run the very same script are alike.
    fn identity(&self) -> (*const Script, Life, &[Value], Option<usize>, Option<u32>) {
        let mistake = self.mistake.as_ref().map(|mistake| mistake.line);
        (Arc::as_ptr(&self.script), self.life, &self.values, self.blocked_at, mistake)
    }
}

impl Surroundings for Machine {
    fn variable(&self, name: &str) -> Option<Value> {
        self.value(name).cloned()
    }
}

/// What a guard sees. A message may be large, so only the values that the guard pays for are copied.
struct Doorway<'a> {
    machine: &'a Machine,
    /// One for each of the message's values.
    names: &'a [String],
    from: Address,
    message: &'a Message,
}

impl Surroundings for Doorway<'_> {
    fn variable(&self, name: &str) -> Option<Value> {
        match self.names.iter().rposition(|given| given == name) {
            Some(place) => Some(self.message.values[place].clone()),
            None if name == SENDER => Some(self.machine.thread_at(self.from)),
            None => self.machine.variable(name),
        }
    }
}

impl PartialEq for Machine {
    fn eq(&self, other: &Machine) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Machine {}

impl Hash for Machine {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.identity().hash(hasher);
    }
}
