//! The kit: a zip that checks an assignment with nothing but Node.js. `docs/kit.md` is its manual.
//!
//! As it is, it is a student's folder, an autograder for Gradescope and a repository for GitHub. `files/` has
//! what is the same in every kit, `readme` tells a student of the assignment, and `feedback` of the mark.

mod feedback;
mod readme;

pub use feedback::{feedback, gradescope_refusal, gradescope_results};

use super::{Assignment, archive};
use crate::{
    check::{Language, Program},
    choice::Choice,
    course::{Exercise, plain_name},
};

/// The student's folder.
pub const WORK: &str = "work";
/// Holds the link. It lies beside the checker, which takes the tasks and the rules from nowhere else.
pub const ASSIGNMENT_FILE: &str = "assignment.txt";
/// The site's files that every kit has, by their names. It also has the course, and Python if need be.
pub const CHECKER_FILES: [&str; 9] = [
    "check.mjs",
    "cli.js",
    "cli_bg.wasm",
    "check_worker.js",
    "check_worker_bg.wasm",
    "sandbox.js",
    "javascript.wasm",
    "javascript.image",
    "licences.txt",
];

const FIXED_FILES: [(&str, &str); 5] = [
    ("TEACHERS.md", include_str!("files/TEACHERS.md")),
    ("check.mjs", include_str!("files/check.mjs")),
    ("setup.sh", include_str!("files/setup.sh")),
    ("run_autograder", include_str!("files/run_autograder")),
    (".github/workflows/check.yml", include_str!("files/check.yml")),
];
const PYTHON_FILES: [(&str, &str); 1] = [("work/guess_four.pyi", include_str!("files/guess_four.pyi"))];
const JAVASCRIPT_FILES: [(&str, &str); 2] = [
    ("work/guess-four.d.ts", include_str!("files/guess-four.d.ts")),
    ("work/jsconfig.json", include_str!("files/jsconfig.json")),
];

/// The names of those three lists, apart from their text, which marking should not have to download.
const EQUIPMENT: [&str; 7] = [
    "TEACHERS.md",
    "check.mjs",
    "setup.sh",
    "run_autograder",
    "guess_four.pyi",
    "guess-four.d.ts",
    "jsconfig.json",
];

pub struct Kit {
    pub assignment: Assignment,
    /// Those that its tasks name.
    pub exercises: Vec<Exercise>,
    /// The address of a site that students can reach, or nothing.
    pub site: String,
}

impl Kit {
    pub fn needs_python(&self) -> bool {
        let mut rules = self.exercises.iter().filter_map(|exercise| exercise.script.as_ref());
        self.assignment.can_use_python() || rules.any(|rules| rules.language == Language::Python)
    }

    /// `checker` has the site's files, under their addresses.
    pub fn zip(&self, checker: Vec<(String, Vec<u8>)>) -> Vec<u8> {
        let mut files: Vec<(String, Vec<u8>)> = Vec::new();
        let mut add = |path: &str, text: &str| files.push((path.into(), text.into()));
        add("README.md", &readme::readme(self));
        add(&format!("checker/{ASSIGNMENT_FILE}"), &(self.link() + "\n"));
        for (path, text) in FIXED_FILES {
            add(path, text);
        }
        for language in self.languages() {
            let for_editors: &[_] =
                if language == Language::Python { &PYTHON_FILES } else { &JAVASCRIPT_FILES };
            for (path, text) in for_editors {
                add(path, text);
            }
        }
        for exercise in &self.exercises {
            add(&self.handout_path(exercise), &readme::handout(self, exercise));
            for (path, starter) in self.starters(exercise) {
                add(&path, &starter.source);
            }
        }
        files.extend(checker.into_iter().map(|(address, bytes)| (format!("checker/{address}"), bytes)));
        archive::write(&Vec::from_iter(files.iter().map(|(path, bytes)| (&path[..], &bytes[..]))))
    }

    fn link(&self) -> String {
        format!("{}{}", self.site, self.assignment.link("homework"))
    }

    fn languages(&self) -> Vec<Language> {
        self.assignment.language.map_or(Language::ALL.into(), |language| vec![language])
    }

    fn handout_path(&self, exercise: &Exercise) -> String {
        format!("handouts/{}.md", file_stem(exercise, &self.exercises))
    }

    /// With their paths.
    fn starters(&self, exercise: &Exercise) -> Vec<(String, Program)> {
        let stem = file_stem(exercise, &self.exercises);
        let mut starters = Vec::new();
        for language in self.languages() {
            let starter = self.assignment.first_program(exercise, language);
            if starter.language == language {
                starters.push((format!("{WORK}/{stem}.{}", language.extension()), starter));
            }
        }
        starters
    }
}

/// What an exercise's files are called. A teacher's copy keeps its prefix only beside the original.
pub fn file_stem<'a>(exercise: &'a Exercise, all: &[Exercise]) -> &'a str {
    let plain = plain_name(&exercise.name);
    if all.iter().any(|other| other.name == plain) { &exercise.name } else { plain }
}

/// Whether a file came with a kit and is nobody's work, for students who hand in the whole of it.
pub fn is_equipment(path: &str) -> bool {
    let mut parts = path.rsplit('/');
    let name = parts.next().unwrap_or_default();
    match parts.next() {
        Some("checker") => {
            let is_interpreter = name.ends_with(".bin");
            is_interpreter
                || name.starts_with("course-")
                || name == ASSIGNMENT_FILE
                || CHECKER_FILES.contains(&name)
        }
        Some("handouts") => name.ends_with(".md"),
        _ => EQUIPMENT.contains(&name),
    }
}
