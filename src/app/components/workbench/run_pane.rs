//! The Run tab: a run with its title and its controls, or the way to one.

use guess_four::{
    check::{Contestant, Opening},
    choice::Choice,
};
use leptos::{ev, prelude::*};

use super::{Bench, Tab};
use crate::{
    browser::listen,
    components::{
        inspector::is_for_the_inspector,
        playground::{PlayTools, Playground, Tally},
        screen::{BoardButton, ProjectorButton, Toolbar, follow_projector},
    },
    kit::{Button, Menu, MenuOption, Notice, When},
    lazy::{Build, Loaded, build, lazy, wasm_split},
};

/// A presenter has only a clicker, so on a projector its first press opens a run.
pub fn listen_for_the_first_press(bench: Bench) {
    follow_projector(bench.page);
    listen(ev::keydown, move |event| {
        let is_projected = bench.page.common.read().projector;
        if !is_projected || event.key() != "PageDown" || !is_for_the_inspector(&event) {
            return;
        }
        if bench.playing.opening.read().is_some() {
            if bench.tab.get() != Tab::Run {
                bench.tab.set(Tab::Run);
            }
        } else if bench.linked_run.read().is_some() {
            bench.open_the_linked_run();
        } else {
            bench.run();
            bench.playing.set_paused(true);
        }
        event.prevent_default();
    });
}

#[component]
pub fn RunPane(bench: Bench) -> impl IntoView {
    let has_run = Memo::new(move |_| bench.playing.opening.read().is_some());
    let content = move || {
        if has_run.get() { lazy(move || live_run(bench)) } else { view! { <NoRun bench /> }.into_any() }
    };
    view! {
        <div class="run-pane" role="tabpanel" aria-label="Run" tabindex="-1">
            {content}
        </div>
    }
}

#[wasm_split(runs, fallible)]
fn live_run(bench: Bench) -> Loaded<Build> {
    build(move || view! { <LiveRun bench /> }.into_any())
}

#[component]
fn NoRun(bench: Bench) -> impl IntoView {
    let linked = move || {
        let at = bench.linked_run.get()?.step.map(|step| format!(", at step {step}")).unwrap_or_default();
        Some(view! {
            <p>{format!("This link carries a run{at}. Its program runs only when you say so.")}</p>
            <Button label="Open the run" class="primary" on_press=move || bench.open_the_linked_run() />
        })
    };
    view! {
        <div class="side no-run">
            {linked}
            <p class="muted">
                "“Run” plays your program step by step, and lets you disturb it. "
                "When a stage fails, “Show the run” opens the steps that break the rule."
            </p> <When is=move || bench.page.common.read().projector>
                <p>"Page Down opens a run. Page Down and Page Up then step through it."</p>
                <ProjectorButton page=bench.page />
            </When>
        </div>
    }
}

#[component]
fn LiveRun(bench: Bench) -> impl IntoView {
    let Bench { page, playing, exercise, .. } = bench;
    let names = Signal::derive(move || {
        let strategies = match &*playing.opening.read() {
            Some(Opening::Match { contestants, .. }) => contestants.each_ref().map(Contestant::strategy),
            _ => [None; 2],
        };
        strategies.map(|strategy| strategy.map_or("The program", Choice::label).to_string())
    });
    let title = move || match (&*playing.opening.read(), bench.shown_stage.get()) {
        (_, Some(stage)) if playing.has_moved_on.get() => format!("A branch of the run that fails “{stage}”"),
        (_, Some(stage)) => format!("A run that fails “{stage}”"),
        (Some(Opening::Retry { .. }), _) => "The failing run, tried again".into(),
        (Some(Opening::Replay { .. }), _) => "The link’s run".into(),
        _ => "Playground".into(),
    };
    let is_stale = Memo::new(move |_| !bench.is_run_current());
    let staleness = move || is_stale.get().then(|| "The program has changed since this run.".to_string());
    view! {
        <section
            class=move || if is_stale.get() { "live-game stale" } else { "live-game" }
            aria-label="The run"
        >
            <div class="run-head">
                <h2>{title}</h2>
                <Scenario bench />
                <Notice words=staleness hook="stale-run" />
                <Tally playing exercise />
            </div>
            <Playground page playing names exercise>
                <Toolbar>
                    <PlayTools page playing />
                    {exercise.read_value().is_guess_four().then(|| view! { <BoardButton page /> })}
                    <ProjectorButton page />
                </Toolbar>
            </Playground>
        </section>
    }
}

/// The playground offers every scenario. Any other run only names its own.
#[component]
fn Scenario(bench: Bench) -> impl IntoView {
    let playing = bench.playing;
    // The menu outlasts the opening of the run that it chose, and so keeps the focus.
    let options = Memo::new(move |before: Option<&Vec<MenuOption>>| {
        let Some(opened) = &*playing.opened.read() else { return before.cloned().unwrap_or_default() };
        let option = |(seed, about): (usize, &String)| {
            MenuOption::new(seed.to_string(), format!("{}: {about}", seed + 1))
        };
        opened.scenarios.iter().enumerate().map(option).collect()
    });
    let is_chosen = Memo::new(move |_| matches!(*playing.opening.read(), Some(Opening::Scenario { .. })));
    let choose = move |seed: String| {
        bench.scenario.set(seed.parse().unwrap_or(0));
        bench.run();
    };
    let about = move || Some(playing.opened.read().as_ref().filter(|_| !is_chosen.get())?.scenario.clone());
    view! {
        <When is=is_chosen>
            <Menu label="Scenario" options value=move || bench.scenario.get().to_string() on_choose=choose />
        </When>
        <p class="muted about">{about}</p>
    }
}
