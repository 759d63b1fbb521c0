//! The course: its list of lessons, or one of them.

use guess_four::{
    lessons::{Attempt, LESSONS, Lesson, Outcome, Stored, lesson_named, parts},
    link::{Link, Reader},
    seed::Seed,
    text::listed,
};
use leptos::{ev, prelude::*};

use crate::{
    browser::{self, frame, listen, storage::Store},
    components::{
        lesson::LessonPlayer,
        screen::{ProjectorButton, follow_projector},
    },
    kit::{Button, Notice, StorageNote, Styles},
    page::Page,
};

pub const HEIGHTS: [u32; 2] = [1300, 860];
/// For a link that names none, so that such a link shows everyone the same lesson.
const USUAL_SEED: Seed = Seed(0);
/// A seed that is drawn stays short enough to read out.
const DRAWN_SEEDS: u64 = 100_000;
const NOT_KEPT: &str =
    "This browser’s storage is blocked or full, so nothing is kept. The lessons still work.";

pub fn read(reader: &mut Reader) -> Option<&'static Lesson> {
    let names: Vec<&str> = LESSONS.iter().map(|lesson| lesson.name.as_str()).collect();
    reader.read("lesson", &listed(&names, "or"), lesson_named)
}

pub fn page(page: Page) -> AnyView {
    let lesson = read(&mut page.link.read_untracked().reader());
    match lesson {
        Some(lesson) => view! { <OneLesson page lesson /> }.into_any(),
        None => view! { <Course page /> }.into_any(),
    }
}

fn stored(lesson: &Lesson) -> Stored {
    Stored::read(Store::Device.get(&lesson.storage_key()).as_deref())
}

fn can_keep() -> bool {
    let key = "lesson-probe";
    let is_kept = Store::Device.set(key, "");
    Store::Device.remove(key);
    is_kept
}

#[component]
fn OneLesson(page: Page, lesson: &'static Lesson) -> impl IntoView {
    document().set_title(&format!("{} · Guess Four", lesson.title));
    follow_projector(page);
    let is_kept = RwSignal::new(can_keep());
    let seed = Memo::new(move |_| page.common.read().seed);
    let player = move || {
        let kept =
            stored(lesson).attempt().cloned().filter(|kept| seed.get().is_none_or(|seed| seed == kept.seed));
        let attempt = kept.unwrap_or(Attempt::new(seed.get().unwrap_or(USUAL_SEED)));
        let on_change = Callback::new(move |attempt: Attempt| {
            if !frame::is_preview() {
                let record = stored(lesson).updated(lesson.outcome(&attempt), &attempt);
                is_kept.set(record.is_some_and(|text| Store::Device.set(&lesson.storage_key(), &text)));
            }
        });
        view! { <LessonPlayer page lesson attempt on_change /> }
    };
    let deal_again = move || page.set("seed", &(browser::random_seed().0 % DRAWN_SEEDS).to_string());
    let is_embedded = page.common.read_untracked().embed;
    view! {
        <div class="stage">
            <div class="row lesson-head">
                <h1 class="lede">{format!("{}. {}", lesson.number().unwrap_or(1), lesson.title)}</h1>
                {(!is_embedded)
                    .then(|| {
                        view! {
                            <a class="apart" href=page.leading_to(Link::to("learn"))>
                                "All lessons"
                            </a>
                        }
                    })}
                {(!is_embedded)
                    .then(|| view! { <Button label="Another version" class="link" on_press=deal_again /> })}
                <ProjectorButton page />
            </div>
            <Notice words=move || (!is_kept.get()).then(|| NOT_KEPT.to_string()) />
            {player}
        </div>
    }
}

#[component]
fn Course(page: Page) -> impl IntoView {
    let read_outcomes = || LESSONS.iter().map(|lesson| stored(lesson).outcome()).collect::<Vec<_>>();
    let outcomes = RwSignal::new(read_outcomes());
    listen(ev::storage, move |_| outcomes.set(read_outcomes()));
    let solved = move || outcomes.read().iter().filter(|outcome| outcome.is_solved()).count();
    let part = move |part: &'static str| {
        let entry = move |lesson: &'static Lesson| {
            let outcome = Signal::derive(move || outcomes.read()[lesson.number().unwrap_or(1) - 1]);
            view! { <Entry page lesson outcome /> }
        };
        view! {
            <section>
                <h2>{part}</h2>
                <ol>{LESSONS.iter().filter(|lesson| lesson.part == part).map(entry).collect_view()}</ol>
            </section>
        }
    };
    view! {
        <Styles css=include_str!("../../../style/lesson.css") />
        <div class="sheet course">
            <h1 class="lede">"Learn message passing: break a protocol, then mend it."</h1>
            <p>
                "A protocol is the rules by which threads talk. You choose what happens next. "
                "A lesson takes two to five minutes. "
                <b>{move || format!("{} of {} solved.", solved(), LESSONS.len())}</b>
            </p>
            <Notice words=(!can_keep()).then(|| NOT_KEPT.to_string()) />
            {parts().into_iter().map(part).collect_view()}
            <p>
                "Then " <a href=page.leading_to(Link::to("code"))>"write a player of your own"</a>
                ", and have it checked."
            </p>
            <StorageNote />
        </div>
    }
}

#[component]
fn Entry(page: Page, lesson: &'static Lesson, outcome: Signal<Outcome>) -> impl IntoView {
    let link = Link::to("learn").with("lesson", &lesson.name).with("seed", &untrack(|| page.get("seed")));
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
            <a href=page.leading_to(link)>
                <b>{format!("{}. {}", lesson.number().unwrap_or(1), lesson.title)}</b>
                <span>{lesson.summary.as_str()}</span>
                <i>{words}</i>
            </a>
        </li>
    }
}
