//! An assignment's identity, its tasks from the whole course, and the grade that its page shows.

use guess_four::{
    check::{Language, Program, StageStatus},
    course::COURSE,
    homework::{Assignment, Catalogue, Credit, HandIn, Task, Tasks, WEEKS, Work, Workbook},
    lessons::{LESSONS, lesson_named},
    link::Link,
    seed::Seed,
    text::{Piece, checksum, with_links},
};
use proptest::prelude::*;
use serde_json::json;

use crate::table::seeded;

fn assignment(query: &str) -> Assignment {
    Assignment::from_text(&format!("#/homework?{query}")).unwrap()
}

fn python(source: &str) -> Program {
    Program::new(Language::Python, source).unwrap()
}

fn passes(stage: &str) -> StageStatus {
    let pass = json!({
        "stage": stage, "states": 1, "verdict": "pass",
        "games": [], "long_runs": 1, "only_chooses": false, "sentence": "",
    });
    serde_json::from_value(pass).unwrap()
}

fn blank(assignment: &Assignment) -> Workbook {
    Workbook::new(Work::new(Seed(7)), assignment)
}

/// The names of a repair that holds and of one that breaks.
fn repairs_of(lesson: &str) -> [String; 2] {
    let puzzle = lesson_named(lesson).unwrap().puzzle(Seed(7));
    [true, false].map(|holds| {
        let found = puzzle.repairs().iter().find(|repair| puzzle.check(&repair.setup).holds() == holds);
        found.unwrap().name.to_string()
    })
}

#[test]
fn tasks_take_any_stage_of_any_exercise() {
    let parse = |text| Tasks::parse(text, &Catalogue::default());
    let (tasks, problems) = parse("Commit / Restart : 3; guess-four/loss, election:2");
    assert_eq!(problems, [""; 0]);
    assert_eq!(
        tasks.to_string(),
        "commit/restart:3,loss,election/reliable:2,election/duplicates:2,election/reordering:2"
    );
    assert_eq!(tasks.exercises(), ["commit", "guess-four", "election"]);
    assert!(parse("commit/crash").1[0].contains("reliable, duplicates, loss and restart"));
    assert!(parse("comit/loss").1[0].contains("The exercises are"));
}

#[test]
fn the_weeks_set_each_lesson_and_exercise_in_its_week() {
    for exercise in COURSE {
        let week = WEEKS[usize::from(exercise.week) - 1].assignment();
        assert!(!week.stages(exercise.name).is_empty(), "{}", exercise.name);
    }
    for lesson in LESSONS.iter() {
        let week = WEEKS[usize::from(lesson.week) - 1].assignment();
        assert_eq!(week.tasks.weight(&Task::Lesson(lesson.name.clone())), 1, "{}", lesson.name);
    }
}

#[test]
fn an_id_survives_corrections_and_links_without_one_differ_by_title_and_starter() {
    let key = |query| assignment(query).key();
    assert_eq!(key("id=A1&tasks=loss&title=Exam"), key("id=a1&tasks=loss:2,one-turn&title=Test"));
    assert_ne!(key("id=a1&tasks=loss"), key("id=a2&tasks=loss"));
    assert_ne!(key("tasks=loss&title=Practice"), key("tasks=loss&title=Exam"));
    assert_eq!(
        key("tasks=loss,one-turn&title=Exam"),
        key("tasks=one-turn:2,loss&title=Exam&instructions=Hi")
    );
    let plain = assignment("tasks=loss&language=python");
    let with_starter =
        Assignment { starters: [("guess-four".into(), "x".into())].into_iter().collect(), ..plain.clone() };
    assert_ne!(plain.key(), with_starter.key());
    assert!(Assignment::from_text("#/homework?tasks=loss&id=a:b").unwrap_err().contains("“id”"));
}

#[test]
fn work_of_version_1_is_found_under_its_link_and_its_corrections_alone() {
    let old = assignment("version=1&tasks=reliable,one-turn&language=python&title=Week+3");
    let corrected = assignment(&format!("id={}&tasks=loss&title=Week+4", old.key()));
    let stored_under = Some(checksum("one-turn,reliable,python"));
    assert_eq!((old.key_of_version_1(), corrected.key_of_version_1()), (stored_under.clone(), stored_under));
    assert_eq!(Assignment { id: Assignment::new_id(Seed(1)), ..old }.key_of_version_1(), None);
}

