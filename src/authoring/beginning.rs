//! The texts that a teacher's file begins as.

use crate::course::Language;

/// A short exercise that passes all its checks, with its rules and programs in one language.
pub fn exercise_template(language: Language) -> &'static str {
    match language {
        Language::Python => include_str!("templates/python.md"),
        Language::JavaScript => include_str!("templates/javascript.md"),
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
