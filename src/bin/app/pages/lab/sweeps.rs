//! Strategies against every secret: their totals, one chart for them all, and their trees.

use std::sync::Arc;

use guess_four::{
    code::Rules,
    lab::Run,
    solver::{Strategy, tree::Tree},
    text::{Named, counted, decimal, grouped},
};
use leptos::prelude::*;

use crate::{
    browser::files,
    components::{
        charts::{Column, bar_chart, figure},
        fields::button,
        when,
    },
};

/// Earlier runs under the same rules stay on the chart, to compare with.
#[derive(Default)]
pub struct Results {
    rules: Option<Rules>,
    /// Those of the latest run come first.
    trees: Vec<(Strategy, Arc<Tree>)>,
    latest: usize,
    /// How long the latest run took, unless another has begun.
    pub milliseconds: Option<f64>,
}

impl Results {
    pub fn add(&mut self, run: &Run, milliseconds: f64) {
        let same_rules = self.rules.replace(run.plan.rules) == Some(run.plan.rules);
        self.trees.retain(|(strategy, _)| same_rules && !run.plan.strategies.contains(strategy));
        self.trees.splice(0..0, run.sweeps.iter().map(|sweep| (sweep.strategy, Arc::new(sweep.tree()))));
        (self.latest, self.milliseconds) = (run.sweeps.len(), Some(milliseconds));
    }
}

pub fn results(results: &Results) -> Option<AnyView> {
    let (rules, milliseconds) = (results.rules?, results.milliseconds.map(|time| time.max(1.0) as u64));
    let histograms: Vec<Vec<u32>> = results.trees.iter().map(|(_, tree)| tree.histogram()).collect();
    let column = |index: usize| Column {
        label: (index + 1).to_string(),
        values: histograms.iter().map(|counts| counts.get(index).copied().unwrap_or(0)).collect(),
        marked: false,
    };
    let titles: Vec<String> =
        results.trees.iter().map(|(strategy, _)| strategy.title(rules).into()).collect();
    let result = |(index, (strategy, tree)): (usize, &(Strategy, Arc<Tree>))| {
        let (is_latest, total, worst) = (index < results.latest, tree.total(), tree.worst());
        let (name, for_download) =
            (format!("{}-{}-of-{}.csv", strategy.name(), rules.length, rules.digits), tree.clone());
        let download = move || files::download(&name, "text/csv", &for_download.csv());
        view! {
            <div class="result" data-testid=milliseconds.filter(|_| is_latest).map(|_| "lab-result") data-strategy=strategy.name() data-total=total.to_string() data-worst=worst.to_string() data-ms=milliseconds.map(|time| time.to_string())>
                <h3 class="legend"><i class=format!("s{index}") /> {titles[index].clone()}</h3>
                <div class="figures">
                    {figure("Total", None, grouped(total.into()).into())}
                    {figure("Mean", None, decimal(f64::from(total) / f64::from(rules.count()), 4).into())}
                    {figure("Worst", None, worst.to_string().into())}
                </div>
                {is_latest.then(|| button("Download CSV", download).view())}
                <ul class="tree" aria-label="Decision tree">{branch(tree.clone(), 0)}</ul>
            </div>
        }
    };
    let time = milliseconds.map_or(", from earlier runs".into(), |time| format!(" in {} ms", grouped(time)));
    let view = view! {
        <p class="muted" role="status">{format!("{rules}: {}{time}.", counted(rules.count().into(), "secret"))}</p>
        {bar_chart("Secrets by the number of guesses needed", &titles, (0..histograms.iter().map(Vec::len).max()?).map(column).collect())}
        {results.trees.iter().enumerate().map(result).collect_view()}
    };
    Some(view.into_any())
}

/// A node builds its children only when it is opened.
fn branch(tree: Arc<Tree>, index: usize) -> AnyView {
    let (node, open) = (tree.0[index], RwSignal::new(false));
    let lead = node.after.map_or("Decision tree".into(), |answer| answer.to_string());
    let line = view! { {format!("{lead}: {}, guess ", counted(node.codes.into(), "code"))} <code>{node.guess.to_string()}</code> };
    if node.codes == 1 {
        return view! { <li class="leaf">{line}</li> }.into_any();
    }
    let children = move || {
        view! { <ul>{tree.children(index).map(|child| branch(tree.clone(), child)).collect_view()}</ul> }
            .into_any()
    };
    view! {
        <li><details on:toggle=move |_| open.set(true)><summary>{line}</summary> {when(move || open.get(), children)}</details></li>
    }
    .into_any()
}
