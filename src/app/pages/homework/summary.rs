//! The tasks, the grade so far, and where the work is kept.

use guess_four::homework::{Credit, Resumed, Task};
use leptos::prelude::*;

use super::{Checks, Desk, reporter::Delivery};
use crate::{
    browser::frame,
    kit::{Alert, Button, Notice, StorageNote, When, remark},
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
pub fn Keeping(desk: Desk) -> impl IntoView {
    let delivery = desk.reporter.delivery;
    let has_failed = Signal::derive(move || delivery.get() == Delivery::Failed);
    let failure = "Your grade has not reached the course. Keep this page open: it tries again by itself. \
        “Hand in” downloads a copy of your work.";
    let try_again = move || {
        desk.reporter.send();
        remark(if has_failed.get_untracked() { "The course still does not answer." } else { "Sent." });
    };
    let receipt = Memo::new(move |_| match delivery.get() {
        Delivery::Sent { best_percent } => {
            Some(format!("The course has your best grade so far: {best_percent}%."))
        }
        _ => None,
    });
    view! {
        <div class="keeping">
            {move || {
                receipt
                    .get()
                    .map(|words| {
                        view! {
                            <p class="muted" data-testid="sent">
                                {words}
                            </p>
                        }
                    })
            }} <When is=has_failed>
                <Alert words=Some(failure.to_string()) />
                <Button label="Try again" on_press=try_again />
            </When> <Notice words=Signal::derive(move || warnings(desk)) />
            {(!desk.is_in_course && !frame::is_preview()).then(|| view! { <StorageNote /> })}
        </div>
    }
}

fn warnings(desk: Desk) -> Option<String> {
    let mut warnings = Vec::new();
    match desk.reporter.delivery.get() {
        Delivery::NoCourse => warnings.push(
            "No course was found, so no grade is being sent. Open this from your course, or hand in the \
             file.",
        ),
        Delivery::NoCredit => warnings.push("The course opened this for review, so no grade is being sent."),
        Delivery::NotExpected | Delivery::Sent { .. } | Delivery::Failed => {}
    }
    if !desk.reporter.has_room.get() {
        warnings.push(
            "Your program is too large for the course to keep, though your grade is sent. To carry on at \
             another computer, download it with “Hand in”.",
        );
    }
    if desk.resumed.get() == Resumed::Partly {
        warnings.push(
            "Your latest work was too large for the course to keep. Open your hand-in file, or go back \
             to the \
             computer where you wrote it.",
        );
    }
    if frame::is_preview() {
        warnings.push("This is a preview, so nothing is kept.");
    } else if !desk.is_kept.get() && !desk.is_in_course {
        warnings
            .push("This browser keeps nothing here. Press “Hand in” before you leave, to save your work.");
    }
    Some(warnings.join(" "))
}
