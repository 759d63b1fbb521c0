//! A learner's or a lecturer's way through every lesson: solutions, repairs, the picture and the clicker.

use guess_four::{
    lessons::{
        Attempt, Clicker, Cue, EventKind, Exhibit, LESSONS, Lesson, Outcome, Owed, PictureRow, Press,
        Purpose, Sign, Stored, Study, ThreadState, has_reached_the_idea, lesson_named,
    },
    runtime::Schedule,
    seed::Seed,
};

fn practice(lesson: &Lesson, attempt: &Attempt) -> Study {
    Study::new(lesson, attempt, Purpose::Practice { owed: Vec::new() })
}

fn solved(name: &str) -> Study {
    let lesson = lesson_named(name).unwrap();
    practice(lesson, &lesson.solution(Seed(1)))
}

/// The choices of the solution that is shown, if one is.
fn shown_solution(study: &mut Study) -> Option<Schedule> {
    study.press(Press::ShowSolution);
    study.press(Press::ToTheEnd);
    study.shows_example().then(|| Schedule(study.on_show().steps_shown().to_vec()))
}

/// Leaves it on show, at its end.
fn find_the_right_repair(study: &mut Study) -> Option<usize> {
    (0..study.puzzle().repairs().len()).find(|&repair| {
        study.press(Press::TryRepair(repair));
        study.press(Press::ToTheEnd);
        study.verdict_on(repair).unwrap().holds()
    })
}

fn count(rows: &[PictureRow], sign: Sign) -> usize {
    rows.iter().filter(|row| row.sign == sign).count()
}

#[test]
fn a_shown_solution_never_solves_the_learners_own_deal() {
    for lesson in LESSONS.iter() {
        for seed in (0..4).map(Seed) {
            let mut study = practice(lesson, &Attempt::new(seed));
            let choices = shown_solution(&mut study).unwrap_or_else(|| panic!("{} {seed}", lesson.name));
            assert!(study.is_goal_met() && !study.is_solved());
            assert_eq!(study.attempt(), Attempt::new(seed));
            assert!(!lesson.is_solved_by(&Attempt { seed, choices, repair: None }), "{} {seed}", lesson.name);
        }
    }
}

#[test]
fn no_seed_in_the_address_brings_up_a_solution_to_homework_that_is_owed() {
    let lesson = lesson_named("two-generals").unwrap();
    for owed in (0..6).map(Seed) {
        for typed in (0..6).map(Seed) {
            let mut study = Study::new(lesson, &Attempt::new(typed), Purpose::Practice { owed: vec![owed] });
            let choices = shown_solution(&mut study).unwrap();
            assert!(!lesson.is_solved_by(&Attempt { seed: owed, choices, repair: None }));
        }
    }
    let mut study =
        Study::new(lesson, &Attempt::new(Seed(0)), Purpose::Practice { owed: (1..60).map(Seed).collect() });
    study.press(Press::ShowSolution);
    assert!(!study.shows_example() && study.advice().unwrap().starts_with("No solution can be shown"));
}

#[test]
fn homework_has_no_solution_no_last_hint_and_no_word_on_whether_the_goal_is_in_reach() {
    let lesson = lesson_named("lost-update").unwrap();
    let mut study = Study::new(lesson, &Attempt::new(Seed(1)), Purpose::Homework);
    assert_eq!(shown_solution(&mut study), None);
    while let Some(first) = study.on_show().run().choices().into_iter().next() {
        study.press(Press::Choose(first));
        study.press(Press::Hint);
        assert!(!study.advice().unwrap_or_default().contains("reach"));
    }
    assert_eq!(study.hints(), &study.puzzle().hints[..2]);
    assert!(study.advice().unwrap().starts_with("Nothing more can happen"));
}

#[test]
fn in_practice_a_hint_says_when_the_goal_is_out_of_reach() {
    let mut study = practice(lesson_named("Lost Update").unwrap(), &Attempt::new(Seed(1)));
    study.press(Press::Hint);
    assert!(study.advice().unwrap().contains("still in reach"));
    while let Some(first) = study.on_show().run().choices().into_iter().next() {
        study.press(Press::Choose(first));
    }
    assert!(study.advice().unwrap().contains("out of reach"));
}

#[test]
fn a_repair_that_was_found_on_the_shown_solution_counts_once_the_lesson_is_solved() {
    let lesson = lesson_named("lost-update").unwrap();
    let mut study = practice(lesson, &Attempt::new(Seed(1)));
    shown_solution(&mut study);
    find_the_right_repair(&mut study).unwrap();
    assert_eq!(lesson.outcome(&study.attempt()), Outcome::Unsolved);
    study.press(Press::BackToMyRun);
    for action in lesson.solution(Seed(1)).choices.0 {
        study.press(Press::Choose(action));
    }
    assert!(study.is_finished());
    assert_eq!(lesson.outcome(&study.attempt()), Outcome::Mended);
}

#[test]
fn the_right_repair_meets_every_fault_of_the_attack_or_says_why_it_cannot() {
    for lesson in LESSONS.iter() {
        let mut study = solved(&lesson.name);
        let attack = study.on_show().picture();
        if find_the_right_repair(&mut study).is_none() {
            continue;
        }
        let survival = study.on_show().picture();
        for fault in
            [EventKind::Lose, EventKind::Double, EventKind::Crash, EventKind::Restart].map(Sign::Step)
        {
            let (struck, met) = (count(&attack, fault), count(&survival, fault));
            assert!(
                met <= struck && struck <= met + count(&survival, Sign::Foiled),
                "{}: {fault:?}",
                lesson.name
            );
            assert_eq!(struck == 0, met == 0, "{}: {fault:?}", lesson.name);
        }
    }
}

