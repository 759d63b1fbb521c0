//! The stages, each with how far its check has got. Under any other tab they are a strip below the editor.

use guess_four::{
    check::Verdict,
    course::Stage,
    text::{counted, listed},
};
use leptos::prelude::*;

use super::{Bench, Tab};
use crate::kit::{Announcer, Button, Notice, ticked};

#[component]
pub fn StageList(
    bench: Bench,
    goal: Option<String>,
    passed: Signal<Vec<String>>,
    failed: Signal<Vec<String>>,
) -> impl IntoView {
    let checking = bench.checking;
    let mut rows = Vec::new();
    for name in bench.stages.get_value() {
        if let Some(stage) = bench.exercise.with_value(|exercise| exercise.stage(&name).cloned()) {
            rows.push(
                view! { <StageRow bench stage is_goal={goal.as_ref() == Some(&name)} passed failed /> },
            );
        }
    }
    let summary = move || {
        if checking.is_running.get() {
            return "Checking…".to_string();
        }
        let mut parts = Vec::new();
        for status in checking.statuses.read().iter() {
            let words = match status.verdict {
                Some(Verdict::Pass(_)) => "passes",
                Some(Verdict::Fail(_)) => "fails",
                Some(Verdict::Undecided(_)) => "is undecided",
                None => continue,
            };
            parts.push(format!("{} {words}", status.stage));
        }
        listed(&parts, "and")
    };
    let is_stale = Memo::new(move |_| {
        checking.program.read().as_ref().is_some_and(|program| !bench.is_current(program))
    });
    let staleness = move || is_stale.get().then(|| "The program has changed since this check.".to_string());
    let is_open = move || bench.tab.get() == Tab::Stages;
    view! {
        <div
            class=move || if is_open() { "stage-list open" } else { "stage-list strip" }
            role=move || if is_open() { "tabpanel" } else { "group" }
            tabindex=move || is_open().then_some("0")
            aria-label="Stages"
        >
            <Notice words=staleness hook="stale" />
            <ol class="stages">{rows}</ol>
            <Announcer words=summary />
        </div>
    }
}

#[component]
fn StageRow(
    bench: Bench,
    stage: Stage,
    is_goal: bool,
    passed: Signal<Vec<String>>,
    failed: Signal<Vec<String>>,
) -> impl IntoView {
    let checking = bench.checking;
    let name = StoredValue::new(stage.name.clone());
    let place = move || checking.statuses.read().iter().position(|status| status.stage == *name.read_value());
    let verdict = Memo::new(move |_| checking.statuses.read()[place()?].verdict.clone());
    let word = move || verdict.read().as_ref().map(Verdict::word);
    let rule = move || verdict.read().as_ref().and_then(Verdict::rule).map(String::from);
    let badge = Memo::new(move |_| match (word(), rule()) {
        (_, Some(rule)) => ("✗", format!("Fail: {rule}")),
        (Some("pass"), None) => ("✓", "Pass".into()),
        (Some(_), None) => ("?", "Undecided".into()),
        _ if checking.is_running.get() => {
            let states = place().map_or(0, |place| checking.statuses.read()[place].states);
            ("…", format!("Checking: {}", counted(states.into(), "state")))
        }
        _ if passed.read().contains(&name.read_value()) => ("✓", "Passed earlier".into()),
        _ if failed.read().contains(&name.read_value()) => ("✗", "Not passed earlier".into()),
        _ if checking.program.read().is_some() => ("", "Stopped".into()),
        _ => ("", "Not checked".to_string()),
    });
    let finding = move || {
        let verdict = verdict.get()?;
        let button = verdict.failing_run().cloned().map(|run| {
            let show = move || bench.show_run(name.get_value(), run.clone());
            view! { <Button label="Show the run" on_press=show /> }
        });
        Some(view! {
            <p class="finding">{verdict.sentence().to_string()}</p>
            {button}
        })
    };
    view! {
        <li
            data-testid="stage"
            data-name=stage.name.clone()
            data-verdict=word
            data-rule=rule
            aria-current=is_goal.then_some("step")
        >
            <h2>{stage.label()} {is_goal.then(|| view! { <i>"your task"</i> })}</h2>
            <b class="badge">{move || badge.read().0} " " <span>{move || badge.get().1}</span></b>
            <p class="asking">
                <span class="muted">{stage.surprises()}</span>
                " "
                {ticked(&stage.question)}
            </p>
            {finding}
        </li>
    }
}
