//! Turns the text of a program into a [`Script`].

use super::{
    Expression, Pattern, SENDER, Script, ScriptLine, Statement, Variable, Words, mistake_at,
    nothing_is_called,
};
use crate::course::Mistake;

const MAX_VARIABLES: usize = 20;

impl Script {
    pub fn read(source: &str) -> Result<Script, Mistake> {
        let mut script = Script::default();
        script.declare(SENDER, true, false);
        let mut variables_read = Vec::new();
        for (text, line) in source.lines().zip(1..) {
            variables_read.push(script.add_line(text).map_err(|why| mistake_at(line, &why))?);
        }
        for (index, variables) in variables_read.iter().enumerate() {
            script.check_line(index, variables).map_err(|why| mistake_at(index as u32 + 1, &why))?;
        }
        Ok(script)
    }

    /// Returns the variables that the line reads.
    fn add_line(&mut self, text: &str) -> Result<Vec<String>, String> {
        let mut words = Words::of(text)?;
        let statement = read_statement(&mut words)?;
        if statement.opens_block() {
            words.expect(":")?;
        }
        words.expect_end()?;
        match &statement {
            Statement::Assign(name, _) => self.declare(name, false, false),
            Statement::Keep(name, _) => self.declare(name, false, true),
            Statement::On { pattern, .. } | Statement::WaitFor(pattern) => {
                for name in &pattern.names {
                    self.declare(name, true, false);
                }
            }
            _ => {}
        }
        if self.variables.len() > MAX_VARIABLES {
            return Err(format!("a thread has too many variables: the limit is {MAX_VARIABLES}"));
        }
        self.lines.push(ScriptLine { indent: text.len() - text.trim_start().len(), statement });
        Ok(words.variables_read)
    }

    fn declare(&mut self, name: &str, is_temporary: bool, is_kept: bool) {
        if self.place_of(name).is_none() {
            self.variables.push(Variable { name: name.into(), is_temporary, is_kept });
        }
    }

    /// Finds the mistakes that show only beside other lines.
    fn check_line(&self, index: usize, variables_read: &[String]) -> Result<(), String> {
        if let Some(unknown) = variables_read.iter().find(|name| self.place_of(name).is_none()) {
            return Err(nothing_is_called(unknown));
        }
        let ScriptLine { indent, statement } = &self.lines[index];
        let earlier = &self.lines[..index];
        let has_block = self.line_after_block(index) > index + 1;
        if has_block != statement.opens_block() {
            return Err("the next line must be indented if, and only if, this one ends in a colon".into());
        }
        let ends_a_block = earlier.last().is_some_and(|last| last.indent > *indent);
        let neighbour = earlier.iter().rfind(|line| line.indent <= *indent);
        if ends_a_block && neighbour.is_none_or(|line| line.indent != *indent) {
            return Err("this line is not indented like any above it".into());
        }
        let follows_handler = earlier.iter().any(|line| line.statement.begins_handler());
        match statement {
            _ if statement.begins_handler() && *indent > 0 => Err("a handler begins at the margin".into()),
            _ if !statement.begins_handler() && *indent == 0 && follows_handler => {
                Err("lines that run at the start come before every handler".into())
            }
            Statement::Keep(..)
                if earlier.iter().any(|line| !matches!(line.statement, Statement::Keep(..))) =>
            {
                Err("lines with “keep” come before all others".into())
            }
            Statement::Else if (0..index).all(|line| self.else_of(line) != Some(index)) => {
                Err("this “else” has no “if”".into())
            }
            Statement::Job(label) | Statement::Timer(label) if self.line_of_job(label) != Some(index) => {
                Err(format!("a job or timer is called “{label}” already"))
            }
            Statement::Schedule(label) | Statement::StartTimer(label) | Statement::Cancel(label)
                if self.line_of_job(label).is_none() =>
            {
                Err(format!("no job or timer is called “{label}”"))
            }
            Statement::Schedule(label) if self.is_timer(label) => {
                Err(format!("“{label}” is a timer, so write “start timer {label}”"))
            }
            Statement::StartTimer(label) if !self.is_timer(label) => {
                Err(format!("“{label}” is a job, so write “schedule {label}”"))
            }
            _ => Ok(()),
        }
    }
}

fn read_statement(words: &mut Words) -> Result<Statement, String> {
    let statement = if words.skip("on") {
        let pattern = read_pattern(words)?;
        let guard = if words.skip("when") { Some(Expression::read(words)?) } else { None };
        Statement::On { pattern, guard }
    } else if words.skip("job") {
        Statement::Job(words.name()?)
    } else if words.skip("timer") {
        Statement::Timer(words.name()?)
    } else if words.skip("send") {
        let kind = words.name()?;
        let values = if words.skip("(") { words.list(")", Expression::read)? } else { Vec::new() };
        words.expect("to")?;
        Statement::Send { kind, values, to: Expression::read(words)? }
    } else if words.skip("wait for") {
        Statement::WaitFor(read_pattern(words)?)
    } else if words.skip("work") {
        Statement::Work(format!("finish {}", words.take()?.trim_matches('"')))
    } else if words.skip("schedule") {
        Statement::Schedule(words.name()?)
    } else if words.skip("start timer") {
        Statement::StartTimer(words.name()?)
    } else if words.skip("cancel") {
        Statement::Cancel(words.name()?)
    } else if words.skip("if") {
        Statement::If(Expression::read(words)?)
    } else if words.skip("else") {
        Statement::Else
    } else {
        let statement = if words.skip("keep") { Statement::Keep } else { Statement::Assign };
        let name = words.name()?;
        if !words.skip("=") {
            return Err(format!("no line begins with “{name}”, unless “=” follows"));
        }
        statement(name, Expression::read(words)?)
    };
    Ok(statement)
}

fn read_pattern(words: &mut Words) -> Result<Pattern, String> {
    let kind = words.name()?;
    let names = if words.skip("(") { words.list(")", Words::name)? } else { Vec::new() };
    Ok(Pattern { kind, names })
}
