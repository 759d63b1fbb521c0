//! For teachers: setting homework, and the ways to the lecture, the frame builder and marking.

mod doors;
mod draft;
mod edition;
mod giving;
mod kit;
mod picker;
mod ready;
mod wording;

use guess_four::{homework::Assignment, link::Reader};
use leptos::prelude::*;

use self::{
    doors::Doors,
    draft::Draft,
    giving::{Giving, Preview},
    picker::TaskPicker,
    ready::ReadyOnes,
    wording::Wording,
};
use crate::{
    kit::{Styles, When},
    page::Page,
};

pub fn read(reader: &mut Reader) -> Assignment {
    Assignment::read(reader)
}

pub fn page(page: Page) -> AnyView {
    let draft = Draft::of(page);
    let is_previewing = RwSignal::new(false);
    view! {
        <Styles css=include_str!("../../../../style/assign.css") />
        <div class="sheet wide assign">
            <h1 class="lede">
                "For teachers: lecture with it, set homework and mark it. No server, no accounts."
            </h1>
            <Doors page draft />
            <h2>"Set homework"</h2>
            <ReadyOnes draft />
            <div class="columns">
                <TaskPicker page draft />
                <div class="side">
                    <Wording draft />
                    <Giving page draft is_previewing />
                </div>
            </div>
            <When is=is_previewing>
                <Preview page draft />
            </When>
        </div>
    }
    .into_any()
}
