use std::{collections::HashSet, sync::Arc};

use guess_four::{
    choice::Choice,
    code::Rules,
    games::guess_four::{Contender, Duel, Message, Outcome, Setup, Side, play_out},
    runtime::{Activity, Address, Failure, Fault, Relay, RelayInput, RelayOptions, Speed},
    solver::{Knowledge, Solver, Strategy, naive},
    workers::any_actor,
};
use serde::Deserialize;

use crate::table::{Table, duel, setup_of};

fn check_rules(table: &Table<Duel>) {
    let (game, simulation) = (table.game(), &table.simulation);
    let setup = game.setup;
    assert!(simulation.workers.is_empty(), "both workers exit");
    assert!(simulation.relay.peers.iter().all(|peer| peer.status.activity == Activity::Stopped));
    assert_eq!((simulation.relay.violations, simulation.relay.failure), (0, None));
    assert_eq!(table.kinds()[..3], ["secret", "secret", "begin"]);
    assert!(table.kinds()[3..].chunks(3).all(|turn| turn == ["guess", "answer", "report"]));

    for (played, turn) in game.moves.iter().zip(1..) {
        let secret = game.secret(setup.side_of(turn).other()).unwrap();
        assert_eq!(played.turn, turn);
        assert!(setup.rules.admits(secret) && setup.rules.admits(played.clue.guess));
        assert_eq!(played.clue.answer, naive::answer(secret, played.clue.guess));
    }
    let (last, earlier) = game.moves.split_last().unwrap();
    assert!(earlier.iter().all(|played| !played.clue.is_correct()));
    let mover = setup.side_of(last.turn);
    assert_eq!(last.remaining as usize, Knowledge::after(setup.rules, game.clues_of(mover)).codes.len());
    match game.outcome.unwrap().winner() {
        Some(winner) => assert!(winner == mover && last.clue.is_correct()),
        None => assert!(game.moves.len() == 40 && !last.clue.is_correct()),
    }
    let turns = game.moves.len() as u64;
    assert!((turns * 1_000_000..=turns * 2_000_000).contains(&simulation.now), "a move takes 1 to 2 seconds");
}

#[derive(Deserialize)]
struct Pinned {
    query: String,
    secrets: [String; 2],
    guesses: String,
    result: Outcome,
}

#[test]
fn pinned_seeds_replay_the_same_games() {
    // A later file's game takes the place of an earlier one's. The changelog says why.
    let files = [
        include_str!("../fixtures/pinned-games.json"),
        include_str!("../fixtures/pinned-fewest.json"),
        include_str!("../fixtures/pinned-optimum.json"),
    ];
    let mut pinned: Vec<Pinned> = Vec::new();
    for game in files.iter().flat_map(|text| serde_json::from_str::<Vec<Pinned>>(text).unwrap()) {
        pinned.retain(|earlier| earlier.query != game.query);
        pinned.push(game);
    }
    assert!(Strategy::all().all(|strategy| pinned.iter().any(|game| game.query.contains(strategy.word()))));
    for Pinned { query, secrets, guesses, result } in pinned {
        let mut table = duel(&query);
        let game = table.finish().game();
        let played: Vec<String> = game.moves.iter().map(|played| played.clue.guess.to_string()).collect();
        assert_eq!(Side::BOTH.map(|side| game.secret(side).unwrap().to_string()), secrets, "{query}");
        assert_eq!((played.join(" "), game.outcome), (guesses, Some(result)), "{query}");
    }
}

#[test]
fn every_strategy_is_a_contender_and_an_unknown_word_is_an_error() {
    for strategy in Strategy::all() {
        let contender = Contender::from(strategy);
        assert_eq!((contender.strategy(), contender.word()), (Some(strategy), strategy.word()));
    }
    let stored = serde_json::to_string(&setup_of("left=racer").0).unwrap();
    let refusal = serde_json::from_str::<Setup>(&stored.replace("racer", "genius")).unwrap_err();
    assert!(refusal.to_string().contains("genius"));
}

#[test]
fn a_games_own_link_replays_it() {
    for query in ["seed=18446744073709551615", "seed=3&repeats=1&left=racer&right-secret=0011&opens=right"] {
        let (setup, _) = setup_of(query);
        assert_eq!(setup_of(setup.link().to_string().trim_start_matches("#/?")).0, setup);
    }
}

#[test]
fn a_worker_is_told_nothing_that_gives_away_the_other_secret() {
    let (setup, _) = setup_of("seed=9&left-secret=0123&right-secret=4567");
    let brief = format!("{:?}", setup.brief(Side::Left));
    assert!(brief.contains("0123") && !brief.contains("4567"));
    assert!(![setup.seed, setup.brief(Side::Right).seed].contains(&setup.brief(Side::Left).seed));

    let mut table = duel("seed=9");
    let trace = &table.finish().trace;
    let to_workers =
        trace.rows.iter().map(|row| &trace.message(row.number).envelope).filter(|e| e.to != Address::MAIN);
    for envelope in to_workers {
        let message = envelope.payload.read().unwrap();
        assert!(
            matches!(message, Message::Begin | Message::Guess { .. } | Message::Answer { .. }),
            "{message:?}"
        );
    }
}

