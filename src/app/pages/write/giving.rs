//! The tab “Give it out”. All that it offers is made from the students' edition.

use guess_four::{
    authoring::{FILE, OwnFile},
    link::Link,
};
use leptos::prelude::*;

use super::{checks::Checks, reading::Reading};
use crate::{
    browser::{self, files},
    kit::{Button, Copyable, Notice},
    page::Page,
    writings,
};

const OF_AN_EXERCISE: &str = "Students get the handout, the stages, the rules and the starters. Your \
    solutions, faulty programs and notes stay here.";
const OF_A_LESSON: &str = "Students’ copies do not say which repair is right. They can read the repairs’ \
    names and your comments, so let neither tell.";
const ON_DISK: &str = "This copy of the site is on your disk, where students cannot reach it. Put the \
    address of a published copy into the link, or set the file as homework and use the package.";

#[component]
pub fn Giving(page: Page, reading: Reading, checks: Checks) -> impl IntoView {
    let file = Memo::new(move |_| Some(reading.manuscript()?.file.clone()));
    let warning = move || {
        let Some(manuscript) = reading.manuscript() else {
            return Some("The file can be given out once it has no mistake.".to_string());
        };
        match (checks.are_about(&manuscript.text), checks.all_hold(), checks.failures().is_empty()) {
            (true, true, _) => None,
            (true, _, false) => Some("Some of this file’s checks fail.".into()),
            _ => Some("This file has not passed its checks yet. Press “Run the checks” first.".into()),
        }
    };
    view! {
        <div class="side giving">
            <Notice words=warning hook="unchecked" />
            {move || file.get().map(|file| view! { <Ways page file /> }.into_any())}
        </div>
    }
}

#[component]
fn Ways(page: Page, file: OwnFile) -> impl IntoView {
    let (path, left_out) =
        if file.lesson().is_some() { ("learn", OF_A_LESSON) } else { ("code", OF_AN_EXERCISE) };
    let link = Link::to(path).with(FILE, &file.packed());
    let address = format!("{}{link}", browser::site_address());
    let homework =
        Link::to("assign").with("tasks", file.name()).with("title", file.title()).with(FILE, &file.packed());
    let lecture = file.lesson().map(|_| {
        let address = page.leading_to(link.clone().with("projector", "1"));
        view! {
            <a href=address target="_blank">
                "Lecture from it"
            </a>
        }
    });
    let text = file.text().to_string();
    let download = move || {
        files::download(&format!("students-{}", writings::file_name_of(&text)), "text/markdown", &text);
    };
    view! {
        <p>{left_out}</p>
        <h2>"As a link"</h2>
        <Copyable label="Students’ link" button="Copy link" hook="own-link" text=address.into() />
        <Notice words=(!browser::site_address().starts_with("http")).then(|| ON_DISK.to_string()) />
        <p class="muted">"The link holds all that students need. After a change, give out the new one."</p>
        <p class="row">
            <a href=page.leading_to(link) target="_blank">
                "Open it as a student"
            </a>
            {lecture}
        </p>
        <h2>"As homework"</h2>
        <p>
            <a href=page.leading_to(homework)>"Set it as homework"</a>
            ", alone or with other tasks. That gives a link, a package for your course and a kit. "
            "It is marked like ours."
        </p>
        <h2>"As a file"</h2>
        <Button label="Download the students’ edition" on_press=download />
        <p class="muted">"“Download”, above the editor, gives your whole file, to keep."</p>
    }
}
