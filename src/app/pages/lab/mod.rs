//! The Lab: every strategy's claims, computed live.

mod bench;
mod controls;
mod duels;
mod own_program;
mod sweeps;
mod tree;

use guess_four::{
    lab::{MAX_THREADS, Settings, Work, expected_time},
    link::Reader,
    solver::Strategy,
    text::grouped,
};
use leptos::prelude::*;

use self::{
    bench::Bench,
    controls::{RunControls, StrategyChips},
    duels::DuelTable,
    own_program::OwnProgramRow,
    sweeps::SweepResults,
};
use crate::{
    kit::{Alert, MenuOption, MenuSetting, Notice, NumberSetting, Styles, SwitchSetting, When},
    page::Page,
};

const DUEL_COUNTS: [u32; 4] = [100, 400, 2000, 10_000];

pub fn read(reader: &mut Reader) -> Settings {
    Settings::read(reader)
}

pub fn page(page: Page) -> AnyView {
    let bench = Bench::new(page);
    if page.common.read_untracked().autostart && page.problems.read_untracked().is_empty() {
        untrack(|| bench.run(bench.sweep_plan()));
    }
    view! {
        <Styles css=include_str!("../../../../style/lab.css") />
        <div class="sheet">
            <h1 class="lede">"The Lab: check every claim about the strategies, live on this machine."</h1>
            <RulesRow bench />
            <Alert words=move || bench.session.failure() />
            <EverySecret bench />
            <Duels bench />
        </div>
    }
    .into_any()
}

#[component]
fn RulesRow(bench: Bench) -> impl IntoView {
    let Bench { page, settings, .. } = bench;
    let rules = move || settings.read().rules;
    let size = move || rules().check().ok().map(|()| format!("{} codes", grouped(rules().count().into())));
    view! {
        <div class="row">
            <NumberSetting
                page
                label="Places"
                name="length"
                range=Settings::LENGTHS
                value=move || u32::from(rules().length)
            />
            <NumberSetting
                page
                label="Digits"
                name="digits"
                range=Settings::DIGITS
                value=move || u32::from(rules().digits)
            />
            <SwitchSetting page label="Repeats" name="repeats" checked=move || rules().repeats />
            <NumberSetting
                page
                label="Threads"
                name="threads"
                range=1..=MAX_THREADS
                value=move || bench.sweep_plan().threads
            />
            <span class="muted">{size}</span>
        </div>
    }
}

#[component]
fn EverySecret(bench: Bench) -> impl IntoView {
    let Bench { page, settings, .. } = bench;
    let plan = Memo::new(move |_| bench.sweep_plan());
    let chosen = Signal::derive(move || settings.get().strategies);
    view! {
        <section class="card side">
            <h2>"Against every secret"</h2>
            <StrategyChips bench name="strategy" chosen left_out=&[Strategy::Random, Strategy::Racer] />
            <When is=move || chosen.read().contains(&Strategy::Optimal)>
                <SwitchSetting
                    page
                    label="Prove the optimum, even where a tree is shipped"
                    name="prove"
                    checked=move || settings.read().prove
                />
            </When>
            <OwnProgramRow page=bench.page settings=bench.settings own=bench.own_program />
            <Alert words=move || plan.read().check().err() />
            <p class="muted" hidden=move || expected_time(&plan.read()).is_none()>
                {move || expected_time(&plan.read())}
            </p>
            <RunControls bench label="Run" plan />
            <SweepResults bench />
        </section>
    }
}

#[component]
fn Duels(bench: Bench) -> impl IntoView {
    let Bench { page, settings, .. } = bench;
    let plan = Memo::new(move |_| bench.duel_plan());
    let mut counts = DUEL_COUNTS.to_vec();
    if let Work::RoundRobin(asked) = plan.read_untracked().work
        && !counts.contains(&asked)
    {
        counts.push(asked);
    }
    let options: Vec<_> =
        counts.into_iter().map(|count| MenuOption::new(count.to_string(), grouped(count.into()))).collect();
    // Rules that suit neither run are refused once, above.
    let own_problem = move || {
        plan.read().check().err().filter(|why| bench.sweep_plan().check().err().as_ref() != Some(why))
    };
    let round_robin = Memo::new(move |_| bench.notebook.read().round_robin.clone());
    view! {
        <section class="card side">
            <h2>"Round-robin of duels"</h2>
            <StrategyChips
                bench
                name="rivals"
                chosen=Signal::derive(move || settings.get().rivals)
                left_out=&[]
            />
            <Notice words=own_problem />
            <RunControls bench label="Play the duels" plan>
                <MenuSetting
                    page
                    label="Duels per cell"
                    name="duels"
                    options
                    value=move || settings.read().duels.to_string()
                />
            </RunControls>
            {move || round_robin.get().map(|round_robin| view! { <DuelTable page round_robin /> })}
        </section>
    }
}
