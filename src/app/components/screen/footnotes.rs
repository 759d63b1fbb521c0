//! The small print of a game: why it is unranked, and what the link has left behind.

use guess_four::{
    link::Control,
    play::{self, EXPERIMENTS},
};
use leptos::prelude::*;

use crate::{
    components::frame_history::ToTheHistory,
    current_game::CurrentGame,
    kit::{Button, When, remark},
};

#[component]
pub fn Footnotes(game: CurrentGame) -> impl IntoView {
    let CurrentGame { page, record, not_kept, .. } = game;
    let is_lesson = move || play::is_lesson(&page.common.read());
    let words = move || {
        let unranked = record.read().as_ref().filter(|_| !is_lesson()).and_then(play::unranked_words);
        let unsaved = not_kept.get().map(String::from);
        let sentences: Vec<String> = unranked.into_iter().chain(unsaved).collect();
        (!sentences.is_empty()).then(|| sentences.join(" "))
    };
    let words = Memo::new(move |_| words());
    // A frame's secrets are its teacher's puzzle.
    let can_forget = move || page.has_secrets() && !is_lesson() && !page.common.read().embed;
    let has_experiment = move || EXPERIMENTS.iter().any(|name| page.link.read().get(name).is_some());
    let can_clear = move || has_experiment() && page.common.read().shows(Control::Settings);
    let clear_experiment = move || {
        // The experiment is what opened the inspector, which should stay as it is.
        let inspect = if page.common.read_untracked().inspect { "1" } else { "" };
        page.replace(page.link.get_untracked().without(&EXPERIMENTS).with("inspect", inspect));
        remark("The next game runs without the experiment.");
    };
    view! {
        <p class="footnote">
            <span role="status">{move || words.get()}</span>
            <When is=can_clear>
                <Button label="Clear the experiment" class="link" on_press=clear_experiment />
            </When>
            <When is=can_forget>
                <Button
                    label="Forget the link’s seed and secrets"
                    class="link"
                    on_press=move || page.forget_secrets()
                />
            </When>
            <ToTheHistory page />
        </p>
    }
}
