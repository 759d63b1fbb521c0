//! The sequence diagram: a lane for each thread, and time running down.

use leptos::prelude::*;

use super::{
    arrow::{ARROWS_PER_BLOCK, ArrowRow, Arrowheads},
    canvas::Canvas,
    details::Details,
    source::Source,
};
use crate::{
    kit::{Follower, Rows, on_change, reveal},
    page::Page,
    reactive::tidy_memo,
};

/// Its children go between the arrows and their explanation.
#[component]
pub fn Diagram(page: Page, source: Source, #[prop(optional)] children: Option<Children>) -> impl IntoView {
    let pressed = RwSignal::new(None);
    Effect::new(move || {
        source.game_number();
        source.position().track();
        pressed.set(None);
    });
    let length = tidy_memo(move || source.length());
    let is_projected = tidy_memo(move || page.common.read().projector);
    let current = tidy_memo(move || {
        // A presenter has no pointer at hand, so the newest arrow explains itself.
        let last_on_show = source.position().get().or_else(|| is_projected.get().then(|| length.get()));
        pressed.get().or(last_on_show.and_then(|position| position.checked_sub(1)))
    });
    let canvas = Canvas {
        source,
        lanes: tidy_memo(move || source.lanes()),
        pressed,
        reference: tidy_memo(move || source.arrow(pressed.get()?)),
        current,
        explains: tidy_memo(move || page.common.read().explain),
    };
    let is_latest = tidy_memo(move || source.position().get().is_none());
    on_change(is_latest, move || {
        if is_latest.get() {
            reveal(".arrow-block:last-of-type .arrow:last-of-type");
        }
    });
    on_change(current, move || point_at(source, current.get()));

    let blocks = move || vec![u64::from(source.game_number()); length.get().div_ceil(ARROWS_PER_BLOCK)];
    let heading = |name: String| view! { <span>{name.replace("player ", "p")}</span> };
    view! {
        <div
            class="diagram"
            style=move || format!("--lanes:{}", canvas.lanes.read().len().max(1))
            on:keydown=move |event| take_key(canvas, &event)
        >
            <div class="lanes" aria-hidden="true">
                {move || canvas.lanes.get().into_iter().map(heading).collect_view()}
            </div>
            <Arrowheads lanes=canvas.lanes />
            <Follower class="arrows" label="Messages. Up and Down select one." length following=is_latest>
                <Rows
                    keys=blocks
                    row=move |block: usize| {
                        view! { <Block canvas first=block * ARROWS_PER_BLOCK /> }.into_any()
                    }
                />
            </Follower>
        </div>
        {children.map(|children| children())}
        <Details canvas />
    }
}

/// The browser skips whole blocks that are out of sight, so a new arrow costs the same at any length.
#[component]
fn Block(canvas: Canvas, first: usize) -> impl IntoView {
    let source = canvas.source;
    // Through these, a moving timeline wakes only the arrows of the block that it is in.
    let on_show = tidy_memo(move || {
        source
            .position()
            .get()
            .map_or(ARROWS_PER_BLOCK, |position| position.saturating_sub(first).min(ARROWS_PER_BLOCK))
    });
    let current =
        tidy_memo(move || canvas.current.get()?.checked_sub(first).filter(|&place| place < ARROWS_PER_BLOCK));
    let row = move |place: usize| {
        let Some(arrow) = source.arrow(first + place) else { return ().into_any() };
        let has_happened = Signal::derive(move || place < on_show.get());
        let is_current = Signal::derive(move || current.get() == Some(place));
        view! { <ArrowRow canvas arrow index=first + place has_happened is_current /> }.into_any()
    };
    view! {
        <div class="arrow-block">
            <Rows keys=move || source.keys(first, ARROWS_PER_BLOCK) row />
        </div>
    }
}

/// Brings an arrow into sight, and with it the move on the board that it belongs to.
fn point_at(source: Source, row: Option<usize>) {
    if let Source::Live(session) = source {
        let turn = session.with(|table| table.trace.describe(table.trace.rows.get(row?)?.number).turn);
        session.highlight.set(turn.flatten());
    }
    reveal(".arrow[aria-current]");
    reveal(".game .highlighted");
}

fn take_key(canvas: Canvas, event: &web_sys::KeyboardEvent) {
    let Some(last) = canvas.source.shown().checked_sub(1) else { return };
    let row = match (event.key().as_str(), canvas.current.get()) {
        ("ArrowUp", Some(index)) => Some(index.saturating_sub(1)),
        ("ArrowDown", Some(index)) => Some(last.min(index + 1)),
        ("ArrowUp" | "ArrowDown", None) => Some(last),
        ("Escape", _) => None,
        _ => return,
    };
    canvas.pressed.set(row);
    event.prevent_default();
}
