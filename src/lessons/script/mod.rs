//! The pseudocode of the lessons. A worker runs the very lines that the learner reads.
//!
//! `words` splits a line, `expression` and `reader` turn lines into [`Statement`]s, `scope` works out values,
//! and a [`Machine`] runs the statements. `docs/lessons.md` lists all that the language has.

mod expression;
mod machine;
mod reader;
mod role;
mod scope;
mod value;
mod words;

pub(super) use expression::Expression;
pub(super) use machine::too_many_messages;
pub use machine::{Handled, JobChange, MAX_MESSAGES, Machine};
pub use role::ScriptRole;
pub use scope::{MAX_VALUE_SIZE, MAX_WORK, Work};
pub(super) use scope::{MY_PLACE, Scope, Surroundings, nothing_is_called};
pub use value::{Message, Value};
pub(super) use words::{MAX_NAME_CHARACTERS, Words};
pub use words::{WordKind, kind_of, split};

use crate::{course::Mistake, text::capitalised};

/// The name under which a handler finds the thread that its message came from.
const SENDER: &str = "sender";

/// One thread's program.
///
/// ```
/// use guess_four::lessons::script::Script;
///
/// assert!(Script::read("on ping:\n    send pong to sender").is_ok());
/// assert_eq!(Script::read("send pong").unwrap_err().to_string(), "Line 1: “to” is missing.");
/// ```
#[derive(Debug, Default)]
pub struct Script {
    lines: Vec<ScriptLine>,
    /// Every name that holds a value, in the order of first mention.
    variables: Vec<Variable>,
}

#[derive(Debug)]
struct ScriptLine {
    /// In spaces.
    indent: usize,
    statement: Statement,
}

#[derive(Debug)]
struct Variable {
    name: String,
    /// Whether it came with a message, and so lasts only until its handler ends.
    is_temporary: bool,
    /// Whether it is on disk.
    is_kept: bool,
}

#[derive(Debug)]
enum Statement {
    On {
        pattern: Pattern,
        guard: Option<Expression>,
    },
    Job(String),
    Timer(String),
    Assign(String, Expression),
    /// Gives a variable on disk its first value.
    Keep(String, Expression),
    Send {
        kind: String,
        values: Vec<Expression>,
        to: Expression,
    },
    WaitFor(Pattern),
    /// Keeps the thread busy until the job with this label is run.
    Work(String),
    Schedule(String),
    StartTimer(String),
    Cancel(String),
    If(Expression),
    Else,
}

/// The messages that a line accepts, and the names that it gives to their values.
#[derive(Debug)]
struct Pattern {
    kind: String,
    names: Vec<String>,
}

impl Script {
    /// In lines.
    pub fn length(&self) -> usize {
        self.lines.len()
    }

    /// The line that begins the job or timer with this label.
    pub fn line_of_job(&self, label: &str) -> Option<usize> {
        self.lines.iter().position(|line| match &line.statement {
            Statement::Job(name) | Statement::Timer(name) => name == label,
            _ => false,
        })
    }

    pub fn is_timer(&self, label: &str) -> bool {
        self.lines.iter().any(|line| matches!(&line.statement, Statement::Timer(name) if name == label))
    }

    fn place_of(&self, name: &str) -> Option<usize> {
        self.variables.iter().position(|variable| variable.name == name)
    }

    /// The first line that is not indented under this one.
    fn line_after_block(&self, opening: usize) -> usize {
        let indent = self.lines[opening].indent;
        let inside = self.lines[opening + 1..].iter().take_while(|line| line.indent > indent);
        opening + 1 + inside.count()
    }

    fn else_of(&self, if_line: usize) -> Option<usize> {
        let after = self.line_after_block(if_line);
        let (opening, next) = (&self.lines[if_line], self.lines.get(after)?);
        let is_pair = matches!((&opening.statement, &next.statement), (Statement::If(_), Statement::Else));
        (is_pair && next.indent == opening.indent).then_some(after)
    }
}

impl Statement {
    fn begins_handler(&self) -> bool {
        matches!(self, Statement::On { .. } | Statement::Job(_) | Statement::Timer(_))
    }

    fn opens_block(&self) -> bool {
        self.begins_handler() || matches!(self, Statement::If(_) | Statement::Else)
    }

    fn pattern(&self) -> Option<&Pattern> {
        match self {
            Statement::On { pattern, .. } | Statement::WaitFor(pattern) => Some(pattern),
            _ => None,
        }
    }
}

impl Pattern {
    fn fits(&self, message: &Message) -> bool {
        self.kind == message.kind && self.names.len() == message.values.len()
    }
}

/// Makes a sentence of what the language's readers say.
pub(super) fn mistake_at(line: u32, why: &str) -> Mistake {
    Mistake::at(line, format!("{}.", capitalised(why)))
}
