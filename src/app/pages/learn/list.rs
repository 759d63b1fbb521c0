//! The list of lessons, with how far each has got.

use guess_four::{
    lessons::{LESSONS, Lesson, Outcome, parts},
    link::Link,
};
use leptos::{ev, prelude::*};

use super::{NOT_KEPT, can_keep, numbered_title, stored, within_learn};
use crate::{
    browser::listen,
    components::{
        lesson::{ClickerKey, follow_the_marked_link, listen_for_a_clicker},
        screen::{ProjectorButton, follow_projector},
    },
    kit::{Notice, StorageNote, Styles, bring_into_view},
    page::Page,
};

#[component]
pub fn LessonList(page: Page) -> impl IntoView {
    let read_outcomes = || LESSONS.iter().map(|lesson| stored(lesson).outcome()).collect::<Vec<_>>();
    let outcomes = RwSignal::new(read_outcomes());
    listen(ev::storage, move |_| outcomes.set(read_outcomes()));
    let solved = move || outcomes.read().iter().filter(|outcome| outcome.is_solved()).count();

    follow_projector(page);
    let is_projected = Signal::derive(move || page.common.read().projector);
    let marked = RwSignal::new(0);
    listen_for_a_clicker(is_projected, move |key| {
        let places = match key {
            ClickerKey::Forward => return follow_the_marked_link(),
            ClickerKey::Back => LESSONS.len() - 1,
            ClickerKey::Third => 1,
        };
        marked.set((marked.get_untracked() + places) % LESSONS.len());
        bring_into_view("a.marked");
    });

    let part = move |part: &'static str| {
        let entry = move |(place, lesson): (usize, &'static Lesson)| {
            let outcome = Signal::derive(move || outcomes.read()[place]);
            let is_marked = Signal::derive(move || is_projected.get() && marked.get() == place);
            view! { <Entry page lesson outcome is_marked /> }
        };
        let lessons = LESSONS.iter().enumerate().filter(|(_, lesson)| lesson.part == part);
        view! {
            <section>
                <h2>{part}</h2>
                <ol>{lessons.map(entry).collect_view()}</ol>
            </section>
        }
    };
    view! {
        <Styles css=include_str!("../../../../style/lesson-list.css") />
        <div class="sheet course">
            <div class="row">
                <h1 class="lede">"Learn message passing: break a protocol, then mend it."</h1>
                <ProjectorButton page />
            </div>
            <p>
                "A protocol is the rules by which threads talk. You choose what happens next. "
                "A lesson takes two to five minutes. "
                <b>{move || format!("{} of {} solved.", solved(), LESSONS.len())}</b>
            </p>
            <Notice words=(!can_keep()).then(|| NOT_KEPT.to_string()) />
            <div class="parts">{parts().into_iter().map(part).collect_view()}</div>
            <p>
                "Then " <a href=page.leading_to(Link::to("code"))>"write a program of your own"</a>
                ", and have it checked."
            </p>
            <StorageNote />
        </div>
    }
}

#[component]
fn Entry(
    page: Page,
    lesson: &'static Lesson,
    outcome: Signal<Outcome>,
    is_marked: Signal<bool>,
) -> impl IntoView {
    let words = move || match outcome.get() {
        Outcome::Unsolved => "",
        Outcome::Solved => "✓ Solved",
        Outcome::Mended => "✓ Solved and mended",
    };
    view! {
        <li
            data-testid="lesson"
            data-name=lesson.name.as_str()
            data-solved=move || outcome.get().is_solved().to_string()
        >
            <a
                class=move || is_marked.get().then_some("marked")
                href=move || within_learn(page, &lesson.name)
            >
                <b>{numbered_title(lesson)}</b>
                <span>{lesson.summary.as_str()}</span>
                <i>{words}</i>
            </a>
        </li>
    }
}
