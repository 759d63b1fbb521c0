//! What every student was given, and so what does not count when two programs are compared.

use super::{
    Published,
    phrases::{own_hashes, phrases_of},
    tokens::tokens_of,
};
use crate::{
    check::{Language, Program},
    choice::Choice,
    course::Exercise,
    hash_of,
    homework::marking::Scheme,
};

/// The teacher's own starter, and the usual ones, which a student may have begun from all the same.
pub struct Starter {
    /// Of their phrases, in order.
    pub(super) hashes: Vec<u32>,
    wordings: Vec<u64>,
}

impl Starter {
    pub fn of(scheme: &Scheme, exercise: &Exercise) -> Starter {
        let mut programs = vec![scheme.assignment.first_program(exercise, Language::Python)];
        programs.extend(
            Language::all().map(|language| Program { language, source: exercise.starter(language).into() }),
        );
        let mut hashes = Vec::new();
        for program in &programs {
            hashes.extend(own_hashes(&program.source, is_python(program), &[]));
        }
        hashes.sort_unstable();
        Starter { hashes, wordings: programs.iter().map(wording_of).collect() }
    }

    /// For each line of a program, whether it has a phrase that another has too, and the starter has not.
    pub fn lines_shared(&self, own: &Program, other: &Program) -> Vec<bool> {
        self.lines_with(own, &self.hashes_beyond(other))
    }

    /// Only a sample of a published solution is known, so some of the lines that it shares are missed.
    pub fn lines_published(&self, own: &Program, published: &Published) -> Vec<bool> {
        self.lines_with(own, published.sample)
    }

    pub(super) fn hashes_beyond(&self, program: &Program) -> Vec<u32> {
        own_hashes(&program.source, is_python(program), &self.hashes)
    }

    /// Whether a program is a starter, but for its comments and layout.
    pub fn is(&self, program: &Program) -> bool {
        self.wordings.contains(&wording_of(program))
    }

    fn lines_with(&self, program: &Program, hashes: &[u32]) -> Vec<bool> {
        let mut lines = vec![false; program.source.split('\n').count()];
        for phrase in phrases_of(&program.source, is_python(program)) {
            if hashes.binary_search(&phrase.hash).is_ok() && self.hashes.binary_search(&phrase.hash).is_err()
            {
                lines[phrase.lines.0..=phrase.lines.1].fill(true);
            }
        }
        lines
    }
}

/// Stands for a program without its layout and its comments, where people put their names.
pub(super) fn wording_of(program: &Program) -> u64 {
    let tokens = tokens_of(&program.source, is_python(program));
    hash_of(tokens.iter().map(|token| (token.kind, token.spelling)).collect::<Vec<_>>())
}

fn is_python(program: &Program) -> bool {
    program.language == Language::Python
}
