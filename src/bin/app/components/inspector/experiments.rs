use guess_four::{
    actor::Address,
    relay::{Input, Tamper},
    text::listed,
};
use leptos::prelude::*;

use crate::{
    components::fields::{button, menu},
    session::Session,
};

pub fn buttons(session: Session) -> AnyView {
    let (running, armed) = (session.memo(|table| !table.relay.over), session.memo(|table| table.relay.armed));
    let has_dropped = session.memo(|table| !table.relay.dropped.is_empty());
    let arm = move |label, tamper| {
        let is_armed = move || armed.get() == Some(tamper);
        button(label, move || session.input(Input::Arm((!is_armed()).then_some(tamper))))
            .enabled(move || running.get())
            .pressed(is_armed)
            .view()
    };
    let (workers, victim) =
        (session.memo(|table| table.trace.names[1..].to_vec()), RwSignal::new(String::new()));
    let stop = move || {
        let index = workers.read().iter().position(|name| *name == victim.get());
        session.input(Input::StopWorker(Address::worker(index.unwrap_or(0))));
    };
    let victims = move || {
        let options = workers.get().into_iter().map(|name| (name.clone(), name)).collect();
        (workers.read().len() > 1).then(|| {
            menu("Which worker", options, victim.into(), Callback::new(move |name| victim.set(name)))
        })
    };
    view! {
        {arm("Drop next", Tamper::Drop)}
        {arm("Duplicate next", Tamper::Duplicate)}
        {arm("Delay next", Tamper::Delay)}
        {button("Redeliver", move || session.press(Input::Redeliver)).enabled(move || has_dropped.get()).view()}
        <span class="field">{button("Stop worker", stop).enabled(move || running.get()).view()} {victims}</span>
    }
    .into_any()
}

pub fn stall(session: Session) -> AnyView {
    let words = session.memo(|table| {
        let (relay, trace) = (Some(&table.relay).filter(|relay| relay.is_stalled())?, &table.trace);
        let lost = relay.dropped.iter().map(|lost| {
            format!(
                "#{} ({} from {} to {})",
                lost.number,
                trace.explain(lost.number).0.kind,
                trace.name(lost.from),
                trace.name(lost.to)
            )
        });
        let mut waits: Vec<String> = relay
            .peers
            .iter()
            .map(|peer| format!("{} is {}", trace.name(peer.address), peer.status.activity.words()))
            .collect();
        if relay.dropped.iter().any(|lost| lost.to == Address::MAIN) {
            waits.push("main is waiting for the lost message".into());
        }
        Some(format!(
            "Stalled: {}. Lost: {}. Redeliver recovers the game.",
            listed(&waits, "and"),
            listed(&lost.collect::<Vec<_>>(), "and")
        ))
    });
    view! { <div role="status">{move || words.get().map(|words| view! { <p class="notice" data-testid="stalled">{words}</p> })}</div> }.into_any()
}
