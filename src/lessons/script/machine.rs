//! Runs a [`Script`], one handler at a time.

use std::{
    hash::{Hash, Hasher},
    sync::Arc,
};

use super::{Message, Pattern, SENDER, Scope, Script, Statement, Surroundings, Value, Work, mistake_at};
use crate::{course::Mistake, runtime::Address};

/// Messages that may be on their way at once.
pub const MAX_MESSAGES: usize = 50;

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

/// What one handler did.
#[derive(Default)]
pub struct Handled {
    pub sent: Vec<(Address, Message)>,
    pub job_changes: Vec<JobChange>,
    pub lines_run: Vec<usize>,
    pub work: Work,
}

/// Each has the label of a job or a timer.
pub enum JobChange {
    Schedule(String),
    Cancel(String),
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
                let mut scope = Scope::new(self, work);
                scope.locals = self.bindings(pattern, from, message);
                // A guard with a mistake lets the message in, so that the mistake comes to light.
                scope.is_true(guard) != Ok(false)
            }
            _ => false,
        })
    }

    /// All that is left is the variables that it keeps.
    pub fn crash(&mut self) {
        self.life = Life::Crashed;
        self.blocked_at = None;
        for (variable, value) in self.script.variables.iter().zip(&mut self.values) {
            if !variable.is_kept {
                *value = Value::Nothing;
            }
        }
    }

    /// After a crash it passes over the lines that give kept variables their first values.
    pub fn start(&mut self) -> Handled {
        let kept = self.script.lines.iter().take_while(|line| matches!(line.statement, Statement::Keep(..)));
        let first_line = if self.life == Life::Unstarted { 0 } else { kept.count() };
        self.crash();
        self.life = Life::Running;
        self.run_from(first_line, Handled::default())
    }

    pub fn receive(&mut self, from: Address, message: &Message) -> Handled {
        let mut handled = Handled::default();
        let Some(line) = self.line_for(from, message, &handled.work) else { return handled };
        let script = Arc::clone(&self.script);
        let statement = &script.lines[line].statement;
        if let Some(pattern) = statement.pattern() {
            for (name, value) in self.bindings(pattern, from, message) {
                self.assign(&name, value);
            }
        }
        if let Statement::On { guard: Some(guard), .. } = statement
            && let Err(why) = Scope::new(self, &handled.work).is_true(guard)
        {
            self.mistake = Some(mistake_at(line as u32 + 1, &why));
        }
        handled.lines_run.push(line);
        self.run_from(line + 1, handled)
    }

    pub fn run_job(&mut self, label: &str) -> Handled {
        match self.blocked_at.or(self.script.line_of_job(label)) {
            Some(line) => self.run_from(line + 1, Handled { lines_run: vec![line], ..Handled::default() }),
            None => Handled::default(),
        }
    }

    fn bindings(&self, pattern: &Pattern, from: Address, message: &Message) -> Vec<(String, Value)> {
        let mut bindings = vec![(SENDER.into(), Value::thread(&self.threads[from.index() - 1]))];
        bindings.extend(pattern.names.iter().cloned().zip(message.values.iter().cloned()));
        bindings
    }

    fn assign(&mut self, name: &str, value: Value) {
        if let Some(place) = self.script.place_of(name) {
            self.values[place] = value;
        }
    }

    /// Runs from this line until the handler ends or blocks. No line leads backwards, so it always does.
    fn run_from(&mut self, mut line: usize, mut handled: Handled) -> Handled {
        self.blocked_at = None;
        let script = Arc::clone(&self.script);
        while self.mistake.is_none()
            && script.lines.get(line).is_some_and(|next| !next.statement.begins_handler())
        {
            match self.run_line(&script, line, &mut handled) {
                Ok(_) if self.blocked_at.is_some() => return handled,
                Ok(next) => line = next,
                Err(why) => self.mistake = Some(mistake_at(line as u32 + 1, &why)),
            }
        }
        for (variable, value) in script.variables.iter().zip(&mut self.values) {
            if variable.is_temporary {
                *value = Value::Nothing;
            }
        }
        handled
    }

    /// Returns the line to run next.
    fn run_line(&mut self, script: &Script, line: usize, handled: &mut Handled) -> Result<usize, String> {
        let statement = &script.lines[line].statement;
        if matches!(statement, Statement::Else) {
            // An `else` is come upon only from the end of the branch that was taken.
            return Ok(script.line_after_block(line));
        }
        handled.lines_run.push(line);
        let mut scope = Scope::new(self, &handled.work);
        match statement {
            Statement::Assign(name, expression) | Statement::Keep(name, expression) => {
                let value = scope.evaluate(expression)?;
                self.assign(name, value);
            }
            Statement::Send { kind, values, to } => {
                let message = Message { kind: kind.clone(), values: scope.evaluate_all(values)? };
                for receiver in scope.evaluate(to)?.items() {
                    if handled.sent.len() == MAX_MESSAGES {
                        return Err(too_many_messages());
                    }
                    handled.sent.push((self.address_of(receiver)?, message.clone()));
                }
            }
            Statement::WaitFor(_) => self.blocked_at = Some(line),
            Statement::Work(label) => {
                handled.job_changes.push(JobChange::Schedule(label.clone()));
                self.blocked_at = Some(line);
            }
            Statement::Schedule(label) => handled.job_changes.push(JobChange::Schedule(label.clone())),
            Statement::StartTimer(label) => handled
                .job_changes
                .extend([JobChange::Cancel(label.clone()), JobChange::Schedule(label.clone())]),
            Statement::Cancel(label) => handled.job_changes.push(JobChange::Cancel(label.clone())),
            Statement::If(condition) => {
                if !scope.is_true(condition)? {
                    let Some(other_branch) = script.else_of(line) else {
                        return Ok(script.line_after_block(line));
                    };
                    handled.lines_run.push(other_branch);
                    return Ok(other_branch + 1);
                }
            }
            Statement::Else | Statement::On { .. } | Statement::Job(_) | Statement::Timer(_) => {}
        }
        Ok(line + 1)
    }

    fn address_of(&self, receiver: &Value) -> Result<Address, String> {
        let seat = self.threads.iter().position(|name| *receiver == Value::thread(name));
        seat.map(Address::worker).ok_or_else(|| format!("{receiver} is no thread"))
    }

    /// All that its future depends on. Only machines that run the very same script are alike.
    fn identity(&self) -> (*const Script, Life, &[Value], Option<usize>, Option<u32>) {
        let mistake = self.mistake.as_ref().map(|mistake| mistake.line);
        (Arc::as_ptr(&self.script), self.life, &self.values, self.blocked_at, mistake)
    }
}

pub fn too_many_messages() -> String {
    format!("too many messages are on their way: the limit is {MAX_MESSAGES}")
}

impl Surroundings for Machine {
    fn variable(&self, name: &str) -> Option<Value> {
        self.value(name).cloned()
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
