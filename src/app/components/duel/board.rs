//! The two panels, with the wire between them.

use guess_four::{
    choice::Choice,
    games::guess_four::{Duel, Side},
    review::{Analysis, AnalystTask},
};
use leptos::prelude::*;

use crate::{
    components::{
        codes::{Pegs, spoken},
        review::Review,
    },
    kit::{Announcer, Ending, Outcome},
};

/// Its children are the two panels.
#[component]
pub fn Board(duel: Memo<Option<Duel>>, children: Children) -> impl IntoView {
    let opener = move || duel.read().as_ref().map(|duel| duel.setup.opener);
    let ending = move || {
        let duel = duel.get()?;
        Some(Ending { result: duel.outcome?.word().into(), words: duel.verdict()? })
    };
    let last_move = move || {
        let duel = duel.get()?;
        let last = duel.moves.last()?;
        let guesser = duel.setup.side_of(last.turn).label();
        Some(format!("{guesser} guessed {}: {}.", spoken(last.clue.guess), last.clue.answer))
    };
    view! {
        <div class="wire">
            <span class=move || format!("opener {}", opener().map_or("", Side::word)) data-testid="opener">
                {move || opener().map(|side| format!("{} opens", side.label()))}
            </span>
            <Packets duel />
            <Outcome ending />
        </div>
        <div class="panels">{children()}</div>
        <Announcer words=move || last_move().unwrap_or_default() />
    }
}

/// The latest guess and its answer, which travel along the wire.
#[component]
fn Packets(duel: Memo<Option<Duel>>) -> impl IntoView {
    let exchange = Memo::new(move |_| {
        let duel = duel.get()?;
        let exchange = duel.exchange?;
        Some((exchange, duel.setup.side_of(exchange.turn)))
    });
    // The answer's arrival must not send the guess on its way again.
    let asked =
        Memo::new(move |_| exchange.get().map(|(exchange, side)| (exchange.turn, exchange.guess, side)));
    let guess = move || {
        let (turn, guess, guesser) = asked.get()?;
        Some(view! { <span class=packet_class("guess", turn, guesser)>{guess.to_string()}</span> })
    };
    let answer = move || {
        let (exchange, guesser) = exchange.get()?;
        let answer = exchange.answer?;
        let class = packet_class("reply", exchange.turn, guesser.other());
        Some(view! {
            <span class=class>
                <Pegs answer length=exchange.guess.length() />
            </span>
        })
    };
    view! { <div aria-hidden="true">{guess} {answer}</div> }
}

/// Alternate turns have animations of different names, so that each one starts afresh.
fn packet_class(kind: &str, turn: u8, sender: Side) -> String {
    format!("packet {kind} from-{} beat-{}", sender.word(), turn % 2)
}

/// A review for each person who made a guess in this finished game.
#[component]
pub fn Reviews(duel: Duel) -> impl IntoView {
    let mut reviews = Vec::new();
    for side in Side::BOTH {
        let clues = duel.clues_of(side);
        if duel.setup.is_person(side) && !clues.is_empty() {
            let analysis = Analysis::new(duel.setup.rules, clues, AnalystTask::Review);
            reviews.push(view! { <Review title=format!("Review of the {} player", side.word()) analysis /> });
        }
    }
    reviews
}
