//! Submissions that hold the same work. That is a reason to look, and no proof of copying.

use super::Submission;
use crate::{
    check::{Language, Program},
    course::Exercise,
    hash_of,
    homework::Assignment,
    text::listed,
};

/// How many of the others a sentence names, so that a class of starters does not list itself in every row.
const NAMED_OTHERS: usize = 3;

/// For each submission, a sentence about those that are identical to it, if any are.
pub fn identical_work(assignment: &Assignment, submissions: &[Submission]) -> Vec<Option<String>> {
    let programs: Vec<Option<u64>> = submissions.iter().map(|each| each.program().map(essence)).collect();
    let choices: Vec<Option<u64>> = submissions.iter().map(choices_in).collect();
    let mut sentences = Vec::new();
    for (own, submission) in submissions.iter().enumerate() {
        let is_starter = submission.program().is_some_and(|program| {
            essence(program) == essence(&assignment.first_program(Exercise::guess_four(), program.language))
        });
        let remark = if is_starter { " It is the unchanged starter." } else { "" };
        let mut findings = Vec::new();
        if let Some(others) = sharers(submissions, &programs, own) {
            findings.push(format!("Identical program to {others}.{remark}"));
        }
        if let Some(others) = sharers(submissions, &choices, own) {
            findings.push(format!("Identical seed and lesson choices to {others}."));
        }
        sentences.push(if findings.is_empty() { None } else { Some(findings.join(" ")) });
    }
    sentences
}

/// Stands for a program without its spacing and its lines of comment, where people put their names.
fn essence(program: &Program) -> u64 {
    let comment = match program.language {
        Language::Python => "#",
        Language::JavaScript => "//",
    };
    let mut lines = Vec::new();
    for line in program.source.lines() {
        let text = line.trim();
        if !text.is_empty() && !text.starts_with(comment) {
            lines.push(text.split_whitespace().collect::<String>());
        }
    }
    hash_of(lines.join("\n"))
}

/// Each student has a seed of their own, so equal choices under an equal seed mean a copied file.
fn choices_in(submission: &Submission) -> Option<u64> {
    let mut text = String::new();
    for (name, attempt) in &submission.work()?.lessons {
        if !attempt.choices.0.is_empty() {
            text += &format!("{name} {} {}\n", attempt.seed, attempt.choices);
        }
    }
    if text.is_empty() { None } else { Some(hash_of(text)) }
}

/// The other students who have the same key as `own`.
fn sharers(submissions: &[Submission], keys: &[Option<u64>], own: usize) -> Option<String> {
    let key = keys[own]?;
    let others: Vec<usize> =
        (0..keys.len()).filter(|&other| other != own && keys[other] == Some(key)).collect();
    let mut names: Vec<String> =
        others.iter().take(NAMED_OTHERS).map(|&other| submissions[other].student()).collect();
    if others.len() > NAMED_OTHERS {
        names.push(format!("{} more", others.len() - NAMED_OTHERS));
    }
    if names.is_empty() { None } else { Some(listed(&names, "and")) }
}
