//! An assignment as the student sees it: the brief above, and one task below.

use guess_four::{
    homework::Task,
    lessons::{Attempt, Lesson},
};
use leptos::prelude::*;

use super::{
    Checks, Desk,
    handing_in::HandingIn,
    instructions::Instructions,
    program::ProgramTask,
    summary::{Grade, Keeping, TaskList},
};
use crate::{
    components::lesson::{Homework, LessonPlayer},
    kit::{Rows, Styles, key_of},
    lazy::{Build, Loaded, build, lazy, wasm_split},
    leaving,
    page::Page,
};

#[component]
pub fn Sheet(page: Page, desk: Desk, course_notes: AnyView) -> impl IntoView {
    let assignment = desk.assignment.get_value();
    let shown = RwSignal::new(assignment.tasks.iter().next()?.clone());
    let heading = assignment.heading().to_string();
    let checks = Checks::new(desk);
    leaving::guard(page, Signal::derive(move || desk.loss_on_leaving()));
    Some(view! {
        <Styles css=include_str!("../../../../style/homework.css") />
        <div class="stage homework">
            <section class="card brief">
                <div class="side">
                    <h1 class="lede" dir="auto">
                        {heading}
                    </h1>
                    <Instructions text=assignment.instructions />
                </div>
                <Grade desk checks />
                <TaskList desk checks shown />
                <HandingIn desk checks />
                <Keeping desk course_notes />
            </section>
            <TaskOnShow page desk checks shown />
        </div>
    })
}

/// An exercise's stages share one editor, which stays as it is when the student moves from one to another.
#[component]
fn TaskOnShow(page: Page, desk: Desk, checks: Checks, shown: RwSignal<Task>) -> impl IntoView {
    let keys = move || {
        let shown = match shown.get() {
            Task::Stage { exercise, .. } => Task::stage(&exercise, ""),
            lesson => lesson,
        };
        vec![key_of((shown, desk.replacements.get()))]
    };
    let task = move |_| match shown.get_untracked() {
        Task::Stage { exercise, .. } => lazy(move || program_task(page, desk, checks, exercise.clone())),
        Task::Lesson(name) => match desk.assignment.read_value().catalogue.lesson(&name).cloned() {
            Some(lesson) => view! { <LessonTask page desk lesson /> }.into_any(),
            None => ().into_any(),
        },
    };
    view! { <Rows keys=Signal::derive(keys) row=task /> }
}

#[wasm_split(assigned, fallible)]
fn program_task(page: Page, desk: Desk, checks: Checks, name: String) -> Loaded<Build> {
    build(move || view! { <ProgramTask page desk checks name /> }.into_any())
}

#[component]
fn LessonTask(page: Page, desk: Desk, lesson: Lesson) -> impl IntoView {
    let own = StoredValue::new(lesson.clone());
    let on_change = Callback::new(move |attempt| desk.note_attempt(&own.read_value(), attempt));
    let homework = Homework {
        counts_repair: desk.assignment.read_value().counts_repairs,
        first_repair: Signal::derive(move || {
            desk.progress.read().work.repairs.get(&own.read_value().name).cloned()
        }),
    };
    let player = move || {
        let attempt = desk.progress.read_untracked().work.attempt(&own.read_value());
        lesson_player(page, own.get_value(), attempt, on_change, homework)
    };
    view! {
        <h2 class="task-title">{lesson.title.clone()}</h2>
        {lazy(player)}
    }
}

/// It knows no desk, so that Learn downloads no homework with it.
#[wasm_split(lessons, fallible)]
fn lesson_player(
    page: Page,
    lesson: Lesson,
    attempt: Attempt,
    on_change: Callback<Attempt>,
    homework: Homework,
) -> Loaded<Build> {
    build(move || view! { <LessonPlayer page lesson attempt on_change homework /> }.into_any())
}
