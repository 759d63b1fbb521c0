//! The format of an exercise's file. `tests/course` runs programs against the exercises.

use std::{fs, path::Path};

use guess_four::{
    check::{Language, Program, Surprise},
    choice::Choice,
    course::{Block, COURSE, Exercise, Shape, Span, Stroke, handout},
    engine::Faults,
};
use serde_json::json;

const RING: &str = include_str!("../fixtures/token-ring-v1.md");

fn edited(before: &str, after: &str) -> String {
    assert!(RING.contains(before), "{before}");
    RING.replacen(before, after, 1)
}

#[test]
fn a_file_of_format_1_opens_and_a_token_ring_takes_under_60_lines() {
    let ring = Exercise::parse(RING).unwrap();
    assert!(RING.lines().count() < 60);
    assert_eq!((&*ring.name, &*ring.title, ring.week, ring.effort), ("token-ring", "Pass the token", 4, 1));
    assert_eq!([(0, 1), (1, 0), (1, 1)].map(|(from, to)| ring.may_send(from, to)), [true, false, true]);
    assert_eq!(ring.judged_in(None), ["exclusion", "progress", "error"]);
    assert_eq!(ring.stages[1].faults, Faults::of(&[Surprise::EarlyTimer, Surprise::Duplicate]));
    assert_eq!(ring.stages[1].question, "How can a node tell a copy from the next lap?");
    assert!(ring.starter(Language::Python).starts_with("def on_request"));
    assert!(ring.handout.ends_with("never speak at once."));

    let from_windows = Exercise::parse(&format!("\u{feff}{}", RING.replace('\n', "\r\n"))).unwrap();
    assert_eq!(from_windows, ring);
    assert_eq!(serde_json::from_value::<Exercise>(json!(ring)).unwrap(), ring);
}

#[test]
fn every_file_of_the_course_is_listed_and_has_a_picture_and_both_starters() {
    assert!(COURSE.is_sorted_by_key(|listing| listing.week));
    for listing in COURSE {
        let text = fs::read_to_string(format!("{}/course/{}.md", env!("CARGO_MANIFEST_DIR"), listing.name));
        let exercise =
            Exercise::parse(&text.unwrap()).unwrap_or_else(|why| panic!("{}: {why}", listing.name));
        assert_eq!(
            (&*exercise.title, exercise.stage_names()),
            (listing.title, listing.stages.iter().map(|&name| name.into()).collect())
        );
        // A fork's own exercise keeps its programs in its file, and need not be as full as ours.
        if !exercise.is_guess_four() && !Path::new("tests/course").join(listing.name).exists() {
            continue;
        }
        assert!(
            handout(&exercise).iter().any(|block| matches!(block, Block::Picture(_))),
            "{}",
            listing.name
        );
        assert!(exercise.stages.iter().all(|stage| !stage.question.is_empty()), "{}", listing.name);
        for language in Language::all() {
            let starter = Program::new(language, exercise.starter(language)).unwrap();
            assert!(!starter.source.is_empty() && starter.hints().is_empty(), "{}", listing.name);
        }
    }
}

#[test]
fn everything_has_restart_in_place_of_crash_and_a_stage_may_add_a_rule() {
    let stages =
        "- `crash`\n- `restart`\n- `strict` (loss, exclusion): Why\n  not?\n- `everything`\n- `reliable`:";
    let ring = Exercise::parse(&edited("- `reliable`:", stages)).unwrap();
    let [strict, everything] = ["strict", "everything"].map(|name| ring.stage(name).unwrap());
    let all = [Surprise::EarlyTimer, Surprise::Duplicate, Surprise::Loss, Surprise::Restart];
    assert_eq!((everything.faults, &*strict.question), (Faults::of(&all), "Why not?"));
    assert_eq!(ring.judged_in(Some(strict)), ["progress", "error", "exclusion"]);
    assert_eq!(ring.judged_in(Some(everything)), ["progress", "error"]);
    assert!(!everything.includes(strict) && everything.includes(ring.stage("restart").unwrap()));
}

