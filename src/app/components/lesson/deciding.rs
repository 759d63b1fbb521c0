//! The panel in which all is decided: the choices, then the repairs, with the tools and the hints.

use guess_four::{
    lessons::{Cue, Exhibit, Press, Study, has_reached_the_idea},
    text::counted,
};
use leptos::prelude::*;

use super::{
    Homework, Learner,
    cards::AttendedProgram,
    choices::Choices,
    learner::{CueOptions, cue_button, tool},
    prose::prose,
    repairs::Repairs,
};
use crate::kit::When;

#[component]
pub(super) fn Deciding(learner: Learner, homework: Option<Homework>) -> impl IntoView {
    let is_projected = learner.is_projected;
    let has_repairs = learner.memo(|study| study.is_goal_met() && !study.puzzle().repairs().is_empty());
    let is_at_end = learner.memo(|study| study.on_show().is_at_end());
    // A projector has room for the repairs or for a run of one, and not for both.
    let lists_repairs = Memo::new(move |_| has_repairs.get() && (is_at_end.get() || !is_projected.get()));
    let has_exhibit = learner.memo(|study| study.exhibit().is_some());
    let heading = move || heading(&learner.study.read(), lists_repairs.get());
    let latest = learner.memo(|study| study.on_show().latest());
    let is_crowded = move || is_projected.get() && lists_repairs.get();
    let plan = learner.memo(|study| study.plan().filter(|_| !study.can_undo()).cloned());
    view! {
        <section class="card deciding" tabindex="0" role="group" aria-label="What happens next">
            <h2 tabindex="-1">{move || prose(&heading())}</h2>
            <When is=lists_repairs>
                <Repairs learner homework />
            </When>
            <When is=move || !is_crowded()>
                <p class="latest" aria-live="polite">
                    {move || prose(
                        &latest.get().or(plan.get()).unwrap_or("Nothing has happened yet.".into()),
                    )}
                </p>
                <When is=has_exhibit>
                    <Stepper learner />
                </When>
            </When>
            <When is=learner.memo(Study::may_choose)>
                <Choices learner />
            </When>
            <Tools learner is_homework=homework.is_some() />
            <Hints learner />
            <When is=move || is_projected.get() && !is_crowded()>
                <AttendedProgram learner />
            </When>
        </section>
    }
}

fn heading(study: &Study, lists_repairs: bool) -> String {
    match study.exhibit() {
        _ if lists_repairs => "Now mend it. Which repair always holds?".into(),
        Some(Exhibit::Repair(repair)) => study.puzzle().repairs()[repair].title.clone(),
        Some(Exhibit::Solution) => "A solution to another version".into(),
        None if study.is_solved() => "You did it".into(),
        None => "What happens next? You choose.".into(),
    }
}

#[component]
fn Stepper(learner: Learner) -> impl IntoView {
    let position = learner.memo(|study| study.on_show().steps_shown().len());
    let length = learner.memo(|study| study.on_show().steps_in_all());
    let is_at_end = Some(learner.memo(|study| study.on_show().is_at_end()));
    let go_to = move |event| {
        learner.take(Cue::Press(Press::MoveTo(event_target_value(&event).parse().unwrap_or(0))));
    };
    view! {
        <When is=move || length.get() != 0>
            <div class="stepper">
                <input
                    type="range"
                    aria-label="Step of the run"
                    min="0"
                    max=move || length.get().to_string()
                    prop:value=move || position.get().min(length.get()).to_string()
                    on:input=go_to
                />
                <span>
                    {move || format!("{} of {}", position.get(), counted(length.get() as u64, "step"))}
                </span>
                {tool(learner, "Forward", Press::Forward, is_at_end)}
                {tool(learner, "To the end", Press::ToTheEnd, is_at_end)}
            </div>
        </When>
    }
}

#[component]
fn Tools(learner: Learner, is_homework: bool) -> impl IntoView {
    let is_projected = learner.is_projected;
    let is_at_the_start = learner.memo(|study| !study.can_undo());
    let stage = learner.memo(|study| {
        (study.exhibit(), study.on_show().is_at_end(), study.is_goal_met(), has_reached_the_idea(study))
    });
    // Each keeps its place in the row, so that a button which stays keeps the focus.
    let shown_if = move |label: &'static str, press: Press, is_shown: Signal<bool>| {
        view! { <When is=is_shown>{tool(learner, label, press.clone(), None)}</When> }
    };
    let exhibit = move || stage.get().0;
    let is_in_a_run = move || is_projected.get() && exhibit().is_some() && !stage.get().1;
    let is_in_a_repair = move || is_in_a_run() && matches!(exhibit(), Some(Exhibit::Repair(_)));
    let has_help = move || exhibit().is_none() && !(is_projected.get() && stage.get().2);
    let can_leave =
        move || exhibit().is_some() && !is_in_a_repair() && (!is_projected.get() || is_in_a_run());
    view! {
        <div class="row lesson-tools">
            <When is=move || {
                is_projected.get() && stage.get().3 && !is_in_a_run()
            }>{cue_button(learner, Cue::Idea, "The idea".into_any(), CueOptions::default())}</When>
            {tool(learner, "Undo", Press::Undo, Some(is_at_the_start))}
            {shown_if("Reset", Press::Reset, Signal::derive(move || !is_in_a_run()))}
            {shown_if("Hint", Press::Hint, Signal::derive(has_help))}
            {shown_if(
                "Show a solution",
                Press::ShowSolution,
                Signal::derive(move || has_help() && !is_homework),
            )}
            {shown_if("Back to the repairs", Press::CloseRepair, Signal::derive(is_in_a_repair))}
            {shown_if("Back to my run", Press::BackToMyRun, Signal::derive(can_leave))}
        </div>
    }
}

#[component]
fn Hints(learner: Learner) -> impl IntoView {
    let hints = learner.memo(|study| study.hints().to_vec());
    let advice = learner.memo(|study| study.advice().map(String::from));
    let hint = |(number, words): (u32, String)| {
        view! {
            <p data-testid="hint">
                <b>{format!("Hint {number}. ")}</b>
                {prose(&words)}
            </p>
        }
    };
    view! {
        <div class="hints" aria-live="polite">
            {move || (1..).zip(hints.get()).map(hint).collect_view()}
            {move || {
                advice
                    .get()
                    .map(|words| {
                        view! {
                            <p class="notice" data-testid="advice">
                                {words}
                            </p>
                        }
                    })
            }}
        </div>
    }
}
