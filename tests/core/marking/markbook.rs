//! What is kept of a class through a reload.

use guess_four::{
    homework::marking::{ByHand, Entry, Gradebook, Markbook, Points},
    runtime::BUILD,
};

use super::{HAND_IN, columns, fill_in, read, scheme, unmarked, zipped};

fn opened<'a>(texts: impl Iterator<Item = &'a str>) -> Markbook {
    let mut book = Markbook::default();
    texts.for_each(|text| book.take(Entry::from_text(text).unwrap()));
    book
}

#[test]
fn a_class_comes_back_whole_and_needs_no_check() {
    let class = zipped(&[
        ("ada.json", HAND_IN),
        ("bo.py", "# passes loss\n# outlasts reliable\nx"),
        ("cy.pdf", "%PDF"),
    ]);
    let mut book = Markbook { class, ..Markbook::default() };
    let scheme = scheme("one-turn,reliable,loss");
    assert_eq!(fill_in(&mut unmarked(&scheme, &book.class), &mut book.verdicts).len(), 2);
    book.by_hand.insert("0 bo".into(), ByHand { percent: Some(Points::whole(90)), ..ByHand::default() });
    book.gradebook = Gradebook { maximum: Points::whole(20), worksheet: None };

    let texts: Vec<String> =
        Markbook::default().join(book.clone()).unwrap().iter().map(Entry::to_text).collect();
    let mut reopened = opened(texts.iter().map(String::as_str));
    assert_eq!(reopened, book);
    assert_eq!(fill_in(&mut unmarked(&scheme, &reopened.class), &mut reopened.verdicts), []);
}

#[test]
fn version_1_opens_and_another_builds_verdicts_are_made_again() {
    let fixture = read("tests/fixtures/markbook-v1.txt");
    let mut book = opened(fixture.lines());
    let mut sheet = unmarked(&scheme("reliable,loss"), &book.class);
    assert_eq!(fill_in(&mut sheet, &mut book.verdicts).len(), 2);
    let row = &mut sheet.rows[0];
    row.by_hand = book.by_hand[&row.submission.key].clone();
    assert!(!row.has_outdated_hand_mark());
    let export = book.gradebook.for_moodle(&sheet, "").unwrap();
    assert_eq!(
        columns(&export.text, &["Identifier", "Grade"]),
        ["Participant 501|17.5", "Participant 502|0"]
    );
    assert_ne!(
        opened(fixture.replace("0123456789abcdef", BUILD).lines()).verdicts,
        Markbook::default().verdicts
    );
}
