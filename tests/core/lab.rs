use guess_four::{
    code::Rules,
    lab::{Games, Guesser, Notebook, Run, RunPlan, Score, SweepResult, Work},
    runtime::RelayOptions,
    seed::Seed,
    solver::{Knowledge, Solver, Strategy, tree::Tree},
};

use crate::table::{Table, duel};

fn plan(rules: Rules, strategies: &[Strategy], work: Work, threads: u32) -> RunPlan {
    RunPlan { prove: false, rules, strategies: strategies.into(), work, threads, seed: Seed(0) }
}

fn run(plan: RunPlan) -> Run {
    assert_eq!(plan.check(), Ok(()));
    let mut table = Table::start(Run::new(plan), RelayOptions::default());
    assert!(table.finish().game().is_finished() && table.simulation.workers.is_empty());
    table.simulation.game
}

#[test]
fn any_number_of_threads_grows_the_same_tree() {
    let five_of_eight = Rules { length: 5, digits: 8, repeats: true };
    for (rules, threads) in [(Rules::FOUR_OF_SIX, 1), (Rules::four_of_ten(false), 16), (five_of_eight, 3)] {
        let sweeps =
            run(plan(rules, &[Strategy::Consistent, Strategy::Parts], Work::EverySecret, threads)).sweeps;
        assert_eq!(sweeps.len(), 2);
        for sweep in sweeps {
            assert!(
                sweep.tree()
                    == Tree::build(&Solver::new(rules, sweep.strategy), Knowledge::new(rules), Seed(0))
            );
        }
    }
}

#[test]
fn the_csv_has_every_secret_with_its_guesses() {
    let tree = run(plan(Rules::FOUR_OF_SIX, &[Strategy::Minimax], Work::EverySecret, 2)).sweeps[0].tree();
    let csv = Games::Tree(tree.clone()).csv();
    // The apostrophes keep a spreadsheet from reading 0011 as 11.
    assert!(csv.contains("\n'0011,1,'0011\n"));
    let csv = csv.replace('\'', "");
    let rows: Vec<Vec<&str>> = csv.lines().map(|line| line.split(',').collect()).collect();
    assert_eq!((rows.len(), &rows[0][..]), (1297, &["secret", "guesses", "sequence"][..]));
    for (row, secret) in rows[1..].iter().zip(Rules::FOUR_OF_SIX.codes()) {
        let sequence: Vec<&str> = row[2].split(' ').collect();
        assert_eq!((row[0], row[1]), (&secret.to_string()[..], &sequence.len().to_string()[..]));
        assert_eq!((sequence[0], sequence[sequence.len() - 1]), ("0011", row[0]));
    }
    assert_eq!(tree.histogram(), [1, 6, 62, 533, 694]);
    assert_eq!(tree.children(0).map(|child| tree.0[child].codes).sum::<u32>(), 1295);
}

#[test]
fn what_cannot_be_run_is_refused_with_its_cause() {
    for (length, digits, repeats, strategy, cause) in [
        (6, 10, true, Strategy::Optimal, "an exact search, whose limit is 100,000 codes"),
        (5, 4, false, Strategy::Minimax, "5 places cannot be filled from 4 digits"),
        (3, 6, true, Strategy::Fewest, "“optimal” searches for one"),
        (4, 10, false, Strategy::Racer, "needs an opponent"),
        (4, 10, false, Strategy::Random, "ignores answers"),
    ] {
        let refusal =
            plan(Rules { length, digits, repeats }, &[strategy], Work::EverySecret, 1).check().unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_cells_sample_game_is_its_first_duel() {
    let run = run(plan(
        Rules::four_of_ten(false),
        &[Strategy::Random, Strategy::Lowest, Strategy::Parts],
        Work::RoundRobin(1),
        2,
    ));
    assert_eq!(run.pairings.len(), 9);
    for &pairing in &run.pairings {
        let mut table = duel(run.sample_game(pairing).to_string().trim_start_matches("#/?"));
        let game = table.finish().game();
        assert_eq!(game.outcome.unwrap().winner() == Some(game.setup.opener), pairing.score.wins == 1);
    }
}

#[test]
fn duels_on_large_rules_are_reported_one_at_a_time() {
    let rules = Rules { length: 5, digits: 8, repeats: true };
    let mut table = Table::start(
        Run::new(plan(rules, &[Strategy::Parts], Work::RoundRobin(6), 1)),
        RelayOptions::default(),
    );
    assert_eq!(table.finish().game().pairings[0].score.games(), 6);
    assert_eq!(table.trace.rows.len(), 2 + 6, "ready, the task, and a report between pings for each duel");
    assert!(
        plan(rules, &[Strategy::Racer], Work::RoundRobin(6), 1).check().unwrap_err().contains("10,000 codes")
    );
}

#[test]
fn intervals_are_wilsons() {
    let (low, high) = Score { wins: 81, losses: 182, draws: 0 }.interval();
    assert!((low - 0.2553).abs() < 1e-4 && (high - 0.3662).abs() < 1e-4, "{low} {high}");
}

#[test]
fn a_cancelled_search_never_replaces_a_better_answer() {
    let optimal = |total: u32, lower_bound| SweepResult {
        rules: Rules::four_of_ten(false),
        guesser: Guesser::Strategy(Strategy::Optimal),
        histogram: vec![total],
        lower_bound,
        milliseconds: 1,
        is_latest: true,
        games: None,
    };
    let mut notebook = Notebook::default();
    for (result, totals) in [
        (optimal(26_274, None), &[26_274][..]),
        (optimal(26_424, Some(25_000)), &[26_424, 26_274]),
        (optimal(26_300, Some(26_000)), &[26_300, 26_274]),
        (optimal(26_274, Some(26_274)), &[26_274]),
        (optimal(26_274, None), &[26_274, 26_274]),
    ] {
        notebook.begin_sweeps();
        notebook.add(result);
        assert_eq!(notebook.sweeps.iter().map(SweepResult::total).collect::<Vec<_>>(), totals);
    }
}
