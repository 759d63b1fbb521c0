//! The rules' program in the sandbox, and its scenarios. Each error is a mistake of its author's, in words.

use std::{cell::RefCell, rc::Rc};

use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};

use crate::{
    check::{
        Language, Program, ProgramError, Verdict,
        sandbox::{OpenProgram, Shared, WireInput, WireReply},
    },
    course::{Exercise, Mistake, Script},
    engine::Halt,
    text::listed,
};

const BLAME: &str = "The exercise’s own rules have a mistake, which is no fault of the program.";
const MAX_SMALL: usize = 32;
const MAX_LARGE: usize = 64;
/// Those that every `me` has, and the one that makes it Guess Four's.
const TAKEN_FIELDS: [&str; 9] =
    ["name", "nodes", "peers", "sender", "disk", "send", "report", "set_timer", "secret"];

pub struct Rulebook<'a> {
    pub exercise: Rc<Exercise>,
    /// The small ones, and then the large.
    pub scenarios: Vec<Value>,
    pub small_count: usize,
    pub hears_of_surprises: bool,
    /// The sandbox's number for the program's state once it has started.
    pub started: u32,
    program: RefCell<OpenProgram<'a>>,
    prelude_lines: u32,
    /// The line of the file before the rules' first.
    line: u32,
}

#[derive(Deserialize)]
struct Contents {
    small: Vec<Value>,
    large: Vec<Value>,
    hears_of_surprises: bool,
}

/// The mistake in the rules that left a stage undecided, if that is what did.
pub fn mistake_in_the_rules(verdict: &Verdict) -> Option<Mistake> {
    let Verdict::Undecided(undecided) = verdict else { return None };
    let (line, message) = undecided.sentence.strip_prefix(BLAME)?.strip_prefix(" Line ")?.split_once(": ")?;
    Some(Mistake::at(line.parse().ok()?, message))
}

impl<'a> Rulebook<'a> {
    /// `None` if the rules are built in.
    pub fn open(exercise: &Rc<Exercise>, sandbox: &Shared<'a>, number: u8) -> Result<Option<Self>, String> {
        let Some(Script { language, source, line }) = &exercise.script else { return Ok(None) };
        let prelude = match language {
            Language::Python => concat!(include_str!("prelude.py"), include_str!("linearizable.py")),
            Language::JavaScript => concat!(include_str!("prelude.js"), include_str!("linearizable.js")),
        };
        let program = Program { language: *language, source: format!("{prelude}{source}") };
        let mut rulebook = Rulebook {
            exercise: exercise.clone(),
            scenarios: Vec::new(),
            small_count: 0,
            hears_of_surprises: false,
            started: 0,
            program: RefCell::new(OpenProgram::new(sandbox, number, &program)),
            prelude_lines: prelude.lines().count() as u32,
            line: *line,
        };
        rulebook.started =
            rulebook.call(None, WireInput::Start { me: json!({}), seed: 1, disk: "{}" })?.state;
        let (contents, _): (Contents, _) = rulebook.invoke(rulebook.started, "rules_contents", "[]")?;
        if !(1..=MAX_SMALL).contains(&contents.small.len())
            || !(1..=MAX_LARGE).contains(&contents.large.len())
        {
            let wanted = format!("1 to {MAX_SMALL} small ones, and 1 to {MAX_LARGE} large");
            return Err(rulebook.mistake(&format!("“scenarios” must give {wanted}.")));
        }
        rulebook.small_count = contents.small.len();
        rulebook.scenarios = [contents.small, contents.large].concat();
        rulebook.hears_of_surprises = contents.hears_of_surprises;
        for scenario in &rulebook.scenarios {
            rulebook.check_fields(scenario)?;
        }
        Ok(Some(rulebook))
    }

    /// The scenario, as a clause.
    pub fn about(&self, number: usize) -> String {
        self.scenarios[number]["about"]
            .as_str()
            .map_or_else(|| format!("scenario {}", number + 1), String::from)
    }

    /// What a function of the prelude returns, and the state that it leaves the program in.
    pub fn invoke<T: DeserializeOwned>(
        &self,
        state: u32,
        name: &str,
        arguments: &str,
    ) -> Result<(T, u32), String> {
        let reply = self.call(Some(state), WireInput::Invoke { name, arguments })?;
        // By way of a value, so that the error names no place in a text that the author has never seen.
        let returned = serde_json::from_str(&reply.returned).and_then(serde_json::from_value);
        let misfit = |why| self.mistake(&format!("A function gave something of the wrong form: {why}."));
        Ok((returned.map_err(misfit)?, reply.state))
    }

    /// For a mistake that has no line of its own.
    pub fn mistake(&self, sentence: &str) -> String {
        self.blame(ProgramError::new(sentence.into()))
    }

    fn call(&self, state: Option<u32>, input: WireInput) -> Result<WireReply, String> {
        let stuck = |_| format!("The rules could not be run, because {}", Verdict::reason_for(Halt::Stuck));
        let mut reply = self.program.borrow_mut().call(0, state, input).map_err(stuck)?;
        match reply.error.take() {
            Some(error) => Err(self.blame(error)),
            None => Ok(reply),
        }
    }

    fn blame(&self, error: ProgramError) -> String {
        let own_line = error.line.map_or(0, |line| line.saturating_sub(self.prelude_lines));
        let error = ProgramError::at(self.line + own_line, error.message);
        format!("{BLAME} {error}")
    }

    fn check_fields(&self, scenario: &Value) -> Result<(), String> {
        let wrong = || self.mistake(r#"A scenario is like {"about": "…", "me": {"NODE": {"FIELD": 1}}}."#);
        let Some(by_node) = scenario.as_object().ok_or_else(wrong)?.get("me") else { return Ok(()) };
        for (node, fields) in by_node.as_object().ok_or_else(wrong)? {
            if self.exercise.node(node).is_none() {
                return Err(self.mistake(&format!("A scenario has fields for “{node}”, which is no node.")));
            }
            if fields.as_object().ok_or_else(wrong)?.keys().any(|name| TAKEN_FIELDS.contains(&name.as_str()))
            {
                return Err(self.mistake(&format!("A scenario cannot set {}.", listed(&TAKEN_FIELDS, "or"))));
            }
        }
        Ok(())
    }
}