#[test]
fn pause_freezes_the_wait_and_resume_keeps_what_is_left() {
    let unpaused = duel("seed=5").finish().simulation.now;
    let mut table = duel("seed=5");
    table.wait(700).press(RelayInput::Pause).wait(600_000);
    assert_eq!((table.game().moves.len(), table.simulation.relay.failure), (0, None));
    table.press(RelayInput::Resume).finish();
    assert_eq!(table.simulation.now, unpaused + 600_000_000);
}

#[test]
fn speed_scales_the_waits_and_leaves_the_game_alone() {
    let mut normal = duel("seed=5");
    let time = normal.finish().simulation.now;
    for (speed, expected) in [("0.5", time * 2), ("2", time / 2), ("4", time / 4), ("max", 0)] {
        let mut table = duel(&format!("seed=5&speed={speed}"));
        assert_eq!((table.finish().simulation.now, &table.game().moves), (expected, &normal.game().moves));
    }
    let mut hurried = duel("seed=5");
    assert!(hurried.wait(500).press(RelayInput::SetSpeed(Speed::Max)).game().outcome.is_some());
}

#[test]
fn step_delivers_one_message_and_next_move_one_move() {
    let mut table = duel("seed=5&paused=1");
    assert_eq!(table.wait(5000).kinds(), ["secret", "secret"]);
    for delivered in 3..=9 {
        assert_eq!(table.press(RelayInput::Step).wait(5000).trace.rows.len(), delivered);
    }
    for moves in 3..=5 {
        assert_eq!(table.press(RelayInput::NextMove).wait(5000).game().moves.len(), moves);
    }
}

#[test]
fn nothing_of_a_voided_game_reaches_the_next() {
    let expected = duel("seed=2").finish().game().moves.clone();
    let mut table = duel("seed=1");
    table.wait(3000);
    for worker in 0..2 {
        table.simulation.fire(worker);
    }
    let mut unheard = table.simulation.workers.iter().flat_map(|worker| &worker.reports);
    assert!(unheard.any(|report| !report.sent.is_empty()));
    table.simulation.restart(Duel::new(setup_of("seed=2").0), RelayOptions::default(), any_actor);
    table.simulation.run_for(300_000, &mut drop);
    assert_eq!(table.game().moves, expected);
}

#[test]
fn a_silent_worker_is_noticed_within_ten_seconds_even_in_a_pause() {
    for query in ["seed=1", "seed=1&paused=1"] {
        let mut table = duel(query);
        table.press(RelayInput::StopWorker(Side::Right.address())).wait(4000);
        assert_eq!(table.simulation.relay.failure, None);
        table.wait(3000);
        assert_eq!(
            table.simulation.relay.failure,
            Some(Failure { address: Side::Right.address(), fault: Fault::Silent })
        );
        assert!(table.simulation.workers.is_empty() && table.game().outcome.is_none());
    }
}

#[test]
fn a_worker_that_never_loads_is_noticed_within_ten_seconds() {
    let mut game = Duel::new(setup_of("seed=1").0);
    let (mut relay, _) = Relay::start(1, &game, RelayOptions::default());
    let ticks = (1..=10).find(|_| {
        relay.handle(RelayInput::Tick, &mut game);
        relay.over
    });
    assert_eq!((ticks, relay.failure.map(|failure| failure.fault)), (Some(9), Some(Fault::NotLoaded)));
}

#[test]
fn the_labs_shortcut_plays_the_same_games_as_the_workers() {
    let solvers = [Strategy::Racer, Strategy::Consistent]
        .map(|strategy| Arc::new(Solver::new(Rules::four_of_ten(false), strategy)));
    for seed in 0..60 {
        let mut table = duel(&format!("seed={seed}&left=racer&right=consistent"));
        let game = table.finish().game();
        assert_eq!(Some(play_out(&game.setup, [&solvers[0], &solvers[1]])), game.outcome);
    }
}

mod slow {
    use super::*;

    #[test]
    fn ten_thousand_seeded_games_keep_the_rules() {
        let names: Vec<&str> = Strategy::all().map(Strategy::word).collect();
        let (mut outcomes, mut openings, mut left_opened) = (HashSet::new(), HashSet::new(), 0);
        for seed in 0..10_000 {
            let (left, right) = (names[seed % names.len()], names[seed / names.len() % names.len()]);
            // Every fifth round of all the pairings has repeats.
            let repeats = u8::from((seed / names.len().pow(2)).is_multiple_of(5));
            let mut table = duel(&format!("seed={seed}&left={left}&right={right}&repeats={repeats}"));
            check_rules(table.finish());
            outcomes.insert(table.game().outcome);
            left_opened += usize::from(table.game().setup.opener == Side::Left);
            if left == "entropy" {
                openings.insert(table.game().clues_of(Side::Left).first().map(|clue| clue.guess));
            }
        }
        assert_eq!(outcomes.len(), 3);
        assert!((4800..5200).contains(&left_opened), "{left_opened}");
        assert!(openings.len() > 900, "games do not all open alike");
    }
}
