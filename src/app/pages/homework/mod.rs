//! The students' side of an assignment.

mod checks;
mod course_notes;
mod delivery;
mod desk;
mod handing_in;
mod instructions;
mod line;
mod program;
mod reporter;
mod scorm_api;
mod summary;

use guess_four::{
    homework::{Assignment, Ready, Task},
    lessons::Lesson,
    link::{Link, Reader},
};
use leptos::{prelude::*, task::spawn_local};

use self::{
    checks::Checks,
    desk::Desk,
    handing_in::{HandingIn, OpenElsewhere},
    instructions::Instructions,
    program::ProgramTask,
    summary::{Grade, Keeping, TaskList},
};
use crate::{
    browser::storage::restore_backup,
    components::lesson::{Homework, LessonPlayer},
    kit::{Rows, Styles, key_of},
    lazy::{Build, Loaded, build, lazy, wasm_split},
    page::Page,
};

pub const HEIGHTS: [u32; 2] = [1100, 900];

pub fn read(reader: &mut Reader) -> Assignment {
    Assignment::read(reader)
}

pub fn page(page: Page) -> AnyView {
    let Some(owner) = scorm_api::with_course(|course| course.owner()) else { return open_page(page) };
    let is_restored = RwSignal::new(false);
    spawn_local(async move {
        restore_backup(&owner).await;
        is_restored.try_set(true);
    });
    (move || is_restored.get().then(|| untrack(|| open_page(page)))).into_any()
}

fn open_page(page: Page) -> AnyView {
    let assignment = read(&mut page.link.read_untracked().reader());
    let Some(first) = assignment.tasks.iter().next().cloned() else {
        return view! { <NoTasks page /> }.into_any();
    };
    let heading = assignment.heading().to_string();
    let instructions = assignment.instructions.clone();
    let desk = Desk::open(page, assignment);
    let checks = Checks::new(desk);
    let shown = RwSignal::new(first);
    view! {
        <Styles css=include_str!("../../../../style/homework.css") />
        <div class="stage homework">
            <section class="card brief">
                <div class="side">
                    <h1 class="lede" dir="auto">
                        {heading}
                    </h1>
                    <Instructions text=instructions />
                </div>
                <Grade desk checks />
                <TaskList desk checks shown />
                <HandingIn desk checks />
                <Keeping desk />
            </section>
            <TaskOnShow page desk checks shown />
        </div>
    }
    .into_any()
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
            Some(lesson) => lazy(move || lesson_task(page, desk, lesson.clone())),
            None => ().into_any(),
        },
    };
    view! { <Rows keys=Signal::derive(keys) row=task /> }
}

#[wasm_split(programs, fallible)]
fn program_task(page: Page, desk: Desk, checks: Checks, name: String) -> Loaded<Build> {
    build(move || view! { <ProgramTask page desk checks name /> }.into_any())
}

#[wasm_split(lessons, fallible)]
fn lesson_task(page: Page, desk: Desk, lesson: Lesson) -> Loaded<Build> {
    build(move || view! { <LessonTask page desk lesson /> }.into_any())
}

#[component]
fn LessonTask(page: Page, desk: Desk, lesson: Lesson) -> impl IntoView {
    let attempt = desk.progress.read_untracked().work.attempt(&lesson);
    let own = StoredValue::new(lesson.clone());
    let on_change = Callback::new(move |attempt| desk.note_attempt(&own.read_value(), attempt));
    let homework = Homework {
        counts_repair: desk.assignment.read_value().counts_repairs,
        first_repair: Signal::derive(move || {
            desk.progress.read().work.repairs.get(&own.read_value().name).cloned()
        }),
    };
    view! {
        <h2 class="task-title">{lesson.title.clone()}</h2>
        <LessonPlayer page lesson attempt on_change homework />
    }
}

#[component]
fn NoTasks(page: Page) -> impl IntoView {
    let offer = |ready: &'static Ready| {
        view! {
            <li>
                <a href=page.leading_to(ready.assignment().link("homework"))>{ready.label}</a>
                <small>{ready.summary}</small>
            </li>
        }
    };
    view! {
        <div class="sheet">
            <h1 class="lede">"This link names no tasks."</h1>
            <p>
                "Use the link that your teacher gave you, or carry on from a file that “Hand in” downloaded."
            </p>
            <OpenElsewhere page />
            <h2>"Or practise"</h2>
            <ul class="side">{Ready::all().map(offer).collect_view()}</ul>
            <p>
                <a href=page.leading_to(Link::to("assign"))>"Set your own assignment"</a>
            </p>
        </div>
    }
}
