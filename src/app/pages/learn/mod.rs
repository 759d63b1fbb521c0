//! The course: its list of lessons, or one of them.

mod list;
mod one_lesson;

use guess_four::{
    authoring::read_linked,
    lessons::{LESSONS, Lesson, Stored, lesson_named},
    link::{Link, Reader},
    text::listed,
};
use leptos::prelude::*;

use self::{list::LessonList, one_lesson::OneLesson};
use crate::{browser::storage::Store, page::Page};

pub const HEIGHTS: [u32; 2] = [1300, 860];
const NOT_KEPT: &str =
    "This browser’s storage is blocked or full, so nothing is kept. The lessons still work.";

/// A teacher's own lesson, or else one of the course's.
pub fn read(reader: &mut Reader) -> Option<Lesson> {
    let names: Vec<&str> = LESSONS.iter().map(|lesson| lesson.name.as_str()).collect();
    let ours = reader.read("lesson", &listed(&names, "or"), lesson_named);
    read_linked(reader, 1, Lesson::read_own).pop().or(ours.cloned())
}

pub fn page(page: Page) -> AnyView {
    let lesson = read(&mut page.link.read_untracked().reader());
    match lesson {
        Some(lesson) => view! { <OneLesson page lesson /> }.into_any(),
        None => view! { <LessonList page /> }.into_any(),
    }
}

/// The address of the list or of a lesson, in the same view as this page.
fn within_learn(page: Page, lesson: &str) -> String {
    let link = Link::to("learn").with("lesson", lesson).with("seed", &page.get("seed"));
    page.leading_to(link.with("projector", &page.get("projector")))
}

fn numbered_title(lesson: &Lesson) -> String {
    lesson.number().map_or(lesson.title.clone(), |number| format!("{number}. {}", lesson.title))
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
