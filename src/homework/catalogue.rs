//! The lessons and exercises that an assignment can set.

use super::Task;
use crate::{
    course::{COURSE, GUESS_FOUR, Listing},
    lessons::{LESSONS, Lesson, lesson_named},
    text::listed,
};

/// Whatever needs to know what a task's name means asks here.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Catalogue {}

impl Catalogue {
    /// In teaching order.
    pub fn lessons(&self) -> Vec<&'static Lesson> {
        LESSONS.to_vec()
    }

    pub fn lesson(&self, name: &str) -> Option<&'static Lesson> {
        lesson_named(name)
    }

    /// In teaching order.
    pub fn exercises(&self) -> Vec<&'static Listing> {
        COURSE.iter().collect()
    }

    pub fn exercise(&self, name: &str) -> Option<&'static Listing> {
        Listing::named(name)
    }

    /// The lessons, then the stages.
    pub fn tasks(&self) -> Vec<Task> {
        let mut tasks: Vec<Task> =
            self.lessons().iter().map(|lesson| Task::Lesson(lesson.name.into())).collect();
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
            return Ok(vec![Task::Lesson(lesson.name.into())]);
        }
        if self.exercise(name).is_some() {
            return Ok(self.stages_of(name));
        }
        let (exercise, stage) = name.split_once('/').unwrap_or((GUESS_FOUR, name));
        let exercises: Vec<&str> = self.exercises().iter().map(|exercise| exercise.name).collect();
        let Some(exercise) = self.exercise(exercise) else {
            return Err(format!("The exercises are {}.", listed(&exercises, "and")));
        };
        if let Some(stage) = exercise.stages.iter().find(|known| known.eq_ignore_ascii_case(stage)) {
            return Ok(vec![Task::stage(exercise.name, stage)]);
        }
        if name.contains('/') {
            return Err(format!("The stages of {} are {}.", exercise.name, listed(exercise.stages, "and")));
        }
        let mut names: Vec<&str> = self.lessons().iter().map(|lesson| lesson.name).collect();
        names.extend(exercise.stages);
        names.push("an exercise’s stage such as commit/restart");
        Err(format!("It accepts a list of {}.", listed(&names, "or")))
    }

    pub fn title(&self, task: &Task) -> String {
        match task {
            Task::Lesson(name) => self.lesson(name).map_or(name.clone(), |lesson| lesson.title.into()),
            Task::Stage { exercise, stage } if exercise == GUESS_FOUR => format!("Program: {stage}"),
            Task::Stage { exercise, stage } => format!("{exercise}: {stage}"),
        }
    }

    pub fn summary(&self, task: &Task) -> String {
        let summary = match task {
            Task::Lesson(name) => self.lesson(name).map(|lesson| lesson.summary),
            Task::Stage { exercise, .. } => self.exercise(exercise).map(|exercise| exercise.title),
        };
        summary.unwrap_or_default().into()
    }
}
