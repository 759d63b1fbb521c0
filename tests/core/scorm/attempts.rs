//! Whose work a visit finds.

use guess_four::{
    homework::{
        Assignment, HandIn, Workbook,
        scorm::{SuspendData, manifest, open},
    },
    seed::Seed,
    versions::Storage,
};

use super::{
    assignment,
    fake::{Activity, DATA, SCORE, STATUS, Visit, computer},
    moodle,
};
use crate::versions::Limited;

const PRACTICE: &str = "id=a&tasks=one-turn,reliable";

fn worked_on(activity: &Activity, set: &Assignment, home: &Limited) {
    let mut visit = Visit::new(activity, set, home);
    visit.solve("one-turn");
    visit.write("guess-four", "mine");
}

#[test]
fn one_package_in_two_activities_shares_nothing() {
    let (practice, exam, set, home) = (moodle(), moodle(), assignment(PRACTICE), computer());
    worked_on(&practice, &set, &home);
    let mut visit = Visit::new(&exam, &set, &home);
    assert_eq!((visit.percent(), visit.source("guess-four"), exam.stored(SCORE)), (0, None, None));
    assert!(visit.opening.set_aside.is_none() && visit.opening.resumed.displaced.is_empty());
    visit.write("guess-four", "other");
    assert_eq!(Visit::new(&practice, &set, &home).source("guess-four"), Some("mine"));
}

#[test]
fn a_new_attempt_is_empty_and_the_last_one_is_set_aside_on_each_computer() {
    let (activity, set, home, lab) = (moodle(), assignment(PRACTICE), computer(), computer());
    worked_on(&activity, &set, &home);
    Visit::new(&activity, &set, &lab);
    activity.0.borrow_mut().stored.clear();
    for computer in [&home, &lab] {
        let visit = Visit::new(&activity, &set, computer);
        assert_eq!((visit.percent(), visit.source("guess-four"), activity.stored(SCORE)), (0, None, None));
        assert_eq!(visit.opening.resumed.displaced[0].program.source, "mine");
        let later = Visit::new(&activity, &set, computer).opening;
        assert_eq!(Workbook::new(later.set_aside.unwrap(), &set).percent(&set), 50);
    }
}

#[test]
fn an_attempt_whose_text_the_course_dropped_carries_on_from_this_computer() {
    let (activity, set, home) = (moodle(), assignment(PRACTICE), computer());
    worked_on(&activity, &set, &home);
    activity.store(DATA, "");
    assert_eq!(Visit::new(&activity, &set, &home).source("guess-four"), Some("mine"));
}

#[test]
fn a_corrected_package_keeps_the_work_and_another_sets_it_aside() {
    let (activity, home) = (moodle(), computer());
    worked_on(&activity, &assignment(PRACTICE), &home);
    activity.store(SCORE, "100");
    let score_under = |query: &str| {
        let set = assignment(query);
        let visit = Visit::new(&activity, &set, &home);
        (
            activity.stored(SCORE).unwrap(),
            visit.source("guess-four").is_some(),
            visit.opening.set_aside.is_some(),
        )
    };
    assert_eq!(score_under("id=a&tasks=reliable,one-turn&title=New"), ("100".into(), true, false));
    assert_eq!(score_under("id=a&tasks=one-turn,reliable,loss:2"), ("25".into(), true, false));
    assert_eq!(score_under("id=b&tasks=one-turn,reliable,loss:2"), ("0".into(), false, true));
}

#[test]
fn the_manifests_item_changes_only_with_the_assignment() {
    let item = |query: &str| {
        let manifest = manifest(&assignment(query));
        manifest.split("<item identifier=\"").nth(1).unwrap().split('"').next().unwrap().to_string()
    };
    assert_eq!(item(PRACTICE), item("id=a&tasks=loss&title=Corrected"));
    assert_ne!(item(PRACTICE), item("id=b&tasks=one-turn,reliable"));
    let old_key = assignment("version=1&tasks=one-turn").key();
    assert_eq!(item(&format!("id={old_key}&tasks=one-turn,loss")), "assignment");
}

