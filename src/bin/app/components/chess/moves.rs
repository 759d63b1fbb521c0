//! The move list, and moves in words.

use guess_four::games::chess::{Colour, Placement, Scoresheet};
use leptos::prelude::*;

use super::pieces::kind;
use crate::{
    components::{fields::button, follower, icon, key_of, reveal, rows},
    reactive::tidy_memo,
};

pub fn list(
    sheet: Signal<Scoresheet>,
    shown: Memo<usize>,
    looking_at: RwSignal<Option<usize>>,
    highlight: Signal<Option<u32>>,
) -> AnyView {
    let length = Signal::derive(move || sheet.read().plies.len());
    let go_to = move |plies: usize| {
        looking_at.set(Some(plies));
        reveal(".ply[aria-current]");
    };
    let ply = move |index: usize| {
        let sheet = sheet.read();
        let (number, side) = Placement::of(&sheet.played.line.start).numbering(index);
        let is_highlighted = tidy_memo(move || highlight.get() == Some(index as u32 + 1));
        let is_shown = tidy_memo(move || shown.get() == index + 1);
        let class = move || {
            format!(
                "ply{}{}",
                if side == Colour::Black { " reply" } else { "" },
                if is_highlighted.get() { " highlighted" } else { "" }
            )
        };
        view! {
            {(side == Colour::White || index == 0).then(|| view! { <span class="number">{format!("{number}.")}</span> })}
            <button class=class tabindex="-1" aria-current=move || is_shown.get().then(|| "true".to_string()) on:click=move |_| go_to(index + 1)>
                {sheet.plies.get(index).map(|ply| ply.san.clone())}
            </button>
        }
        .into_any()
    };
    let keys =
        Signal::derive(move || sheet.read().plies.iter().map(|ply| key_of((&ply.fen, &ply.san))).collect());
    let stepper = move |label, icon: icon::Icon, target: fn(usize, usize) -> usize| {
        let target = move || target(shown.get(), length.get());
        button(label, move || go_to(target()))
            .class("bare")
            .icon(icon)
            .enabled(move || target() != shown.get())
            .view()
    };
    view! {
        <div class="card scoresheet">
            {follower("plies", "Scoresheet".into(), length, rows(keys, ply))}
            <div class="row">
                {stepper("First position", icon::FIRST, |_, _| 0)}
                {stepper("Earlier position", icon::BACK, |shown, _| shown.saturating_sub(1))}
                {stepper("Later position", icon::STEP, |shown, length| length.min(shown + 1))}
                {stepper("Latest position", icon::NEXT, |_, length| length)}
            </div>
        </div>
    }
    .into_any()
}

/// The move that led to the position after so many plies.
pub fn spoken(sheet: &Scoresheet, plies: usize) -> String {
    let Some(ply) = sheet.plies.get(plies.wrapping_sub(1)) else { return String::new() };
    let before = Placement::of(sheet.fen_at(plies - 1));
    let parts = [
        Some(format!(
            "{}: {} {} to {}",
            before.turn.title(),
            before.piece(ply.played.from).map_or("", kind),
            ply.played.from,
            ply.played.to
        )),
        ply.san.starts_with('O').then(|| "castles".into()),
        ply.captured.map(|piece| format!("takes {}", kind(piece))),
        ply.played.promotion.map(|piece| format!("promotes to {}", kind(piece))),
        ply.san.ends_with('+').then(|| "check".into()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ") + "."
}
