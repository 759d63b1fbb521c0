//! The tasks, the grade so far, and where the work is kept.

use guess_four::homework::{Credit, Task};
use leptos::prelude::*;

use super::{Checks, Desk};
use crate::{
    browser::frame,
    kit::{Notice, StorageNote, remark},
};

#[component]
pub fn Grade(desk: Desk, checks: Checks) -> impl IntoView {
    let done = Memo::new(move |_| {
        let (assignment, progress) = (desk.assignment.read_value(), desk.progress.read());
        let is_done = |task: &&Task| progress.credit(&assignment, task) == Credit::Whole;
        format!(
            "{} of {} done",
            assignment.tasks.iter().filter(is_done).count(),
            assignment.tasks.iter().count()
        )
    });
    let heading = Memo::new(move |_| {
        if checks.is_busy() {
            "Checking…"
        } else if desk.progress.read().unchecked(&desk.assignment.read_value()).is_empty() {
            "Grade so far"
        } else {
            "At the last check"
        }
    });
    view! {
        <div
            class="grade"
            role="status"
            data-testid="grade"
            data-percent=move || desk.percent.get().to_string()
        >
            <span>{move || heading.get()}</span>
            <b>{move || format!("{}%", desk.percent.get())}</b>
            <span>{move || done.get()}</span>
        </div>
    }
}

#[component]
pub fn TaskList(desk: Desk, checks: Checks, shown: RwSignal<Task>) -> impl IntoView {
    let tasks = desk.assignment.read_value().tasks.clone();
    view! {
        <ol class="tasks" aria-label="Tasks">
            {tasks.iter().map(|task| view! { <Chip desk checks shown task=task.clone() /> }).collect_view()}
        </ol>
    }
}

#[component]
fn Chip(desk: Desk, checks: Checks, shown: RwSignal<Task>, task: Task) -> impl IntoView {
    let assignment = desk.assignment.read_value();
    let (name, worth) = (task.to_string(), assignment.tasks.worth(&task));
    let (title, summary) = (assignment.catalogue.title(&task), assignment.catalogue.summary(&task));
    let task = StoredValue::new(task);
    let credit =
        Memo::new(move |_| desk.progress.read().credit(&desk.assignment.read_value(), &task.read_value()));
    let show = move |_| {
        if shown.get_untracked() == task.get_value() {
            remark("That task is on show, below.");
        } else if matches!(*task.read_value(), Task::Lesson(_)) {
            // The editor goes out of sight, and with it the button that would bring the grade up to date.
            checks.catch_up();
        }
        shown.set(task.get_value());
    };
    view! {
        <li>
            <button
                class="chip"
                data-testid="task"
                data-name=name
                data-done=move || (credit.get() == Credit::Whole).to_string()
                data-credit=move || credit.get().number()
                aria-current=move || (*shown.read() == *task.read_value()).then_some("step")
                title=summary
                on:click=show
            >
                <i aria-hidden="true">{move || ["", "½", "✓"][credit.get() as usize]}</i>
                {title}
                <small>{format!("{worth}%")}</small>
                <span class="unseen">{move || ["to do", "half earned", "done"][credit.get() as usize]}</span>
            </button>
        </li>
    }
}

#[component]
pub fn Keeping(desk: Desk, course_notes: AnyView) -> impl IntoView {
    let warning = move || {
        if frame::is_preview() {
            Some("This is a preview, so nothing is kept.".to_string())
        } else if !desk.is_kept.get() && !desk.is_in_course {
            Some(
                "This browser keeps nothing here. Press “Hand in” before you leave, to save your work."
                    .into(),
            )
        } else {
            None
        }
    };
    view! {
        <div class="keeping">
            {course_notes} <Notice words=warning />
            {(!desk.is_in_course && !frame::is_preview()).then(|| view! { <StorageNote /> })}
        </div>
    }
}
