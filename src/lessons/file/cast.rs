//! The blocks `thread` and `faults`, which together make a [`Setup`].

use super::{
    Dealt,
    dealt::{ABOUT_A_BLOCK, no_thread_is_called},
    sections::{Section, lines_of},
    wording::Wording,
    yes_or_no,
};
use crate::{
    course::{Fence, Mistake},
    lessons::{
        Program, Setup, UNLIMITED,
        script::{
            MAX_NAME_CHARACTERS, MY_PLACE, Scope, Script, Value, WordKind, Work, kind_of, mistake_at, split,
        },
    },
};

const MAX_THREADS: usize = 8;
const MAX_LINES: usize = 60;
const MAX_LINE_CHARACTERS: usize = 200;
const MAX_FAULTS: u8 = 9;
const TAB: &str = "    ";

/// What one section says of the threads. A repair's changes the lesson's own.
#[derive(Default)]
pub struct Cast {
    blocks: Vec<ThreadBlock>,
    faults: Vec<Wording>,
}

struct ThreadBlock {
    names: Wording,
    lines: Vec<Wording>,
}

impl Cast {
    pub fn read(section: &Section, known: &[String]) -> Result<Cast, Mistake> {
        let mut cast = Cast::default();
        for fence in section.blocks("thread") {
            cast.blocks.push(ThreadBlock::read(fence, known)?);
        }
        for line in section.block("faults").map_or(Vec::new(), lines_of) {
            cast.faults.push(Wording::of_code(line, known)?);
        }
        Ok(cast)
    }

    /// A thread that the setup has already keeps its seat, and gets the new program.
    pub fn apply(&self, mut setup: Setup, dealt: &Dealt) -> Result<Setup, Mistake> {
        let work = Work::default();
        let mut scope = Scope::new(dealt, &work);
        let mut given: Vec<String> = Vec::new();
        for block in &self.blocks {
            let line = block.names.line;
            let names = names_in(&block.names.fill(&mut scope)?, line)?;
            for (place, name) in names.iter().enumerate() {
                if given.contains(name) {
                    return Err(Mistake::at(line, format!("{name} has a program in this section already.")));
                }
                given.push(name.clone());
                let program = block.program(&names, place, dealt)?;
                match setup.address_of(name) {
                    Some(worker) => setup.threads[worker.index() - 1] = program,
                    None if setup.threads.len() < MAX_THREADS => setup.threads.push(program),
                    None => {
                        return Err(Mistake::at(line, format!("A lesson may have {MAX_THREADS} threads.")));
                    }
                }
            }
        }
        for program in setup.threads.iter().filter(|program| given.contains(&program.name)) {
            check_program(program, &setup).map_err(|mistake| program.in_file(mistake))?;
        }
        for fault in &self.faults {
            allow(&mut setup, &fault.fill(&mut scope)?, fault.line)?;
        }
        Ok(setup)
    }
}

impl ThreadBlock {
    fn read(fence: &Fence, known: &[String]) -> Result<ThreadBlock, Mistake> {
        let names = Wording::of_code((fence.line, &fence.info[1..].join(" ")), known)?;
        let known = [known, &ABOUT_A_BLOCK.map(String::from)].concat();
        let mut margin = None;
        let mut lines = Vec::new();
        for (line, text) in lines_of(fence) {
            let statement = text.trim_start();
            let indent = text[..text.len() - statement.len()].replace('\t', TAB).chars().count();
            let Some(indent) = indent.checked_sub(*margin.get_or_insert(indent)) else {
                return Err(Mistake::at(line, "This line begins left of the block’s first."));
            };
            if lines.len() == MAX_LINES {
                return Err(Mistake::at(line, format!("A thread’s program may have {MAX_LINES} lines.")));
            }
            lines.push(Wording::of_code((line, &(" ".repeat(indent) + statement.trim_end())), &known)?);
        }
        Ok(ThreadBlock { names, lines })
    }

