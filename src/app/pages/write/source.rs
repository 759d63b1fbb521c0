//! Where the text in the editor comes from.

use guess_four::{
    authoring::Template,
    choice::Choice,
    course::{COURSE, Listing},
    lessons::LESSON_TITLES,
};

#[derive(Clone, PartialEq)]
pub enum Source {
    /// One of the teacher's files, by its id.
    Writing(String),
    Template(Template),
    Exercise(&'static Listing),
    Lesson {
        name: &'static str,
        title: &'static str,
    },
}

impl Source {
    /// All that a new file can begin as.
    pub fn beginnings() -> Vec<Source> {
        let lessons = LESSON_TITLES.iter().map(|&(name, title)| Source::Lesson { name, title });
        let copies = COURSE.iter().map(Source::Exercise).chain(lessons);
        Template::all().map(Source::Template).chain(copies).collect()
    }

    pub fn word(&self) -> &str {
        match self {
            Source::Writing(id) => id,
            Source::Template(template) => template.word(),
            Source::Exercise(listing) => listing.name,
            Source::Lesson { name, .. } => name,
        }
    }
}
