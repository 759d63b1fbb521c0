//! A teacher's own files as tasks of an assignment.

use std::fs;

use guess_four::{
    authoring::OwnFile,
    check::{Coverage, Language, Program, StageStatus, Verdict, unpack},
    homework::{Assignment, HandIn, Task, Work, Workbook},
    lessons::lesson_named,
    link::Link,
    seed::Seed,
};

const RING: &str = include_str!("../fixtures/token-ring-solved-v1.md");

fn read(link: &Link) -> (Assignment, Vec<String>) {
    let mut reader = link.reader();
    (Assignment::read(&mut reader), reader.problems)
}

fn set(tasks: &str, texts: &[&str]) -> Assignment {
    let files: Vec<String> = texts.iter().map(|text| OwnFile::parse(text).unwrap().packed()).collect();
    let link = Link::to("homework").with("id", "w4").with("tasks", tasks).with("file", &files.join(","));
    Assignment::from_text(&link.to_string()).unwrap()
}

/// A workbook in which a program has passed “reliable”.
fn passed(assignment: &Assignment, exercise: &str) -> Workbook {
    let (games, sentence) = Default::default();
    let coverage =
        Coverage { surprises: None, games, long_runs: 1, messages: None, only_chooses: false, sentence };
    let status = StageStatus { verdict: Some(Verdict::Pass(coverage)), ..StageStatus::waiting("reliable") };
    let mut workbook = Workbook::new(Work::new(Seed(1)), assignment);
    workbook.note_check(exercise, &Program::new(Language::JavaScript, "// mine").unwrap(), &[status], 1);
    workbook
}

#[test]
fn a_link_carries_the_students_edition_of_the_files_that_are_set_and_no_others() {
    let exam = RING.replace("token-ring", "exam");
    let assignment = set("one-turn,Token-Ring/duplicates:3", &[RING, &exam]);
    assert_eq!(assignment.tasks.to_string(), "one-turn,own.token-ring/duplicates:3");
    let link = assignment.link("homework");
    let text = unpack(link.get("file").unwrap(), 10_000).unwrap();
    assert!(text.contains("name: token-ring") && !text.contains("me.seen"));
    let (back, problems) = read(&link);
    assert_eq!(
        (&back.tasks, back.own_files(), problems),
        (&assignment.tasks, assignment.own_files(), vec![])
    );
}

#[test]
fn a_copy_that_has_the_name_of_ours_is_another_exercise() {
    let copy = fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/course/commit.md")).unwrap();
    let assignment = set("commit/reliable,own.commit/reliable:3", &[&copy]);
    assert_eq!(assignment.tasks.exercises(), ["commit", "own.commit"]);
    assert!(assignment.catalogue.own_exercise("commit").is_none());
    assert_eq!(["commit", "own.commit"].map(|name| passed(&assignment, name).percent(&assignment)), [25, 75]);
    let title = |name| assignment.catalogue.title(&Task::stage(name, "reliable"));
    assert_ne!(title("commit"), title("own.commit"));
}

#[test]
fn a_copy_of_a_lesson_is_another_task_which_is_replayed_when_it_changes() {
    let ours = lesson_named("lost-update").unwrap();
    let assignment = set("lost-update,own.lost-update:3", &[&ours.text]);
    let own = assignment.catalogue.lesson("own.lost-update").unwrap();
    assert!(ours.text.contains("Right:") && !own.text.contains("Right:"));
    let mut workbook = Workbook::new(Work::new(Seed(1)), &assignment);
    workbook.note_attempt(own, ours.solution(Seed(1)), 1);
    assert_eq!(workbook.percent(&assignment), 75);

    for (before, after, percent) in
        [("## Goal\n", "## Goal\nNow. ", 75), ("```goal\n", "```goal\n1 == 2\n", 0)]
    {
        assert!(ours.text.contains(before));
        let changed = set("lost-update,own.lost-update:3", &[&ours.text.replace(before, after)]);
        assert_eq!(workbook.clone().revised(&changed).percent(&changed), percent);
    }
}

#[test]
fn a_hand_in_names_the_tasks_and_never_brings_rules() {
    let assignment = set("own.token-ring", &[RING]);
    let text = HandIn::new(&assignment, &Work::new(Seed(1))).to_text();
    assert!(!text.contains("file="));
    let lax = OwnFile::parse(&RING.replace("me.fail", "Array")).unwrap().packed();
    let forged = text.replace("#/homework?", &format!("#/homework?file={lax}&"));
    assert_ne!(forged, text);
    let handed_in = HandIn::from_bytes(forged.as_bytes()).unwrap().assignment;
    assert!(handed_in.catalogue.files().is_empty() && handed_in.lack_of_a_file().is_some());
    assert!(handed_in.tasks == assignment.tasks && handed_in.is_same_as(&assignment));
}

#[test]
fn a_link_that_is_cut_short_says_so_and_makes_no_other_task_worth_more() {
    let address = set("one-turn,own.token-ring/reliable:3", &[RING]).link("homework").to_string();
    let (assignment, problems) = read(&Link::parse(&address[..address.len() - 20]));
    assert!(
        problems[0].contains("cut short") && problems[1].contains("“token-ring” is missing"),
        "{problems:?}"
    );
    assert_eq!(assignment.tasks.worth(&Task::Lesson("one-turn".into())), 25);
    assert_eq!(assignment.problem(), assignment.lack_of_a_file());
}

#[test]
fn a_pass_outlasts_a_change_of_the_prose_and_not_one_of_the_rules() {
    let [first, reworded, stricter] =
        [RING, &RING.replace("first.", "at first."), &RING.replace("laps(5)", "laps(9)")]
            .map(|text| set("own.token-ring/reliable", &[text]));
    let stored = Workbook::from_text(&passed(&first, "own.token-ring").to_text()).unwrap();
    assert_eq!(stored.clone().revised(&reworded).percent(&reworded), 100);

    let revised = stored.clone().revised(&stricter);
    assert_eq!((revised.percent(&stricter), &revised.work), (0, &stored.work));
    assert_eq!(revised.unchecked(&stricter), ["own.token-ring"]);
    assert_eq!(revised.merged(stored, &stricter).percent(&stricter), 0);
}

#[test]
fn a_package_has_python_if_the_rules_need_it() {
    let in_python = include_str!("../fixtures/token-ring-v1.md");
    let needs_it = [RING, in_python].map(|text| {
        Assignment { language: Some(Language::JavaScript), ..set("own.token-ring", &[text]) }.can_use_python()
    });
    assert_eq!(needs_it, [false, true]);
}
