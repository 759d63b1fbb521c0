//! The tab “Checks”: each claim about the file, and what was found.

use guess_four::{check::StageStatus, text::counted};
use leptos::prelude::*;

use super::{
    checks::{Check, Checks},
    draft::Draft,
};
use crate::{
    components::code_box::{Cursor, LineButton},
    kit::{Alert, Button, Notice, Rows, remark, ticked},
};

const ABOUT: &str = "“Run the checks” tests your file as we test ours. In an exercise, each solution must \
    pass every stage, each faulty program must fail, and each starter must run and leave work to do. In a \
    lesson, the goal must be unmet and within reach, right repairs must hold, and wrong ones must break.";

#[component]
pub fn Findings(
    draft: Draft,
    checks: Checks,
    cursor: Cursor,
    /// Gets a program's place among the trials, and its verdicts.
    on_show_run: Callback<(usize, Vec<StageStatus>)>,
) -> impl IntoView {
    let is_stale =
        Memo::new(move |_| checks.subject.read().is_some() && !checks.are_about(&draft.text.read()));
    let staleness = move || is_stale.get().then(|| "The file has changed since these checks.".to_string());
    let summary = move || {
        let (all, failed) = (checks.list.read().len() as u64, checks.failures().len());
        if checks.subject.read().is_none() {
            ABOUT.into()
        } else if checks.is_running.get() {
            "Checking…".into()
        } else if checks.all_hold() {
            format!("All {} hold.", counted(all, "check"))
        } else if failed > 0 {
            format!("{failed} of {} failed.", counted(all, "check"))
        } else {
            "The checks were not finished.".to_string()
        }
    };
    let show_run = Callback::new(move |trial| match is_stale.get() {
        true => remark("The file has changed. Run the checks again."),
        false => on_show_run.run(trial),
    });
    let row = move |place: usize| view! { <Row checks place cursor show_run /> }.into_any();
    view! {
        <div class="side findings">
            <p role="status" data-testid="checks" data-hold=move || checks.all_hold().to_string()>
                {summary}
            </p>
            <Notice words=staleness hook="stale-checks" />
            <Alert words=checks.trouble />
            <ol class="stages">
                <Rows keys=Signal::derive(move || vec![0; checks.list.read().len()]) row />
            </ol>
        </div>
    }
}

#[component]
fn Row(
    checks: Checks,
    place: usize,
    cursor: Cursor,
    show_run: Callback<(usize, Vec<StageStatus>)>,
) -> impl IntoView {
    let check = Memo::new(move |_| checks.list.read().get(place).cloned());
    let finding = Memo::new(move |_| check.read().as_ref()?.finding.clone());
    let verdict = move || finding.read().as_ref().map(|finding| if finding.holds { "pass" } else { "fail" });
    let badge = move || match (verdict(), check.get().and_then(|check| check.trial)) {
        (Some("pass"), _) => "✓ Holds".into(),
        (Some(_), _) => "✗ Fails".into(),
        _ if !checks.is_running.get() => "Not checked".into(),
        (None, Some((_, statuses))) => {
            format!(
                "Checking: {}",
                counted(statuses.iter().map(|status| u64::from(status.states)).sum(), "state")
            )
        }
        (None, None) => "Waiting".to_string(),
    };
    let details = move || {
        let finding = finding.get()?;
        let trial = check.get_untracked().and_then(|Check { trial, .. }| trial);
        let has_run =
            |status: &StageStatus| status.verdict.as_ref().is_some_and(|it| it.failing_run().is_some());
        let button = trial.filter(|(_, statuses)| statuses.iter().any(has_run)).map(|trial| {
            let show = move || show_run.run(trial.clone());
            view! { <Button label="Show the run" class="link" on_press=show /> }
        });
        Some(view! {
            <p>
                <LineButton cursor line=finding.line />
                ": "
                {ticked(&finding.sentence)}
                " "
                {button}
            </p>
        })
    };
    view! {
        <li data-testid="check" data-verdict=verdict data-line=move || Some(finding.get()?.line.to_string())>
            <h2>{move || check.get().map(|check| ticked(&check.claim))}</h2>
            <b class="badge">{badge}</b>
            {details}
        </li>
    }
}
