//! One submission, opened from its row: its tasks, its program and the runs that fail it.

use guess_four::{
    course::Exercise,
    homework::{Task, marking::Mark},
};
use leptos::prelude::*;

use super::Marker;
use crate::{
    components::workbench::{Bench, Workbench},
    kit::{Button, bring_into_view},
    page::Page,
};

#[component]
pub fn StudentsWork(page: Page, marker: Marker, index: usize, on_back: Callback<()>) -> impl IntoView {
    let submission = marker.class.read_untracked().submissions[index].clone();
    let mark = Memo::new(move |_| marker.marks.read().get(index).cloned().flatten());
    let stages = marker.assignment.read_untracked().stages(guess_four::course::GUESS_FOUR);
    let student = submission.student();
    let heading = move || match &*mark.read() {
        Some(mark) => format!("{student}: {}%", mark.percent),
        None => format!("{student}: not marked yet"),
    };
    let workbench = submission.program().cloned().map(|program| {
        let language = Signal::stored(program.language);
        let source = RwSignal::new(program.source.clone());
        let bench = Bench::new(page, Exercise::guess_four().clone(), stages, language, source);
        if let Some(mark) = mark.get_untracked() {
            bench.checking.show(program, mark.statuses);
        }
        view! {
            <p class="muted">"You may edit and run this copy. That changes no mark."</p>
            <Workbench bench>""</Workbench>
        }
    });
    bring_into_view(".students-work .row");
    view! {
        <div class="stage students-work">
            <div class="row">
                <Button label="Back to the class" on_press=on_back />
                <h1 class="lede">{heading}</h1>
                <small>{submission.file}</small>
            </div>
            {move || mark.get().map(|mark| view! { <Findings marker mark /> })}
            {workbench}
        </div>
    }
}

#[component]
fn Findings(marker: Marker, mark: Mark) -> impl IntoView {
    let entry = |task: &Task| {
        let words = if mark.done.contains(task) { "✓ done" } else { "✗ not done" };
        view! { <li>{marker.assignment.read_untracked().catalogue.title(task)} ": " <b>{words}</b></li> }
    };
    let tasks = marker.assignment.read_untracked().tasks.clone();
    view! {
        <div class="card side">
            <ul class="row findings">{tasks.iter().map(entry).collect_view()}</ul>
            {(!mark.reasons.is_empty()).then(|| view! { <p>{mark.reasons.join(" ")}</p> })}
        </div>
    }
}
