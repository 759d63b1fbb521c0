//! Which file counts, and what it earns.

use guess_four::{
    check::{Language, Program},
    homework::{
        Assignment, HandIn, Work,
        marking::{ByHand, Class, Points, Verdicts},
    },
    lessons::lesson_named,
    seed::Seed,
};

use super::{HAND_IN, columns, fill_in, loose, marked, scheme, scheme_of, unmarked, zip, zipped};

const MUTEX: &str = "# passes mutex/reliable\nkind = 'enter'";
const COMMIT: &str = "# passes commit/reliable\nkind = 'decide'";
const CONSENSUS: &str = "# passes consensus/reliable\nkind = \"decide\"";
const THREE: &str = "mutex/reliable,commit/reliable,consensus/reliable:2";

/// One student's files in Moodle's zip give one row, of which these are some cells.
fn row_for(tasks: &str, files: &[(&str, &str)], headings: &[&str]) -> String {
    const FOLDER: &str = "Kim_1_assignsubmission_file/";
    let paths: Vec<String> = files.iter().map(|(name, _)| format!("{FOLDER}{name}")).collect();
    let class =
        zipped(&paths.iter().zip(files).map(|(path, (_, text))| (path.as_str(), *text)).collect::<Vec<_>>());
    let [row] = &columns(&marked(&scheme(tasks), &class).csv(), headings)[..] else { panic!("not one row") };
    row.replace(FOLDER, "")
}

#[test]
fn the_file_that_earns_most_counts_in_whatever_order_they_come() {
    let mut files = vec![
        ("notes.pdf", "%PDF"),
        ("helper.py", "x = 1"),
        ("a.py", "# passes loss\nx"),
        ("old.py", "# passes reliable\ny"),
    ];
    for _ in 0..files.len() {
        files.rotate_left(1);
        assert_eq!(
            row_for("reliable,loss:3", &files, &["file", "percent", "reasons", "identical"]),
            "a.py|75|Fails reliable: It stalls.|"
        );
    }
    assert_eq!(
        row_for("loss", &[("notes.pdf", "%PDF"), ("work.json", &HAND_IN[..90])], &["percent", "reasons"]),
        "0|notes.pdf: This is neither a file from “Hand in” nor a .py or .js program. \
         work.json: This hand-in file is cut short."
    );
}

#[test]
fn a_starter_left_beside_the_work_does_not_count() {
    let starter = format!("// passes reliable\n{}", Language::JavaScript.starter());
    let headings = ["file", "percent", "reasons"];
    assert_eq!(
        row_for("reliable", &[("player.js", &starter), ("player.py", "x = 1")], &headings),
        "player.py|0|Fails reliable: It stalls."
    );
    assert_eq!(
        row_for("reliable", &[("player.js", &starter), ("helper.py", "x = 1")], &headings),
        "player.js|100|It is the unchanged starter."
    );
}

#[test]
fn plain_programs_find_their_exercises_whatever_they_are_called() {
    for [mutex, commit, consensus] in [
        ["mutex.py", "commit.py", "consensus.py"],
        ["1.py", "2.py", "3.py"],
        ["commit.py", "consensus.py", "mutex.py"],
    ] {
        let files = [(mutex, MUTEX), (commit, COMMIT), (consensus, CONSENSUS)];
        assert_eq!(row_for(THREE, &files, &["percent", "other files"]), "100|");
    }
    assert_eq!(
        row_for(THREE, &[("consensus.py", CONSENSUS)], &["percent", "reasons"]),
        "50|mutex: There is no program. commit: There is no program."
    );
    assert_eq!(row_for(THREE, &[("a.py", "# passes commit/reliable\nx")], &["percent"]), "25");
}

#[test]
fn a_program_is_checked_once_and_only_for_what_it_may_answer() {
    let files = [("ada/mutex.py", MUTEX), ("ada/commit.py", COMMIT), ("bo/mutex.py", MUTEX)];
    let checks_for = |tasks: &str, verdicts: &mut Verdicts| -> Vec<String> {
        let checks = fill_in(&mut unmarked(&scheme(tasks), &zipped(&files)), verdicts);
        checks.iter().map(|check| format!("{} {:?}", check.exercise.name, check.stages)).collect()
    };
    let mut verdicts = Verdicts::default();
    assert_eq!(
        checks_for("mutex/reliable,commit/reliable", &mut verdicts),
        ["mutex [\"reliable\"]", "commit [\"reliable\"]"]
    );
    assert_eq!(
        checks_for("mutex/reliable,commit/reliable,commit/loss", &mut verdicts),
        ["commit [\"loss\"]"]
    );
}