/// The assignment, and what version 1 stored on the computer and in the course.
fn version_1() -> (Assignment, &'static str, &'static str) {
    let hand_in = HandIn::from_bytes(include_bytes!("../../fixtures/hand-in-v1.json")).unwrap();
    let (stored, suspended) = include_str!("../../fixtures/progress-v1.txt").trim().split_once('\n').unwrap();
    (hand_in.assignment, stored, suspended)
}

fn left_with(suspended: &str) -> Activity {
    let activity = moodle();
    for (name, value) in [(DATA, suspended), (SCORE, "50"), (STATUS, "incomplete")] {
        activity.store(name, value);
    }
    activity
}

#[test]
fn version_1_opens_with_its_best_score_unless_the_tasks_are_others() {
    let (set, stored, suspended) = version_1();
    let (activity, home) = (left_with(suspended), computer());
    for _ in 0..2 {
        let work = Visit::new(&activity, &set, &computer()).opening.workbook.work;
        let expected = Workbook::from_text(stored).unwrap().work;
        assert_eq!((work.programs, work.lessons), (expected.programs, expected.lessons));
        assert_eq!(activity.stored(SCORE).unwrap(), "50");
    }
    let replaced = left_with(suspended);
    Visit::new(&replaced, &assignment("version=1&tasks=commit"), &home);
    assert_eq!(replaced.stored(SCORE).unwrap(), "0");
}

#[test]
fn version_1_on_this_computer_fills_the_courses_gaps_but_no_new_attempt() {
    let (set, stored, _) = version_1();
    let mut without_program: serde_json::Value = serde_json::from_str(stored).unwrap();
    without_program["work"].as_object_mut().unwrap().remove("program");
    let activity = left_with(&format!("g4.1.{}.", guess_four::check::pack(&without_program.to_string())));
    assert_eq!(Visit::new(&activity, &set, &computer()).opening.resumed.missing, ["guess-four"]);

    let home = computer();
    home.set(&format!("homework:{}:student:s-1815", set.key_of_version_1().unwrap()), stored);
    let visit = Visit::new(&activity, &set, &home);
    assert!(visit.source("guess-four").unwrap().starts_with("# This player trusts"));
    assert!(visit.opening.resumed.missing.is_empty() && visit.opening.set_aside.is_none());

    let exam = moodle();
    let visit = Visit::new(&exam, &set, &home);
    assert_eq!((visit.percent(), visit.opening.set_aside.is_some()), (0, true));
}

#[test]
fn version_2_opens_whole_cut_short_or_from_this_computer_alone() {
    let saved: serde_json::Value =
        serde_json::from_str(include_str!("../../fixtures/package-v2.json")).unwrap();
    let text = |name: &str| saved[name].as_str().unwrap();
    let set = Assignment::from_text(text("link")).unwrap();
    let home = computer();
    for (key, value) in saved["storage"].as_object().unwrap() {
        home.set(key.strip_prefix("guess-four:1:").unwrap(), value.as_str().unwrap());
    }
    let whole = text("suspend_data");
    for (suspended, storage, start) in [
        (whole, computer(), "// 0,0.84"),
        (&whole[..4096], computer(), "// It fitted."),
        ("", home, "// 0,0.84"),
    ] {
        let activity = left_with(suspended);
        activity.store("cmi.core.student_id", "alice");
        let workbook = open(&mut activity.launch(), &set, &storage, text("path"), Seed(1)).workbook;
        assert_eq!(workbook.percent(&set), 25);
        assert!(workbook.work.programs.get("guess-four").unwrap().source.starts_with(start));
    }
}

#[test]
fn damaged_text_holds_nothing() {
    for text in ["", "g4.1.", "g4.2.", "g4.2.AAAA..é", "g4.3.x", "another package's"] {
        assert_eq!(SuspendData::read(text).workbook(), None);
    }
}
