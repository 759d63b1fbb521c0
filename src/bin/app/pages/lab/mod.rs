//! The Lab: every strategy's claims, computed live.

mod duels;
mod sweeps;

use std::{cell::Cell, mem::take};

use guess_four::{
    lab::{MAX_THREADS, Plan, Run, Settings, Work},
    link::Link,
    seed::Seed,
    solver::Strategy,
    text::{Named, grouped},
};
use leptos::prelude::*;

use crate::{
    browser,
    components::{
        alert,
        fields::{self, button},
        when,
    },
    page::Page,
    session::Session,
};

thread_local! {
    /// The results as they stood, for a reader who comes Back from a sample game.
    static LEFT_BEHIND: Cell<Option<(Link, sweeps::Results, Option<Run>)>> = const { Cell::new(None) };
}

pub fn page(page: Page) -> AnyView {
    let (session, settings) = (Session::new(), page.settings(Settings::read));
    let cores = browser::property(&browser::property(&window(), "navigator"), "hardwareConcurrency")
        .as_f64()
        .unwrap_or(2.0) as u32;
    let threads = Signal::derive(move || settings.read().threads.unwrap_or(cores.clamp(1, MAX_THREADS)));
    let plan = move |work: Work| {
        let Settings { rules, strategies, rivals, .. } = settings.get();
        let strategies = if work == Work::EverySecret { strategies } else { rivals };
        Plan {
            rules,
            strategies,
            work,
            threads: threads.get(),
            seed: page.common.read().seed.unwrap_or(Seed(0)),
        }
    };
    let (round_robin, began, cancelled) =
        (move || Work::RoundRobin(settings.read().duels), StoredValue::new(0.0), RwSignal::new(None));
    let left = LEFT_BEHIND.take().filter(|(link, ..)| *link == page.link.get_untracked()).unwrap_or_default();
    let (results, pairings) = (RwSignal::new(left.1), RwSignal::new(left.2));
    on_cleanup(move || {
        let taken = || {
            Some((
                page.link.try_get_untracked()?,
                results.try_update_untracked(take)?,
                pairings.try_update_untracked(take)?,
            ))
        };
        LEFT_BEHIND.set(taken());
    });
    let run = move |work: Work| {
        if plan(work).check().is_ok() && page.problems.read().is_empty() {
            cancelled.set(None);
            results.update(|results| _ = results.milliseconds.take_if(|_| work == Work::EverySecret));
            began.set_value(browser::milliseconds());
            session.run(Run::new(plan(work)));
        }
    };
    if page.common.read_untracked().autostart {
        untrack(|| run(Work::EverySecret));
    }

    let standing = session.memo(|table| {
        table.game::<Run>().map(|run| (run.plan.work == Work::EverySecret, run.done, run.goal()))
    });
    let is_running = move |sweeps: bool| {
        session.is_running() && standing.get().is_some_and(|standing| standing.0 == sweeps)
    };
    let progress = move || {
        let (done, goal) = (
            move || standing.get().map_or(0, |standing| standing.1),
            move || standing.get().map_or(1, |standing| standing.2),
        );
        view! {
            <progress aria-label="Progress" max=move || goal().to_string() value=move || done().to_string() />
            <span>{move || format!("{} of {}", grouped(done().into()), grouped(goal().into()))}</span>
        }
        .into_any()
    };
    let cancel = move || {
        cancelled.set(standing.get().map(|(sweeps, ..)| sweeps));
        session.clear();
    };
    let notice = move |sweeps: bool| view! { <span role="status">{move || (cancelled.get() == Some(sweeps)).then_some("Cancelled.")}</span> };
    let finished = session
        .memo(move |table| table.game::<Run>().is_some_and(Run::is_finished).then(|| session.games.get()));
    Effect::new(move || {
        let Some(run) = finished
            .get()
            .and_then(|_| untrack(|| session.with(|table| table.game::<Run>().cloned())))
            .flatten()
        else {
            return;
        };
        match run.plan.work {
            Work::EverySecret => {
                results.update(|results| results.add(&run, browser::milliseconds() - began.get_value()))
            }
            Work::RoundRobin(_) => pairings.set(Some(run)),
        }
    });

    let number = move |look: fn(&Settings) -> u8| Signal::derive(move || look(&settings.read()).into());
    let size = move || {
        settings
            .read()
            .rules
            .check()
            .ok()
            .map(|()| format!("{} codes", grouped(settings.read().rules.count().into())))
    };
    let duel_counts = move || {
        [100, 400, 2000, 10_000]
            .into_iter()
            .chain(Some(settings.read().duels).filter(|duels| ![100, 400, 2000, 10_000].contains(duels)))
    };
    let duel_counts = untrack(duel_counts).map(|duels| (duels.to_string(), grouped(duels.into()))).collect();
    view! {
        <div class="sheet">
            <h1 class="lede">"The Lab: check every claim about the strategies, live on this machine."</h1>
            <div class="row">
                {page.number_menu("Places", "length", 2..=6, number(|settings| settings.rules.length))}
                {page.number_menu("Digits", "digits", 2..=10, number(|settings| settings.rules.digits))}
                {page.switch("Repeats", "repeats", Signal::derive(move || settings.read().rules.repeats))}
                {page.number_menu("Threads", "threads", 1..=MAX_THREADS, threads)}
                <span class="muted">{size}</span>
            </div>
            {alert(Signal::derive(move || session.failure()))}
            <section class="card side">
                <h2>"Against every secret"</h2>
                {chooser(page, settings, "strategy", |settings| &settings.strategies, &[Strategy::Random, Strategy::Racer])}
                {alert(Signal::derive(move || plan(Work::EverySecret).check().err()))}
                <div class="row">
                    {button("Run", move || run(Work::EverySecret)).class("primary").view()}
                    {when(move || !is_running(false), move || button("Cancel", cancel).enabled(move || is_running(true)).view())}
                    {when(move || is_running(true), progress)}
                    {notice(true)}
                </div>
                {move || sweeps::results(&results.read())}
            </section>
            <section class="card side">
                <h2>"Round-robin of duels"</h2>
                {chooser(page, settings, "rivals", |settings| &settings.rivals, &[])}
                <p class="notice">{move || plan(round_robin()).check().err().filter(|why| plan(Work::EverySecret).check().err().as_ref() != Some(why))}</p>
                <div class="row">
                    {button("Play the duels", move || run(round_robin())).class("primary").enabled(move || plan(round_robin()).check().is_ok()).view()}
                    {fields::menu("Duels per cell", duel_counts, Signal::derive(move || settings.read().duels.to_string()), Callback::new(move |duels: String| page.set("duels", &duels)))}
                    {when(move || is_running(false), move || view! { {button("Cancel", cancel).view()} {progress()} }.into_any())}
                    {notice(false)}
                </div>
                {move || pairings.read().as_ref().map(|run| duels::results(page, run))}
            </section>
        </div>
    }
    .into_any()
}

fn chooser(
    page: Page,
    settings: Memo<Settings>,
    name: &'static str,
    chosen: fn(&Settings) -> &Vec<Strategy>,
    left_out: &[Strategy],
) -> AnyView {
    let choice = move |strategy: Strategy| {
        let is_chosen = move |strategy| chosen(&settings.read()).contains(&strategy);
        let toggle = move || {
            let names: Vec<&str> = Strategy::all()
                .filter(|&each| is_chosen(each) != (each == strategy))
                .map(Named::name)
                .collect();
            page.set(name, &if names.is_empty() { "none".into() } else { names.join(",") });
        };
        let title = Signal::derive(move || strategy.title(settings.read().rules).into());
        button("", toggle).class("chip").label(title).pressed(move || is_chosen(strategy)).view()
    };
    let offered = Strategy::all().filter(|strategy| {
        !left_out.contains(strategy) || chosen(&settings.read_untracked()).contains(strategy)
    });
    view! { <div class="row" role="group" aria-label="Strategies">{offered.map(choice).collect_view()}</div> }
        .into_any()
}
