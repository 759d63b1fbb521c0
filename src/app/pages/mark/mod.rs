//! Marking a class's files, and their tournament.

mod by_hand;
mod exports;
mod final_game;
mod intake;
mod marker;
mod marks;
mod program;
mod row;
mod shelf;
mod showing;
mod side_by_side;
mod standings;
mod student;
mod tournament;
mod work;

use guess_four::{homework::Assignment, link::Reader};
use leptos::prelude::*;

use self::{
    exports::Exports,
    final_game::Final,
    intake::{AssignmentPicker, DropZone, KeptClasses},
    marker::Marker,
    marks::Marks,
    showing::{Screen, Showing},
    student::StudentsWork,
    tournament::Tournament,
};
use crate::{
    kit::{Styles, When},
    lazy::{Build, Loaded, build, lazy, wasm_split},
    page::Page,
};

pub fn read(reader: &mut Reader) -> Assignment {
    Assignment::read(reader)
}

pub fn page(page: Page) -> AnyView {
    let screen = Screen::new(page);
    let marker = Marker::new(page);
    // An address may name a row that is not here, or not yet.
    let showing = Memo::new(move |_| match screen.showing.get() {
        Showing::Student(position) if position >= marker.sheet.read().rows.len() => Showing::Class,
        showing => showing,
    });
    let in_front = move || match showing.get() {
        Showing::Class => ().into_any(),
        Showing::Student(position) => lazy(move || students_work(marker, screen, position)),
        Showing::Final => lazy(move || final_game(page, screen)),
    };
    let has_files = Signal::derive(move || marker.file_count() > 0);
    view! {
        <Styles css=include_str!("../../../../style/mark.css") />
        <div class="sheet wide marking" hidden=move || showing.get() != Showing::Class>
            <h1 class="lede">"Mark a class. Every lesson is replayed and every program checked again."</h1>
            <div class="columns">
                <AssignmentPicker marker />
                <DropZone marker />
            </div>
            <When is=has_files>
                <Marks marker screen />
                {lazy(move || what_follows(marker, screen))}
            </When>
            <When is=move || !has_files.get()>
                <KeptClasses marker />
            </When>
        </div>
        {in_front}
    }
    .into_any()
}

#[wasm_split(marks, fallible)]
fn what_follows(marker: Marker, screen: Screen) -> Loaded<Build> {
    build(move || {
        view! {
            <Exports marker />
            <Tournament marker screen />
        }
        .into_any()
    })
}

#[wasm_split(marks, fallible)]
fn students_work(marker: Marker, screen: Screen, position: usize) -> Loaded<Build> {
    build(move || view! { <StudentsWork marker screen position /> }.into_any())
}

#[wasm_split(runs, fallible)]
fn final_game(page: Page, screen: Screen) -> Loaded<Build> {
    let on_back = move || screen.back();
    let finalists = screen.finalists.get_value();
    build(move || finalists.map(|finalists| view! { <Final page finalists on_back /> }).into_any())
}
