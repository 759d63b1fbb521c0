//! Tells one step of a run in words, for the eye and for a screen reader.

use super::{Run, cards::variables_of};
use crate::{
    runtime::{Action, Address},
    text::listed,
};

/// The thread whose handler an action runs.
pub(super) fn acting_worker(before: &Run, action: &Action) -> Option<Address> {
    match *action {
        Action::RunJob { worker, .. } | Action::Restart(worker) => Some(worker),
        Action::Deliver(number) => {
            before.queued().iter().find(|queued| queued.number == number).map(|queued| queued.to)
        }
        _ => None,
    }
}

pub(super) fn narrate(before: &Run, action: &Action, after: &Run) -> String {
    let mut told = what_was_chosen(before, action).unwrap_or_default();
    if let Some(worker) = acting_worker(before, action) {
        let effects = effects(before, after, worker);
        if !effects.is_empty() {
            told += &format!(" It {}.", listed(&effects, "and"));
        }
    }
    told
}

fn what_was_chosen(before: &Run, action: &Action) -> Option<String> {
    let name = |worker: Address| before.setup.name_of(worker);
    let queued = before.queued();
    let message = |number: u32| {
        let found = queued.iter().find(|queued| queued.number == number)?;
        Some((&found.message, name(found.from), name(found.to)))
    };
    match *action {
        Action::Deliver(number) => {
            message(number).map(|(what, from, to)| format!("{to} got `{what}` from {from}."))
        }
        Action::Drop(number) => {
            message(number).map(|(what, from, to)| format!("`{what}` from {from} to {to} was lost."))
        }
        Action::Duplicate(number) => {
            message(number).map(|(what, from, to)| format!("`{what}` from {from} to {to} was doubled."))
        }
        Action::Stop(worker) => Some(format!("{} crashed. Nobody is told.", name(worker))),
        Action::Restart(worker) => Some(format!("{} crashed and started again.", name(worker))),
        _ => {
            let job = before.scheduled().into_iter().find(|job| job.action() == *action)?;
            let owner = name(job.worker);
            Some(match job.label.strip_prefix("finish ") {
                Some(work) => format!("{owner} finished {work}."),
                None if job.is_timer => format!("{owner} saw its timer `{}` run out.", job.label),
                None => format!("{owner} ran its job `{}`.", job.label),
            })
        }
    }
}

/// Each follows the word "it".
fn effects(before: &Run, after: &Run, worker: Address) -> Vec<String> {
    let mut effects = Vec::new();
    for variable in variables_of(after, Some(before), worker).iter().filter(|each| each.has_changed) {
        effects.push(format!("set `{}` to {}", variable.name, variable.value));
    }
    let old_numbers: Vec<u32> = before.queued().iter().map(|queued| queued.number).collect();
    for sent in after.queued().iter().filter(|queued| !old_numbers.contains(&queued.number)) {
        effects.push(format!("sent `{}` to {}", sent.message, after.setup.name_of(sent.to)));
    }
    let machine = after.machine(worker);
    if let Some(kind) = machine.awaited_kind() {
        effects.push(format!("now waits for `{kind}`"));
    } else if machine.unfinished_work().is_some() {
        effects.push("is now busy".into());
    }
    effects
}
