//! Each thread as the learner sees it: its state, its variables, and its program with the marked lines.

use super::{Run, Setup};
use crate::runtime::Address;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Card {
    pub name: String,
    pub state: ThreadState,
    pub variables: Vec<ShownVariable>,
    pub lines: Vec<ShownLine>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum ThreadState {
    /// It has nothing to do.
    #[default]
    Idle,
    /// It has a message to handle or a job to run.
    Ready,
    Busy,
    /// It is blocked until a message of this kind comes.
    Waiting(String),
    Crashed,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ShownVariable {
    pub name: String,
    pub value: String,
    /// By the latest step.
    pub has_changed: bool,
    /// Whether it outlasts a restart.
    pub is_kept: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ShownLine {
    pub text: String,
    pub mark: Option<LineState>,
    /// Whether a repair put it there.
    pub is_new: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LineState {
    /// The thread is blocked on this line.
    Blocked,
    /// One of the choices would start the thread here.
    Next,
    /// The latest step ran this line.
    JustRan,
}

impl ThreadState {
    pub fn words(&self) -> String {
        match self {
            ThreadState::Idle => "idle".into(),
            ThreadState::Ready => "ready".into(),
            ThreadState::Busy => "busy".into(),
            ThreadState::Waiting(kind) => format!("waiting for {kind}"),
            ThreadState::Crashed => "crashed".into(),
        }
    }
}

/// The step that led to a run: the state before it, and the thread whose handler it ran, if any.
pub(super) struct LatestStep<'a> {
    pub before: &'a Run,
    pub worker: Option<Address>,
}

/// `original` is the setup before any repair.
pub(super) fn cards(run: &Run, latest: Option<LatestStep>, original: &Setup) -> Vec<Card> {
    let mut cards = Vec::new();
    for (seat, program) in run.setup.threads.iter().enumerate() {
        let worker = Address::worker(seat);
        let before = latest.as_ref().filter(|step| step.worker == Some(worker)).map(|step| step.before);
        let next_lines = next_lines(run, worker);
        let machine = run.machine(worker);
        let mark_of = |line: usize| {
            if run.is_stopped(worker) {
                None
            } else if machine.blocked_at == Some(line) {
                Some(LineState::Blocked)
            } else if next_lines.contains(&line) {
                Some(LineState::Next)
            } else if (before.is_some() || latest.is_none()) && run.lines_run(worker).contains(&line) {
                Some(LineState::JustRan)
            } else {
                None
            }
        };
        let old_program = original.threads.iter().find(|old| old.name == program.name);
        let mut old_lines: Vec<&str> = old_program.map_or(Vec::new(), |old| old.source.lines().collect());
        let mut lines = Vec::new();
        for (line, text) in program.source.lines().enumerate() {
            lines.push(ShownLine {
                text: text.into(),
                mark: mark_of(line),
                is_new: !cross_off(&mut old_lines, text),
            });
        }
        cards.push(Card {
            name: program.name.clone(),
            state: state_of(run, worker, !next_lines.is_empty()),
            variables: variables_of(run, before, worker),
            lines,
        });
    }
    cards
}

/// Returns whether the line was there. Each old line accounts for one line of the repaired program.
fn cross_off(old_lines: &mut Vec<&str>, line: &str) -> bool {
    let Some(place) = old_lines.iter().position(|old| *old == line) else { return false };
    old_lines.remove(place);
    true
}

fn next_lines(run: &Run, worker: Address) -> Vec<usize> {
    let choices = run.choices();
    let mut lines = Vec::new();
    for queued in run.queued().iter().filter(|queued| queued.to == worker) {
        lines.extend(queued.line.ok());
    }
    for job in run.scheduled().iter().filter(|job| job.worker == worker && choices.contains(&job.action())) {
        lines.extend(run.machine(worker).script.line_of_job(job.label));
    }
    lines
}

pub(super) fn state_of(run: &Run, worker: Address, has_next_line: bool) -> ThreadState {
    let machine = run.machine(worker);
    if run.is_stopped(worker) {
        ThreadState::Crashed
    } else if let Some(kind) = machine.awaited_kind() {
        ThreadState::Waiting(kind.into())
    } else if machine.unfinished_work().is_some() {
        ThreadState::Busy
    } else if has_next_line {
        ThreadState::Ready
    } else {
        ThreadState::Idle
    }
}

pub(super) fn variables_of(run: &Run, before: Option<&Run>, worker: Address) -> Vec<ShownVariable> {
    let mut shown = Vec::new();
    for (name, value) in run.machine(worker).variables() {
        let has_changed = before.is_some_and(|before| before.machine(worker).value(name) != Some(value));
        shown.push(ShownVariable {
            name: name.into(),
            value: value.to_string(),
            has_changed,
            is_kept: run.machine(worker).is_kept(name),
        });
    }
    shown
}
