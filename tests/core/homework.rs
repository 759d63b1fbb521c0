//! Assignments, hand-in files, marking and the tournament.

use guess_four::{
    check::Language,
    homework::{
        Assignment, Catalogue, HandIn, READY, Ready, Tasks, Work, Workbook, archive,
        scorm::SuspendData,
        seed_of_student,
        tournament::{Entrant, gap_in_words, standings},
    },
    lessons::lesson_named,
    seed::Seed,
};

const HAND_IN: &[u8] = include_bytes!("../fixtures/hand-in-v1.json");

#[test]
fn tasks_read_as_people_type_them_and_a_bad_one_is_named() {
    assert_eq!(
        Tasks::parse(" One-Turn ; LOSS : 3,, reliable. ", &Catalogue::default()).0.to_string(),
        "one-turn,loss:3,reliable"
    );
    assert!(Tasks::parse("loss:0", &Catalogue::default()).1[0].contains("from 1 to 100"));
    assert!(Tasks::parse("lost", &Catalogue::default()).1[0].contains("“lost”"));
    for ready in Ready::all() {
        assert_eq!(Tasks::parse(ready.tasks, &Catalogue::default()).1, Vec::<String>::new());
    }
}

#[test]
fn an_assignment_survives_its_link() {
    let assignment = Assignment {
        title: "Week 3: “queues” & <locks>.".into(),
        instructions: "Line one.\nLine two, 100%.".into(),
        language: Some(Language::Python),
        starters: [("guess-four".into(), "# Zoë\n".into())].into_iter().collect(),
        id: "a1".into(),
        ..READY[1].assignment()
    };
    assert_eq!(
        Assignment::from_text(&format!("https://example.org/{}", assignment.link("homework"))),
        Ok(assignment)
    );
}

#[test]
fn version_1_of_each_format_opens() {
    let hand_in = HandIn::from_bytes(HAND_IN).unwrap();
    assert_eq!(hand_in.assignment.tasks.to_string(), "one-turn,reliable,loss:2");
    assert_eq!(hand_in.assignment.starters.get("guess-four").unwrap(), "# Begin here.\n");
    assert!(hand_in.work.solves(lesson_named("one-turn").unwrap()));
    assert_eq!(hand_in.work.seed, seed_of_student("s-1815"));

    let (stored, suspended) = include_str!("../fixtures/progress-v1.txt").trim().split_once('\n').unwrap();
    assert_eq!(Workbook::from_text(stored).unwrap().work, hand_in.work);
    let progress = SuspendData::read(suspended).workbook().unwrap().clone();
    assert_eq!((progress.percent(&hand_in.assignment), progress.work.programs), (25, hand_in.work.programs));
}

#[test]
fn a_bad_hand_in_file_is_refused_with_its_cause() {
    let text = String::from_utf8(HAND_IN.into()).unwrap();
    let why = |text: &str| HandIn::from_bytes(text.as_bytes()).unwrap_err();
    assert!(why(&text[..200]).contains("cut short"));
    assert!(why(&text.replace("\"version\": 1", "\"version\": 3")).contains("newer"));
    assert!(why("{}").contains("not a file"));
    let resaved = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_eq!(HandIn::from_bytes(resaved.as_bytes()), HandIn::from_bytes(HAND_IN));
}

#[test]
fn choices_under_another_students_id_earn_nothing() {
    let mut work = HandIn::from_bytes(HAND_IN).unwrap().work;
    let mut own = Workbook::new(Work::of_student("s-2", "Bo"), &Assignment::default());
    assert!(own.take_in(work.clone(), &Assignment::default(), 1).is_err());
    work.student_id = "s-2".into();
    assert!(!work.solves(lesson_named("one-turn").unwrap()));
}

#[test]
fn a_zip_that_would_hide_one_of_two_files_is_refused() {
    let mut zip = archive::write(&[("ada.py", b"1"), ("bob.py", b"2")]);
    while let Some(at) = zip.windows(6).position(|name| name == b"bob.py") {
        zip[at..at + 3].copy_from_slice(b"ada");
    }
    assert_eq!(archive::Archive::open(&zip).err(), Some(archive::Fault::RepeatedPath));
}

#[test]
fn a_table_tells_a_real_gap_from_chance() {
    let entrant = |seed: u64, least: u8| {
        let mut dice = Seed(seed).dice("guesses", 0);
        Entrant {
            name: String::new(),
            guesses: (0..100).map(|_| Some(least + dice.below(4) as u8)).collect(),
            fault: None,
        }
    };
    let table = standings(&[entrant(1, 4), entrant(2, 4), entrant(3, 6)]);
    assert_eq!(table.iter().map(|row| row.group).collect::<Vec<_>>(), [1, 1, 2]);
    assert_eq!(gap_in_words(&table, 2), "Really behind place 1.");

    let false_alarms = (0..200).filter(|round| {
        let equals: Vec<Entrant> = (0..8).map(|index| entrant(round * 8 + index, 4)).collect();
        standings(&equals).iter().any(|row| row.group > 1)
    });
    assert!(false_alarms.count() <= 16);
}
