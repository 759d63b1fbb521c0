//! The students' side of an assignment.

mod checks;
mod course_notes;
mod delivery;
mod desk;
mod handing_in;
mod instructions;
mod line;
mod package;
mod program;
mod reporter;
mod scorm_api;
mod sheet;
mod summary;

use guess_four::{
    homework::{Assignment, Ready},
    link::{Link, Reader},
};
use leptos::prelude::*;

use self::{checks::Checks, desk::Desk, handing_in::OpenElsewhere, package::Package, sheet::Sheet};
use crate::{
    lazy::{Build, Loaded, build, lazy, wasm_split},
    page::Page,
};

pub const HEIGHTS: [u32; 2] = [1100, 900];

pub fn read(reader: &mut Reader) -> Assignment {
    Assignment::read(reader)
}

pub fn page(page: Page) -> AnyView {
    let assignment = read(&mut page.link.read_untracked().reader());
    if assignment.tasks.is_empty() {
        view! { <NoTasks page /> }.into_any()
    } else if scorm_api::is_package() {
        lazy(move || in_a_package(page, assignment.clone()))
    } else {
        let desk = Desk::open(page, assignment, None);
        view! { <Sheet page desk course_notes=().into_any() /> }.into_any()
    }
}

#[wasm_split(package, fallible)]
fn in_a_package(page: Page, assignment: Assignment) -> Loaded<Build> {
    build(move || view! { <Package page assignment /> }.into_any())
}

#[component]
fn NoTasks(page: Page) -> impl IntoView {
    let offer = |ready: &'static Ready| {
        view! {
            <li>
                <a href=page.leading_to(ready.assignment().link("homework"))>{ready.label}</a>
                <small>{ready.summary}</small>
            </li>
        }
    };
    view! {
        <div class="sheet">
            <h1 class="lede">"This link names no tasks."</h1>
            <p>
                "Use the link that your teacher gave you, or carry on from a file that “Hand in” downloaded."
            </p>
            <OpenElsewhere page />
            <h2>"Or practise"</h2>
            <ul class="side">{Ready::all().map(offer).collect_view()}</ul>
            <p>
                <a href=page.leading_to(Link::to("assign"))>"Set your own assignment"</a>
            </p>
        </div>
    }
}
