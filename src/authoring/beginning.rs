//! The texts that a teacher's file begins as.

use crate::{choices, lessons};

choices! {
    /// Each but the last is short, and passes all its checks.
    pub enum Template {
        Python = ("python", "New exercise, in Python"),
        JavaScript = ("javascript", "New exercise, in JavaScript"),
        Lesson = ("lesson", "New lesson"),
        Nothing = ("nothing", "New empty file"),
    }
}

impl Template {
    pub fn text(self) -> &'static str {
        match self {
            Template::Python => include_str!("templates/python.md"),
            Template::JavaScript => include_str!("templates/javascript.md"),
            Template::Lesson => lessons::TEMPLATE,
            Template::Nothing => "",
        }
    }
}

/// A students' edition to write on, without the gaps that its author's notes and solutions have left.
pub fn copy_of(edition: &str) -> String {
    let mut copy = String::new();
    let mut is_in_block = false;
    for line in edition.lines() {
        is_in_block ^= line.starts_with("```");
        if is_in_block || !line.is_empty() || !copy.ends_with("\n\n") {
            copy.push_str(line);
            copy.push('\n');
        }
    }
    copy
}
