//! The second half of a lesson: picking a repair, and the checker's verdict on it.

use guess_four::{
    lessons::{Cue, Exhibit, Press, RepairOutcome, Study},
    text::counted,
};
use leptos::prelude::*;

use super::{
    Homework, Learner,
    learner::{CueOptions, cue_button},
    prose::prose,
};

#[component]
pub(super) fn Repairs(learner: Learner, homework: Option<Homework>) -> impl IntoView {
    let promise =
        learner.memo(|study| study.puzzle().mending.as_ref().map(|mending| mending.promise.clone()));
    let repairs = learner.memo(|study| {
        study
            .puzzle()
            .repairs()
            .iter()
            .map(|repair| (repair.name.clone(), repair.title.clone()))
            .collect::<Vec<_>>()
    });
    let terms = move || {
        let first = homework.filter(|homework| homework.counts_repair)?.first_repair.get();
        let words = match first.and_then(|first| repairs.get().into_iter().find(|(name, _)| *name == first)) {
            Some((_, title)) => {
                format!("Your first choice is the one that counts: “{title}”. Try the others freely.")
            }
            None => "Your first choice counts for half of this lesson’s marks, and cannot be changed.".into(),
        };
        Some(view! {
            <p class="notice" data-testid="repair-terms">
                {prose(&words)}
            </p>
        })
    };
    let row = move |(index, (name, title))| view! { <RepairRow learner index name title /> };
    view! {
        <div class="repairs">
            <p>"It must keep this true: " {move || prose(&promise.get().unwrap_or_default())}</p>
            {terms}
            <ul aria-label="Repairs">
                {move || repairs.get().into_iter().enumerate().map(row).collect_view()}
            </ul>
        </div>
    }
}

#[component]
fn RepairRow(learner: Learner, index: usize, name: String, title: String) -> impl IntoView {
    let is_shown = learner.memo(move |study| study.exhibit() == Some(Exhibit::Repair(index)));
    let word = learner.memo(move |study| {
        study.verdict_on(index).map(|verdict| if verdict.holds() { "holds" } else { "breaks" })
    });
    let finding = learner.memo(move |study| finding(study, index));
    let verdict = move || {
        let (lead, words) = finding.get()?;
        Some(view! {
            <b>{lead}</b>
            " "
            {is_shown.get().then(|| prose(&words))}
        })
    };
    let label = view! { <span>{prose(&title)}</span> }.into_any();
    view! {
        <li
            class=move || is_shown.get().then_some("shown")
            data-testid="repair"
            data-name=name
            data-verdict=move || word.get()
        >
            {cue_button(learner, Cue::Press(Press::TryRepair(index)), label, CueOptions::default())}
            <p aria-live="polite">{verdict}</p>
        </li>
    }
}

/// The verdict in brief, and then what happened and why.
fn finding(study: &Study, index: usize) -> Option<(&'static str, String)> {
    let reason = &study.puzzle().repairs().get(index)?.reason;
    Some(match study.verdict_on(index)? {
        RepairOutcome::Holds { states } => {
            let states = counted((*states).into(), "state");
            ("✓ It holds.", format!("{reason} Every order of events was tried ({states})."))
        }
        RepairOutcome::Breaks { steps, breach } if steps.is_empty() => {
            ("✗ It breaks at the very start.", format!("{breach} {reason}"))
        }
        RepairOutcome::Breaks { breach, .. } => ("✗ It still breaks.", format!("{breach} {reason}")),
        RepairOutcome::TooManyStates => {
            ("? Not known.", format!("It has too many runs to try them all. {reason}"))
        }
    })
}
