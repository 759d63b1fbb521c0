//! A run of programs as a space-time diagram.

use guess_four::check::{Ending, Frame};
use leptos::prelude::*;

use super::{sheet::Sheet, step::StepRow};
use crate::{
    components::space_time::SpaceTime,
    kit::{Button, Rows, When, key_of, on_change, reveal},
    programs::Playing,
};

/// A run may have thousands of steps. Only the page with the step on show and its two neighbours are drawn.
const STEPS_PER_PAGE: usize = 60;

#[component]
pub fn Diagram(playing: Playing, nodes: StoredValue<Vec<String>>) -> impl IntoView {
    let shown = Memo::new(move |_| playing.shown());
    let first = Memo::new(move |_| (shown.get() / STEPS_PER_PAGE).saturating_sub(1) * STEPS_PER_PAGE);
    let end = move || first.get() + 3 * STEPS_PER_PAGE;
    let evidence = Memo::new(move |_| match playing.ending() {
        Some(Ending::Broken { evidence, .. }) => evidence.iter().map(|piece| piece.step).collect(),
        _ => Vec::new(),
    });
    let sheet = Sheet { playing, nodes, shown, first, evidence };
    on_change(shown, || reveal(".steps > .current"));
    let keys = move || {
        let frames = playing.frames.read();
        let drawn = frames.iter().take(end()).skip(first.get());
        drawn.map(|frame| key(first.get(), frame)).collect::<Vec<_>>()
    };
    let row = move |place: usize| {
        let index = first.get() + place;
        let Some(frame) = playing.frames.read().get(index).cloned() else { return ().into_any() };
        view! { <StepRow sheet index frame /> }.into_any()
    };
    view! {
        <SpaceTime names=nodes.get_value()>
            <When is=move || first.get() != 0>
                <Button label="Earlier steps" class="link" on_press=move || playing.go_to(first.get()) />
            </When>
            <ol class="steps">
                <Rows keys row />
            </ol>
            <When is=move || end().lt(&playing.frames.read().len())>
                <Button label="Later steps" class="link" on_press=move || playing.go_to(end() + 1) />
            </When>
        </SpaceTime>
    }
}

/// It changes when a branch puts another step in this one's place.
fn key(first: usize, frame: &Frame) -> u64 {
    let rows: Vec<_> =
        frame.rows.iter().map(|row| (row.arrow.number, row.arrow.sent_at, &row.arrow.note)).collect();
    key_of((first, &frame.step.sentence, &frame.step.output, rows))
}
