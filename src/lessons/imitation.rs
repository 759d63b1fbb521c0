//! Makes the choices of one run on other programs, as nearly as those allow.
//!
//! A repair numbers its messages differently, and may rename some or add more. So a step is known by what a
//! person would know it by: "lose the second `part` from Phone to Cloud".

use super::{
    MAX_STEPS, Playthrough, Setup,
    event::{Event, EventKind, Sent},
    offers::why_held,
};
use crate::runtime::{Action, Address};

/// A repair may try for ever to reach a thread that has crashed, so a run gets only so many steps to settle.
const STEPS_TO_SETTLE: usize = 40;
/// How many of a repair's own steps may come before the next step of the attack.
const STEPS_BETWEEN: usize = 6;

/// What may stand in for a step that has no exact counterpart. Each allows all that the one before does.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Leeway {
    Nothing,
    /// A fault strikes another message, where its own is not sent any more.
    Faults,
    /// A message or job of a new name stands in for one that has gone.
    Renaming,
}

/// The attack's choices on `setup`, and after them an untroubled run to the end.
pub(super) fn under_attack(attack: &Playthrough, setup: &Setup) -> Playthrough {
    let faults = |run: &Playthrough| run.events.iter().filter(|event| event.kind.is_fault()).count();
    let mut run = imitate(attack, setup, Leeway::Renaming);
    // Stand-ins for its deliveries may have left its faults nothing to strike.
    if faults(&run) < faults(attack) {
        let other = imitate(attack, setup, Leeway::Faults);
        if faults(&other) > faults(&run) {
            run = other;
        }
    }
    let limit = MAX_STEPS.min(run.steps_in_all() + STEPS_TO_SETTLE);
    while run.steps_in_all() < limit {
        let Some((action, _)) = choices(&run).into_iter().find(|(_, event)| !event.kind.is_fault()) else {
            break;
        };
        run.push(action);
    }
    run
}

/// Leaves out each step of the model that has no counterpart.
pub(super) fn imitate(model: &Playthrough, setup: &Setup, leeway: Leeway) -> Playthrough {
    let mut imitation = Imitation { model, leeway, run: Playthrough::new(setup, &[]) };
    for wanted in &model.events {
        if imitation.run.steps_in_all() + STEPS_BETWEEN < MAX_STEPS {
            imitation.follow(wanted);
        }
    }
    imitation.run
}

struct Imitation<'a> {
    model: &'a Playthrough,
    leeway: Leeway,
    run: Playthrough,
}

impl Imitation<'_> {
    fn follow(&mut self, wanted: &Event) {
        let length = self.run.steps_in_all();
        for _ in 0..STEPS_BETWEEN {
            if let Some(action) = self.counterpart(wanted) {
                return self.run.push(action);
            }
            let Some(action) = self.step_of_its_own() else { break };
            self.run.push(action);
        }
        if let Some(words) = self.why_foiled(wanted) {
            return self.run.foiled.push((self.run.steps_in_all(), words));
        }
        self.run.truncate(length);
        if wanted.kind.is_fault() && self.leeway >= Leeway::Faults {
            match choices(&self.run).into_iter().find(|(_, event)| event.kind == wanted.kind) {
                Some((action, _)) => self.run.push(action),
                None => self.run.foiled.push((self.run.steps_in_all(), no_room_for(wanted.kind).into())),
            }
        }
    }

    fn counterpart(&self, wanted: &Event) -> Option<Action> {
        let mut candidates = choices(&self.run);
        candidates
            .retain(|(_, event)| event.kind == wanted.kind && self.is_same(wanted.worker, event.worker));
        let is_exact = |event: &Event| match (&wanted.message, &event.message) {
            (Some(wanted), Some(message)) => self.is_same_message(wanted, message),
            _ => event.subject == wanted.subject,
        };
        let is_renamed = |event: &Event| match (&wanted.message, &event.message) {
            (Some(wanted), Some(message)) => {
                let is_still_sent = self.run.sent.iter().any(|each| each.kind == wanted.kind);
                self.is_same(wanted.from, message.from) && self.is_new(event) && !is_still_sent
            }
            _ => self.is_new(event),
        };
        let exact = candidates.iter().find(|(_, event)| is_exact(event));
        exact
            .or(candidates.iter().find(|(_, event)| self.leeway == Leeway::Renaming && is_renamed(event)))
            .map(|(action, _)| action.clone())
    }

    /// A step that the model knows nothing of, such as an acknowledgement that a repair has added.
    fn step_of_its_own(&self) -> Option<Action> {
        let is_own = |event: &Event| {
            matches!(event.kind, EventKind::Deliver | EventKind::Job | EventKind::Finish)
                && self.is_new(event)
        };
        choices(&self.run).into_iter().find(|(_, event)| is_own(event)).map(|(action, _)| action)
    }

    /// Says so if the very message is there, and cannot be delivered.
    fn why_foiled(&self, wanted: &Event) -> Option<String> {
        let message =
            self.run.sent.iter().find(|sent| {
                wanted.message.as_ref().is_some_and(|wanted| self.is_same_message(wanted, sent))
            })?;
        let queued = self.run.run().queued().iter().find(|queued| queued.number == message.number)?;
        Some(format!("{} is held: {}", message.text, why_held(self.run.run(), queued)?))
    }

    fn is_new(&self, event: &Event) -> bool {
        match &event.message {
            Some(message) => !self.model.sent.iter().any(|known| known.kind == message.kind),
            None => !self.model.events.iter().any(|known| known.subject == event.subject),
        }
    }

    fn is_same_message(&self, in_model: &Sent, here: &Sent) -> bool {
        self.is_same(in_model.from, here.from)
            && self.is_same(in_model.to, here.to)
            && (&in_model.kind, in_model.ordinal) == (&here.kind, here.ordinal)
    }

    fn is_same(&self, in_model: Address, here: Address) -> bool {
        self.model.run().setup.name_of(in_model) == self.run.run().setup.name_of(here)
    }
}

fn choices(run: &Playthrough) -> Vec<(Action, Event)> {
    let with_event = |action: Action| Event::of(run.run(), &run.sent, &action).map(|event| (action, event));
    run.run().choices().into_iter().filter_map(with_event).collect()
}

fn no_room_for(fault: EventKind) -> &'static str {
    match fault {
        EventKind::Lose => "nothing can be lost here",
        EventKind::Double => "nothing can be doubled here",
        _ => "no thread can crash here",
    }
}
