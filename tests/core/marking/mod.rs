//! Marking, with a stand-in for the checker: a program passes what its comments say that it does.

mod gradebooks;
mod likeness;
mod markbook;
mod marks;
mod names;

use std::fs;

use guess_four::{
    check::{Coverage, FailingRun, StageStatus, Undecided, Verdict},
    course::Exercise,
    homework::{
        Assignment, Task, archive,
        marking::{Check, Class, Mark, Scheme, Sheet, Verdicts, compare},
    },
};

const HAND_IN: &str = include_str!("../../fixtures/hand-in-v1.json");

fn read(path: &str) -> String {
    fs::read_to_string(path).unwrap_or_else(|error| panic!("{path}: {error}"))
}

fn scheme_of(assignment: Assignment) -> Scheme {
    let names = assignment.tasks.exercises();
    let exercises = names.iter().map(|name| Exercise::parse(&read(&format!("course/{name}.md"))).unwrap());
    Scheme::new(assignment, exercises.collect())
}

fn scheme(tasks: &str) -> Scheme {
    scheme_of(Assignment::from_text(tasks).unwrap())
}

fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    archive::write(&files.iter().map(|(path, text)| (*path, text.as_bytes())).collect::<Vec<_>>())
}

fn zipped(files: &[(&str, &str)]) -> Class {
    let mut class = Class::default();
    class.add("class.zip", Ok(zip(files))).unwrap();
    class
}

fn loose(files: &[(&str, &str)]) -> Class {
    let mut class = Class::default();
    for (name, text) in files {
        class.add(name, Ok(text.as_bytes().into())).unwrap();
    }
    class
}

fn input(name: &str) -> Class {
    let mut class = Class::default();
    class.add(name, Ok(fs::read(format!("tests/core/marking/inputs/{name}")).unwrap())).unwrap();
    class
}

/// `# passes loss` earns that stage, and `# outlasts loss` leaves it undecided.
fn pretend(check: &Check) -> Vec<StageStatus> {
    let verdict_on = |stage: &str| {
        let says = |verb| {
            check.program.source.contains(&format!("{verb} {}\n", Task::stage(&check.exercise.name, stage)))
        };
        if says("passes") {
            let (games, sentence) = Default::default();
            Verdict::Pass(Coverage {
                surprises: None,
                games,
                long_runs: 1,
                messages: None,
                only_chooses: false,
                sentence,
            })
        } else if says("outlasts") {
            Verdict::Undecided(Undecided { sentence: "It talks too much.".into() })
        } else {
            let (evidence, scenario, steps, replay) = Default::default();
            let (rule, sentence) = ("progress".into(), "It stalls.".into());
            let (error, deal, limit) = (None, None, None);
            Verdict::Fail(FailingRun {
                rule,
                sentence,
                error,
                evidence,
                scenario,
                deal,
                limit,
                is_shortest: true,
                steps,
                replay,
            })
        }
    };
    check
        .stages
        .iter()
        .map(|stage| StageStatus { verdict: Some(verdict_on(stage)), ..StageStatus::waiting(stage) })
        .collect()
}

fn unmarked(scheme: &Scheme, class: &Class) -> Sheet {
    let submissions = class.submissions(scheme);
    let findings = compare(scheme, &submissions);
    Sheet::new(scheme.clone(), submissions, findings)
}

/// Gives the checks that it took.
fn fill_in(sheet: &mut Sheet, verdicts: &mut Verdicts) -> Vec<Check> {
    let mut checks = Vec::new();
    for row in &mut sheet.rows {
        while let Err(check) =
            Mark::of(&sheet.scheme, &row.submission, verdicts).map(|mark| row.mark = Some(mark))
        {
            verdicts.note(&check, &pretend(&check)).unwrap();
            checks.push(*check);
        }
    }
    checks
}

fn marked(scheme: &Scheme, class: &Class) -> Sheet {
    let mut sheet = unmarked(scheme, class);
    fill_in(&mut sheet, &mut Verdicts::default());
    sheet
}

/// The cells under these headings, joined by `|`, for each row.
fn columns(text: &str, headings: &[&str]) -> Vec<String> {
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let header = reader.headers().unwrap().clone();
    let place = |heading: &&str| header.iter().position(|each| each == *heading).expect(heading);
    let places: Vec<usize> = headings.iter().map(place).collect();
    let cells =
        |row: csv::StringRecord| places.iter().map(|&place| &row[place]).collect::<Vec<_>>().join("|");
    reader.records().map(|row| cells(row.unwrap())).collect()
}
