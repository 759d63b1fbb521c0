//! Copies are pointed out, and independent work is not.

use std::fs;

use guess_four::{
    check::{Language, Program},
    course::{COURSE, GUESS_FOUR},
    homework::{
        Assignment,
        marking::{Findings, PUBLISHED, Source, Starter},
    },
};

use super::{HAND_IN, loose, read, scheme, scheme_of, unmarked};

const KEYWORDS: &str = "and as break case catch class const continue def default del delete do elif else \
    except false False finally for from function global if import in is lambda let new None not null of or \
    pass return switch throw true True try typeof undefined while";

/// Each exercise's solutions in one language. Each is of another design.
fn independent_solutions() -> Vec<(&'static str, Vec<String>)> {
    let mut sets = Vec::new();
    for exercise in COURSE.iter().filter(|exercise| exercise.name != GUESS_FOUR) {
        for extension in ["py", "js"] {
            let paths =
                ["model", "other"].map(|name| format!("tests/course/{}/{name}.{extension}", exercise.name));
            sets.push((exercise.name, paths.to_vec()));
        }
    }
    for names in [&["acks.py", "resend.py", "tables.py"][..], &["resend.js", "ticker.js"]] {
        sets.push((GUESS_FOUR, names.iter().map(|name| format!("tests/programs/{name}")).collect()));
    }
    sets
}

/// Every name and string is changed, with the comments, the quotes and the order of the functions.
fn disguised(source: &str, is_python: bool) -> String {
    let mut text = String::new();
    for piece in source.split_inclusive(|character: char| !character.is_alphanumeric() && character != '_') {
        let word = piece.trim_end_matches(|character: char| !character.is_alphanumeric() && character != '_');
        let is_a_name =
            word.starts_with(char::is_alphabetic) && !KEYWORDS.split(' ').any(|keyword| keyword == word);
        text += &format!("{}{piece}", if is_a_name { "my_" } else { "" });
    }
    let (comment, keyword) = if is_python { ("#", "\ndef ") } else { ("//", "\nfunction ") };
    let text =
        text.replace('"', "'").replace(", ", " ,  ").replace(":\n", &format!(": {comment} All mine.\n"));
    let mut functions: Vec<&str> = text.split(keyword).collect();
    functions[1..].reverse();
    functions.join(&format!("\n{keyword}"))
}

fn findings(tasks: &str, files: &[(&str, &str)]) -> Vec<Findings> {
    unmarked(&scheme(tasks), &loose(files)).rows.into_iter().map(|row| row.findings).collect()
}

fn sources(findings: &Findings) -> Vec<&str> {
    let names = findings.likenesses.iter().map(|likeness| match &likeness.source {
        Source::Classmate { student, .. } => student.as_str(),
        Source::Published(published) => published.path,
    });
    names.collect()
}

#[test]
fn a_disguised_copy_of_each_solution_is_like_that_solution_and_no_independent_one() {
    for (exercise, paths) in independent_solutions() {
        let extension = &paths[0][paths[0].len() - 2..];
        let mut files = Vec::new();
        for (number, path) in paths.iter().enumerate() {
            files.push((format!("author{number}.{extension}"), read(path)));
            files.push((format!("copier{number}.{extension}"), disguised(&read(path), extension == "py")));
        }
        let files: Vec<(&str, &str)> =
            files.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect();
        let found = findings(exercise, &files);
        for (number, path) in paths.iter().enumerate() {
            assert_eq!(sources(&found[2 * number]), [&format!("copier{number}"), path]);
            assert_eq!(sources(&found[2 * number + 1]), [&format!("author{number}"), path]);
        }
    }
}

#[test]
fn own_solutions_by_the_models_method_from_the_starter_raise_no_alarm() {
    for exercise in ["mutex", GUESS_FOUR] {
        let [a, b] = ["a", "b"].map(|name| read(&format!("tests/core/marking/inputs/{exercise}-{name}.py")));
        assert_eq!(
            findings(exercise, &[("a.py", &a), ("b.py", &b)]),
            [Findings::default(), Findings::default()]
        );
    }
}

#[test]
fn one_renamed_variable_or_padding_hides_nothing_and_the_shared_lines_are_found() {
    let own = read("tests/core/marking/inputs/mutex-a.py");
    let padded =
        format!("{}\n{}", own.replace("stamp", "time"), read("tests/core/marking/inputs/guess-four-b.py"));
    let found =
        findings("mutex", &[("ada.py", &own), ("bo.py", &padded), ("cy.py", &format!("# Cy\n{own}"))]);
    assert_eq!(found[0].sentences, ["Identical program to cy.", "Similar program to bo (100%)."]);

    let scheme = scheme("mutex");
    let [own, padded] = [own, padded].map(|text| Program::new(Language::Python, &text).unwrap());
    let lines = Starter::of(&scheme, &scheme.exercises[0]).lines_shared(&padded, &own);
    let is_marked = |words| lines[padded.source.lines().position(|line| line.contains(words)).unwrap()];
    assert_eq!(
        ["max(me.clock", "me.yeses.add", "me.score", "me.set_timer"].map(is_marked),
        [true, true, false, false]
    );
}

#[test]
fn what_a_starter_gave_does_not_count_even_if_it_is_a_published_solution() {
    let starter = Language::Python.starter();
    let (tweaked, other) = (starter.replace("turn + 1", "1 + turn"), starter.replace("< 4", "!= 4"));
    let files = [("a.py", starter), ("b.py", starter), ("c.py", &tweaked), ("d.py", &other)];
    assert!(findings("loss", &files).iter().all(|found| found.sentences.is_empty()));

    let model = read("tests/course/mutex/model.py");
    let mut assignment = Assignment::from_text("#/mark?tasks=mutex&language=python").unwrap();
    assignment.starters.insert("mutex".into(), model.replace("me.highest += 1", "pass"));
    let sheet = unmarked(
        &scheme_of(assignment),
        &loose(&[("a.py", &model), ("b.py", &model.replace("+= 1", "+= 2"))]),
    );
    assert!(sheet.rows.iter().all(|row| row.findings.sentences.is_empty()));
}

#[test]
fn a_copied_hand_in_is_pointed_out_by_its_lessons() {
    let found =
        findings("one-turn", &[("a.json", HAND_IN), ("b.json", &HAND_IN.replace("Ada Lovelace", "Bo"))]);
    assert_eq!(found[0].sentences, ["Identical seed and lesson choices to Bo."]);
}

#[test]
fn odd_text_is_compared_without_a_panic() {
    for text in ["'", "\"\\", "'''é", "/*", "`a\n", "x = 'é\\é", "\u{2028}.。", &"(".repeat(99_000)] {
        for extension in ["py", "js"] {
            let found =
                findings("loss", &[(&format!("a.{extension}"), text), (&format!("b.{extension}"), text)]);
            assert_eq!(found[0].sentences, ["Identical program to b."]);
        }
    }
    assert!(PUBLISHED.iter().all(|published| fs::exists(published.path).unwrap()));
}
