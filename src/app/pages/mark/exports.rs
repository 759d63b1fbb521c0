//! The marks as a file: for Moodle, for Canvas, or for a spreadsheet.

use guess_four::{
    homework::marking::{Entry, Export, Gradebook, Points, System, Worksheet},
    text::counted,
};
use leptos::prelude::*;

use super::Marker;
use crate::{
    browser::files::{self, ChosenFile},
    kit::{Alert, Button, FileInput, Notice, Question, TextField, When, ask, on_change},
};

const FOR_MOODLE: &str = "In Moodle, open the assignment’s Submissions, and choose Actions, then Upload \
    grading worksheet. That needs the feedback types “Offline grading worksheet” and “Feedback comments”, \
    and English.";
const FOR_CANVAS: &str = "In Canvas, open Grades, choose Import, and upload it.";
const ABOUT_GROUPS: &str = "If students handed in as groups, download the grading worksheet in Moodle and \
    open it here. It says who is in each group, and what the maximum is.";
/// Nothing in Moodle's zip tells the two apart, so no file is made on a guess.
const ALONE_OR_IN_GROUPS: &str = "Did students hand in alone, or as groups? For groups, open Moodle’s \
    worksheet here first, or the wrong people could be graded.";

#[component]
pub fn Exports(marker: Marker) -> impl IntoView {
    let gradebook = Memo::new(move |_| marker.shelf.book.read().gradebook.clone());
    let typed = RwSignal::new(String::new());
    let maximum = Memo::new(move |_| Points::maximum(&typed.read()));
    on_change(gradebook, move || {
        let kept = gradebook.read().maximum;
        if maximum.get() != Ok(kept) {
            typed.set(kept.to_string());
        }
    });
    on_change(maximum, move || match maximum.get() {
        Ok(maximum) if maximum != gradebook.read().maximum => {
            marker.shelf.note(Entry::Gradebook(Gradebook { maximum, ..gradebook.get() }));
        }
        _ => {}
    });

    // What the last download held, until anything changes.
    let outcome = RwSignal::new(None::<Result<String, String>>);
    Effect::new(move || {
        marker.sheet.track();
        typed.track();
        outcome.set(None);
    });
    let file_name = move |detail: &str| marker.assignment.read_untracked().file_name(detail, "csv");
    let download_for = move |system: System| {
        let (sheet, gradebook) = (marker.sheet.read_untracked(), gradebook.get_untracked());
        let export = maximum.get_untracked().and_then(|_| match system {
            System::Moodle => {
                gradebook.for_moodle(&sheet, &String::from(js_sys::Date::new_0().to_iso_string()))
            }
            System::Canvas => gradebook.for_canvas(&sheet),
        });
        let Export { text, notes } = match export {
            Ok(export) => export,
            Err(why) => return outcome.set(Some(Err(why))),
        };
        let name = file_name(&format!("for {system:?}"));
        let next_step = if system == System::Moodle { FOR_MOODLE } else { FOR_CANVAS };
        let download = move || {
            files::download(&name, "text/csv", &text);
            outcome.try_set(Some(Ok(format!("{} {next_step}", notes.join(" ")))));
        };
        if system == System::Moodle && gradebook.worksheet.is_none() {
            ask(Question { words: ALONE_OR_IN_GROUPS.into(), yes: "Each alone", no: "As groups" }, download);
        } else {
            download();
        }
    };
    let download_csv = move || {
        files::download(&file_name("marks"), "text/csv", &marker.sheet.read_untracked().csv());
        let words = "The students who are not marked yet have no percent in it.";
        outcome.set((!untrack(|| marker.is_finished())).then(|| Ok(words.into())));
    };
    let is_from = move |system| {
        let sheet = marker.sheet.read();
        sheet
            .rows
            .iter()
            .any(|row| row.submission.uploader.as_ref().is_some_and(|each| each.system == system))
    };
    let is_from_moodle = Memo::new(move |_| is_from(System::Moodle));
    view! {
        <section class="card side exports">
            <h2>"4. Into the gradebook"</h2>
            <div class="row">
                <TextField label="Maximum grade" value=typed />
                <span class="muted">"What the assignment is out of in Moodle or Canvas."</span>
            </div>
            <div class="row">
                <Button label="Download for Moodle" on_press=move || download_for(System::Moodle) />
                <Button label="Download for Canvas" on_press=move || download_for(System::Canvas) />
                <Button label="Download CSV" on_press=download_csv />
            </div>
            <Alert words=move || outcome.get()?.err() />
            <Notice words=move || outcome.get()?.ok() hook="exported" />
            <When is=is_from_moodle>
                <WorksheetPicker marker gradebook />
            </When>
        </section>
    }
}

#[component]
fn WorksheetPicker(marker: Marker, gradebook: Memo<Gradebook>) -> impl IntoView {
    let problem = RwSignal::new(None);
    let set = move |worksheet: Option<Worksheet>| {
        let mut gradebook = gradebook.get_untracked();
        gradebook.take_worksheet(worksheet);
        marker.shelf.note(Entry::Gradebook(gradebook));
    };
    let on_files = move |mut files: Vec<ChosenFile>| {
        let worksheet = files.remove(0).bytes.and_then(|bytes| Worksheet::read(&bytes));
        problem.set(worksheet.map(|worksheet| set(Some(worksheet))).err());
    };
    let in_use = move || {
        let count = gradebook.read().worksheet.as_ref()?.people.len();
        Some(view! {
            <span>{format!("Using a worksheet of {}.", counted(count as u64, "participant"))}</span>
            <Button label="Forget it" class="quiet" on_press=move || set(None) />
        })
    };
    view! {
        <p class="muted">{ABOUT_GROUPS}</p>
        <div class="row">
            <FileInput
                label="Open Moodle’s worksheet"
                check_size=Worksheet::check_size
                on_files
                multiple=false
            />
            {in_use}
        </div>
        <Alert words=problem />
    }
}
