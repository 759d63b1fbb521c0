//! Codes as tiles, and answers as pegs.

use guess_four::code::{Clue, Code, Feedback};
use leptos::prelude::*;

use crate::reactive::tidy_memo;

/// One per digit, for codes shown as colours and for Memory's pads.
pub const SYMBOLS: [&str; 10] = ["●", "▲", "■", "◆", "★", "✚", "▼", "♥\u{fe0e}", "☾", "✖\u{fe0e}"];

/// Spaced out, so that a screen reader says digits rather than a number.
pub fn spoken(code: Code) -> String {
    code.digits().map(|digit| digit.to_string()).collect::<Vec<_>>().join(" ")
}

pub fn tiles(code: Code) -> AnyView {
    let tile = |digit: u8| view! { <span class=format!("d{digit}") data-symbol=SYMBOLS[usize::from(digit)]>{digit.to_string()}</span> };
    view! { <span class="code" role="img" aria-label=spoken(code)>{code.digits().map(tile).collect_view()}</span> }.into_any()
}

/// Question marks while it is not known or not to be shown.
pub fn secret(code: Option<Code>, length: u8) -> AnyView {
    let unknown = || view! { <span class="code unknown" role="img" aria-label="Hidden">{(0..length).map(|_| view! { <span>"?"</span> }).collect_view()}</span> };
    view! { <div class="secret" data-testid="secret">{code.map_or_else(|| unknown().into_any(), tiles)}</div> }.into_any()
}

pub fn pegs(Feedback { exact, misplaced }: Feedback, length: usize) -> AnyView {
    let peg = |index: u8| view! { <i class=if index < exact { "exact" } else if index < exact + misplaced { "misplaced" } else { "absent" } /> };
    view! { <span class="pegs" aria-hidden="true">{(0..length as u8).map(peg).collect_view()}</span> }
        .into_any()
}

/// A guess with its pegs and its answer in words.
pub fn clue_line(number: usize, clue: Clue, words: String) -> AnyView {
    view! {
        <span class="number">{number.to_string()}</span>
        {tiles(clue.guess)}
        <span class="answer">{pegs(clue.answer, clue.guess.length())} <span>{words}</span></span>
    }
    .into_any()
}

/// One row of a list of moves, with the hooks on it.
pub fn move_row(clue: Clue, highlighted: Signal<bool>, content: AnyView) -> AnyView {
    let highlighted = tidy_memo(move || highlighted.get());
    let class = move || {
        format!(
            "move{}{}",
            if clue.is_correct() { " correct" } else { "" },
            if highlighted.get() { " highlighted" } else { "" }
        )
    };
    view! {
        <li
            class=class
            data-testid="move"
            data-guess=clue.guess.to_string()
            data-exact=clue.answer.exact.to_string()
            data-misplaced=clue.answer.misplaced.to_string()
            data-absent=clue.absent().to_string()
        >
            {content}
        </li>
    }
    .into_any()
}
