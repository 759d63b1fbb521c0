//! Where the text in the editor comes from.

use guess_four::{
    authoring::Template,
    choice::Choice,
    course::{COURSE, Listing},
    lessons::{LESSONS, Lesson},
};

#[derive(Clone, PartialEq)]
pub enum Source {
    /// One of the teacher's files, by its id.
    Writing(String),
    Template(Template),
    Exercise(&'static Listing),
    Lesson(&'static Lesson),
}

impl Source {
    /// All that a new file can begin as.
    pub fn beginnings() -> Vec<Source> {
        let copies = COURSE.iter().map(Source::Exercise).chain(LESSONS.iter().map(Source::Lesson));
        Template::all().map(Source::Template).chain(copies).collect()
    }

    pub fn word(&self) -> &str {
        match self {
            Source::Writing(id) => id,
            Source::Template(template) => template.word(),
            Source::Exercise(listing) => listing.name,
            Source::Lesson(lesson) => &lesson.name,
        }
    }
}
