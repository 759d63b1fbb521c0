//! What the gradebook gets.

use super::{
    assignment,
    fake::{SCORE, STATUS, Visit, computer},
    moodle,
};

const FOUR_TASKS: &str = "id=a&tasks=one-turn,reliable,loss:2";

#[test]
fn opening_sends_no_score_and_beginning_sends_one() {
    let (activity, set, home) = (moodle(), assignment(FOUR_TASKS), computer());
    Visit::new(&activity, &set, &home).finish(5);
    assert_eq!((activity.stored(SCORE), activity.stored(STATUS)), (None, Some("incomplete".into())));
    Visit::new(&activity, &set, &home).write("guess-four", "pass");
    assert_eq!(activity.stored(SCORE).unwrap(), "0");
}

#[test]
fn the_best_score_stays_and_names_are_spoken() {
    let (activity, set, home) = (moodle(), assignment(FOUR_TASKS), computer());
    activity.store(SCORE, "79.50");
    let mut visit = Visit::new(&activity, &set, &home);
    visit.solve("one-turn");
    visit.finish(3725);
    assert_eq!(activity.stored(SCORE).unwrap(), "80");
    assert_eq!(activity.stored("cmi.core.session_time").unwrap(), "01:02:05");
    for (given, spoken) in [
        ("Lovelace, Ada", "Ada Lovelace"),
        ("Dan King, Jr.", "Dan King, Jr."),
        ("King, Jr., Dan", "Dan King, Jr."),
    ] {
        activity.store("cmi.core.student_name", given);
        assert_eq!(activity.launch().student_name, spoken);
    }
}

#[test]
fn what_was_lost_in_silence_goes_again_when_doubted_and_at_the_finish() {
    for is_doubted in [true, false] {
        let (activity, home, away) = (moodle(), computer(), computer());
        let set = assignment(if is_doubted { "tasks=one-turn" } else { FOUR_TASKS });
        let mut visit = Visit::new(&activity, &set, &home);
        activity.0.borrow_mut().is_down = true;
        visit.solve("one-turn");
        activity.0.borrow_mut().is_down = false;
        visit.change(|_| ());
        assert_eq!(activity.stored(SCORE), None);
        if is_doubted {
            visit.course.doubt();
            visit.change(|_| ());
            assert_eq!(activity.stored(STATUS).unwrap(), "completed");
        } else {
            visit.finish(5);
        }
        assert_eq!(activity.stored(SCORE).unwrap(), visit.percent().to_string());
        assert_eq!(Visit::new(&activity, &set, &away).percent(), visit.percent());
    }
}

#[test]
fn a_tab_that_was_left_open_does_not_write_over_later_work_as_it_closes() {
    let (activity, set, lab, home) = (moodle(), assignment(FOUR_TASKS), computer(), computer());
    let mut worked_long_ago = Visit::new(&activity, &set, &lab);
    worked_long_ago.write("guess-four", "pass");
    let mut only_looked = Visit::new(&activity, &set, &lab);
    Visit::new(&activity, &set, &home).solve("one-turn");
    worked_long_ago.finish(3600);
    only_looked.finish(5);
    assert_eq!(activity.stored(SCORE).unwrap(), "25");
    assert_eq!(Visit::new(&activity, &set, &computer()).percent(), 25);
}

#[test]
fn a_preview_or_review_sends_nothing_then_or_later() {
    let looks = [
        ("cmi.core.credit", "no-credit"),
        ("cmi.core.lesson_mode", "browse"),
        ("cmi.core.lesson_mode", "review"),
    ];
    for (name, value) in looks {
        let (activity, set, home) = (moodle(), assignment(FOUR_TASKS), computer());
        Visit::new(&activity, &set, &home).write("guess-four", "pass");
        activity.store(name, value);
        let before = activity.0.borrow().stored.clone();
        let mut look = Visit::new(&activity, &set, &home);
        assert_eq!(look.source("guess-four"), Some("pass"));
        look.solve("one-turn");
        look.finish(5);
        assert_eq!(Visit::new(&activity, &set, &home).percent(), 25, "it is kept for the next look");
        assert_eq!(activity.0.borrow().stored, before);
        activity.0.borrow_mut().stored.remove(name);
        assert_eq!(Visit::new(&activity, &set, &home).percent(), 0);
    }
}
