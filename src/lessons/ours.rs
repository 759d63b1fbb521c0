//! The lessons of `course/`, which are part of the program.

use std::sync::{Arc, LazyLock};

use super::{Lesson, LessonFile, file::Body};

/// Each one's name and text, as `build.rs` lists them.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/lessons.rs"));

/// Each one's name and title, for a page that lists them and would rather not download them all.
pub const LESSON_TITLES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/lesson_titles.rs"));

/// In the order in which they build on one another.
pub static LESSONS: LazyLock<Vec<Lesson>> =
    LazyLock::new(|| FILES.iter().map(|&(name, text)| listed(name, text)).collect());

/// A fork's file with a mistake is listed all the same, and tells its author the line.
fn listed(name: &str, text: &str) -> Lesson {
    Lesson::read_undealt(text).unwrap_or_else(|mistake| {
        Lesson(Arc::new(LessonFile {
            name: name.into(),
            title: format!("{name}.md"),
            summary: mistake.to_string(),
            part: "Files with a mistake".into(),
            text: text.into(),
            body: Arc::new(Body::spoilt_by(mistake)),
            ..LessonFile::default()
        }))
    })
}

/// Takes the name in any case, and with spaces or underscores for its hyphens.
pub fn lesson_named(name: &str) -> Option<&'static Lesson> {
    let plain = |name: &str| name.trim().to_ascii_lowercase().replace([' ', '_'], "-");
    let wanted = plain(name);
    // A name that is no lesson's need not wait for all of them to be read.
    let place = FILES.iter().position(|(name, _)| plain(name) == wanted)?;
    Some(&LESSONS[place])
}

/// The headings of the list, in the order of their first lessons.
pub fn parts() -> Vec<&'static str> {
    let mut parts = Vec::new();
    for lesson in LESSONS.iter() {
        if !parts.contains(&lesson.part.as_str()) {
            parts.push(lesson.part.as_str());
        }
    }
    parts
}

impl Lesson {
    /// Its place in the course, from 1. A teacher's own lesson has none.
    pub fn number(&self) -> Option<usize> {
        LESSONS.iter().position(|lesson| lesson == self).map(|place| place + 1)
    }

    pub fn next(&self) -> Option<&'static Lesson> {
        LESSONS.get(self.number()?)
    }
}

#[cfg(test)]
mod tests {
    use crate::{lessons::TEMPLATE, seed::Seed};

    #[test]
    fn a_forks_file_with_a_mistake_tells_its_line() {
        let lesson = super::listed("last-seat", &TEMPLATE.replace("summary:", "sumary:"));
        assert!(lesson.summary.starts_with("Line 6: "));
        assert!(lesson.puzzle(Seed(0)).story.ends_with(&lesson.summary));
    }
}
