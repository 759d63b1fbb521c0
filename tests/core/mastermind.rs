use guess_four::{
    code::Hint,
    games::{
        Game,
        mastermind::{MISSES_BEFORE_HINT, Points, Round, Settings},
        page_options,
    },
    link::Link,
    review::{Analysis, AnalystTask},
    runtime::{RelayInput, RelayOptions, Tamper},
    seed::Seed,
};
use proptest::prelude::*;

use crate::table::{Table, code, seeded};

fn link(query: &str) -> Link {
    Link::parse(&format!("#/mastermind?{query}"))
}

fn settings(query: &str) -> Settings {
    Settings::read(&mut link(query).reader())
}

fn problems(query: &str) -> Vec<String> {
    let link = link(query);
    let mut reader = link.reader();
    Settings::read(&mut reader);
    reader.problems
}

pub fn play(query: &str, points: Points, guesses: &[&str]) -> Table<Round> {
    let options = page_options(&mut link(query).reader()).relay_options();
    let mut table = Table::start(Round::new(settings(query).setup(Seed(1), points)), options);
    table.wait(0);
    for guess in guesses {
        send(&mut table, guess);
    }
    table
}

fn send(table: &mut Table<Round>, guess: &str) {
    let message = table.game().guess(code(guess));
    table.request(&message);
}

fn guesses_on_the_board(table: &Table<Round>) -> Vec<String> {
    table.game().played.clues.iter().map(|clue| clue.guess.to_string()).collect()
}

#[test]
fn the_levels_have_their_lengths_and_attempts() {
    for (query, rules, attempts) in [
        ("", "4 of 10, repeats", 10),
        ("level=medium", "6 of 10, repeats", 8),
        ("level=HARD", "8 of 10, repeats", 5),
        ("level=custom", "4 of 6, repeats", 10),
    ] {
        assert_eq!(settings(query).rules.to_string(), rules);
        assert_eq!(settings(query).attempts, attempts);
    }
    assert!(
        problems("level=custom&length=8&repeats=0")[0].contains("8 places cannot be filled from 6 digits")
    );
    assert!(problems("level=medium&secret=1234")[0].contains("“secret”"));
}

#[test]
fn the_hint_comes_after_three_misses_and_the_secret_only_at_the_end() {
    assert_eq!(play("secret=2817", Points::FULL, &["0000", "1111"]).game().hint, None);
    assert_eq!(play("secret=2817", Points::FULL, &["0000", "1111", "2817"]).game().hint, None);
    let table = play("secret=2817", Points::FULL, &["0000", "1111", "2222", "3333"]);
    assert_eq!(table.game().hint, Some((1, 8)));
    assert_eq!(table.kinds().iter().filter(|&&kind| kind == "hint").count(), 1);
    assert!(table.game().secret.is_none() && !table.trace.to_file(None).json().contains("2817"));

    let mut resumed =
        Table::start(Round::from_transcript(table.game().to_transcript()), RelayOptions::default());
    assert_eq!(resumed.wait(0).game().hint, Some((1, 8)));
}

#[test]
fn the_review_and_the_replay_have_the_hint_from_the_moment_that_the_player_had_it() {
    let played = play("secret=4554", Points::FULL, &["0123", "4567", "8945", "4554"]).game().to_transcript();
    let hint = Some(Hint { smallest: 4, largest: 5 });
    assert_eq!(Round::replayed(&played, 2).told_hint(), None);
    assert_eq!(Round::replayed(&played, 3).told_hint(), hint);

    let review = Analysis::new(played.setup.rules, played.clues.clone(), AnalystTask::Review);
    let mut table =
        Table::start(review.with_hint(played.hint(), MISSES_BEFORE_HINT), RelayOptions::default());
    let review = table.finish().game();
    assert_eq!(review.grades[2].after, 28);
    let last = review.grades[3];
    assert_eq!((last.before, last.after, last.skill), (1, 1, 100));
    assert_eq!(review.comment(3), "The hint had cut 28 codes to 1. As good as any.");
}

#[test]
fn points_carry_over_until_a_side_has_none() {
    let points = |player, computer| Points { player, computer };
    for (before, guesses, result, after, next) in [
        (points(10, 10), &["0000", "1111", "2817"][..], "won", points(8, 9), points(8, 9)),
        (points(2, 5), &["0000", "1111", "2222", "2817"], "won", points(0, 4), Points::FULL),
        (points(4, 1), &["2817"], "won", points(4, 0), Points::FULL),
        (points(10, 7), &["0000"; 11], "lost", points(0, 7), Points::FULL),
    ] {
        let table = play("secret=2817", before, guesses);
        let round = table.game();
        assert_eq!(round.result(), Some(result));
        assert_eq!(round.played.points(), after);
        assert_eq!(after.carried_over(), next);
        assert_eq!(round.secret, Some(code("2817")));
        assert!(table.simulation.workers.is_empty());
    }
}

