//! The round-robin's table.

use guess_four::{
    code::Rules,
    lab::{Pairing, Run, Score},
    text::{counted, decimal},
};
use leptos::prelude::*;

use crate::{components::charts::table, page::Page};

pub fn results(page: Page, run: &Run) -> AnyView {
    let (rules, strategies) = (run.plan.rules, &run.plan.strategies);
    let can_watch = rules == Rules::four_of_ten(rules.repeats);
    let cell = |&pairing: &Pairing| {
        let (low, high) = pairing.score.interval();
        let percent = |rate: f64| decimal(100.0 * rate, 1);
        let content = view! { <b>{format!("{}%", percent(pairing.score.win_rate()))}</b> <small>{format!("{}–{}", percent(low), percent(high))}</small> };
        let address = can_watch.then(|| page.leading_to(run.sample_game(pairing).with("autostart", "1")));
        view! { <a class="rate" href=address style=format!("--rate:{}%", (pairing.score.win_rate() * 35.0) as u32)>{content}</a> }.into_any()
    };
    let row = |pairings: &[Pairing]| {
        [view! { <b>{pairings[0].opener.title(rules)}</b> }.into_any()]
            .into_iter()
            .chain(pairings.iter().map(cell))
            .collect()
    };
    let headings: Vec<&str> =
        ["Opener"].into_iter().chain(strategies.iter().map(|strategy| strategy.title(rules))).collect();
    let note = format!(
        "{rules}: the opener’s wins in {}, with 95% intervals. {}",
        counted(
            run.pairings.first().map_or(Score::default(), |pairing| pairing.score).games().into(),
            "duel"
        ),
        if can_watch { "A cell opens a sample game." } else { "Sample games need 4 of 10." },
    );
    view! {
        <div data-testid="round-robin">{table("Win rates", &headings, run.pairings.chunks(strategies.len()).map(row).collect())}</div>
        <p class="muted" role="status">{note}</p>
    }
    .into_any()
}
