//! Runs a script, one handler at a time.

use std::sync::Arc;

use super::{Life, Machine};
use crate::{
    lessons::script::{Message, SENDER, Scope, Script, Statement, Value, Work, mistake_at},
    runtime::Address,
};

/// Messages that may be on their way at once.
pub const MAX_MESSAGES: usize = 50;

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
            self.assign(SENDER, self.thread_at(from));
            for (name, value) in pattern.names.iter().zip(&message.values) {
                self.assign(name, value.clone());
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
}

pub fn too_many_messages() -> String {
    format!("too many messages are on their way: the limit is {MAX_MESSAGES}")
}