#[test]
fn each_exercise_has_its_own_starter_in_the_link() {
    let starters =
        [("guess-four".into(), "# one".into()), ("commit".into(), "# two".into())].into_iter().collect();
    let both = Assignment { starters, ..assignment("tasks=loss,commit/loss&language=python") };
    assert_eq!(Assignment::from_text(&both.link("mark").to_string()).as_ref(), Ok(&both));
    let link = assignment("tasks=one-turn").put_into(both.link("mark").with("theme", "dark"));
    assert_eq!(link, Link::parse("#/mark?theme=dark&version=2&tasks=one-turn"));
}

#[test]
fn only_the_first_repair_counts_and_only_where_the_assignment_says_so() {
    let lesson = lesson_named("lost-update").unwrap();
    let task = Task::Lesson("lost-update".into());
    let [right, wrong] = repairs_of("lost-update");
    for (query, picks, percent) in [
        ("repairs=1", vec![], 50),
        ("repairs=1", vec![&right, &wrong], 100),
        ("repairs=1", vec![&wrong, &right], 50),
        ("version=1", vec![&wrong], 100),
    ] {
        let assignment = assignment(&format!("tasks=lost-update&{query}"));
        let mut workbook = blank(&assignment);
        workbook.note_repair(lesson, &right, 1);
        assert_eq!(workbook.percent(&assignment), 0);
        workbook.note_attempt(lesson, lesson.solution(Seed(7)), 2);
        let before = workbook.work.clone();
        for repair in picks {
            workbook.note_repair(lesson, repair, 3);
        }
        assert_eq!(workbook.percent(&assignment), percent);
        assert_eq!(assignment.credit_for(lesson, &workbook.work), workbook.credit(&assignment, &task));

        workbook.carry_on_from(before, &assignment, 4);
        assert_eq!(workbook.percent(&assignment), percent, "an older file gives no second try");
    }
}

#[test]
fn a_first_repair_stands_after_a_file_from_before_the_lesson_was_solved() {
    let lesson = lesson_named("lost-update").unwrap();
    let set = assignment("tasks=lost-update&repairs=1");
    let [right, wrong] = repairs_of("lost-update");
    for (first, second, credit) in [(&right, &wrong, Credit::Whole), (&wrong, &right, Credit::Half)] {
        for name_then in ["", "Ada "] {
            let mut workbook = blank(&set);
            workbook.note_name(name_then, 1);
            let file = HandIn::new(&set, &workbook.work);
            workbook.note_name("Ada ", 2);
            workbook.note_attempt(lesson, lesson.solution(Seed(7)), 3);
            workbook.note_repair(lesson, first, 4);

            workbook.carry_on_from(file.work, &set, 5);
            workbook.note_attempt(lesson, lesson.solution(Seed(7)), 6);
            workbook.note_repair(lesson, second, 7);
            assert_eq!(set.credit_for(lesson, &workbook.work), credit);
            assert_eq!(workbook.credit(&set, &Task::Lesson("lost-update".into())), credit);
        }
    }
}

#[test]
fn a_program_is_unchecked_until_each_stage_has_a_verdict_on_its_very_text() {
    let set = assignment("tasks=commit/reliable,commit/loss,mutex/reliable,reliable");
    let mut workbook = blank(&set);
    assert!(
        workbook.unchecked(&set).is_empty() && HandIn::new(&set, &workbook.work).work.programs.is_empty()
    );

    workbook.note_check("commit", &python("1"), &[passes("reliable"), StageStatus::waiting("loss")], 1);
    assert_eq!((workbook.percent(&set), workbook.unchecked(&set)), (25, vec!["commit".into()]));
    workbook.note_check("commit", &python("1"), &[passes("loss")], 2);
    assert_eq!((workbook.percent(&set), workbook.unchecked(&set)), (50, vec![]));
    assert_eq!(workbook.unchecked(&assignment("tasks=commit/restart")), ["commit"]);
    assert_eq!(workbook.percent(&assignment("tasks=commit/loss&language=javascript")), 0);

    workbook.note_program("commit", python("2"), 3);
    assert_eq!(workbook.unchecked(&set), ["commit"]);
    workbook.note_check("commit", &python("2"), &[passes("loss")], 4);
    assert_eq!(workbook.credit(&set, &Task::stage("commit", "reliable")), Credit::None);
}

