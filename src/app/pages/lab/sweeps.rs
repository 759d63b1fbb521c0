//! Strategies against every secret: their totals, and one chart for them all.

use guess_four::{
    lab::SweepResult,
    text::{counted, grouped},
};
use leptos::prelude::*;

use super::{bench::Bench, tree::DecisionTree};
use crate::{
    browser::files,
    kit::{BarChart, Button, Column, Figure, Table},
};

const MEAN_DECIMALS: usize = 4;

#[component]
pub fn SweepResults(bench: Bench) -> impl IntoView {
    let notebook = bench.notebook;
    let comparable = Memo::new(move |_| notebook.read().comparable());
    let others = Memo::new(move |_| notebook.read().under_other_rules());
    let results = move || {
        let results = comparable.get();
        let first = results.first()?;
        let when = if first.is_latest {
            format!(" in {} ms", grouped(first.milliseconds.into()))
        } else {
            ", from earlier runs".into()
        };
        let heading = format!("{}: {}{when}.", first.rules, counted(first.rules.count().into(), "secret"));
        let series = results.iter().map(SweepResult::title).collect();
        let columns = columns(&results);
        let row = |(index, result): (usize, SweepResult)| view! { <ResultRow bench index result /> };
        Some(view! {
            <p class="muted" role="status">
                {heading}
            </p>
            <BarChart title="Secrets by the number of guesses needed" axis="Guesses" series columns />
            {results.into_iter().enumerate().map(row).collect_view()}
        })
    };
    let earlier = move || {
        let rows: Vec<_> = others.read().iter().map(cells).collect();
        let headings = ["Other rules", "Strategy", "Total", "Mean", "Worst"].map(String::from).into();
        (!rows.is_empty()).then(|| {
            view! {
                <Table label="Results under other rules" headings rows folding=true />
                <p class="muted">"Under other rules only the totals are kept. Run one again for its CSV."</p>
            }
        })
    };
    view! {
        {results}
        {earlier}
    }
}

fn columns(results: &[SweepResult]) -> Vec<Column> {
    let most_guesses = results.iter().map(SweepResult::worst).max().unwrap_or(0);
    let column = |index: usize| Column {
        label: (index + 1).to_string(),
        values: results.iter().map(|result| result.histogram.get(index).copied().unwrap_or(0)).collect(),
        marked: false,
    };
    (0..most_guesses).map(column).collect()
}

fn cells(result: &SweepResult) -> Vec<AnyView> {
    let cells = [
        result.rules.to_string(),
        result.title(),
        grouped(result.total().into()),
        format!("{:.MEAN_DECIMALS$}", result.mean()),
        result.worst().to_string(),
    ];
    cells.map(IntoAny::into_any).into()
}

/// `index` is its series in the chart.
#[component]
fn ResultRow(bench: Bench, index: usize, result: SweepResult) -> impl IntoView {
    let name = format!("{}-{}-of-{}.csv", result.word(), result.rules.length, result.rules.digits);
    let download = if let Some(games) = result.games.clone() {
        let on_press = move || files::download(&name, "text/csv", &games.csv());
        view! { <Button label="Download CSV" on_press /> }.into_any()
    } else {
        let result = result.clone();
        view! {
            <p class="row muted">
                "Its single games were too many to keep."
                <Button label="Run it again for the CSV" on_press=move || bench.run_again(&result) />
            </p>
        }
        .into_any()
    };
    let bound = result.lower_bound.filter(|_| !result.is_proved()).map(|total| grouped(total.into()));
    let title = result.title();
    let total = grouped(result.total().into());
    let mean = format!("{:.MEAN_DECIMALS$}", result.mean());
    let worst = result.worst().to_string();
    view! {
        <div
            class="result"
            data-testid=result.is_latest.then_some("lab-result")
            data-strategy=result.word()
            data-total=result.total().to_string()
            data-worst=worst.clone()
            data-ms=result.milliseconds.to_string()
            data-proved=result.is_proved().to_string()
        >
            <h3 class="legend">
                <i class=format!("s{index}") />
                {title}
            </h3>
            <div class="figures">
                <Figure name="Total" value=total />
                {bound.map(|value| view! { <Figure name="No tree is below" value /> })}
                <Figure name="Mean" value=mean />
                <Figure name="Worst" value=worst.clone() />
            </div>
            {download}
            {result.games.clone().map(|games| view! { <DecisionTree games /> })}
        </div>
    }
}
