//! What a class is marked by.

use super::{Class, Content};
use crate::{
    course::{COURSE, Exercise, GUESS_FOUR, plain_name},
    homework::Assignment,
};

/// The teacher's assignment, with the files of its exercises. Nothing in it comes from a student.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scheme {
    pub assignment: Assignment,
    pub exercises: Vec<Exercise>,
}

impl Scheme {
    /// `exercises` are those that the assignment's tasks name.
    pub fn new(assignment: Assignment, exercises: Vec<Exercise>) -> Scheme {
        Scheme { assignment, exercises }
    }

    pub fn exercise(&self, name: &str) -> Option<&Exercise> {
        self.exercises.iter().find(|exercise| exercise.name == name)
    }

    /// What stands before a sentence about one exercise, where there are several.
    pub(super) fn heading_of(&self, exercise: &str) -> String {
        if self.exercises.len() > 1 { format!("{}: ", plain_name(exercise)) } else { String::new() }
    }
}

impl Class {
    /// For a marker who names none: the assignment that most files were made for, or else every stage of the
    /// exercises that the programs are named after.
    pub fn likeliest_assignment(&self) -> Result<Assignment, String> {
        let named: Vec<&Assignment> =
            self.uploads.iter().filter_map(|upload| Some(&upload.hand_in()?.assignment)).collect();
        let votes = |one: &&Assignment| {
            // All that bears on a mark is voted on, so that one edited file cannot set it for the class.
            let is_alike = |other: &&&Assignment| {
                (&other.tasks, other.counts_repairs, other.language, &other.starters)
                    == (&one.tasks, one.counts_repairs, one.language, &one.starters)
            };
            named.iter().filter(is_alike).count()
        };
        match named.iter().copied().rev().max_by_key(votes) {
            // A teacher's own rules are never taken from a hand-in, where a student could rewrite them.
            Some(assignment) if assignment.lack_of_a_file().is_some() || assignment.tasks.is_empty() => {
                Err("These files cannot say what they are to be marked by. Give the assignment’s own link."
                    .into())
            }
            Some(assignment) => Ok(assignment.clone()),
            None => Assignment::from_text(&self.likeliest_exercises().join(",")),
        }
    }

    /// One stray name, such as `ada-log.py`, does not make an exercise part of the assignment.
    fn likeliest_exercises(&self) -> Vec<&'static str> {
        let programs: Vec<_> =
            self.uploads.iter().filter(|upload| matches!(upload.content, Content::Program(_))).collect();
        let count_for =
            |exercise: &str| programs.iter().filter(|upload| upload.without(exercise).is_some()).count();
        let counts: Vec<usize> = COURSE.iter().map(|exercise| count_for(exercise.name)).collect();
        if 2 * counts.iter().sum::<usize>() <= programs.len() {
            return vec![GUESS_FOUR];
        }
        let most = counts.iter().copied().max().unwrap_or(0);
        COURSE
            .iter()
            .zip(counts)
            .filter(|(_, count)| 2 * count >= most)
            .map(|(exercise, _)| exercise.name)
            .collect()
    }
}
