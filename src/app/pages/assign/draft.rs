//! The assignment that a teacher is writing. The address follows it, so a reload or a bookmark keeps it.

use std::time::Duration;

use crate::{browser, page::Page, writings};
use guess_four::{
    authoring::OwnFile,
    check::Language,
    homework::{Assignment, ByName, Catalogue, Task, Tasks},
};
use leptos::prelude::*;

/// Browsers limit how often an address may change, and the preview should not reload at every key.
const SETTLING_TIME: Duration = Duration::from_millis(250);

/// A teacher's own starter. Each language has its own, so that no student gets one in the wrong language.
#[derive(Clone, PartialEq)]
pub struct Starter {
    pub exercise: String,
    pub language: Language,
    pub source: String,
}

#[derive(Clone, Copy)]
pub struct Draft {
    pub catalogue: RwSignal<Catalogue>,
    pub tasks: RwSignal<Tasks>,
    pub title: RwSignal<String>,
    pub instructions: RwSignal<String>,
    pub counts_repairs: RwSignal<bool>,
    pub language: RwSignal<Option<Language>>,
    pub starters: RwSignal<Vec<Starter>>,
    /// Its heading when students may have got it, if they may have. From then on, a change is a correction.
    pub given_as: RwSignal<Option<String>>,
    pub assignment: Memo<Assignment>,
    id: RwSignal<String>,
    /// The teacher's files on this device that have no mistake, newest first.
    written: StoredValue<Vec<OwnFile>>,
}

impl Draft {
    pub fn of(page: Page) -> Draft {
        let link = page.link.get_untracked();
        let first = Assignment::read(&mut link.reader());
        // This page wrote such a link, so students may have work under it.
        let is_given = !first.id.is_empty() || link.get("version") == Some("1");
        let id =
            RwSignal::new(if is_given { first.key() } else { Assignment::new_id(browser::random_seed()) });
        let given_as = RwSignal::new(is_given.then(|| first.heading().to_string()));
        let counts_repairs =
            RwSignal::new(first.counts_repairs || (!is_given && link.get("repairs").is_none()));
        let own_starter = |(exercise, source)| Some(Starter { exercise, language: first.language?, source });
        let starters = RwSignal::new(first.starters.into_iter().filter_map(own_starter).collect::<Vec<_>>());
        let written: Vec<_> =
            writings::all().iter().rev().filter_map(|(_, text)| OwnFile::parse(text).ok()).collect();
        let mut catalogue = first.catalogue;
        for file in &written {
            // A file that came with the link changes only when the teacher says so.
            if catalogue.file(file.name()).is_none() {
                catalogue.add(file.clone());
            }
        }
        let catalogue = RwSignal::new(catalogue);
        let tasks = RwSignal::new(first.tasks);
        let title = RwSignal::new(first.title);
        let instructions = RwSignal::new(first.instructions);
        let language = RwSignal::new(first.language);
        let assignment = Memo::new(move |_| {
            let exercises = tasks.read().exercises();
            let language = language.get().filter(|_| !exercises.is_empty());
            let is_empty = tasks.read().is_empty();
            Assignment {
                id: if is_empty && given_as.read().is_none() { String::new() } else { id.get() },
                catalogue: catalogue.get(),
                tasks: tasks.get(),
                title: title.get(),
                instructions: instructions.get(),
                counts_repairs: counts_repairs.get() && !is_empty,
                language,
                starters: starters_in_use(&starters.read(), &exercises, language),
            }
        });
        Effect::watch(
            move || assignment.get(),
            move |written, _, _| {
                let written = written.clone();
                set_timeout(move || write_if_settled(page, assignment, &written), SETTLING_TIME);
            },
            // A new `id` goes into the address at once, but a link with a mistake stays, with its message.
            page.problems.read_untracked().is_empty(),
        );
        Draft {
            catalogue,
            tasks,
            title,
            instructions,
            counts_repairs,
            language,
            starters,
            given_as,
            assignment,
            id,
            written: StoredValue::new(written),
        }
    }

    /// What this device has under a file's name, unless it has that very file.
    pub fn other_version_of(self, file: &OwnFile) -> Option<OwnFile> {
        let written = self.written.read_value();
        written.iter().find(|other| other.name() == file.name() && !written.contains(file)).cloned()
    }

    /// Tasks that it no longer has are taken out.
    pub fn use_file(self, file: OwnFile) {
        self.catalogue.write().add(file);
        let known = self.catalogue.read_untracked().tasks();
        for task in self.tasks.get_untracked().iter().filter(|task| !known.contains(task)) {
            self.set_weight(task, 0);
        }
    }

    pub fn set_weight(self, task: &Task, weight: u32) {
        self.tasks.write().set_weight(task, weight, &self.catalogue.read_untracked());
    }

    /// Takes its tasks and words, as a new assignment. The language and the starters stay.
    pub fn adopt(self, assignment: Assignment) {
        self.tasks.set(assignment.tasks);
        self.title.set(assignment.title);
        self.instructions.set(assignment.instructions);
        self.counts_repairs.set(assignment.counts_repairs);
        self.make_new();
    }

    /// Students begin it afresh, and their work on the earlier one stays with that.
    pub fn make_new(self) {
        self.id.set(Assignment::new_id(browser::random_seed()));
        self.given_as.set(None);
    }

    pub fn note_given(self) {
        if self.given_as.read_untracked().is_none() && !self.tasks.read_untracked().is_empty() {
            self.given_as.set(Some(self.assignment.read_untracked().heading().into()));
        }
    }
}

fn starters_in_use(all: &[Starter], exercises: &[String], language: Option<Language>) -> ByName<String> {
    let mut in_use = ByName::new();
    for starter in all {
        if Some(starter.language) == language
            && exercises.contains(&starter.exercise)
            && !starter.source.trim().is_empty()
        {
            in_use.insert(starter.exercise.clone(), starter.source.clone());
        }
    }
    in_use
}

fn write_if_settled(page: Page, assignment: Memo<Assignment>, written: &Assignment) {
    if assignment.try_get_untracked().as_ref() != Some(written) {
        return;
    }
    let link = written.put_into(page.link.get_untracked());
    // Text that is too long has its message beside the buttons that give the assignment out.
    if page.accepts(&link) {
        page.replace(link);
    }
}