#[test]
fn a_hand_in_is_marked_by_the_teachers_assignment_with_its_repairs() {
    let lesson = lesson_named("lost-update").unwrap();
    let assignment =
        Assignment::from_text("#/mark?tasks=lost-update:2,mutex/reliable,commit/reliable&repairs=1").unwrap();
    let mut work = Work::new(Seed(7));
    work.lessons.insert(lesson.name.clone(), lesson.solution(work.seed));
    for (exercise, source) in [("mutex", MUTEX), ("commit", MUTEX)] {
        work.programs.insert(exercise.into(), Program::new(Language::Python, source).unwrap());
    }
    let row = |work: &Work| {
        let lenient = Assignment { counts_repairs: false, ..assignment.clone() };
        let class = loose(&[("work.json", &HandIn::new(&lenient, work).to_text())]);
        let sheet = marked(&scheme_of(assignment.clone()), &class);
        columns(&sheet.csv(), &["percent", "lost-update", "mutex/reliable", "commit/reliable", "reasons"])
            .remove(0)
    };
    assert_eq!(
        row(&work),
        "50|0.5|1|0|Solved, but not repaired at the first choice: lost-update. \
         commit: Fails reliable: It stalls."
    );
    let puzzle = lesson.puzzle(work.seed);
    let right = puzzle.repairs().iter().find(|repair| puzzle.check(&repair.setup).holds()).unwrap();
    work.repairs.insert(lesson.name.clone(), right.name.to_string());
    assert_eq!(row(&work), "75|1|1|0|commit: Fails reliable: It stalls.");
}

#[test]
fn an_undecided_stage_stands_out_until_the_mark_is_set_by_hand() {
    let class = loose(&[("ada.py", "# passes reliable\n# outlasts loss\nx")]);
    let mut sheet = marked(&scheme("reliable,loss"), &class);
    let headings = ["percent", "undecided", "by hand", "comment"];
    assert_eq!(
        (sheet.rows[0].is_undecided(), columns(&sheet.csv(), &headings)),
        (true, vec!["50|loss||".into()])
    );
    let about = sheet.rows[0].submission.checksum();
    let by_hand = ByHand { percent: Points::percent("87,5 %").ok(), comment: "=Good".into(), about };
    sheet.rows[0].by_hand = by_hand.clone();
    assert_eq!(
        (sheet.rows[0].is_undecided(), columns(&sheet.csv(), &headings)),
        (false, vec!["87.5|loss|87.5|'=Good".into()])
    );

    let mut later = marked(&scheme("reliable,loss"), &loose(&[("ada.py", "y")]));
    later.rows[0].by_hand = by_hand;
    assert_eq!([&sheet, &later].map(|sheet| sheet.rows[0].has_outdated_hand_mark()), [false, true]);
}

#[test]
fn names_stay_text_and_an_unmarked_row_has_no_percent() {
    let csv = unmarked(&scheme("one-turn,reliable"), &loose(&[("=1+1.py", "x"), ("007.py", "y")])).csv();
    assert!(
        csv.starts_with("\u{feff}file,student,percent,one-turn,reliable,uploaded by,id,identical,reasons,")
    );
    assert_eq!(columns(&csv, &["file", "student", "percent"]), ["'=1+1.py|'=1+1|", "007.py|'007|"]);
}

#[test]
fn a_file_that_unpacks_past_the_limit_spoils_only_its_own_row() {
    let mut class = zipped(&[("huge.py", &" ".repeat(5_000_000)), ("fine.py", "# passes loss\nx")]);
    class.add("cut.zip", Ok(zip(&[("a.py", "pass")])[..30].into())).unwrap();
    assert_eq!(
        columns(&marked(&scheme("loss"), &class).csv(), &["percent", "reasons"]),
        ["0|This file is too large: the limit is 1 MB.", "100|", "0|This zip is damaged or cut short."]
    );
}

#[test]
fn one_edited_file_sets_neither_the_language_nor_the_starter_for_the_class() {
    let likeliest = |first: &str| {
        loose(&[("a.json", first), ("b.json", HAND_IN), ("c.json", HAND_IN)]).likeliest_assignment().unwrap()
    };
    for edited in
        [HAND_IN.replace("language=python", "language=javascript"), HAND_IN.replace("&starter=", "&x=")]
    {
        assert_ne!(edited, HAND_IN);
        assert_eq!(likeliest(&edited), likeliest(HAND_IN));
    }
}

#[test]
fn without_a_link_the_files_say_which_assignment_it_was() {
    let tasks = |class: Class| class.likeliest_assignment().unwrap().tasks;
    assert_eq!(tasks(loose(&[("a.json", HAND_IN), ("b.py", "x")])).to_string(), "one-turn,reliable,loss:2");
    assert_eq!(tasks(loose(&[("a.py", "x"), ("b.py", "x"), ("c-log.py", "x")])).exercises(), ["guess-four"]);
    assert_eq!(
        tasks(zipped(&[("a/mutex.py", "x"), ("a/log.js", "x"), ("b/mutex.py", "x")])).exercises(),
        ["mutex", "log"]
    );
}
