//! One student in the table of marks.

use guess_four::homework::marking::{Row, Upload};
use leptos::prelude::*;

#[component]
pub fn MarkRow(
    row: Row,
    on_open: Callback<()>,
    was_opened: Signal<bool>,
    shows_few: Signal<bool>,
) -> impl IntoView {
    let student = row.submission.student.clone();
    let percent = row.percent().map(|percent| percent.to_string());
    let grade = percent.as_ref().map_or("not yet".into(), |percent| format!("{percent}%"));
    let warnings = warnings(&row).join(" ");
    let is_undecided = row.is_undecided();
    let is_plain = warnings.is_empty() && !is_undecided;
    let undecided = is_undecided.then(|| {
        view! {
            <mark class="undecided" data-testid="undecided">
                "? Undecided"
            </mark>
        }
    });
    let by_hand = row.by_hand.percent.map(|_| match &row.mark {
        Some(mark) => format!("by hand, was {}%", mark.percent),
        None => "by hand".into(),
    });
    view! {
        <tr
            class=is_undecided.then_some("is-undecided")
            hidden=move || is_plain && shows_few.get()
            data-testid=percent.is_some().then_some("mark")
            data-file=row.file()
            data-percent=percent.clone()
        >
            <td>
                <button
                    class=move || if was_opened.get() { "link last-opened" } else { "link" }
                    aria-label=format!("Open {student}")
                    on:click=move |_| on_open.run(())
                >
                    <bdi>{student.clone()}</bdi>
                </button>
                {files_of(&row)}
            </td>
            <td data-heading="Grade">
                <b>{grade}</b>
                {undecided}
                {by_hand.map(|words| view! { <small>{words}</small> })}
            </td>
            <td>
                {(!warnings.is_empty())
                    .then(|| {
                        view! {
                            <mark>{warnings}</mark>
                            " "
                        }
                    })} {row.mark.as_ref().map(|mark| mark.reasons.join(" "))}
                <q dir="auto" hidden=row.by_hand.comment.trim().is_empty()>
                    {row.by_hand.comment.clone()}
                </q>
            </td>
        </tr>
    }
}

/// Which files counted, and which did not.
pub fn files_of(row: &Row) -> AnyView {
    // A course's folders only repeat the student's name.
    let has_uploader = row.submission.uploader.is_some();
    let names = |uploads: Vec<&Upload>| {
        let names: Vec<&str> =
            uploads.iter().map(|upload| if has_uploader { upload.name() } else { &upload.file }).collect();
        names.join(", ")
    };
    let (counted, others) = (names(row.counted_files()), names(row.other_files()));
    let has_counted =
        row.mark.as_ref().is_some_and(|mark| mark.lessons.is_some() || !mark.programs.is_empty());
    let counted = if has_counted && !others.is_empty() { format!("Counted: {counted}") } else { counted };
    view! {
        <small>{counted}</small>
        {(!others.is_empty()).then(|| view! { <small>"Not counted: " {others}</small> })}
    }
    .into_any()
}

/// All that the teacher should look into, but for an undecided stage.
pub fn warnings(row: &Row) -> Vec<String> {
    let mut warnings = row.findings.sentences.clone();
    if row.has_outdated_hand_mark() {
        warnings.push("Other files have come since you marked this by hand.".into());
    }
    warnings
}
