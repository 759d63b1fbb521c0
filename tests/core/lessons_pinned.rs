//! Stored attempts are replayed on what a seed deals, so neither a deal nor a grade may ever change.
//!
//! For each lesson the fixture has a checksum of its deals. Then it has attempts, each with its grade and a
//! checksum of all that is on offer along random runs that branch off it.

use std::fmt::Write;

use guess_four::{
    lessons::{Attempt, Lesson, Press, Purpose, Study, lesson_named},
    runtime::Schedule,
    seed::Seed,
    text::checksum,
};

const DEALS: u64 = 300;
const BRANCHES: usize = 8;

fn deals_of(lesson: &Lesson) -> String {
    let mut deals = String::new();
    for seed in 0..DEALS {
        let puzzle = lesson.puzzle(Seed(seed));
        for thread in &puzzle.setup.threads {
            writeln!(deals, "{}\n{}", thread.name, thread.source).unwrap();
        }
        for repair in puzzle.repairs() {
            writeln!(deals, "{}", repair.name).unwrap();
        }
    }
    checksum(&deals)
}

fn play_on(lesson: &Lesson, begun: &Attempt, round: u64) -> String {
    let mut dice = begun.seed.dice("pinned", round);
    let mut study = Study::new(lesson, begun, Purpose::Homework);
    let mut told = String::new();
    loop {
        for card in study.cards() {
            write!(told, "{} {}", card.name, card.state.words()).unwrap();
            for variable in card.variables {
                write!(told, " {}={}", variable.name, variable.value).unwrap();
            }
            told.push('\n');
        }
        let mut actions = Vec::new();
        for offer in study.on_show().offers() {
            write!(told, "{}", offer.subject).unwrap();
            for choice in offer.choices {
                write!(told, " {}", choice.action).unwrap();
                actions.push(choice.action);
            }
            told.push('\n');
        }
        if actions.is_empty() || !study.may_choose() {
            return format!("{told}{} {}\n", study.attempt(), lesson.is_solved_by(&study.attempt()));
        }
        study.press(Press::Choose(actions.swap_remove(dice.below(actions.len()))));
    }
}

fn branches_of(lesson: &Lesson, attempt: &Attempt) -> String {
    let steps = &attempt.choices.0;
    let mut told = String::new();
    for round in 0..BRANCHES {
        let choices = Schedule(steps[..steps.len() * round / (BRANCHES - 1)].to_vec());
        told += &play_on(lesson, &Attempt { choices, ..Attempt::new(attempt.seed) }, round as u64);
    }
    checksum(&told)
}

#[test]
fn every_deal_offer_and_grade_is_as_it_was() {
    let mut changed = Vec::new();
    for pinned in include_str!("../fixtures/pinned-lessons.txt").lines() {
        let words: Vec<&str> = pinned.split(' ').collect();
        let lesson = lesson_named(words[0]).unwrap();
        let found = if words[1] == "deals" {
            format!("{} deals {}", lesson.name, deals_of(lesson))
        } else {
            let attempt: Attempt = words[1].parse().unwrap();
            assert_eq!(lesson.solution(attempt.seed).choices.0.len(), attempt.choices.0.len(), "{pinned}");
            format!(
                "{} {attempt} {:?} {}",
                lesson.name,
                lesson.outcome(&attempt),
                branches_of(lesson, &attempt)
            )
        };
        if found != pinned {
            changed.push(found);
        }
    }
    assert!(changed.is_empty(), "{}", changed.join("\n"));
}