#[test]
fn a_file_from_the_link_says_which_lessons_a_course_deals_otherwise() {
    let set = assignment("tasks=lost-update,reliable");
    let lesson = lesson_named("lost-update").unwrap();
    let mut from_link = blank(&set);
    from_link.note_attempt(lesson, lesson.solution(Seed(7)), 1);
    from_link.note_program("guess-four", python("1"), 2);
    let mut in_course = Workbook::new(Work::of_student("s-1", "Ada"), &set);
    assert_eq!(in_course.take_in(from_link.work.clone(), &set, 3), Ok(vec![lesson.title.to_string()]));
    assert_eq!(in_course.work.programs, from_link.work.programs);
}

#[test]
fn version_2_of_a_hand_in_and_of_a_workbook_opens() {
    let hand_in = HandIn::from_bytes(include_bytes!("../fixtures/hand-in-v2.json")).unwrap();
    let workbook = Workbook::from_text(include_str!("../fixtures/progress-v2.json")).unwrap();
    assert_eq!(workbook.work, hand_in.work);
    assert_eq!((hand_in.assignment.key(), workbook.percent(&hand_in.assignment)), ("5f3a9c".into(), 75));
    assert!(workbook.unchecked(&hand_in.assignment).is_empty());
    assert!(hand_in.work.mends(lesson_named("lost-update").unwrap()));
}

#[test]
fn work_that_is_still_blank_is_stored_and_opens_again() {
    let set = assignment("tasks=one-turn,loss");
    let workbook = blank(&set);
    assert_eq!(Workbook::from_text(&workbook.to_text()).as_ref(), Some(&workbook));
    let hand_in = HandIn::new(&set, &workbook.work);
    assert_eq!(HandIn::from_bytes(hand_in.to_text().as_bytes()), Ok(hand_in));
}

#[test]
fn only_web_addresses_become_links() {
    let link = |words, address| Piece::Link { words, address };
    let mut pieces =
        with_links("See https://a.example/x_(y), [ההערות](http://b.example). [x](javascript://z)");
    pieces.retain(|piece| *piece != Piece::Text(""));
    let expected = [
        Piece::Text("See "),
        link("https://a.example/x_(y)", "https://a.example/x_(y)"),
        Piece::Text(", "),
        link("ההערות", "http://b.example"),
        Piece::Text(". [x](javascript://z)"),
    ];
    assert_eq!(pieces, expected);
}

proptest! {
    #![proptest_config(seeded(64))]

    /// Each step is a tab, and what it does: type in one of two programs, or start again.
    #[test]
    fn two_tabs_agree_on_the_latest_of_each_program_since_starting_again(
        steps in prop::collection::vec((0..2usize, 0..5usize), 1..20),
    ) {
        let set = assignment("tasks=commit/loss,mutex/reliable");
        let mut tabs = [blank(&set), blank(&set)];
        let mut expected = blank(&set).work.programs;
        for (time, (tab, action)) in (1..).zip(steps) {
            if action == 4 {
                tabs[tab].replace(Work::new(Seed(7)), &set, time);
                tabs[1 - tab] = tabs[1 - tab].clone().merged(tabs[tab].clone(), &set);
                expected.clear();
            } else {
                let (exercise, program) = (["commit", "mutex"][action % 2], python(&time.to_string()));
                tabs[tab].note_program(exercise, program.clone(), time);
                expected.insert(exercise.into(), program);
            }
        }
        let [first, second] = tabs;
        prop_assert_eq!(&first.clone().merged(second.clone(), &set).work.programs, &expected);
        prop_assert_eq!(&second.merged(first, &set).work.programs, &expected);
    }

    #[test]
    fn any_text_is_split_into_links_without_a_panic(text in r"(https?://|[a.\[\]() é]){0,30}") {
        for piece in with_links(&text) {
            if let Piece::Link { address, .. } = piece {
                prop_assert!(address.starts_with("http") && text.contains(address));
            }
        }
    }
}
