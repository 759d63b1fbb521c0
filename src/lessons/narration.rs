//! Tells one step of a run in words, for the eye and for a screen reader.

use super::{
    Run,
    cards::variables_of,
    event::{Event, EventKind},
};
use crate::{runtime::Address, text::listed};

pub(super) fn narrate(before: &Run, event: &Event, after: &Run) -> String {
    let mut told = what_was_chosen(before, event);
    if event.kind.runs_a_handler() {
        let effects = effects(before, after, event.worker);
        if !effects.is_empty() {
            told += &format!(" It {}.", listed(&effects, "and"));
        }
    }
    told
}

fn what_was_chosen(before: &Run, event: &Event) -> String {
    let name = before.setup.name_of(event.worker);
    let sender = event.message.as_ref().map_or("", |message| before.setup.name_of(message.from));
    let subject = &event.subject;
    match event.kind {
        EventKind::Deliver => format!("{name} got `{subject}` from {sender}."),
        EventKind::Lose => format!("`{subject}` from {sender} to {name} was lost."),
        EventKind::Double => format!("`{subject}` from {sender} to {name} was doubled."),
        EventKind::Job => format!("{name} ran its job `{subject}`."),
        EventKind::Finish => format!("{name} finished {subject}."),
        EventKind::Timer => format!("{name} saw its timer `{subject}` run out."),
        EventKind::Crash => format!("{name} crashed. Nobody is told."),
        EventKind::Restart => format!("{name} crashed, and started again."),
    }
}

/// Each follows the word "it".
fn effects(before: &Run, after: &Run, worker: Address) -> Vec<String> {
    let mut effects = Vec::new();
    for variable in variables_of(after, Some(before), worker).iter().filter(|each| each.has_changed) {
        effects.push(format!("set `{}` to {}", variable.name, variable.value));
    }
    let old_numbers: Vec<u32> = before.queued().iter().map(|queued| queued.number).collect();
    // One message to several threads is told once.
    let mut sent: Vec<(String, Vec<&str>)> = Vec::new();
    for queued in after.queued().iter().filter(|queued| !old_numbers.contains(&queued.number)) {
        let (text, receiver) = (queued.message.to_string(), after.setup.name_of(queued.to));
        match sent.last_mut() {
            Some((last, receivers)) if *last == text && !receivers.contains(&receiver) => {
                receivers.push(receiver)
            }
            _ => sent.push((text, vec![receiver])),
        }
    }
    for (text, receivers) in sent {
        effects.push(format!("sent `{text}` to {}", listed(&receivers, "and")));
    }
    let machine = after.machine(worker);
    if let Some(kind) = machine.awaited_kind() {
        effects.push(format!("now waits for `{kind}`"));
    } else if machine.unfinished_work().is_some() {
        effects.push("is now busy".into());
    }
    effects
}
