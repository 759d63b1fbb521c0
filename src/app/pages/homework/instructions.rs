//! A teacher's instructions: plain text in any direction, in which addresses are links.

use guess_four::text::{Piece, with_links};
use leptos::prelude::*;

#[component]
pub fn Instructions(text: String) -> impl IntoView {
    let piece = |piece: Piece| match piece {
        Piece::Text(text) => text.to_string().into_any(),
        // A new tab leaves the work open, and a course's player in place.
        Piece::Link { words, address } => view! {
            <a href=address.to_string() dir="auto" target="_blank" rel="noopener noreferrer">
                {words.to_string()}
            </a>
        }
        .into_any(),
    };
    let line =
        |line: &str| view! { <p dir="auto">{with_links(line).into_iter().map(piece).collect_view()}</p> };
    (!text.is_empty())
        .then(|| view! { <div class="instructions">{text.lines().map(line).collect_view()}</div> })
}
