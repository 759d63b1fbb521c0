//! What is to be marked: the assignment, and the files.

use guess_four::{
    homework::{
        Assignment, MAX_FILE_BYTES,
        marking::{MAX_FILES, MAX_ZIP_BYTES, check_upload_size},
    },
    link::Link,
    text::grouped,
};
use leptos::{prelude::*, task::spawn_local};

use super::{Marker, marker::ASSUMED, shelf::Shelf};
use crate::{
    kit::{Alert, Button, FileInput, Form, Notice, TextField},
    page::Page,
};

const MEGABYTE: usize = 1_000_000;

#[component]
pub fn AssignmentPicker(marker: Marker) -> impl IntoView {
    let pasted = RwSignal::new(String::new());
    let trouble = RwSignal::new(None);
    let take_pasted = move || match Assignment::from_text(&pasted.get_untracked()) {
        Ok(assignment) => {
            trouble.set(None);
            pasted.set(String::new());
            marker.set_assignment(&assignment);
        }
        Err(why) => trouble.set(Some(why)),
    };
    let assumption = move || {
        let words =
            "The link named no tasks, so these were assumed from the files. Check them and their weights.";
        (marker.is_assumed() && !marker.assignment.read().tasks.is_empty()).then(|| words.to_string())
    };
    view! {
        <section class="card side">
            <h2>"1. The assignment"</h2>
            {move || about(marker.page, &marker.assignment.read())}
            <Notice words=Signal::derive(assumption) />
            <Form class="entry" on_submit=take_pasted>
                <TextField label="Its link" value=pasted placeholder="Paste the students’ link" />
                <Button label="Use it" on_press=take_pasted />
            </Form>
            <Alert words=trouble />
        </section>
    }
}

fn about(page: Page, assignment: &Assignment) -> AnyView {
    let tasks = &assignment.tasks;
    if tasks.is_empty() {
        return view! { <p>"None is chosen. Paste its link, or let the files say which it was."</p> }
            .into_any();
    }
    let worths: Vec<String> = tasks.iter().map(|task| format!("{task} {}%", tasks.worth(task))).collect();
    view! {
        <p>
            <b>{assignment.heading().to_string()}</b>
            " · "
            <a href=page.leading_to(assignment.link("assign"))>"Change it"</a>
            <small>{worths.join(" · ")}</small>
        </p>
    }
    .into_any()
}

/// The file input itself covers the zone, so the browser takes the files that are dropped on it.
#[component]
pub fn DropZone(marker: Marker) -> impl IntoView {
    let limits = format!(
        "Hand-in files, plain .py or .js programs, or the zip of a class from Moodle or Canvas. Up to {} \
         files of {} MB, and {} MB a zip. Nothing leaves this computer. This browser keeps them until you \
         press Clear.",
        grouped(MAX_FILES as u64),
        MAX_FILE_BYTES / MEGABYTE,
        MAX_ZIP_BYTES / MEGABYTE,
    );
    view! {
        <section class="card side drop">
            <h2>"2. The files"</h2>
            <FileInput
                label="Choose files, or drop them here"
                check_size=check_upload_size
                on_files=move |files| marker.add(files)
            />
            <p class="muted">{limits}</p>
        </section>
    }
}

/// The classes that this browser keeps, so that they can be taken up again, or cleared.
#[component]
pub fn KeptClasses(marker: Marker) -> impl IntoView {
    let links = RwSignal::new(Vec::new());
    spawn_local(async move { _ = links.try_set(Shelf::all().await) });
    let entry = move |link: &Link| {
        let assignment = Assignment::read(&mut link.reader());
        let assumed = if link.get(ASSUMED).is_some() { ", assumed from its files" } else { "" };
        view! {
            <li>
                <a href=marker.page.leading_to(link.clone())>{assignment.heading().to_string()}</a>
                <small>{format!("{}{assumed}", assignment.tasks.to_string().replace(',', ", "))}</small>
            </li>
        }
    };
    view! {
        <section class="card side" hidden=move || links.read().is_empty()>
            <h2>"Classes kept in this browser"</h2>
            <ul class="side">{move || links.read().iter().map(entry).collect_view()}</ul>
        </section>
    }
}
