//! A class's programs for one exercise, each compared with all the others and with the published ones.

use super::{
    Findings, Likeness, NAMED_OTHERS, PUBLISHED, Source,
    phrases::percent_alike,
    starter::{Starter, wording_of},
};
use crate::{
    course::Exercise,
    homework::marking::{Scheme, Submission, gradebook::some_of, submission::Candidate},
};

const IDENTICAL: u8 = 100;

/// One program, ready to be compared.
struct Sample<'a> {
    /// Whose it is, among the submissions.
    owner: usize,
    candidate: Candidate<'a>,
    /// Of its phrases, less the starter's.
    hashes: Vec<u32>,
    wording: u64,
}

/// How alike another sample is.
struct Match {
    other: usize,
    percent: u8,
    is_identical: bool,
}

pub(super) fn compare(
    scheme: &Scheme,
    exercise: &Exercise,
    submissions: &[Submission],
    all: &mut [Findings],
) {
    let starter = Starter::of(scheme, exercise);
    let mut samples = Vec::new();
    for (owner, submission) in submissions.iter().enumerate() {
        for candidate in submission.candidates(scheme, exercise) {
            if !candidate.is_for_another && !starter.is(candidate.program) {
                let wording = wording_of(candidate.program);
                samples.push(Sample {
                    owner,
                    candidate,
                    hashes: starter.hashes_beyond(candidate.program),
                    wording,
                });
            }
        }
    }
    // With every phrase in one list, a program meets only those that share something with it.
    let mut index: Vec<(u32, u32)> = Vec::new();
    for (place, sample) in (0..).zip(&samples) {
        index.extend(sample.hashes.iter().map(|&hash| (hash, place)));
    }
    index.sort_unstable();

    let heading = scheme.heading_of(&exercise.name);
    for sample in &samples {
        let findings = &mut all[sample.owner];
        let mut point_out = |source, percent| {
            let (exercise, upload) = (exercise.name.clone(), sample.candidate.upload.clone());
            findings.likenesses.push(Likeness { exercise, upload, source, percent });
        };
        let mut sentences = Vec::new();
        let published = PUBLISHED
            .iter()
            .filter_map(|each| Some((each.percent_alike(&sample.hashes, &starter.hashes)?, each)));
        if let Some((percent, published)) = published.rev().max_by_key(|&(percent, _)| percent) {
            point_out(Source::Published(published), percent);
            sentences.push(format!("Similar to a published solution, {} ({percent}%).", published.path));
        }
        let matches = matches_of(sample, &samples, &index);
        let name_of = |each: &Match| submissions[samples[each.other].owner].student.as_str();
        for is_identical in [true, false] {
            let some: Vec<&Match> = matches.iter().filter(|each| each.is_identical == is_identical).collect();
            let mut names = Vec::new();
            for (rank, each) in some.iter().enumerate() {
                let student = name_of(each).to_string();
                names.push(if is_identical {
                    student.clone()
                } else {
                    format!("{student} ({}%)", each.percent)
                });
                if rank < NAMED_OTHERS {
                    let upload = samples[each.other].candidate.upload.clone();
                    point_out(Source::Classmate { student, upload }, each.percent);
                }
            }
            if !names.is_empty() {
                let names: Vec<&str> = names.iter().map(String::as_str).collect();
                let word = if is_identical { "Identical" } else { "Similar" };
                sentences.push(format!("{word} program to {}.", some_of(&names, NAMED_OTHERS)));
            }
        }
        for sentence in sentences.iter().map(|sentence| format!("{heading}{sentence}")) {
            if !findings.sentences.contains(&sentence) {
                findings.sentences.push(sentence);
            }
        }
    }
}

/// The closest first, and one for each classmate.
fn matches_of(own: &Sample, samples: &[Sample], index: &[(u32, u32)]) -> Vec<Match> {
    let mut shared = vec![0; samples.len()];
    for &hash in &own.hashes {
        let first = index.partition_point(|&(each, _)| each < hash);
        for &(_, other) in index[first..].iter().take_while(|&&(each, _)| each == hash) {
            shared[other as usize] += 1;
        }
    }
    let mut matches: Vec<Match> = Vec::new();
    for (other, sample) in samples.iter().enumerate().filter(|(_, sample)| sample.owner != own.owner) {
        let is_identical = sample.wording == own.wording;
        let alike = percent_alike(shared[other], own.hashes.len(), sample.hashes.len());
        let Some(percent) = (if is_identical { Some(IDENTICAL) } else { alike }) else { continue };
        let found = Match { other, percent, is_identical };
        match matches.last_mut().filter(|last| samples[last.other].owner == sample.owner) {
            Some(last) if (percent, is_identical) > (last.percent, last.is_identical) => *last = found,
            Some(_) => {}
            None => matches.push(found),
        }
    }
    matches.sort_by_key(|each| IDENTICAL - each.percent);
    matches
}