#[test]
fn the_repair_loses_the_very_message_that_the_learner_lost() {
    let lost = |study: &Study| {
        let rows = study.on_show().picture();
        rows.into_iter().find(|row| row.sign == Sign::Step(EventKind::Lose)).map(|row| (row.step, row.words))
    };
    let mut study = solved("lost-message");
    let by_the_learner = lost(&study).unwrap();
    find_the_right_repair(&mut study);
    assert_eq!(lost(&study), Some(by_the_learner));
}

#[test]
fn the_picture_shows_a_deadlock_a_crash_and_a_timeout() {
    let deadlock = solved("both-wait").on_show().picture();
    let stuck: Vec<_> = deadlock.iter().filter(|row| row.sign == Sign::Waiting).collect();
    assert_eq!(stuck.len(), 2);
    for row in stuck {
        assert!(row.words.ends_with("waits for answer") && row.detail.starts_with("queued: question"));
        assert_ne!(Some(row.lines[0].from), row.seat);
    }
    let suspicion = solved("crashed-or-slow").on_show().picture();
    assert_eq!([EventKind::Crash, EventKind::Timer].map(|kind| count(&suspicion, Sign::Step(kind))), [1, 1]);
    assert!(suspicion.last().unwrap().lanes.contains(&ThreadState::Crashed));
}

#[test]
fn each_message_is_drawn_from_a_row_of_its_sender_or_from_the_start() {
    for lesson in LESSONS.iter() {
        let study = solved(&lesson.name);
        let rows = study.on_show().picture();
        for (place, row) in rows.iter().enumerate() {
            for line in &row.lines {
                assert!(
                    line.row < place && (line.row == 0 || rows[line.row].seat == Some(line.from)),
                    "{}",
                    lesson.name
                );
            }
        }
        let waiting = rows.iter().filter(|row| row.sign == Sign::Waiting).map(|row| row.lines.len());
        assert_eq!(waiting.sum::<usize>(), study.on_show().run().queued().len());
    }
}

#[test]
fn forward_alone_goes_through_every_lesson_to_its_link() {
    for lesson in LESSONS.iter() {
        let (mut study, mut clicker) = (practice(lesson, &Attempt::new(Seed(1))), Clicker::new(2));
        let followed = (0..200).find_map(|_| clicker.forward(&mut study));
        assert_eq!(followed, Some(0), "{}", lesson.name);
        assert!(has_reached_the_idea(&study));
    }
}

#[test]
fn two_keys_solve_every_lesson_and_so_do_three() {
    for (lesson, has_third_key) in LESSONS.iter().flat_map(|lesson| [(lesson, false), (lesson, true)]) {
        let (mut study, mut clicker) = (practice(lesson, &Attempt::new(Seed(1))), Clicker::new(0));
        for action in lesson.solution(Seed(1)).choices.0 {
            let wanted = Some(Cue::Press(Press::Choose(action)));
            for tries in 0.. {
                assert!(tries < 30, "{}", lesson.name);
                if clicker.marked(&study) == wanted {
                    break;
                } else if has_third_key {
                    clicker.mark_next(&study);
                } else {
                    clicker.forward(&mut study);
                    clicker.back(&mut study);
                }
            }
            clicker.forward(&mut study);
        }
        assert!(study.is_solved(), "{}", lesson.name);
    }
}

#[test]
fn two_keys_open_a_solution_and_pass_over_a_repair_without_giving_its_verdict() {
    let (mut study, mut clicker) = (practice(&LESSONS[0], &Attempt::new(Seed(1))), Clicker::new(0));
    clicker.back(&mut study);
    clicker.forward(&mut study);
    assert_eq!(study.exhibit(), Some(Exhibit::Solution));
    clicker.back(&mut study);
    assert_eq!(study.exhibit(), None);

    let mut study = solved("lost-update");
    clicker.forward(&mut study);
    clicker.back(&mut study);
    clicker.forward(&mut study);
    assert_eq!((study.exhibit(), study.verdict_on(0)), (Some(Exhibit::Repair(1)), None));
}

#[test]
fn a_record_keeps_the_run_of_each_seed() {
    let mut stored = Stored::Nothing;
    for attempt in ["1/j1/", "2//", "3/j2/", "1/j1,1/"] {
        stored = Stored::read(stored.updated(Outcome::Unsolved, &attempt.parse().unwrap()).as_deref());
    }
    let fixture: Vec<&str> = include_str!("../fixtures/lessons-v2.txt").lines().collect();
    assert_eq!(stored, Stored::read(Some(fixture[0])));
    assert_eq!(stored.attempts().iter().map(ToString::to_string).collect::<Vec<_>>(), ["1/j1,1/", "3/j2/"]);

    let owed = Owed::read(Some(fixture[1]));
    assert_eq!(owed.seeds, [Seed(7), Seed(5)]);
    assert_eq!(Owed::read(Some(&owed.updated(Seed(7), true))).seeds, [Seed(5)]);
}
