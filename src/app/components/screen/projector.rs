//! The projector view: the inspector alone, large, with nothing to scroll but the diagram.
//!
//! All of its layout is in `style/projector.css`, under two classes of the document's root.

use leptos::{ev, prelude::*};

use crate::{
    browser::{self, listen},
    kit::{Button, When, icon},
    page::Page,
};

/// Keeps the document in step with `projector=1`, for as long as the calling view lives.
pub fn follow_projector(page: Page) {
    Effect::new(move || browser::set_root_class("projecting", page.common.read().projector));
    on_cleanup(|| browser::set_root_class("projecting", false));
}

/// In the projector view, the button that swaps the inspector and the board.
#[component]
pub fn BoardButton(page: Page, #[prop(optional)] begins_on_the_board: bool) -> impl IntoView {
    follow_projector(page);
    let is_projected = Memo::new(move |_| page.common.read().projector);
    let shows_board = RwSignal::new(begins_on_the_board);
    Effect::new(move || browser::set_root_class("showing-board", is_projected.get() && shows_board.get()));
    on_cleanup(|| browser::set_root_class("showing-board", false));
    view! {
        <When is=is_projected>
            <Button
                label="Board"
                class="tool"
                pressed=shows_board
                on_press=move || shows_board.set(!shows_board.get())
            />
        </When>
    }
}

/// Turns the projector view on and off, and full screen with it where the browser allows that.
#[component]
pub fn ProjectorButton(page: Page) -> impl IntoView {
    let is_projected = move || page.common.read().projector;
    let leave = move || page.replace(page.link.get().with("projector", "").with("inspect", "1"));
    let toggle = move || {
        if is_projected() {
            leave();
            if document().fullscreen_element().is_some() {
                document().exit_fullscreen();
            }
        } else {
            page.set("projector", "1");
            // A frame or a phone may refuse, and the view is of use without it.
            _ = document().document_element().map(|root| root.request_fullscreen());
        }
    };
    // Escape ends full screen without a key event for the page.
    listen(ev::fullscreenchange, move |_| {
        if document().fullscreen_element().is_none() && is_projected() {
            leave();
        }
    });
    view! {
        <Button
            label="Projector"
            class="tool projector"
            icon=icon::SCREEN
            pressed=is_projected
            on_press=toggle
        />
    }
}
