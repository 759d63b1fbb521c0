//! The table of a tournament that has been played.

use guess_four::{
    check::Contestant,
    homework::tournament::{self, Entrant, Standing},
    seed::Seed,
};
use leptos::prelude::*;

use super::{Screen, showing::Finalists};
use crate::kit::{Button, Table};

#[derive(Clone)]
pub struct Played {
    pub contestants: Vec<(String, Contestant)>,
    pub entrants: Vec<Entrant>,
    pub table: Vec<Standing>,
    pub seed: Seed,
    pub deals: usize,
}

impl Played {
    /// Why its table is not what the page would give now.
    pub fn staleness(&self, contestants: &[(String, Contestant)], deals: usize) -> Option<String> {
        let cause = if self.contestants != contestants {
            "the class’s programs have changed since".into()
        } else if self.deals != deals {
            format!("it was played with {} games for each pair", 2 * self.deals)
        } else {
            return None;
        };
        Some(format!("This table is out of date: {cause}. Play the tournament again."))
    }
}

#[component]
pub fn Standings(played: Played, screen: Screen, staleness: Memo<Option<String>>) -> impl IntoView {
    let headings =
        ["Entrant", "Points", "Won", "Drawn", "Lost", "Guesses", "The gap"].map(String::from).to_vec();
    let rows = (0..played.table.len()).map(|row| cells(&played, row)).collect();
    let finalists = finalists(&played);
    let label = format!("Play the final: {} against {}", finalists[0].0, finalists[1].0);
    let note = format!(
        "A gap is called real only where equally good entrants would show one in fewer than 1 of 20 \
         tournaments. \
         More games tell smaller gaps from chance. The secrets came from seed {}.",
        played.seed
    );
    view! {
        <Table label="Tournament" headings rows folding=true />
        <p class="muted">{note}</p>
        <Button
            label
            class="primary final"
            enabled=Signal::derive(move || staleness.read().is_none())
            why_not="Play the tournament again first."
            on_press=move || screen.open_final(finalists.clone())
        />
    }
}

fn cells(played: &Played, row: usize) -> Vec<AnyView> {
    let standing = &played.table[row];
    let entrant = &played.entrants[standing.entrant];
    let name = view! {
        <span
            data-testid="standing"
            data-name=entrant.name.clone()
            data-place=standing.place.to_string()
            data-group=standing.group.to_string()
        >
            {format!("{}. ", standing.place)}
            <bdi>{entrant.name.clone()}</bdi>
            {entrant.fault.clone().map(|fault| view! { <small>{fault}</small> })}
        </span>
    };
    let mut guesses = standing.mean_guesses.map_or("none found".into(), |mean| format!("{mean:.2}"));
    if standing.unsolved > 0 && standing.mean_guesses.is_some() {
        guesses += &format!(", {} never found", standing.unsolved);
    }
    let texts = [
        format!("{:.1}%", 100.0 * standing.share()),
        standing.wins.to_string(),
        standing.draws.to_string(),
        standing.losses.to_string(),
        guesses,
        tournament::gap_in_words(&played.table, row),
    ];
    let mut cells = vec![name.into_any()];
    cells.extend(texts.map(IntoAny::into_any));
    cells
}

/// The two best students. A student who is alone meets the best built-in strategy.
fn finalists(played: &Played) -> Finalists {
    let mut best_first: Vec<_> = played.table.iter().map(|row| &played.contestants[row.entrant]).collect();
    best_first.sort_by_key(|(_, contestant)| matches!(contestant, Contestant::Strategy(_)));
    [best_first[0].clone(), best_first[1].clone()]
}
