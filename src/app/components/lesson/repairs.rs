//! The second half of a lesson: picking a repair, and the checker's verdict on it.

use guess_four::{
    lessons::{Exhibit, RepairOutcome},
    text::counted,
};
use leptos::prelude::*;

use super::{Learner, prose::prose};

#[component]
pub(super) fn Repairs(learner: Learner) -> impl IntoView {
    let study = learner.study.read_untracked();
    let promise = study.puzzle.mending.as_ref().map(|mending| mending.promise.clone()).unwrap_or_default();
    let count = study.puzzle.repairs().len();
    view! {
        <section class="card side repairs" aria-label="Repairs">
            <h2>"Now mend it. Which repair holds in every order of events?"</h2>
            <p>"It must keep this true: " {prose(&promise)}</p>
            <ul>{(0..count).map(|index| view! { <RepairRow learner index /> }).collect_view()}</ul>
        </section>
    }
}

#[component]
fn RepairRow(learner: Learner, index: usize) -> impl IntoView {
    let (name, title, reason) = learner.study.with_untracked(|study| {
        let repair = &study.puzzle.repairs()[index];
        (StoredValue::new(repair.name.clone()), repair.title.clone(), repair.reason.clone())
    });
    let verdict = learner.memo(move |study| study.verdict_on(&study.puzzle.repairs()[index]).cloned());
    let is_shown = learner.memo(move |study| study.exhibit() == Some(Exhibit::Repair(name.get_value())));
    let word =
        move || verdict.read().as_ref().map(|verdict| if verdict.holds() { "holds" } else { "breaks" });
    let finding = move || {
        let (lead, words) = match verdict.get()? {
            RepairOutcome::Holds { states } => (
                "✓ It holds. ",
                format!("The computer tried every order of events ({}).", counted(states.into(), "state")),
            ),
            RepairOutcome::Breaks { breach, .. } => {
                let pointer =
                    if is_shown.get() { "That run is shown below." } else { "Press it to see that run." };
                ("✗ It still breaks. ", format!("{breach} {pointer}"))
            }
            RepairOutcome::TooManyStates => ("? ", "It has too many runs to walk them all.".into()),
        };
        Some(view! {
            <p>
                <b>{lead}</b>
                {prose(&words)}
                " "
                {prose(&reason)}
            </p>
        })
    };
    view! {
        <li data-testid="repair" data-name=name.get_value() data-verdict=word>
            <button
                aria-current=move || is_shown.get().then_some("true")
                on:click=move |_| learner.change(|study| study.try_repair(&name.read_value()))
            >
                <span>{prose(&title)}</span>
            </button>
            <div aria-live="polite">{finding}</div>
        </li>
    }
}
