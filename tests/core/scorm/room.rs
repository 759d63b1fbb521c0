//! Programs that a course has little room for, and programs from two computers.

use guess_four::{homework::scorm::STANDARD_ROOM, seed::Seed};
use proptest::prelude::*;

use super::{
    assignment,
    fake::{Activity, DATA, Room, Visit, computer},
    moodle,
};
use crate::table::seeded;

const TWO_PROGRAMS: &str = "id=a&tasks=one-turn,reliable,log";
const SMALL_ROOMS: [Room; 3] =
    [Room::Refuses(STANDARD_ROOM), Room::Trims(STANDARD_ROOM), Room::Cuts(STANDARD_ROOM)];

/// Text that packs to about two thirds of its length.
fn noise(seed: u64, length: usize) -> String {
    let mut dice = Seed(seed).dice("noise", 0);
    (0..length).map(|_| format!("{:x}", dice.below(16))).collect()
}

#[test]
fn moodles_own_room_carries_large_programs_to_another_computer() {
    let (activity, set, home, lab) = (moodle(), assignment(TWO_PROGRAMS), computer(), computer());
    let mut visit = Visit::new(&activity, &set, &home);
    visit.write("log", &noise(1, 40_000));
    visit.write("guess-four", &noise(2, 20_000));
    assert!(visit.course.suspend_data.holds(&visit.opening.workbook));
    assert_eq!(Visit::new(&activity, &set, &lab).opening.workbook, visit.opening.workbook);
}

#[test]
fn every_solved_lesson_and_a_usual_program_fit_the_standards_room() {
    let (activity, set, home) = (Activity::new(SMALL_ROOMS[0]), assignment(TWO_PROGRAMS), computer());
    let mut visit = Visit::new(&activity, &set, &home);
    for lesson in set.catalogue.lessons() {
        visit.solve(&lesson.name);
    }
    visit.write("guess-four", include_str!("../../programs/resend.py"));
    assert!(visit.course.suspend_data.holds(&visit.opening.workbook));
}

#[test]
fn a_program_that_does_not_fit_leaves_the_last_that_did_and_is_never_replaced() {
    for room in SMALL_ROOMS {
        let (activity, set, home, lab) =
            (Activity::new(room), assignment(TWO_PROGRAMS), computer(), computer());
        let large = noise(1, 7000);
        let mut visit = Visit::new(&activity, &set, &home);
        visit.write("log", "the last that fitted");
        visit.write("log", &large);
        visit.write("guess-four", "small");
        visit.solve("one-turn");

        let mut visit = Visit::new(&activity, &set, &lab);
        assert_eq!(
            (visit.source("log"), visit.source("guess-four")),
            (Some("the last that fitted"), Some("small"))
        );
        assert_eq!(visit.opening.resumed.missing, ["log"]);
        visit.write("log", "one key");

        let mut visit = Visit::new(&activity, &set, &home);
        assert_eq!(visit.source("log"), Some(&*large));
        assert!(!visit.course.suspend_data.holds(&visit.opening.workbook), "{room:?}");
        let rival = visit.opening.resumed.rivals.remove(0);
        assert_eq!(rival.program.source, "one key");
        visit.course.settle(&rival);
        visit.write("log", &large);
        assert_eq!(Visit::new(&activity, &set, &home).opening.resumed, Default::default());
        assert_eq!(Visit::new(&activity, &set, &lab).opening.resumed.missing, ["log"]);
    }
}

#[test]
fn a_program_that_was_carried_on_elsewhere_follows_with_no_question() {
    let (activity, set, computers) = (moodle(), assignment(TWO_PROGRAMS), [computer(), computer()]);
    Visit::new(&activity, &set, &computers[1]).write("log", "0");
    for turn in 0..40 {
        let mut visit = Visit::new(&activity, &set, &computers[turn % 2]);
        assert_eq!(visit.source("log"), Some(&*turn.to_string()));
        assert_eq!(visit.opening.resumed.rivals, []);
        visit.write("log", &(turn + 1).to_string());
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    /// Each visit is a computer, whether its commits are lost, and what is written in it.
    #[test]
    fn a_computer_never_loses_a_program_that_the_course_did_not_carry(
        room in prop::sample::select([&SMALL_ROOMS[..], &[Room::Refuses(12_000), Room::Cuts(9000)]].concat()),
        visits in prop::collection::vec((0..3_usize, any::<bool>(), any::<bool>(), 10..9000_usize), 1..8),
    ) {
        let (activity, set) = (Activity::new(room), assignment(TWO_PROGRAMS));
        let computers = [computer(), computer(), computer()];
        let mut last_written: [Option<(&str, String)>; 3] = Default::default();
        let mut carried = Vec::new();
        Visit::new(&activity, &set, &computers[0]).solve("one-turn");
        for (index, (which, is_lost, is_log, length)) in visits.into_iter().enumerate() {
            let mut visit = Visit::new(&activity, &set, &computers[which]);
            prop_assert!(visit.opening.workbook.has_solved("one-turn"));
            if let Some((exercise, source)) = &last_written[which]
                && visit.source(exercise) != Some(source)
            {
                prop_assert!(carried.contains(source));
                let displaced = &visit.opening.resumed.displaced;
                prop_assert!(displaced.iter().any(|draft| draft.program.source == *source));
            }
            carried.extend(visit.opening.workbook.work.programs.values().map(|each| each.source.clone()));
            carried.retain(|source| last_written[which].as_ref().is_none_or(|(_, own)| own != source));

            let (exercise, source) = (if is_log { "log" } else { "guess-four" }, noise(index as u64, length));
            activity.0.borrow_mut().is_down = is_lost;
            visit.write(exercise, &source);
            activity.0.borrow_mut().is_down = false;
            last_written[which] = Some((exercise, source));
            prop_assert!(activity.stored(DATA).unwrap().len() <= 12_000);
        }
    }
}
