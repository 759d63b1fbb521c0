//! The lessons and exercises that an assignment can set.

use super::Task;
use crate::{
    authoring::OwnFile,
    course::{COURSE, Exercise, GUESS_FOUR, Listing, OWN, plain_name},
    lessons::{LESSONS, Lesson, lesson_named},
    text::listed,
};

/// Room for the longest names of a file and of its stage.
const MAX_NAME_BYTES: usize = 100;

/// Whatever needs to know what a task's name means asks here.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Catalogue {
    /// The teacher's own, each with another name.
    files: Vec<OwnFile>,
}

/// What is known of an exercise without fetching its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry<'a> {
    pub name: &'a str,
    pub title: &'a str,
    pub stages: Vec<&'a str>,
}

impl Catalogue {
    pub fn files(&self) -> &[OwnFile] {
        &self.files
    }

    pub fn file(&self, name: &str) -> Option<&OwnFile> {
        self.files.iter().find(|file| file.name() == name)
    }

    /// It takes the place of a file of the same name.
    pub fn add(&mut self, file: OwnFile) {
        match self.files.iter_mut().find(|earlier| earlier.name() == file.name()) {
            Some(earlier) => *earlier = file,
            None => self.files.push(file),
        }
    }

    /// The course's exercises are not here, since their files are fetched.
    pub fn own_exercise(&self, name: &str) -> Option<&Exercise> {
        self.file(name)?.exercise()
    }

    /// In teaching order, and then the teacher's own.
    pub fn lessons(&self) -> Vec<&Lesson> {
        LESSONS.iter().chain(self.files.iter().filter_map(OwnFile::lesson)).collect()
    }

    pub fn lesson(&self, name: &str) -> Option<&Lesson> {
        let mut own = self.files.iter().filter_map(OwnFile::lesson);
        // Without its prefix, a name stands for what the course has under it.
        lesson_named(name)
            .or_else(|| own.find(|lesson| is_called(&lesson.name, name) && Listing::named(name).is_none()))
    }

    /// In teaching order, and then the teacher's own.
    pub fn exercises(&self) -> Vec<Entry<'_>> {
        let mut entries = Vec::new();
        for &Listing { name, title, stages, .. } in COURSE {
            entries.push(Entry { name, title, stages: stages.to_vec() });
        }
        for Exercise { name, title, stages, .. } in self.files.iter().filter_map(OwnFile::exercise) {
            entries.push(Entry { name, title, stages: stages.iter().map(|stage| &*stage.name).collect() });
        }
        entries
    }

    pub fn exercise(&self, name: &str) -> Option<Entry<'_>> {
        self.exercises().into_iter().find(|exercise| is_called(exercise.name, name))
    }

    /// The lessons, then the stages.
    pub fn tasks(&self) -> Vec<Task> {
        let mut tasks: Vec<Task> =
            self.lessons().iter().map(|lesson| Task::Lesson(lesson.name.clone())).collect();
        for exercise in self.exercises() {
            tasks.extend(self.stages_of(exercise.name));
        }
        tasks
    }

    pub fn stages_of(&self, exercise: &str) -> Vec<Task> {
        let Some(exercise) = self.exercise(exercise) else { return Vec::new() };
        exercise.stages.iter().map(|stage| Task::stage(exercise.name, stage)).collect()
    }

    /// What a name stands for: a lesson, `EXERCISE/STAGE`, a stage of Guess Four, or all of an exercise's
    /// stages. The error says what is accepted.
    pub fn tasks_named(&self, name: &str) -> Result<Vec<Task>, String> {
        if let Some(lesson) = self.lesson(name) {
            return Ok(vec![Task::Lesson(lesson.name.clone())]);
        }
        if self.exercise(name).is_some() {
            return Ok(self.stages_of(name));
        }
        let (exercise, stage) = name.split_once('/').unwrap_or((GUESS_FOUR, name));
        // A task whose file is missing stays a task, or the others would be worth too much.
        if let Some(task) = own_task(name).filter(|task| self.file(task.subject()).is_none()) {
            return Ok(vec![task]);
        }
        let exercises: Vec<&str> = self.exercises().iter().map(|exercise| exercise.name).collect();
        let Some(exercise) = self.exercise(exercise) else {
            return Err(format!("The exercises are {}.", listed(&exercises, "and")));
        };
        if let Some(stage) = exercise.stages.iter().find(|known| known.eq_ignore_ascii_case(stage)) {
            return Ok(vec![Task::stage(exercise.name, stage)]);
        }
        if name.contains('/') {
            return Err(format!("The stages of {} are {}.", exercise.name, listed(&exercise.stages, "and")));
        }
        let mut names: Vec<&str> = self.lessons().iter().map(|lesson| lesson.name.as_str()).collect();
        names.extend(exercise.stages);
        names.push("an exercise’s stage such as commit/restart");
        Err(format!("It accepts a list of {}.", listed(&names, "or")))
    }

    pub fn title(&self, task: &Task) -> String {
        match task {
            Task::Lesson(name) if self.file(name).is_some() => self.label(name),
            Task::Lesson(name) => self.lesson(name).map_or(name.clone(), |lesson| lesson.title.clone()),
            Task::Stage { exercise, stage } if exercise == GUESS_FOUR => format!("Program: {stage}"),
            Task::Stage { exercise, stage } => format!("{}: {stage}", self.label(exercise)),
        }
    }

    /// What people call an exercise: its name. A teacher's own file goes by its title.
    pub fn label(&self, name: &str) -> String {
        let Some(file) = self.file(name) else { return name.into() };
        let mut ours =
            COURSE.iter().map(|listing| listing.title).chain(LESSONS.iter().map(|lesson| &*lesson.title));
        let note = if ours.any(|title| title == file.title()) { " (teacher’s version)" } else { "" };
        format!("{}{note}", file.title())
    }

    pub fn summary(&self, task: &Task) -> String {
        let summary = match task {
            Task::Lesson(name) => self.lesson(name).map(|lesson| lesson.summary.as_str()),
            Task::Stage { exercise, .. } => self.exercise(exercise).map(|exercise| exercise.title),
        };
        summary.unwrap_or_default().into()
    }
}

/// A teacher's file answers to the name in its header too. Look at the course's first, which then win.
fn is_called(full_name: &str, name: &str) -> bool {
    [full_name, plain_name(full_name)].iter().any(|known| known.eq_ignore_ascii_case(name.trim()))
}

/// A task of a teacher's file, going by its name alone.
fn own_task(name: &str) -> Option<Task> {
    let name = name.to_ascii_lowercase();
    let task = match name.split_once('/') {
        Some((exercise, stage)) => Task::stage(exercise, stage),
        None => Task::Lesson(name.clone()),
    };
    (name.starts_with(OWN) && name.len() <= MAX_NAME_BYTES).then_some(task)
}