    /// That of the thread at this place among those that share the block.
    fn program(&self, names: &[String], place: usize, dealt: &Dealt) -> Result<Program, Mistake> {
        let work = Work::default();
        let mut scope = Scope::new(dealt, &work);
        let mut others: Vec<Value> = names.iter().map(|name| Value::thread(name)).collect();
        let me = others.remove(place);
        let other = others.first().cloned().unwrap_or(Value::Nothing);
        scope.locals.extend(ABOUT_A_BLOCK.map(String::from).into_iter().zip([
            me,
            other,
            Value::List(others),
        ]));
        scope.locals.push((MY_PLACE.into(), Value::Number(place as i32 + 1)));
        let mut lines = Vec::new();
        let mut lines_in_file = vec![self.names.line];
        for wording in &self.lines {
            let text = wording.fill(&mut scope)?;
            if text.chars().count() > MAX_LINE_CHARACTERS {
                let why = format!("A line of a program may have {MAX_LINE_CHARACTERS} characters.");
                return Err(Mistake::at(wording.line, why));
            }
            lines.push(text);
            lines_in_file.push(wording.line);
        }
        Ok(Program { name: names[place].clone(), source: lines.join("\n"), lines_in_file })
    }
}

fn check_program(program: &Program, setup: &Setup) -> Result<(), Mistake> {
    Script::read(&program.source)?;
    for (text, line) in program.source.lines().zip(1..) {
        let is_stranger = |word: &&str| kind_of(word) == WordKind::Thread && setup.address_of(word).is_none();
        if let Some(stranger) = split(text).into_iter().find(is_stranger) {
            return Err(mistake_at(line, &no_thread_is_called(stranger)));
        }
    }
    Ok(())
}

/// Reads `Left, Right`, which a hole may have given as `[Left, Right]`.
fn names_in(text: &str, line: u32) -> Result<Vec<String>, Mistake> {
    let mistake =
        || Mistake::at(line, "List the threads’ names with commas between. Each is one word with a capital.");
    let mut names = Vec::new();
    for part in text.split(',') {
        let name = part.trim_matches(|letter: char| letter.is_whitespace() || "[]".contains(letter));
        if split(name).len() != 1
            || kind_of(name) != WordKind::Thread
            || name.chars().count() > MAX_NAME_CHARACTERS
        {
            return Err(mistake());
        }
        names.push(name.into());
    }
    Ok(names)
}

/// Takes a line such as `losses: 2` or `crashes: 1 of Chat, Mail`.
fn allow(setup: &mut Setup, text: &str, line: u32) -> Result<(), Mistake> {
    let text = text.split('#').next().unwrap_or_default();
    let (key, value) = text.split_once(':').unwrap_or((text, ""));
    let (key, value) = (key.trim().to_ascii_lowercase(), value.trim());
    let number = |word: &str| match word.trim().parse() {
        Ok(number @ ..=MAX_FAULTS) => Ok(number),
        _ if word.trim().eq_ignore_ascii_case("any") => Ok(UNLIMITED),
        _ => Err(Mistake::at(line, format!("Write a number up to {MAX_FAULTS}, or “any”, after “{key}:”."))),
    };
    let victims = |setup: &Setup| {
        let Some((count, names)) = value.split_once(" of ") else {
            return Ok((number(value)?, setup.threads.iter().map(|program| program.name.clone()).collect()));
        };
        let names = names_in(names, line)?;
        match names.iter().find(|name| setup.address_of(name).is_none()) {
            Some(stranger) => Err(mistake_at(line, &no_thread_is_called(stranger))),
            None => Ok((number(count)?, names)),
        }
    };
    match key.as_str() {
        "losses" => setup.faults.losses = number(value)?,
        "copies" => setup.faults.copies = number(value)?,
        "early timers" => setup.faults.early_timers = number(value)?,
        "overtaking" => setup.faults.overtaking = yes_or_no(value, line)?,
        "lost in a crash" => setup.faults.lost_in_crash = yes_or_no(value, line)?,
        "crashes" => (setup.faults.crashes, setup.fragile) = victims(setup)?,
        "restarts" => (setup.faults.restarts, setup.restartable) = victims(setup)?,
        _ => {
            let keys = "losses, copies, early timers, overtaking, crashes, lost in a crash and restarts";
            return Err(Mistake::at(
                line,
                format!("A line here is like “losses: 2”. The faults are {keys}."),
            ));
        }
    }
    Ok(())
}
