//! The files for Moodle and Canvas.

use guess_four::homework::marking::{ByHand, Gradebook, Points, Worksheet};

use super::{columns, input, loose, marked, read, scheme, zipped};

const NOW: &str = "2026-12-31T10:00:00.000Z";
const PASSES: &str = "# passes reliable\nx";

fn out_of(maximum: &str) -> Gradebook {
    Gradebook { maximum: Points::maximum(maximum).unwrap(), ..Gradebook::default() }
}

#[test]
fn points_read_as_people_type_them_and_scale_to_the_hundredth() {
    let shown = |text| Points::percent(text).map(|points| points.to_string()).ok();
    for (text, expected) in
        [("0", "0"), (" 100 % ", "100"), ("7,5", "7.5"), (".25", "0.25"), ("８０％", "80"), ("10.", "10")]
    {
        assert_eq!(shown(text).as_deref(), Some(expected));
    }
    for text in ["", ".", "100.01", "-1", "+5", "1e2", "1,000", "1.2.3", "8/10", "99999999999999999999999"] {
        assert_eq!(shown(text), None, "{text}");
    }
    assert!(["0", "100001", "1,000", "50%"].iter().all(|text| Points::maximum(text).is_err()));
    assert_eq!(Points::whole(67).of(Points::maximum("12.5").unwrap()).to_string(), "8.38");
}

#[test]
fn moodle_gets_one_scaled_grade_for_each_participant_and_no_word_of_copying() {
    let class = zipped(&[
        ("Kim_501_assignsubmission_file/a.py", PASSES),
        ("Kim_501_assignsubmission_file/report.pdf", "%PDF"),
        ("Bo_502_assignsubmission_file/a.py", PASSES),
        ("Cy_503_assignsubmission_file/a.py", "y"),
        ("stray.py", "z"),
    ]);
    let mut sheet = marked(&scheme("reliable:3,loss"), &class);
    assert_eq!(sheet.rows[0].findings.sentences, ["Identical program to Bo."]);
    sheet.rows[2].mark = None;
    let export = out_of("20").for_moodle(&sheet, NOW).unwrap();
    let line = |id| format!("Participant {id}|15|{NOW}|Marked: a.py.<br>Fails loss: It stalls.");
    let headings = ["Identifier", "Grade", "Last modified (grade)", "Feedback comments"];
    assert_eq!(columns(&export.text, &headings), [line(501), line(502)]);
    assert_eq!(
        export.notes,
        [
            "The file has 2 grades, out of 20.",
            "Left out, as Moodle’s id for them is not known: stray.",
            "Left out, as they are not marked yet: Cy."
        ]
    );
}

#[test]
fn a_comment_is_text_to_moodles_pages_to_its_reader_and_to_a_spreadsheet() {
    let mut sheet = marked(&scheme("loss"), &input("windows-cp437.zip"));
    let comment = "=1 <script>\r\n\"-2\"; +3, C:\\".into();
    sheet.rows[0].by_hand = ByHand { percent: Some(Points::whole(40)), comment, about: String::new() };
    assert_eq!(
        columns(&out_of("10").for_moodle(&sheet, NOW).unwrap().text, &["Grade", "Feedback comments"]),
        ["4|&#61;1 &lt;script&gt;<br>&quot;&#45;2&quot;; &#43;3, C:&#92;<br>Marked by hand: player.py."]
    );
}

#[test]
fn canvas_gets_the_header_that_its_importer_wants_and_no_empty_grade() {
    let mut sheet = marked(&scheme("#/mark?tasks=loss&title=Week+3"), &input("canvas-underscore.zip"));
    sheet.rows[0].by_hand.percent = Some(Points::whole(75));
    sheet.rows[2].mark = None;
    assert_eq!(
        out_of("10").for_canvas(&sheet).unwrap().text,
        "\u{feff}Student,ID,SIS User ID,SIS Login ID,Section,Week 3\r\nPoints Possible,,,,,10\r\n\
         team_red,601,,,,7.5\r\nlee_ann,602,,,,0\r\n"
    );
    sheet.scheme.assignment.title = "The Final Grade".into();
    assert!(out_of("10").for_canvas(&sheet).unwrap().text.contains("Section,the final grade\r\n"));
}

#[test]
fn one_systems_ids_never_go_to_the_other() {
    let sheet_of = |class| marked(&scheme("loss"), &class);
    assert!(
        out_of("10")
            .for_canvas(&sheet_of(input("moodle-two-files.zip")))
            .unwrap_err()
            .contains("its own zip")
    );
    assert!(out_of("10").for_moodle(&sheet_of(input("canvas-underscore.zip")), NOW).is_err());
    assert!(out_of("10").for_canvas(&sheet_of(loose(&[("hw_3_2026_alice.py", "x")]))).is_err());
}

/// Moodle 5.0.6 made this zip. Its users 4 to 8 were Alice, Bob, Carol, Dan and Eve, so the bare numbers
/// would have graded the wrong people.
#[test]
fn a_real_moodles_zip_gives_the_identifiers_of_its_own_worksheet() {
    let sheet = marked(&scheme("one-turn"), &input("moodle-5.zip"));
    assert_eq!(
        columns(&out_of("20").for_moodle(&sheet, NOW).unwrap().text, &["Identifier", "Full name", "Grade"]),
        [
            "Participant 9|Alice Ames|0",
            "Participant 10|Bob Baker|0",
            "Participant 6|Eve Evans|0",
            "Participant 7|Dan King, Jr.|20",
            "Participant 8|Carol Núñez|0"
        ]
    );
    assert!(columns(&sheet.csv(), &["id"]).iter().all(|id| id.starts_with("Participant ")));
}

#[test]
fn a_real_moodles_worksheet_gives_the_maximum_and_each_group_its_members() {
    let mut sheet = marked(&scheme("loss"), &input("moodle-5-groups.zip"));
    sheet.rows[0].by_hand.percent = Some(Points::HUNDRED);
    let text = read("tests/core/marking/inputs/moodle-5-groups.csv");
    let resaved =
        format!("Pairs\r\n\r\n{}", text.replace(',', ";").replace("10.00", "10,00").replace('\n', "\r\n"));
    assert!(Worksheet::read(text.replace("10.00", "1E1").as_bytes()).unwrap_err().contains("Maximum grade"));
    let mut gradebook = Gradebook::default();
    for text in [text, resaved] {
        gradebook.take_worksheet(Some(Worksheet::read(text.as_bytes()).unwrap()));
        assert_eq!(
            columns(&gradebook.for_moodle(&sheet, NOW).unwrap().text, &["Identifier", "Grade"]),
            ["Participant 12|10", "Participant 11|10", "Participant 13|0", "Participant 14|0"]
        );
    }
    let other = marked(&scheme("loss"), &input("moodle-5.zip"));
    assert!(gradebook.for_moodle(&other, NOW).unwrap_err().contains("another assignment"));
    assert!(Worksheet::read(other.csv().as_bytes()).unwrap_err().contains("not Moodle’s grading worksheet"));
}
