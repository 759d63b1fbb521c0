//! Choosing strategies, and starting, watching and cancelling a run.

use guess_four::{
    choice::Choice,
    lab::{Run, RunPlan, time_left},
    solver::Strategy,
    text::grouped,
};
use leptos::prelude::*;

use super::bench::{Bench, is_same_kind};
use crate::kit::{Button, Figure, When};

/// A button for each strategy, which adds it to the list in the parameter `name` or takes it out.
#[component]
pub fn StrategyChips(
    bench: Bench,
    name: &'static str,
    chosen: Signal<Vec<Strategy>>,
    /// Those that make no sense here. One that the link asks for still shows, so that it can be taken out.
    left_out: &'static [Strategy],
) -> impl IntoView {
    let chip = move |strategy: Strategy| {
        let is_chosen = move || chosen.read().contains(&strategy);
        let toggle = move || {
            let stays_or_joins = |each: &Strategy| chosen.read().contains(each) != (*each == strategy);
            let words: Vec<&str> = Strategy::all().filter(stays_or_joins).map(Strategy::word).collect();
            bench.page.set(name, &if words.is_empty() { "none".into() } else { words.join(",") });
        };
        view! { <Button label=strategy.label() class="chip" pressed=is_chosen on_press=toggle /> }
    };
    let is_offered =
        |strategy: &Strategy| !left_out.contains(strategy) || chosen.read_untracked().contains(strategy);
    view! {
        <div class="row" role="group" aria-label="Strategies">
            {Strategy::offered(&chosen.read_untracked())
                .into_iter()
                .filter(is_offered)
                .map(chip)
                .collect_view()}
        </div>
    }
}

/// Its children go beside the button.
#[component]
pub fn RunControls(
    bench: Bench,
    label: &'static str,
    plan: Memo<RunPlan>,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let work = plan.read_untracked().work;
    let is_running =
        move || bench.running.read().as_ref().is_some_and(|running| is_same_kind(running.work, work));
    let was_cancelled = move || bench.cancelled.get().is_some_and(|cancelled| is_same_kind(cancelled, work));
    let problem = move || bench.page.problems.read().first().cloned().or(plan.read().check().err());
    view! {
        <div class="row">
            <Button
                label
                class="primary"
                enabled=move || problem().is_none()
                why_not=move || problem().unwrap_or_default()
                on_press=move || bench.ask_to_run(plan.get())
            />
            <When is=is_running>
                <Button label="Cancel" on_press=move || bench.cancel() />
            </When>
            {children.map(|children| children())}
            <When is=is_running>
                <RunProgress bench />
            </When>
            <span role="status">{move || was_cancelled().then_some("Cancelled.")}</span>
        </div>
    }
}

#[component]
fn RunProgress(bench: Bench) -> impl IntoView {
    let done = bench.session.memo(|table| table.game::<Run>().map_or(0, Run::done));
    let goal = bench.session.memo(|table| table.game::<Run>().map_or(0, Run::goal));
    let words = move || {
        let count = format!("{} of {}", grouped(done.get().into()), grouped(goal.get().into()));
        match time_left(done.get(), goal.get(), bench.milliseconds_so_far()) {
            Some(left) => format!("{count}, {left}"),
            None => count,
        }
    };
    let searches = move || bench.running.read().as_ref().is_some_and(RunPlan::searches);
    let lower = bench.session.memo(|table| Some(table.game::<Run>()?.proof.as_ref()?.lower()));
    let upper = bench.session.memo(|table| table.game::<Run>()?.proof.as_ref()?.upper());
    let in_words = |bound: Option<u32>| bound.map_or("…".into(), |total| grouped(total.into()));
    view! {
        <When is=move || goal.get() != 0>
            <progress
                aria-label="Progress"
                max=move || goal.get().to_string()
                value=move || done.get().to_string()
            />
            <span>{words}</span>
        </When>
        <When is=searches>
            <div class="figures bounds">
                <Figure name="No tree is below" hook="lower-bound" value=move || in_words(lower.get()) />
                <Figure name="Best tree so far" hook="upper-bound" value=move || in_words(upper.get()) />
            </div>
        </When>
    }
}
