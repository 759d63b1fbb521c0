//! The way from a framed game to the history, and back. A frame has no bar, and its history is its own.

use guess_four::link::{Control, Link};
use leptos::prelude::*;

use crate::{
    browser::{frame, history, storage::Store},
    kit::{Button, remark},
    page::Page,
};

/// Holds two lines: the checksum that the game's save is kept under, and the game's address.
fn key() -> String {
    format!("way-back:{}", frame::position())
}

#[component]
pub fn ToTheHistory(page: Page) -> impl IntoView {
    let go = move || {
        if frame::is_preview() {
            remark("A preview keeps no history.");
        } else if Store::Tab.set(&key(), &format!("{}\n{}", page.first_checksum.get_value(), page.public())) {
            _ = location().set_hash(&page.leading_to(Link::to("history")));
        } else {
            // Leaving would lose the game too.
            remark(history::NOT_SAVING);
        }
    };
    let common = page.common.read_untracked();
    (common.embed && common.shows(Control::Export))
        .then(|| view! { <Button label="History and export" class="link" on_press=go /> })
}

/// The game opens as it does after a reload.
#[component]
pub fn BackToTheGame(page: Page) -> impl IntoView {
    let noted = Store::Tab.get(&key()).filter(|_| page.common.read_untracked().embed)?;
    let (checksum, address) = noted.split_once('\n').map(|(a, b)| (a.to_string(), b.to_string()))?;
    let go = move || {
        let state = checksum.as_str().into();
        _ = window().history().and_then(|history| history.push_state_with_url(&state, "", Some(&address)));
        page.open_again();
    };
    Some(view! {
        <div class="row">
            <Button label="Back to the game" on_press=go />
        </div>
    })
}
