//! Every lesson, under many seeds.

use guess_four::{
    lessons::{
        Attempt, LESSONS, Lesson, Outcome, Player, Press, Purpose, RepairOutcome, Review, Run, Setup, Stored,
        Study, lesson_named,
    },
    runtime::{Action, Relay, Schedule, Simulation, Trace},
    seed::Seed,
    workers::any_actor,
};

fn each_deal(seeds: u64, mut test: impl FnMut(&Lesson, Seed)) {
    for lesson in LESSONS.iter() {
        for seed in 0..seeds {
            println!("{} with seed {seed}", lesson.name);
            test(lesson, Seed(seed));
        }
    }
}

fn pass_review(review: fn(&Lesson) -> Review) {
    let mut failures = Vec::new();
    for lesson in LESSONS.iter() {
        for claim in review(lesson).last().unwrap().into_iter().filter(|claim| !claim.holds) {
            failures.push(format!("course/{}.md, line {}: {}", lesson.name, claim.line, claim.words));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn every_lesson_passes_the_review_that_a_teachers_gets() {
    pass_review(|lesson| Review::with_seeds(lesson, 1));
}

#[test]
fn the_course_has_a_lesson_for_every_week() {
    for week in 1..=12 {
        assert!(LESSONS.iter().any(|lesson| lesson.week == week), "week {week}");
    }
    assert_eq!(LESSONS[0].number(), Some(1));
    assert_eq!(LESSONS[0].next(), Some(&LESSONS[1]));
    assert_eq!(LESSONS.last().unwrap().next(), None);
}

/// The page asks the engine what may happen, and has real workers take the same actions.
#[test]
fn the_relay_and_its_workers_keep_step_with_the_engine() {
    each_deal(3, |lesson, seed| {
        let puzzle = lesson.puzzle(seed);
        let mut dice = seed.dice("choices", 0);
        for setup in puzzle.repairs().iter().map(|repair| &repair.setup).chain([&puzzle.setup]) {
            let mut player = Player::new(setup);
            let mut real =
                Simulation::start(setup.clone(), Setup::relay_options(Schedule::default()), any_actor);
            real.hear_everyone(&mut |_| {});
            loop {
                let run = player.run();
                let held =
                    real.relay.held.iter().map(|each| (each.number, each.from, each.to, each.payload.read()));
                let queued = run
                    .queued()
                    .iter()
                    .map(|each| (each.number, each.from, each.to, Some((*each.message).clone())));
                assert_eq!(held.collect::<Vec<_>>(), queued.collect::<Vec<_>>());
                for job in run.scheduled() {
                    assert_eq!(
                        real.relay.peer(job.worker).unwrap().status.jobs[job.older_jobs as usize].0,
                        job.label
                    );
                }
                let choices = run.choices();
                let Some(action) = choices.get(dice.below(choices.len())) else { break };
                assert!(player.take(action));
                real.perform(action.clone(), &mut |_| {});
            }
        }
    });
}

#[test]
fn a_restart_keeps_only_what_is_on_disk() {
    let puzzle = lesson_named("forgotten-vote").unwrap().puzzle(Seed(1));
    let ash = puzzle.setup.address_of("Ash").unwrap();
    let vote_after_restart = |setup: &Setup| {
        let run = Run::start(setup).after(&Action::Deliver(1)).after(&Action::Restart(ash));
        assert_eq!((run.actions().len(), run.faults_left.restarts), (2, 0));
        run.machine(ash).value("voted").unwrap().to_string()
    };
    assert_eq!(vote_after_restart(&puzzle.setup), "nothing");
    assert_eq!(
        vote_after_restart(&puzzle.repair_named("disk-first").unwrap().setup),
        puzzle.setup.threads[0].name
    );
    assert_eq!("b3".parse::<Schedule>().unwrap().0, [Action::Restart(ash)]);
}

#[test]
fn a_message_that_follows_a_lost_one_has_overtaken_nothing() {
    let notes = |name: &str, steps: &str| {
        let setup = lesson_named(name).unwrap().puzzle(Seed(7)).setup;
        let mut trace = Trace::new(&setup);
        let mut real = Simulation::start(setup, Setup::relay_options(Schedule::default()), any_actor);
        real.hear_everyone(&mut |event| trace.record(event));
        for action in steps.parse::<Schedule>().unwrap().0 {
            real.perform(action, &mut |event| trace.record(event));
        }
        trace.note(*trace.rows.last().unwrap()).unwrap()
    };
    let resent = notes("retry-duplicate", "1-2,x3,4,j1,5-6");
    assert_eq!(resent, "Handled although an earlier message from Bank was dropped.");
    assert_eq!(notes("overtaking", "2"), "Handled before an earlier message from Keyboard.");
}

#[test]
fn a_payment_with_a_key_survives_any_number_of_losses_and_an_endless_retry_is_a_breach() {
    let puzzle = lesson_named("retry-duplicate").unwrap().puzzle(Seed(1));
    let key = &puzzle.repair_named("key").unwrap().setup;
    assert_eq!(key.faults.words().unwrap(), "lose any message");
    assert!(puzzle.check(key).holds());
    let silent = &puzzle.repair_named("key-silent").unwrap().setup;
    let RepairOutcome::Breaks { steps, breach } = puzzle.check(silent) else { panic!("it holds") };
    assert!(breach.ends_with("never gets a receipt. The last steps repeat for ever."), "{breach}");
    assert_eq!(steps.iter().filter(|step| matches!(step, Action::Drop(_))).count(), 1);
}

#[test]
fn the_offers_are_the_choices() {
    each_deal(2, |lesson, seed| {
        let mut study = Study::new(lesson, &Attempt::new(seed), Purpose::Homework);
        for action in lesson.solution(seed).choices.0 {
            let offered: Vec<_> = study
                .on_show()
                .offers()
                .into_iter()
                .flat_map(|offer| offer.choices)
                .map(|choice| choice.action)
                .collect();
            assert_eq!(offered, Run::choices(study.on_show().run()));
            study.press(Press::Choose(action));
            assert!(study.on_show().latest().is_some());
        }
    });
}

#[test]
fn impossible_choices_solve_nothing() {
    for lesson in LESSONS.iter() {
        let choices: Schedule = "x1,c1,j9,s1,77".parse().unwrap();
        assert!(!lesson.is_solved_by(&Attempt { seed: Seed(0), choices, repair: None }));
    }
    assert!("1/1-9999/".parse::<Attempt>().is_err());
}

/// A stored attempt is replayed on what its seed deals, so that must never change.
#[test]
fn the_records_of_version_1_still_solve_their_lessons() {
    let fixture = include_str!("../fixtures/lessons-v1.txt");
    assert_eq!(fixture.lines().count(), 15);
    for line in fixture.lines() {
        let (name, record) = line.split_once(' ').unwrap();
        let stored = Stored::read(Some(record));
        assert_eq!(
            lesson_named(name).unwrap().outcome(stored.attempt().unwrap()),
            stored.outcome(),
            "{name}"
        );
        assert!(stored.outcome().is_solved());
    }
}

#[test]
fn a_record_keeps_its_best_outcome_and_a_newer_one_is_not_overwritten() {
    let attempt = Attempt::new(Seed(3));
    let solved = Stored::read(Stored::Nothing.updated(Outcome::Solved, &attempt).as_deref());
    assert_eq!(
        Stored::read(solved.updated(Outcome::Unsolved, &attempt).as_deref()).outcome(),
        Outcome::Solved
    );
    assert_eq!(Stored::read(Some(r#"{"version":3}"#)).updated(Outcome::Solved, &attempt), None);
}

mod slow {
    #[test]
    fn every_lesson_passes_its_review_with_every_seed() {
        super::pass_review(super::Review::of);
    }
}

#[test]
fn no_worker_runs_a_job_before_the_learner_chooses_it() {
    for lesson in LESSONS.iter() {
        let setup = lesson.puzzle(Seed(1)).setup;
        let (_, launches) = Relay::start(1, &setup, Setup::relay_options(Schedule::default()));
        assert!(launches.iter().all(|launch| launch.paused), "{}", lesson.name);
    }
}
