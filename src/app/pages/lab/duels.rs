//! The round-robin's table.

use guess_four::{
    choice::Choice,
    lab::{Pairing, RoundRobin},
    text::counted,
};
use leptos::prelude::*;

use crate::{kit::Table, page::Page};

/// How much of the accent colour a cell with nothing but wins gets, in percent. Its text must stay legible.
const DEEPEST_SHADE: f64 = 35.0;

#[component]
pub fn DuelTable(page: Page, round_robin: RoundRobin) -> impl IntoView {
    let rules = round_robin.rules;
    let rivals = round_robin.rivals();
    let mut headings = vec!["Opener".to_string()];
    headings.extend(rivals.iter().map(|rival| rival.label().to_string()));
    let mut rows = Vec::new();
    for pairings in round_robin.pairings.chunks(rivals.len().max(1)) {
        let mut cells = vec![view! { <b>{pairings[0].opener.label()}</b> }.into_any()];
        cells.extend(pairings.iter().map(|&pairing| cell(page, &round_robin, pairing)));
        rows.push(cells);
    }
    let duels = round_robin.pairings.first().map_or(0, |pairing| pairing.score.games());
    let note = format!(
        "{}{rules}: the opener’s wins in {}, with 95% intervals. {}",
        if round_robin.is_latest { "" } else { "From an earlier run. " },
        counted(duels.into(), "duel"),
        if round_robin.can_be_watched() {
            "A cell opens a sample game."
        } else {
            "Sample games need 4 of 10."
        },
    );
    view! {
        <p class="muted" role="status">
            {note}
        </p>
        <div data-testid=round_robin.is_latest.then_some("round-robin")>
            <Table label="Win rates" headings rows />
        </div>
    }
}

fn cell(page: Page, round_robin: &RoundRobin, pairing: Pairing) -> AnyView {
    let percent = |rate: f64| format!("{:.1}", 100.0 * rate);
    let rate = pairing.score.win_rate();
    let (low, high) = pairing.score.interval();
    let sample =
        round_robin.can_be_watched().then(|| round_robin.sample_game(pairing).with("autostart", "1"));
    view! {
        <a
            class="rate"
            href=sample.map(|link| page.leading_to(link))
            style=format!("--rate:{}%", (rate * DEEPEST_SHADE) as u32)
        >
            <b>{format!("{}%", percent(rate))}</b>
            <small>{format!("{}–{}", percent(low), percent(high))}</small>
        </a>
    }
    .into_any()
}
