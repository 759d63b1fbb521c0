//! Which files are whose.

use guess_four::homework::{archive, marking::Class};
use proptest::prelude::*;

use super::{HAND_IN, columns, input, loose, scheme, unmarked, zip, zipped};

/// Each student's name and id, and how many files they have.
fn people(tasks: &str, class: &Class) -> Vec<String> {
    let sheet = unmarked(&scheme(tasks), class);
    let names = columns(&sheet.csv(), &["student", "id"]);
    names
        .iter()
        .zip(&sheet.rows)
        .map(|(name, row)| format!("{name}|{}", row.submission.uploads.len()))
        .collect()
}

fn programs<'a>(paths: &[&'a str]) -> Vec<(&'a str, &'a str)> {
    paths.iter().map(|&path| (path, path)).collect()
}

#[test]
fn each_uploader_has_one_row_under_the_courses_name_for_them() {
    assert_eq!(
        people("loss", &input("moodle-two-files.zip")),
        ["Kim Park|Participant 501|2", "Bo Olsen|Participant 502|2"]
    );
    assert_eq!(people("loss", &input("windows-cp437.zip")), ["Jörg Müller|Participant 504|1"]);
    assert_eq!(
        people("loss", &input("canvas-underscore.zip")),
        ["team_red|601|1", "lee_ann|602|1", "group2|603|1", "anon aB3xZ||1"]
    );
}

#[test]
fn every_form_of_moodles_and_canvass_paths_is_read() {
    let cases = [
        ("Martin King, Jr._12_assignsubmission_file/a.py", "Martin King, Jr.|Participant 12"),
        ("Zoë Müller_12_assignsubmission_file_my_1234_5678_a.py", "Zoë Müller|Participant 12"),
        ("Week 3/Zoë_12_assignsubmission_file_/src/a.py", "Zoë|Participant 12"),
        ("Participant _7_assignsubmission_file/a.py", "Participant 7|Participant 7"),
        ("Default group_assignsubmission_file/a.py", "Default group|"),
        ("hoppergrace_LATE_345_6789_my_player.js", "hoppergrace|345"),
        ("hoppergrace_LATE_3_12_player.js", "hoppergrace|3"),
        ("hoppergrace_345_6789_2026_3_player.js", "hoppergrace|345"),
        ("hoppergrace_345_20456789_player.js", "hoppergrace|345"),
        ("team_2_345_6789_player.py", "team_2|345"),
        ("submissions/李明_345_text.html", "李明|345"),
        ("anon_aB3xZ_link.html", "anon aB3xZ|"),
        // A student names a file after a classmate.
        ("Eve_5_assignsubmission_file/Bob_7_assignsubmission_file/a.py", "Eve|Participant 5"),
        ("Eve_5_assignsubmission_file/bob_602_9004_a.py", "Eve|Participant 5"),
        ("eve_601_9003_Bob_7_assignsubmission_file_a.py", "eve|601"),
        ("eve_601_9003_bob_602_9004_a.py", "eve|601"),
    ];
    for (path, expected) in cases {
        assert_eq!(people("loss", &zipped(&[(path, "pass")])), [format!("{expected}|1")], "{path}");
    }
    let new_canvas = programs(&["leeann_3_12_a.py", "kimbo_4_13_a.py", "kimbo_4_14_b.py"]);
    assert_eq!(people("loss", &zipped(&new_canvas)), ["leeann|3|1", "kimbo|4|2"]);
    let with_a_note = programs(&["leeann_345_6789_a.py", "leeann_345_6790_README"]);
    assert_eq!(people("loss", &zipped(&with_a_note)), ["leeann|345|2"]);
}

#[test]
fn a_name_that_only_looks_like_canvass_is_left_as_it_is() {
    let classes: [&[&str]; 6] = [
        &["hw_3_2026_alice.py"],
        &["hw_3_2026_alice.py", "lab_2_2025_bob.py"],
        &["lab_2_1_alice.py", "lab_2_2_bob.py"],
        &["hw_3_41234_alice.py", "hw_3_41235_bob.py"],
        &["cs_101_500_alice.py", "cs_101_500_bob.py"],
        &["cs_101_20261231_alice.py", "hw_003_4567_bob.py"],
    ];
    for paths in classes {
        let expected: Vec<String> = paths.iter().map(|path| path.replace(".py", "||1")).collect();
        assert_eq!(people("loss", &loose(&programs(paths))), expected);
        assert_eq!(people("loss", &zipped(&programs(paths))), expected);
    }
}