#[test]
fn the_verdict_names_the_end_of_a_match() {
    let verdict = |computer| play("secret=2817", Points { player: 4, computer }, &["2817"]).game().verdict();
    assert_eq!(verdict(2).unwrap(), "You cracked it in 1 guess.");
    assert_eq!(
        verdict(1).unwrap(),
        "You cracked it in 1 guess. You win the match, and both sides go back to 10 points."
    );
}

#[test]
fn the_next_round_has_a_secret_of_its_own() {
    let setup = settings("secret=1122").setup(Seed(7), Points::FULL);
    assert_eq!(setup.link_to_next_round(link("secret=1122&colours=1")), link("colours=1"));
    let next_seed = Seed(7).derive("next round");
    assert_eq!(setup.link_to_next_round(link("seed=7")), link(&format!("seed={next_seed}")));
}

#[test]
fn without_deduplication_a_duplicate_costs_an_attempt_and_is_named() {
    // Message 2 is the guess, and 3 its answer.
    for (number, rule) in [(2, "the keeper scores this duplicate"), (3, "the page counts this duplicate")] {
        let fault = format!("secret=2817&experiment=duplicate:{number}");
        assert_eq!(guesses_on_the_board(&play(&fault, Points::FULL, &["0000"])), ["0000"]);
        let table = play(&format!("{fault}&off=deduplication"), Points::FULL, &["0000", "2817"]);
        assert_eq!(guesses_on_the_board(&table), ["0000", "0000", "2817"]);
        assert!(table.broken_rules()[0].1.contains(rule));
        assert_eq!(table.game().result(), Some("won"));
    }
}

#[test]
fn without_ordering_a_guess_can_overtake_another_and_is_named() {
    let fault = "secret=2817&experiment=delay:2";
    assert_eq!(guesses_on_the_board(play(fault, Points::FULL, &["0000", "1111"]).finish()), ["0000", "1111"]);
    let mut table = play(&format!("{fault}&off=ordering"), Points::FULL, &["0000", "1111"]);
    assert_eq!(guesses_on_the_board(table.finish()), ["1111", "0000"]);
    assert!(table.broken_rules()[0].1.starts_with("Ordering violation"));
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn with_any_protections_a_round_is_right_or_its_broken_rule_is_named(
        off in prop::sample::select(vec!["none", "deduplication", "ordering", "deduplication,ordering"]),
        is_cracked: bool,
        faults in prop::collection::vec((0usize..6, 0u64..4000), 5),
    ) {
        let guesses = ["0000", "1111", "2222", "3333", if is_cracked { "1234" } else { "4444" }];
        let query = format!("level=custom&attempts=5&secret=1234&resend=1&off={off}");
        let mut table = play(&query, Points::FULL, &[]);
        for (guess, (fault, wait_ms)) in guesses.into_iter().zip(faults) {
            let tamper = [Tamper::Drop, Tamper::Duplicate, Tamper::Delay][fault % 3];
            // One step first lets the guess through, so that the fault strikes its answer.
            table.press(RelayInput::Pause);
            send(&mut table, guess);
            if fault >= 3 {
                table.press(RelayInput::Step);
            }
            table.press(RelayInput::Arm(Some(tamper))).press(RelayInput::Resume).wait(wait_ms);
        }
        table.finish();
        let is_right = guesses_on_the_board(&table) == guesses && table.game().result().is_some();
        prop_assert!(is_right || !table.broken_rules().is_empty());
        prop_assert!(off != "none" || table.broken_rules().is_empty());
        prop_assert!(table.game().played.clues.len() <= guesses.len());
    }
}

#[test]
fn a_round_that_is_left_with_no_points_loses_the_match_aloud() {
    let last_point = Points { player: 1, computer: 5 };
    let verdict = |guesses: &[&str]| play("secret=1122", last_point, guesses).game().verdict_if_given_up();
    assert_eq!(verdict(&[]), None);
    assert!(verdict(&["0000"]).unwrap().contains("The computer wins the match"));
    assert_eq!(verdict(&["0000", "1122"]), None, "its own banner has said so");
}

#[test]
fn rules_that_need_repeats_remember_that_the_link_refused_them() {
    let query = "level=custom&length=6&digits=4&repeats=0";
    assert!(settings(query).lacks_repeats && settings(query).rules.repeats);
    assert!(problems(query)[0].ends_with("Start turns Repeats on."));
    assert!(!settings("level=custom&repeats=0").lacks_repeats);
}
