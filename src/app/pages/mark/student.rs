//! One submission, opened from its row: its tasks, the teacher's own mark, what it is like, and its programs.

use guess_four::homework::{Credit, Task, marking::Row};
use leptos::prelude::*;

use super::{
    Marker, Screen,
    by_hand::ByHandForm,
    program::Programs,
    row::{files_of, warnings},
    side_by_side::SideBySide,
};
use crate::{
    browser,
    kit::{Button, When, bring_into_view},
};

#[component]
pub fn StudentsWork(marker: Marker, screen: Screen, position: usize) -> impl IntoView {
    let first = marker.sheet.read_untracked().rows.get(position)?.clone();
    // When the class is cleared, this view outlives its row for a moment.
    let row = Memo::new(move |_| marker.sheet.read().rows.get(position).unwrap_or(&first).clone());
    let heading = move || {
        let grade = row.read().percent().map_or("not marked yet".into(), |percent| format!("{percent}%"));
        view! {
            <bdi>{row.read().submission.student.clone()}</bdi>
            {format!(": {grade}")}
        }
    };
    let likenesses = Memo::new(move |_| row.read().findings.likenesses.clone());
    let side_by_side = move || {
        let likenesses = likenesses.get();
        (!likenesses.is_empty()).then(|| view! { <SideBySide marker likenesses /> })
    };
    bring_into_view(".students-work .row");
    browser::focus(".students-work button");
    Some(view! {
        <div class="stage students-work">
            <div class="row">
                <Button label="Back to the class" on_press=move || screen.back() />
                <h1 class="lede">{heading}</h1>
            </div>
            <div class="pair">
                <Earned marker row position />
                <ByHandForm marker row />
            </div>
            {side_by_side}
            <Programs marker row />
        </div>
    })
}

#[component]
fn Earned(marker: Marker, row: Memo<Row>, position: usize) -> impl IntoView {
    let tasks = move || {
        let (assignment, mark) = (marker.assignment.read(), row.read().mark.clone()?);
        let entry = |task: &Task| {
            let words = match mark.credit(task) {
                Credit::Whole => "✓ done",
                Credit::Half => "½ not repaired",
                Credit::None if mark.undecided().contains(task) => "? undecided",
                Credit::None => "✗ not done",
            };
            view! { <li>{assignment.catalogue.title(task)} ": " <b>{words}</b></li> }
        };
        Some(view! {
            <ul class="row findings">{assignment.tasks.iter().map(entry).collect_view()}</ul>
            {(!mark.reasons.is_empty()).then(|| view! { <p>{mark.reasons.join(" ")}</p> })}
        })
    };
    let warning = move || {
        let words = warnings(&row.read()).join(" ");
        (!words.is_empty()).then(|| view! { <p class="notice">{words}</p> })
    };
    let heading = move || match &row.read().mark {
        Some(mark) => format!("By the checker: {}%", mark.percent),
        None => "Not checked yet".into(),
    };
    let mark_again = move || {
        marker.check_again(position);
        browser::focus(".students-work button");
    };
    view! {
        <section class="card side">
            <h2>{heading}</h2>
            <div>{move || files_of(&row.read())}</div>
            {tasks}
            {warning}
            <When is=move || row.read().mark.as_ref().is_some_and(|mark| !mark.undecided().is_empty())>
                <Button label="Mark it again" on_press=mark_again />
            </When>
        </section>
    }
}