#[test]
fn a_classmates_file_is_the_uploaders_and_its_name_is_pointed_out() {
    let class = zipped(&[
        ("Someone Else_11_assignsubmission_file/work.json", HAND_IN),
        ("Ada King Lovelace_12_assignsubmission_file/work.json", HAND_IN),
        ("lovelaceada_345_6789_work.json", HAND_IN),
        ("Participant _7_assignsubmission_file/work.json", HAND_IN),
    ]);
    let sheet = unmarked(&scheme("one-turn"), &class);
    assert_eq!(sheet.rows[0].submission.student, "Someone Else");
    let is_named = |row: &String| row.contains("The name in the file is “Ada Lovelace”.");
    assert_eq!(
        columns(&sheet.csv(), &["identical"]).iter().map(is_named).collect::<Vec<_>>(),
        [true, false, false, false]
    );
    assert_eq!(people("one-turn", &loose(&[("work.json", HAND_IN)])), ["Ada Lovelace||1"]);
}

#[test]
fn without_a_course_files_go_together_only_where_their_paths_say_so() {
    let together = |paths: &[&str]| people("mutex,commit", &zipped(&programs(paths)));
    assert_eq!(
        together(&["ada/mutex.py", "ada/commit.js", "ada/notes.pdf", "bo/answer.py", "bo/notes.pdf"]),
        ["ada||3", "bo/answer||2"]
    );
    assert_eq!(
        together(&["s1_Mutex.py", "commit-s1.py", "s2_mutex.py", "cy.py", "cy.pdf"]),
        ["s1||2", "s2_mutex||1", "cy||2"]
    );
    assert_eq!(
        together(&["monday/ada.py", "monday/bo.py", "friday/cy.py"]),
        ["monday/ada||1", "monday/bo||1", "friday/cy||1"]
    );
    assert_eq!(together(&["ada.py", "ada.js"]), ["ada||1", "ada||1"]);
    assert_eq!(
        people("loss", &loose(&[("player.py", "a = 1"), ("player.py", "a = 2")])),
        ["player||1", "player||1"]
    );
}

#[test]
fn a_students_own_zip_is_one_row_inside_the_classs_or_alone() {
    let own = zip(&[("player.py", "pass"), ("notes.txt", "Hello")]);
    let mut class = Class::default();
    let files: [(&str, &[u8]); 3] =
        [("turingalan_346_6790_work.zip", &own), ("ada.zip", &own), ("__MACOSX/._a.py", b"1")];
    class.add("class.zip", Ok(archive::write(&files))).unwrap();
    class.add("bo.zip", Ok(own.clone())).unwrap();
    class.add("cy.zip", Ok(own)).unwrap();
    assert_eq!(people("loss", &class), ["turingalan|346|2", "ada||2", "bo||2", "cy||2"]);
}

#[test]
fn a_later_zip_takes_the_place_of_a_students_earlier_files() {
    let (kim, bo) = ("Kim_1_assignsubmission_file", "Bo_2_assignsubmission_file");
    let paths =
        [format!("{kim}/a.py"), format!("{kim}/notes.txt"), format!("{bo}/a.py"), format!("{kim}/b.py")];
    let mut class = zipped(&[(&paths[0], "old"), (&paths[1], "Hello"), (&paths[2], "pass")]);
    class.add("class (1).zip", Ok(zip(&[(&paths[1], "Hello"), (&paths[3], "new")]))).unwrap();
    let files = columns(&unmarked(&scheme("loss"), &class).csv(), &["file", "other files"]);
    assert_eq!(files, [format!("{}|{}", paths[3], paths[1]), format!("{}|", paths[2])]);
}

const FILE_NAME: &str =
    "(LATE_|anon_|é|_|[0-9]{1,4}_|[A-Z][a-z]_|_assignsubmission_file|player){1,6}\\.(py|pdf|json)";

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn whatever_students_call_their_files_each_has_one_row_with_all_of_them(
        names in prop::collection::vec(
            (0..4usize, FILE_NAME),
            1..10,
        ),
        is_moodle: bool,
    ) {
        let path_of = |(file, (student, name)): (usize, &(usize, String))| match is_moodle {
            true => format!("Ann Lee_{}_assignsubmission_file/{file}{name}", 600 + student),
            false => format!("lee_ann_{}_{}_{name}", 600 + student, 9000 + file),
        };
        let paths: Vec<String> = names.iter().enumerate().map(path_of).collect();
        let class = zipped(&paths.iter().map(|path| (path.as_str(), "pass")).collect::<Vec<_>>());
        let mut found = people("loss", &class);
        found.sort();
        let mut expected = Vec::new();
        for student in 0..4 {
            let count = names.iter().filter(|(each, _)| *each == student).count();
            let name = if is_moodle { "Ann Lee|Participant " } else { "lee_ann|" };
            expected.extend((count > 0).then(|| format!("{name}{}|{count}", 600 + student)));
        }
        prop_assert_eq!(found, expected);
    }
}
