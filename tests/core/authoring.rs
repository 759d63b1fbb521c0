//! Teachers' own files. `tests/course/authoring.test.js` runs their checks on the real interpreters.

use std::fs;

use guess_four::{
    authoring::{OwnFile, Trial, copy_of, read_linked},
    check::pack,
    course::{COURSE, Exercise, Listing, Mistake, Role, students_edition},
    link::Link,
};

const SOLVED: &str = include_str!("../fixtures/token-ring-solved-v1.md");
/// Words that only the author's notes, solution and faulty program have.
const SECRETS: [&str; 3] = ["secret", "me.seen", "gullible"];

fn edited(before: &str, after: &str) -> String {
    assert!(SOLVED.contains(before), "{before}");
    SOLVED.replacen(before, after, 1)
}

fn tells_a_secret(text: &str) -> bool {
    SECRETS.iter().any(|secret| text.contains(secret))
}

fn trials(text: &str) -> Result<Vec<Trial>, Mistake> {
    Trial::all(text, &Exercise::parse(text)?)
}

fn linked(address: &str) -> (Vec<OwnFile>, Vec<String>) {
    let link = Link::parse(address);
    let mut reader = link.reader();
    (read_linked(&mut reader, 2, OwnFile::parse), reader.problems)
}

#[test]
fn a_file_of_format_1_has_its_authors_programs() {
    let trials = trials(SOLVED).unwrap();
    let claims: Vec<_> = trials.iter().map(|trial| (trial.line, trial.claim(), trial.stages.len())).collect();
    assert_eq!(
        claims,
        [
            (36, "The JavaScript solution passes every stage".into(), 2),
            (44, "The JavaScript starter runs, and leaves work to do".into(), 2),
            (49, "The faulty JavaScript program breaks “turn” in “duplicates”".into(), 1),
        ]
    );
    assert_eq!(Trial::lack_of_a_solution(&trials, SOLVED), None);
    assert!(!Trial::lack_of_a_solution(&trials[1..], SOLVED).unwrap().holds);
}

#[test]
fn the_students_edition_is_the_same_exercise_on_the_same_lines_with_no_secret() {
    let exercise = Exercise::parse(SOLVED).unwrap();
    assert!(tells_a_secret(SOLVED) && !tells_a_secret(&format!("{exercise:?}")));
    assert_eq!(Exercise::parse(&exercise.text).unwrap(), exercise);
    assert!(trials(&exercise.text).unwrap().iter().all(|trial| trial.role == Role::Starter));
}

#[test]
fn a_solution_that_is_marked_amiss_is_refused_or_left_out() {
    for marks in ["```js Solution", "```js soluton", "```solution", "```js", "```", "```ruby solution"] {
        assert!(!tells_a_secret(&students_edition(&edited("```js solution", marks)).unwrap()), "{marks}");
    }
    for opening in ["```js solution", "``` js SOLUTION", "```faulty", "````js faulty(loss)"] {
        let closing = &opening[..opening.rfind('`').unwrap() + 1];
        let text = edited("## Requests", &format!("{opening}\nme.seen\n{closing}\n## Requests"));
        assert_eq!(students_edition(&text).unwrap_err().line, 10, "{opening}");
    }
    for opening in ["~~~js solution", "  ```js solution", "> ```js solution"] {
        assert_eq!(students_edition(&edited("## Requests", opening)).unwrap_err().line, 10, "{opening}");
    }
    for (before, after, line, words) in [
        ("js solution", "js soluton", 36, "not “soluton”"),
        ("js solution", "solution", 36, "language first"),
        ("js solution", "ruby solution", 36, "“python” or “js”"),
        ("duplicates turn", "loss turn", 49, "reliable or duplicates, not “loss”"),
        ("duplicates turn", "(duplicates, order)", 49, "turn, progress or error, not “order”"),
        ("## Starter", &"```js faulty\n```\n".repeat(40), 120, "40 programs"),
    ] {
        let mistake = trials(&edited(before, after)).unwrap_err();
        assert!(mistake.line == line && mistake.message.contains(words), "{words}: {mistake}");
    }
}

#[test]
fn no_lost_or_indented_line_gives_a_secret_away() {
    for place in 0..SOLVED.lines().count() {
        let mut lines: Vec<String> = SOLVED.lines().map(String::from).collect();
        for slip in [format!("  {}", lines[place]), String::new()] {
            lines[place] = slip;
            let edition = students_edition(&lines.join("\n"));
            assert!(!edition.is_ok_and(|edition| tells_a_secret(&edition)), "line {}", place + 1);
        }
    }
}

#[test]
fn a_copy_of_ours_has_the_same_rules_and_another_name() {
    for listing in COURSE {
        let text = fs::read_to_string(format!("{}/course/{}.md", env!("CARGO_MANIFEST_DIR"), listing.name));
        let ours = Exercise::parse(&text.unwrap()).unwrap();
        let copy = Exercise::parse_own(&copy_of(&ours.text)).unwrap();
        assert_eq!((copy.rules_checksum(), &copy.handout), (ours.rules_checksum(), &ours.handout));
        assert!(copy.is_own() && !ours.is_own() && Listing::named(&copy.name).is_none());
    }
    assert!(Exercise::parse(&edited("token-ring", "own.ring")).is_err());
    let with_crashes = Exercise::guess_four().text.replace("- `loss`", "- `crash`");
    assert!(Exercise::parse_own(&with_crashes).unwrap_err().message.contains("no crashes"));
}

#[test]
fn only_a_change_of_what_is_judged_changes_the_checksum() {
    let checksum = |before, after| Exercise::parse(&edited(before, after)).unwrap().rules_checksum();
    let first = Exercise::parse(SOLVED).unwrap().rules_checksum();
    for (before, after) in
        [("first.", "first!\n"), ("next lap", "lap"), ("token on", "token"), ("me.seen", "x")]
    {
        assert_eq!(checksum(before, after), first, "{before}");
    }
    for (before, after) in [
        ("laps(5)", "laps(6)"),
        ("- `reliable`", "- `reliable` (loss)"),
        ("`hold`:", "`hold` (lap):"),
        ("c -> a", "c <-> a"),
    ] {
        assert_ne!(checksum(before, after), first, "{before}");
    }
}

#[test]
fn a_link_of_version_1_opens_and_a_bad_one_says_why() {
    let address = include_str!("../fixtures/own-exercise-link-v1.txt").trim();
    let (files, problems) = linked(address);
    assert_eq!((files[0].name(), files[0].title(), problems.len()), ("own.token-ring", "Pass the token", 0));
    assert_eq!(linked(&format!("{address}).")).0, files);

    let one = OwnFile::parse(SOLVED).unwrap().packed();
    for (value, words) in [
        (one[..200].to_string(), "cut short"),
        (pack(&"x".repeat(200_001)), "cut short"),
        (pack(&edited("week: 4", "week: 99")), "Line 5"),
        ([&*one; 3].join(","), "too many files"),
    ] {
        let (files, problems) = linked(&format!("#/code?file={value}"));
        assert!(files.is_empty() && problems[0].contains(words), "{problems:?}");
    }
}
