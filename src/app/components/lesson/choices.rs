//! What the learner may do next.

use guess_four::lessons::{Choice, Cue, Offer, OfferKind, Press};
use leptos::prelude::*;

use super::{
    Learner,
    learner::{CueOptions, cue_button},
};
use crate::components::node_colour::accent;

#[component]
pub(super) fn Choices(learner: Learner) -> impl IntoView {
    let offers = learner.memo(|study| study.on_show().offers());
    let rows = move || {
        let (crashes, others): (Vec<Offer>, Vec<Offer>) =
            offers.get().into_iter().partition(|offer| offer.kind == OfferKind::Crash);
        let mut rows: Vec<AnyView> = others.into_iter().map(|offer| offer_row(learner, offer)).collect();
        if !crashes.is_empty() {
            let buttons = crashes.into_iter().flat_map(|offer| offer.choices).map(|choice| {
                let label = format!("{} {}", choice.verb, choice.object);
                button(learner, choice, label)
            });
            rows.push(view! { <li class="crashes">{buttons.collect_view()}</li> }.into_any());
        }
        rows
    };
    view! {
        <ul class="offers" aria-label="Waiting to happen">
            {rows}
        </ul>
    }
}

fn offer_row(learner: Learner, offer: Offer) -> AnyView {
    let buttons = offer.choices.into_iter().map(|choice| {
        let label = choice.verb.to_string();
        button(learner, choice, label)
    });
    let class = offer.obstacle.is_some().then_some("held");
    view! {
        <li class=class style=accent(offer.seat)>
            <p>
                <code>{offer.subject}</code>
                " "
                <small>{offer.place}</small>
            </p>
            {buttons.collect_view()}
            {offer.obstacle.map(|why| view! { <small class="obstacle">{why}</small> })}
        </li>
    }
    .into_any()
}

fn button(learner: Learner, Choice { action, verb, object }: Choice, label: String) -> AnyView {
    let options =
        CueOptions { hook: Some("choice"), spoken: Some(format!("{verb} {object}")), is_idle: None };
    cue_button(learner, Cue::Press(Press::Choose(action)), label.into_any(), options)
}
