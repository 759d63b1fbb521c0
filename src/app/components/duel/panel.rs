//! One side of the duel: its strategy, its secret and its moves.

use guess_four::{
    choice::Choice,
    code::{Clue, Rules},
    games::guess_four::{Contender, Duel, Move, Side},
    text::{capitalised, grouped},
};
use leptos::prelude::*;

use super::why::Why;
use crate::{
    components::codes::{ClueLine, MoveRow, Secret},
    kit::{Follower, Rows, When, key_of},
    lazy::{Build, Loaded, build, lazy, wasm_split},
};

/// Its children stand beside the heading, and say who sits here.
#[component]
pub fn Panel(
    side: Side,
    duel: Memo<Option<Duel>>,
    /// Those of the next game.
    #[prop(into)]
    rules: Signal<Rules>,
    /// That of the next game, or `None` where a student's program may sit.
    #[prop(into)]
    contender: Signal<Option<Contender>>,
    #[prop(optional, into)] activity: Signal<String>,
    /// The turn that the inspector's selected message belongs to.
    #[prop(optional, into)]
    highlight: Signal<Option<u32>>,
    children: Children,
) -> impl IntoView {
    let secret = Memo::new(move |_| duel.read().as_ref().and_then(|duel| duel.secret(side)));
    let setup = Memo::new(move |_| duel.read().as_ref().map(|duel| duel.setup));
    let description = move || {
        let next = contender.get()?;
        let Some(setup) = setup.get() else { return Some(next.description().into()) };
        let playing = setup.contenders[side.index()];
        let words = playing.description();
        Some(if playing == next {
            words.into()
        } else {
            format!("In this game, {}: {words}", playing.word())
        })
    };
    let has_won = move || duel.read().as_ref().and_then(|duel| duel.outcome?.winner()) == Some(side);
    view! {
        <section
            class=move || format!("panel {}{}", side.word(), if has_won() { " winner" } else { "" })
            data-testid=format!("panel-{}", side.word())
            aria-label=format!("{} player", side.label())
        >
            <header>
                <h2>{side.label()}</h2>
                {children()}
            </header>
            <div class="own-secret">
                <small>{format!("{}’s secret", side.label())}</small>
                {move || view! { <Secret code=secret.get() length=rules.get_untracked().length /> }}
            </div>
            <p class="description">{description}</p>
            <p class="activity" data-testid="activity" data-state=move || activity.get()>
                {move || capitalised(&activity.get())}
            </p>
            <h3 class="target">{format!("Guesses at {}’s secret", side.other().label())}</h3>
            <Moves side duel highlight />
        </section>
    }
}

#[component]
fn Moves(side: Side, duel: Memo<Option<Duel>>, highlight: Signal<Option<u32>>) -> impl IntoView {
    let moves: Memo<Vec<Move>> =
        Memo::new(move |_| duel.read().iter().flat_map(|duel| duel.moves_of(side).copied()).collect());
    let keys = Signal::derive(move || moves.read().iter().map(key_of).collect());
    let row = move |index: usize| {
        let played = moves.read().get(index).copied();
        played.map(|played| view! { <MoveLine side duel index played highlight /> }).into_any()
    };
    view! {
        <Follower
            class="moves"
            label=format!("{} player’s list", side.label())
            length=move || moves.read().len()
        >
            <ol>
                <Rows keys row />
            </ol>
            <When is=move || duel.read().is_none()>
                <WhatWillHappen side />
            </When>
        </Follower>
    }
}

/// Fills an empty panel with what Start will set off.
#[component]
fn WhatWillHappen(side: Side) -> impl IntoView {
    let own = side.label();
    let other = side.other().label();
    view! {
        <ol class="preview">
            <li>{format!("{own} sends {other} a guess.")}</li>
            <li>
                {format!("{other} answers with pegs:")} <span>
                    <i class="exact" />
                    "exact: right digit, right place"
                </span> <span>
                    <i class="misplaced" />
                    "misplaced: right digit, wrong place"
                </span>
            </li>
            <li>"They take turns. Four exact wins."</li>
        </ol>
    }
}

/// One move, which opens to say why it was made.
#[component]
fn MoveLine(
    side: Side,
    duel: Memo<Option<Duel>>,
    index: usize,
    played: Move,
    highlight: Signal<Option<u32>>,
) -> impl IntoView {
    let Move { turn, clue, remaining } = played;
    let is_open = RwSignal::new(false);
    let toggle = move |event| is_open.set(event_target::<web_sys::Element>(&event).has_attribute("open"));
    let explanation = move || {
        let duel = duel.get_untracked()?;
        let earlier: Vec<Clue> = duel.clues_of(side).into_iter().take(index).collect();
        let is_still_looking = duel.outcome.is_none() && duel.setup.is_person(side);
        Some(lazy(move || why(duel.setup.rules, earlier.clone(), clue, !is_still_looking)))
    };
    let remaining = match remaining {
        _ if clue.is_correct() => "cracked".into(),
        1 => "1 remains".into(),
        codes => format!("{} remain", grouped(codes.into())),
    };
    view! {
        <MoveRow clue is_highlighted=move || highlight.get() == Some(turn.into())>
            <details on:toggle=toggle>
                <summary class="clue" title="Show why">
                    <ClueLine number=index + 1 clue words=clue.answer.to_string() />
                    <span class="remaining">{remaining}</span>
                </summary>
                <When is=is_open>{explanation()}</When>
            </details>
        </MoveRow>
    }
}

#[wasm_split(extras, fallible)]
fn why(rules: Rules, earlier: Vec<Clue>, clue: Clue, lists_codes: bool) -> Loaded<Build> {
    build(move || view! { <Why rules earlier clue lists_codes /> }.into_any())
}
