use guess_four::{
    code::{Clue, Rules},
    seed::Seed,
    solver::{Knowledge, Solver, Strategy, book::Book, explain::explain, naive, search::search, tree::Tree},
};
use proptest::{prop_assert_eq, prop_assume, proptest};

use crate::table::{code, seeded};

const RULES: [Rules; 3] = [Rules::FOUR_OF_SIX, Rules::four_of_ten(false), Rules::four_of_ten(true)];
const WEIGHING: [Strategy; 4] = [Strategy::Minimax, Strategy::Expected, Strategy::Parts, Strategy::Entropy];

fn tree(rules: Rules, strategy: Strategy) -> Tree {
    Tree::build(&Solver::new(rules, strategy), Knowledge::new(rules), Seed(0))
}

#[test]
fn the_heuristics_reproduce_the_reference_table() {
    for (strategy, expected) in [
        (Strategy::Lowest, [(7471, 9), (28024, 9), (87321, 13)]),
        (Strategy::Minimax, [(5801, 5), (27139, 7), (58103, 7)]),
        (Strategy::Expected, [(5696, 6), (26551, 7), (56442, 8)]),
        (Strategy::Parts, [(5668, 6), (26751, 8), (58011, 8)]),
        (Strategy::Entropy, [(5722, 6), (26424, 8), (56209, 8)]),
    ] {
        let found = RULES.map(|rules| tree(rules, strategy)).map(|tree| (tree.total(), tree.worst()));
        assert_eq!(found, expected, "{strategy:?}");
    }
}

/// Follows the book down every answer, as the naive scorer gives them, and notes each game's length.
fn play_on(knowledge: &Knowledge, book: &Book, lengths: &mut Vec<usize>) {
    let guess = book.guess(knowledge).expect("play stays in the book");
    let mut answers: Vec<_> = knowledge.codes.iter().map(|&secret| naive::answer(secret, guess)).collect();
    answers.sort();
    answers.dedup();
    for answer in answers {
        let clue = Clue { guess, answer };
        let mut next = knowledge.clone();
        next.learn(clue);
        if clue.is_correct() {
            lengths.push(next.clues.len());
        } else {
            play_on(&next, book, lengths);
        }
    }
}

/// The total of guesses, and the most that one secret takes.
fn play_every_secret(rules: Rules, book: &Book) -> (usize, usize) {
    let mut lengths = Vec::new();
    play_on(&Knowledge::new(rules), book, &mut lengths);
    assert_eq!(lengths.len(), rules.count() as usize);
    (lengths.iter().sum(), lengths.into_iter().max().unwrap())
}

/// Every playable set of rules that has at most so many codes.
fn rules_up_to(most_codes: u32) -> Vec<Rules> {
    let mut found = Vec::new();
    for length in 2..=6 {
        for digits in 2..=10 {
            for repeats in [false, true] {
                let rules = Rules { length, digits, repeats };
                if rules.check().is_ok() && rules.count() <= most_codes {
                    found.push(rules);
                }
            }
        }
    }
    found
}

#[test]
fn every_secret_is_cracked_by_the_shipped_trees() {
    let found = RULES.map(|rules| play_every_secret(rules, &Book::shipped(rules).unwrap()));
    assert_eq!(found, [(5625, 6), (26274, 7), (55632, 8)]);
    assert!(Book::shipped(Rules { length: 3, digits: 6, repeats: true }).is_none());
}

#[test]
fn optimal_has_the_proved_total_under_either_name_and_is_offered_once() {
    let optimal = tree(Rules::four_of_ten(true), Strategy::Optimal);
    assert_eq!(optimal.total(), 55632);
    assert!(optimal == tree(Rules::four_of_ten(true), Strategy::Fewest));
    assert!(!Strategy::offered(&[]).contains(&Strategy::Fewest));
    assert!(Strategy::offered(&[Strategy::Fewest]).contains(&Strategy::Fewest));
}

/// A game that was saved half way may have begun with another tree.
#[test]
fn optimal_finishes_a_game_that_has_left_its_tree() {
    let rules = Rules::four_of_ten(true);
    let solver = Solver::new(rules, Strategy::Optimal);
    let secret = rules.parse("4930").unwrap();
    let mut knowledge = Knowledge::new(rules);
    let mut guess = rules.parse("9987").unwrap();
    while guess != secret {
        assert!(knowledge.clues.len() < 13);
        knowledge.learn(Clue::of(secret, guess));
        guess = solver.guess(&knowledge, || unreachable!(), || unreachable!());
    }
}

#[test]
fn the_search_finds_the_shipped_tree_for_four_of_six() {
    let mut reports = 0;
    let (book, total) = search(Rules::FOUR_OF_SIX, 24, &mut |_| reports += 1);
    assert_eq!(total, 5625);
    assert_eq!(book.text(), Book::shipped(Rules::FOUR_OF_SIX).unwrap().text());
    assert!(reports > 0);
}

#[test]
fn whole_trees_match_the_naive_ones_for_every_small_set_of_rules() {
    let small = rules_up_to(730);
    assert!(small.len() > 40);
    for rules in small {
        for strategy in WEIGHING {
            let expected = naive::total(rules, strategy, &rules.codes());
            assert_eq!(tree(rules, strategy).total(), expected, "{rules} {strategy:?}");
        }
    }
}

#[test]
fn an_explanation_adds_up() {
    let clue = Clue::of(code("4567"), code("0123"));
    let why = explain(Rules::four_of_ten(false), &[], clue);
    assert_eq!(why.before, 5040);
    assert_eq!(why.after.len(), 360);
    assert_eq!(why.parts.len(), 14);
    assert_eq!(why.parts.iter().map(|part| part.1).sum::<u32>(), 5040);
    assert!((why.bits_gained - 14f64.log2()).abs() < 1e-9);
    assert!((why.bits_expected - 2.771).abs() < 1e-3, "{}", why.bits_expected);
    assert_eq!(why.digits_by_place, [0b11_1111_0000; 4]);
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn the_kernel_picks_what_the_naive_scorer_picks(
        length in 2u8..=6,
        digits in 2u8..=10,
        repeats: bool,
        strategy in proptest::sample::select(&WEIGHING[..]),
        clues in 0u64..4,
        seed: u64,
    ) {
        let rules = Rules { length, digits, repeats };
        prop_assume!(rules.check().is_ok() && rules.count() <= 50_000);
        let draw = |index| rules.draw(&mut Seed(seed).dice("test", index));
        let secret = draw(0);
        let knowledge = Knowledge::after(rules, (1..=clues).map(|index| Clue::of(secret, draw(index))));
        // The naive scorer compares every guess with every possible code.
        prop_assume!(knowledge.codes.len() * rules.count() as usize <= 30_000_000);
        let guess = Solver::new(rules, strategy).guess(&knowledge, || unreachable!(), || unreachable!());
        prop_assert_eq!(guess, naive::best_guess(rules, strategy, &knowledge.codes));
    }
}
