//! The table of marks, with the progress of the marking.

use guess_four::{homework::marking::Row, text::counted};
use leptos::prelude::*;

use super::{
    Marker, Screen,
    row::{MarkRow, warnings},
};
use crate::kit::{Alert, Button, Notice, Question, Rows, Switch, When, ask, key_of};

const NOT_KEPT: &str =
    "This browser’s storage is blocked or full, so a reload would lose these marks. Download them.";

#[component]
pub fn Marks(marker: Marker, screen: Screen) -> impl IntoView {
    let keys = move || {
        let key = |row: &Row| {
            let mark = row.mark.as_ref().map(|mark| (mark.percent, &mark.reasons));
            key_of((
                &row.submission.key,
                row.file(),
                row.submission.uploads.len(),
                mark,
                &row.by_hand,
                warnings(row),
            ))
        };
        marker.sheet.read().rows.iter().map(key).collect::<Vec<_>>()
    };
    let last_opened = RwSignal::new(None);
    let wants_few = RwSignal::new(false);
    let concern = Memo::new(move |_| concern_about(&marker.sheet.read().rows));
    let shows_few = Signal::derive(move || wants_few.get() && concern.read().is_some());
    let row = move |position: usize| {
        let Some(row) = marker.sheet.read().rows.get(position).cloned() else { return ().into_any() };
        let on_open = Callback::new(move |()| {
            last_opened.set(Some(position));
            screen.open_student(position);
        });
        let was_opened = Signal::derive(move || last_opened.get() == Some(position));
        view! { <MarkRow row on_open was_opened shows_few /> }.into_any()
    };
    view! {
        <section class="card side">
            <h2>"3. The marks"</h2>
            <Controls marker />
            <Alert words=marker.trouble />
            <Alert words=move || marker.shelf.has_failed.get().then(|| NOT_KEPT.to_string()) />
            <Notice words=concern hook="to-look-at" />
            <When is=move || concern.read().is_some()>
                <Switch label="Show only those" checked=wants_few on_turn=move |is_on| wants_few.set(is_on) />
            </When>
            <div class="table folding marks" tabindex="0" role="group" aria-label="Marks">
                <table>
                    <thead>
                        <tr>
                            <th scope="col">"Student and file"</th>
                            <th scope="col">"Grade"</th>
                            <th scope="col">"Notes"</th>
                        </tr>
                    </thead>
                    <tbody>
                        <Rows keys=Signal::derive(keys) row />
                    </tbody>
                </table>
            </div>
        </section>
    }
}

fn concern_about(rows: &[Row]) -> Option<String> {
    let undecided = rows.iter().filter(|row| row.is_undecided()).count();
    let doubtful = rows.iter().filter(|row| !warnings(row).is_empty()).count();
    let mut sentences = Vec::new();
    if undecided > 0 {
        let students = counted(undecided as u64, "student");
        sentences.push(format!(
            "A stage is undecided for {students}. It earns nothing until you set the mark by hand."
        ));
    }
    if doubtful > 0 {
        let students = counted(doubtful as u64, "student");
        sentences.push(format!(
            "The work of {students} is pointed out below. That is a reason to look, and no proof."
        ));
    }
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

#[component]
fn Controls(marker: Marker) -> impl IntoView {
    let count = move || marker.sheet.read().rows.len();
    let is_unfinished = Signal::derive(move || !marker.is_finished());
    let stop_or_carry_on = move || {
        marker.trouble.set(None);
        if marker.is_running.get_untracked() { marker.stop() } else { marker.start() }
    };
    let clear = move || {
        let files = counted(untrack(|| marker.file_count()) as u64, "file");
        let words = format!("Take {files} out of this browser, with the marks, and those set by hand?");
        ask(Question { words, yes: "Clear", no: "Keep them" }, move || marker.clear());
    };
    let status = Memo::new(move |_| match (is_unfinished.get(), marker.is_running.get()) {
        (false, _) => "All marked:",
        (_, true) => "Marking:",
        (_, false) => "Stopped:",
    });
    view! {
        <div class="row">
            <p data-testid="marking" data-done=move || (!is_unfinished.get()).to_string()>
                <span role="status">{move || status.get()}</span>
                {move || format!(" {} of {}", marker.marked(), count())}
            </p>
            <When is=is_unfinished>
                <progress
                    aria-label="Marked"
                    max=move || count().to_string()
                    value=move || marker.marked().to_string()
                />
                <Button
                    label=Signal::derive(move || {
                        if marker.is_running.get() { "Stop" } else { "Carry on" }.to_string()
                    })
                    on_press=stop_or_carry_on
                />
            </When>
            <Button label="Clear" class="quiet apart" on_press=clear />
        </div>
    }
}
