//! A run, written down as the choices that made it.
//!
//! Actors and judges are deterministic, so all that can differ between two runs from one seed is what
//! happens next. A list of those choices therefore replays a run, which is how a link carries a
//! demonstration and how the inspector rewinds.

use std::{fmt, str::FromStr};

use serde::de::IgnoredAny;

use super::{Address, Protections};
use crate::text::grouped;

/// A game of chess between computers, at its longest in practice, takes about a tenth of this.
pub const MAX_ACTIONS: usize = 100_000;
const QUOTED_CHARACTERS: usize = 20;

/// One thing that can happen next. Messages are known by their numbers.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// A held, delayed or dropped message reaches its receiver.
    Deliver(u32),
    Drop(u32),
    /// A copy joins the message in the hold. Neither is delivered yet.
    Duplicate(u32),
    Delay(u32),
    /// A worker runs the job that has so many older ones in its queue.
    RunJob {
        worker: Address,
        older_jobs: u32,
    },
    /// A thread stops waiting for acknowledgements, and sends its messages again.
    TimeOut(Address),
    /// A worker exits without a word.
    Stop(Address),
    /// A lesson's worker loses its jobs, and its actor starts again.
    Restart(Address),
    /// From now on, the mailboxes have these protections.
    Protect(Protections),
    /// A person asks the judge to send this message, given as JSON.
    Request(String),
}

/// A list of actions. As text, it is what the address parameter `schedule` holds.
///
/// ```
/// use guess_four::runtime::{Action, Schedule};
///
/// let schedule: Schedule = "1-3,j1,x4".parse().unwrap();
/// assert_eq!(schedule.0.len(), 5);
/// assert_eq!(schedule.0[4], Action::Drop(4));
/// assert_eq!(schedule.to_string(), "1-3,j1,x4");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Schedule(pub Vec<Action>);

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Action::Deliver(number) => write!(f, "{number}"),
            Action::Drop(number) => write!(f, "x{number}"),
            Action::Duplicate(number) => write!(f, "c{number}"),
            Action::Delay(number) => write!(f, "w{number}"),
            Action::RunJob { worker, older_jobs: 0 } => write!(f, "j{}", worker.0),
            Action::RunJob { worker, older_jobs } => write!(f, "j{}:{older_jobs}", worker.0),
            Action::TimeOut(thread) => write!(f, "t{}", thread.0),
            Action::Stop(worker) => write!(f, "s{}", worker.0),
            Action::Restart(worker) => write!(f, "b{}", worker.0),
            Action::Protect(Protections { deduplication, ordering, resend }) => {
                write!(f, "p{}{}{}", u8::from(*deduplication), u8::from(*ordering), u8::from(*resend))
            }
            Action::Request(json) => write!(f, "r{json}"),
        }
    }
}

impl fmt::Display for Schedule {
    /// Deliveries in a row become a range, `4-6`, and a repeated action gets a count, `j2*12`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let belong_together = |earlier: &Action, later: &Action| match (earlier, later) {
            (Action::Deliver(earlier), Action::Deliver(later)) => earlier.checked_add(1) == Some(*later),
            (Action::RunJob { .. }, _) => earlier == later,
            _ => false,
        };
        for (index, group) in self.0.chunk_by(belong_together).enumerate() {
            if index > 0 {
                f.write_str(",")?;
            }
            match group {
                [first @ Action::Deliver(_), .., last] => write!(f, "{first}-{last}")?,
                [first, _, ..] => write!(f, "{first}*{}", group.len())?,
                _ => write!(f, "{}", group[0])?,
            }
        }
        Ok(())
    }
}

impl FromStr for Schedule {
    /// The end of a sentence that begins with the name of the schedule.
    type Err = String;

    fn from_str(text: &str) -> Result<Schedule, String> {
        let is_separator = |character: char| matches!(character, ',' | ';') || character.is_whitespace();
        let mut actions = Vec::new();
        let mut rest = text.trim_start_matches(is_separator);
        while !rest.is_empty() {
            let length = request_length(rest).or(rest.find(is_separator)).unwrap_or(rest.len());
            let (word, after) = rest.split_at(length);
            let Some(word_actions) = read_word(word) else {
                let quoted: String = word.chars().take(QUOTED_CHARACTERS).collect();
                return Err(format!("has “{quoted}”, which is no step"));
            };
            actions.extend(word_actions.take(MAX_ACTIONS + 1));
            if actions.len() > MAX_ACTIONS {
                return Err(format!("is too long: the limit is {} steps", grouped(MAX_ACTIONS as u64)));
            }
            rest = after.trim_start_matches(is_separator);
        }
        Ok(Schedule(actions))
    }
}

/// The length of the request at the start of `text`. Its JSON may hold commas, so only a parser can tell.
fn request_length(text: &str) -> Option<usize> {
    let json = text.strip_prefix('r')?;
    let mut values = serde_json::Deserializer::from_str(json).into_iter::<IgnoredAny>();
    values.next()?.ok()?;
    Some("r".len() + values.byte_offset())
}

/// The actions that one word stands for. They come one by one, since a short word can ask for billions.
fn read_word(word: &str) -> Option<Box<dyn Iterator<Item = Action>>> {
    if request_length(word).is_some() {
        return Some(Box::new(std::iter::once(Action::Request(word["r".len()..].into()))));
    }
    if let Some((first, last)) = word.split_once('-') {
        let numbers = first.parse().ok()?..=last.parse().ok()?;
        if numbers.is_empty() {
            return None;
        }
        return Some(Box::new(numbers.map(Action::Deliver)));
    }
    let (action, count) = word.split_once('*').unwrap_or((word, "1"));
    Some(Box::new(std::iter::repeat_n(read_action(action)?, count.parse().ok()?)))
}

/// A 0 or a 1 for each protection, in the order of the fields.
fn read_protections(digits: &str) -> Option<Protections> {
    let is_on = |digit: char| digit.to_digit(2).map(|bit| bit == 1);
    let switches: Vec<bool> = digits.chars().map(is_on).collect::<Option<_>>()?;
    let [deduplication, ordering, resend] = switches[..] else { return None };
    Some(Protections { deduplication, ordering, resend })
}

fn read_action(word: &str) -> Option<Action> {
    if let Ok(number) = word.parse() {
        return Some(Action::Deliver(number));
    }
    let (letter, argument) = word.split_at_checked(1)?;
    let thread = |text: &str| text.parse().ok().map(Address);
    match letter.to_ascii_lowercase().as_str() {
        "x" => argument.parse().ok().map(Action::Drop),
        "c" => argument.parse().ok().map(Action::Duplicate),
        "w" => argument.parse().ok().map(Action::Delay),
        "t" => thread(argument).map(Action::TimeOut),
        "s" => thread(argument).map(Action::Stop),
        "b" => thread(argument).map(Action::Restart),
        "p" => read_protections(argument).map(Action::Protect),
        "j" => {
            let (worker, older_jobs) = argument.split_once(':').unwrap_or((argument, "0"));
            Some(Action::RunJob { worker: thread(worker)?, older_jobs: older_jobs.parse().ok()? })
        }
        _ => None,
    }
}
