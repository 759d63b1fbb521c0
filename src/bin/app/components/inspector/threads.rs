//! A card per thread: what it says it is doing, its scheduled jobs, and the messages held for it.

use guess_four::{
    actor::Address,
    relay::{Input, PINGS_TO_MISS},
    text::{counted, decimal},
};
use leptos::prelude::*;

use crate::{
    components::{fields::button, rows},
    reactive::tidy_memo,
    session::{Session, Table},
};

const HELD_SHOWN: usize = 6;

pub fn threads(session: Session) -> AnyView {
    let lanes = session.memo(|table| table.trace.lanes());
    let keys = Signal::derive(move || vec![session.games.get().into(); lanes.read().len()]);
    view! {
        <div class="threads" tabindex="0" role="group" aria-label="Threads">
            {rows(keys, move |index| card(session, lanes.read()[index]))}
        </div>
    }
    .into_any()
}

fn card(session: Session, address: Address) -> AnyView {
    let name = session.with(|table| table.trace.name(address).to_string()).unwrap_or_default();
    let state = session.memo(move |table| state(table, address, session.position.get()));
    let held = session.memo(move |table| {
        let numbers: Vec<u32> = match session.position.get() {
            Some(position) => table
                .trace
                .pending_at(position)
                .filter(|held| held.to == address)
                .map(|held| held.number)
                .collect(),
            None => table.relay.pending().filter(|held| held.to == address).map(|held| held.number).collect(),
        };
        numbers.into_iter().map(|number| (number, table.trace.explain(number).0.label())).collect::<Vec<_>>()
    });
    let is_present = tidy_memo(move || session.position.get().is_none());
    let offer = move |label: &str, input: Input| {
        let choose = move || {
            session.press(input.clone());
            crate::browser::focus(".threads");
        };
        button(label, choose).class("held").enabled(move || is_present.get()).view()
    };
    let choice = move |(number, label): (u32, String)| {
        offer(&format!("Deliver #{number} {label}"), Input::Choose(number))
    };
    let can_wake = session.memo(move |Table { relay, .. }| {
        relay.paused && relay.peers.iter().any(|peer| peer.address == address && !peer.status.jobs.is_empty())
    });
    view! {
        <div class=format!("thread from-{}", name.replace(' ', "-")) data-testid="thread" data-name=name.clone()>
            <b>{name.clone()}</b>
            {move || state.get().into_iter().map(|line| view! { <span>{line}</span> }).collect_view()}
            {move || can_wake.get().then(|| offer("Run its job", Input::Wake(address)))}
            {move || held.get().into_iter().take(HELD_SHOWN).map(choice).collect_view()}
            {move || held.read().len().checked_sub(HELD_SHOWN + 1).map(|more| format!("and {} more", more + 1))}
        </div>
    }
    .into_any()
}

fn state(Table { relay, trace, .. }: &Table, address: Address, position: Option<usize>) -> Vec<String> {
    let too_early =
        |numbers: Vec<u32>| numbers.into_iter().map(|number| format!("keeps #{number} for later"));
    if address == Address::MAIN {
        let activity = match (position, relay.over, relay.paused) {
            (Some(_), ..) => "looking back",
            (_, true, _) => "finished",
            (_, _, true) => "holding messages",
            _ => "relaying",
        };
        let violations = (relay.violations > 0).then(|| counted(relay.violations.into(), "violation"));
        return [activity.into()].into_iter().chain(violations).chain(too_early(relay.early())).collect();
    }
    let status = trace.status_at(address, position.unwrap_or(usize::MAX));
    let jobs = status.jobs.first().map(|(job, wait)| {
        let more = if status.jobs.len() > 1 {
            format!(", and {} more", status.jobs.len() - 1)
        } else {
            String::new()
        };
        format!("job in {} s: {job}{more}", decimal(f64::from(*wait) / 1000.0, 1))
    });
    let peer =
        relay.peers.get(address.index() - 1).filter(|peer| peer.unanswered_pings > 1 && position.is_none());
    let pings = peer.map(|peer| {
        format!(
            "missed {} of {PINGS_TO_MISS} pings",
            if relay.over { peer.unanswered_pings } else { peer.unanswered_pings - 1 }
        )
    });
    [status.activity.words()].into_iter().chain(jobs).chain(pings).chain(too_early(status.early)).collect()
}
