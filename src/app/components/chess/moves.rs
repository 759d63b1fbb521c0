//! The move list, and the buttons that step through it.

use guess_four::games::chess::{Colour, Placement};
use leptos::prelude::*;

use super::Viewpoint;
use crate::{
    kit::{Button, Follower, Rows, When, bring_into_view, icon, key_of, reveal},
    reactive::tidy_memo,
};

#[component]
pub(super) fn MoveList(viewpoint: Viewpoint) -> impl IntoView {
    let Viewpoint { game, shown, .. } = viewpoint;
    let length = Signal::derive(move || game.sheet.read().plies.len());
    let keys =
        move || game.sheet.read().plies.iter().map(|ply| key_of((&ply.fen, &ply.san))).collect::<Vec<_>>();
    let branch = move || {
        if let Some(on_branch) = game.on_branch {
            on_branch.run(shown.get());
            bring_into_view(".board-column");
        }
    };
    view! {
        <div class="card scoresheet">
            <Follower class="plies" label="Scoresheet" length>
                <Rows keys row=move |index: usize| view! { <PlyButton viewpoint index /> }.into_any() />
            </Follower>
            <div class="steppers" role="group" aria-label="Position">
                <Stepper viewpoint label="First" icon=icon::FIRST target=0_usize />
                <Stepper
                    viewpoint
                    label="Earlier"
                    icon=icon::BACK
                    target=move || shown.get().saturating_sub(1)
                />
                <Stepper
                    viewpoint
                    label="Later"
                    icon=icon::STEP
                    target=move || length.get().min(shown.get() + 1)
                />
                <Stepper viewpoint label="Last" icon=icon::NEXT target=length />
            </div>
            <When is=move || viewpoint.can_branch()>
                <Button label="Play from here" class="branch" on_press=branch />
            </When>
        </div>
    }
}

#[component]
fn Stepper(
    viewpoint: Viewpoint,
    label: &'static str,
    icon: icon::Shape,
    #[prop(into)] target: Signal<usize>,
) -> impl IntoView {
    view! {
        <Button
            label
            icon
            enabled=move || target.get() != viewpoint.shown.get()
            why_not="There is no move that way."
            on_press=move || look_at(viewpoint, target.get())
        />
    }
}

#[component]
fn PlyButton(viewpoint: Viewpoint, index: usize) -> impl IntoView {
    let sheet = viewpoint.game.sheet.read();
    let (number, side) = Placement::of(&sheet.played.line.start).numbering(index);
    let san = sheet.plies.get(index).map(|ply| ply.san.clone());
    let is_highlighted = tidy_memo(move || viewpoint.game.highlight.get() == Some(index as u32 + 1));
    let is_shown = tidy_memo(move || viewpoint.shown.get() == index + 1);
    let class = if side == Colour::Black { "ply reply" } else { "ply" };
    let begins_a_row = side == Colour::White || index == 0;
    view! {
        {begins_a_row.then(|| view! { <span class="number">{format!("{number}.")}</span> })}
        <button
            class=move || if is_highlighted.get() { format!("{class} highlighted") } else { class.into() }
            tabindex="-1"
            aria-current=move || is_shown.get().then(|| "true".to_string())
            on:click=move |_| look_at(viewpoint, index + 1)
        >
            {san}
        </button>
    }
}

fn look_at(viewpoint: Viewpoint, plies: usize) {
    viewpoint.looking_at.set(Some(plies));
    reveal(".ply[aria-current]");
    bring_into_view(".board-frame");
}