#[test]
fn a_mistake_is_named_at_its_line() {
    for (before, after, line, words) in [
        ("---", "# Ring", 1, "begins with a header"),
        ("format: 1", "format: 2", 2, "reads format 1"),
        ("token-ring", "Token Ring", 3, "will not do as a name"),
        ("title: Pass the token\n", "", 1, "a line for “title”"),
        ("week: 4", "week: soon", 5, "from 1 to 52"),
        ("week: 4", "weak: 4", 5, "no “weak”"),
        ("a, b, c", "a, b, c, d, e, f, g, h, i, j, k", 6, "2 to 10 nodes"),
        ("a, b, c", "a, b, a", 6, "twice"),
        ("a, b, c", "a, b, main", 6, "user"),
        ("c -> a", "c -> d", 7, "no node “d”"),
        ("a -> b: token", "a -> z: token", 13, "no lane “z”"),
        ("- `want`:", "- want:", 17, "An item under “Requests”"),
        ("- `speak`:", "- `speak` (loud: bool):", 20, "no type"),
        ("- `duplicates`:", "- `floods`:", 25, "no surprise"),
        ("python rules", "ruby rules", 27, "“python” or “js”"),
        ("python rules", "python", 59, "rules are missing"),
        ("python starter", "js rules", 55, "already, at line 27"),
        ("speak\"})\n```", "speak\"})", 55, "never closed"),
        ("speaks\"\n```\n", "speaks\"\n", 27, "never closed"),
        ("Pass the token", &"x".repeat(101), 4, "100 characters"),
        ("week: 4", &Vec::from_iter((0..9000).map(|key| format!("k{key}: 1"))).join("\n"), 32, "30 lines"),
        ("- `want`:", &"- `want`\n".repeat(9000), 217, "200 items"),
        ("- `speak`:", &format!("- `speak` ({}):", "x,".repeat(21)), 20, "20 fields"),
        ("Only", &"x".repeat(200_000), 1, "200,000 bytes"),
    ] {
        let mistake = Exercise::parse(&edited(before, after)).unwrap_err();
        assert!(mistake.line == line && mistake.message.contains(words), "{words}: {mistake}");
    }
}

#[test]
fn no_part_of_a_file_panics() {
    for (end, _) in RING.char_indices() {
        if let Ok(exercise) = Exercise::parse(&format!("{}“{}", &RING[..end], &RING[end + 1..])) {
            assert!(!handout(&exercise).is_empty());
        }
    }
}

#[test]
fn a_report_keeps_only_its_declared_fields() {
    let ring = Exercise::parse(&edited("- `speak`:", "- `speak` (lap: integer, words?):")).unwrap();
    let fitted = |report| Shape::fitted(&ring.reports, &report);
    assert_eq!(fitted(json!({"kind": "speak", "lap": 2, "log": []})), Ok(json!({"kind": "speak", "lap": 2})));
    assert_eq!(fitted(json!({"kind": "speak"})).unwrap_err(), "it lacks the field “lap”");
    assert_eq!(fitted(json!({"kind": "speak", "lap": "2"})).unwrap_err(), "its “lap” must be a whole number");
    assert_eq!(fitted(json!([1])).unwrap_err(), "its “kind” must be “speak”");
}

#[test]
fn a_handout_is_a_tree_of_plain_text() {
    let prose =
        "<b>**Go**</b> [on](javascript:alert(1)) [up](https://example.org)\n\n| x |\n|---|\n| `y` |\n\nOnly";
    let blocks = handout(&Exercise::parse(&edited("Only", prose)).unwrap());
    let plain = |text: &str| Span { text: text.into(), ..Span::default() };
    let link = Span { link: Some("https://example.org".into()), ..plain("up") };
    let spans = vec![plain("<b>"), Span { is_strong: true, ..plain("Go") }, plain("</b> on "), link];
    assert_eq!(blocks[0], Block::Paragraph(spans));
    let cell = Span { is_code: true, ..plain("y") };
    assert_eq!(blocks[1], Block::Table(vec![vec![vec![plain("x")]], vec![vec![cell]]]));
    let Block::Picture(picture) = &blocks[3] else { panic!("{blocks:?}") };
    assert_eq!(picture.strokes[1], Stroke::Message { from: 0, to: 1, label: "token".into(), is_lost: false });
    assert!(matches!(&blocks[5], Block::List { items, .. } if items.len() == 2));

    let deep = handout(&Exercise::parse(&edited("Only", &">".repeat(50_000))).unwrap());
    assert_eq!(format!("{deep:?}").matches("Quote").count(), 6);
}
