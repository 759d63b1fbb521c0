//! The piece sets. A set is a file of six drawings with ids like `classic-k`, and a line in [`SETS`].

use guess_four::{
    games::chess::Colour,
    text::{Named, capitalised},
};
use leptos::prelude::*;

use crate::components::fields;

const SETS: &[(&str, &str)] = &[
    ("classic", include_str!("../../../../../style/pieces/classic.svg")),
    ("blocks", include_str!("../../../../../style/pieces/blocks.svg")),
    ("tokens", include_str!("../../../../../style/pieces/tokens.svg")),
];

/// A favourite and a second favourite, by name. Either may be empty.
pub type Favourites = [String; 2];

pub fn drawings() -> AnyView {
    let drawings: String = SETS.iter().map(|(_, svg)| *svg).collect();
    view! { <div class="unseen" aria-hidden="true" inner_html=drawings /> }.into_any()
}

pub fn piece(letter: char, sets: [&'static str; 2]) -> AnyView {
    let (side, kind) = (Colour::of(letter), letter.to_ascii_lowercase());
    view! { <svg class=format!("piece {}", side.name()) viewBox="0 0 48 48" aria-hidden="true"><use href=format!("#{}-{kind}", sets[side as usize]) /></svg> }.into_any()
}

pub fn kind(letter: char) -> &'static str {
    match letter.to_ascii_lowercase() {
        'k' => "king",
        'q' => "queen",
        'r' => "rook",
        'b' => "bishop",
        'n' => "knight",
        _ => "pawn",
    }
}

fn known(name: &str) -> Option<&'static str> {
    SETS.iter().map(|(name, _)| *name).find(|known| *known == name)
}

/// Two different sets, with defaults for those not chosen.
fn resolved([first, second]: &Favourites) -> [&'static str; 2] {
    let first = known(first).unwrap_or(SETS[0].0);
    [
        first,
        known(second)
            .into_iter()
            .chain(SETS.iter().map(|(name, _)| *name))
            .find(|&set| set != first)
            .unwrap_or(first),
    ]
}

/// White's set and Black's. An opponent with no favourite, such as the computer, shares ours.
pub fn sets_for(home: Colour, ours: &Favourites, theirs: Option<&Favourites>) -> [&'static str; 2] {
    let ours = resolved(ours)[0];
    let theirs =
        theirs.map(resolved).map_or(ours, |[first, second]| if first == ours { second } else { first });
    Colour::BOTH.map(|side| if side == home { ours } else { theirs })
}

/// With `optional`, the favourite may be left unchosen.
pub fn menus(
    whose: &str,
    optional: bool,
    favourites: Signal<Favourites>,
    choose: Callback<Favourites>,
) -> AnyView {
    let menu = |rank: usize, label: &str| {
        let none = (optional && rank == 0).then(|| (String::new(), "None".to_string()));
        let options = none
            .into_iter()
            .chain(SETS.iter().map(|(name, _)| (name.to_string(), capitalised(name))))
            .collect();
        let value = move || {
            if optional && rank == 0 {
                favourites.read()[0].clone()
            } else {
                resolved(&favourites.read())[rank].into()
            }
        };
        let change = move |name: String| {
            let mut chosen = resolved(&favourites.read()).map(String::from);
            if chosen[1 - rank] == name {
                chosen.swap(0, 1);
            }
            chosen[rank] = name;
            choose.run(chosen);
        };
        fields::menu(&format!("{whose} {label}"), options, Signal::derive(value), Callback::new(change))
    };
    view! { <div class="row">{menu(0, "favourite")} {menu(1, "second favourite")}</div> }.into_any()
}
