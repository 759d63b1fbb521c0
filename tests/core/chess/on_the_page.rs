//! What the chess page decides: seats and names, playing on, and moves by hand.

use guess_four::{
    games::chess::{
        Act, ChessTranscript, Colour, Contender, Line, Move, Position, START, Selection, Square, read_games,
        spoken_move,
    },
    seed::Seed,
};

use super::{
    AGAINST_COMPUTER, COMPUTERS, PEOPLE, ask, listed_moves, open, play, settings, take_up, type_moves,
};

const NAMED: &str = "[White \"A\"] [Black \"B\"] [WhiteElo \"2100\"] [BlackElo \"1900\"] [Event \"Open\"]";

fn import(text: &str) -> ChessTranscript {
    settings(AGAINST_COMPUTER).import(Seed(1), &read_games(text).unwrap()[0]).unwrap()
}

fn square(name: &str) -> Square {
    let letters: Vec<char> = name.chars().collect();
    Square::at(letters[0], letters[1]).unwrap()
}

#[test]
fn after_an_import_the_computer_neither_moves_at_once_nor_takes_a_name() {
    for (text, contenders, black) in [
        (format!("{NAMED} 1. e4 *"), PEOPLE, "B"),
        (format!("{NAMED} 1. e4 e5 *"), PEOPLE, "B"),
        ("1. e4 *".into(), PEOPLE, "Black"),
        ("1. e4 e5 *".into(), AGAINST_COMPUTER, "Computer (medium)"),
        ("[Black \"Computer (medium)\"] 1. e4 e5 *".into(), AGAINST_COMPUTER, "Computer (medium)"),
    ] {
        let played = import(&text);
        assert_eq!((played.contenders, played.names[1].as_str()), (contenders, black), "{text}");
        assert_eq!(take_up(played.clone()).finish().game().played, played, "{text}");
    }
}

#[test]
fn the_computer_takes_over_under_its_own_name_and_without_a_rating() {
    let played = settings(AGAINST_COMPUTER).take_over(Seed(2), &import(&format!("{NAMED} 1. e4 *")));
    assert_eq!(played.names, ["A", "Computer (medium)"]);
    let tags: Vec<&str> = played.tags.iter().map(|(name, _)| name.as_str()).collect();
    assert_eq!(
        tags,
        ["White", "OriginalBlack", "WhiteElo", "OriginalBlackElo", "Event", "Site", "Date", "Round"]
    );
    assert_eq!(take_up(played).finish().game().plies.len(), 2);
}

#[test]
fn only_a_change_that_leaves_no_person_in_a_persons_game_waits_for_a_press() {
    let game = |contenders| settings(contenders).new_game(Seed(1), Line::from(START));
    assert!(settings(COMPUTERS).would_unseat_everyone(&game(AGAINST_COMPUTER)));
    assert!(!settings(COMPUTERS).would_unseat_everyone(&game(COMPUTERS)));
    assert!(!settings(AGAINST_COMPUTER).would_unseat_everyone(&game(PEOPLE)));
}

#[test]
fn a_finished_game_is_played_on_from_its_end_or_from_earlier() {
    let finished = take_up(import(&format!("{NAMED} 1. e4 e5 2. Nf3 1-0")));
    for (plies, next, expected) in [(3, "Nc6", "e4 e5 Nf3 Nc6"), (1, "c5", "e4 c5"), (0, "d4", "d4")] {
        assert!(finished.game().can_branch_at(plies));
        let mut table = take_up(settings(PEOPLE).branch(Seed(2), &finished.game().played, plies));
        type_moves(&mut table, next);
        assert_eq!(listed_moves(table.game()), expected);
        assert!(table.game().ending().is_none());
    }
    let mate = play(START, "f3 e5 g4 Qh4");
    assert!(mate.game().can_branch_at(3) && !mate.game().can_branch_at(4));
    assert!(!play(START, "e4").game().can_branch_at(1), "a running game simply goes on");
}

#[test]
fn a_typed_move_is_for_the_position_on_show() {
    let mut table = play(START, "e4 e5");
    assert_eq!(table.game().typed_move("Nf3", 2).map(String::from), Ok("g1f3".into()));
    assert!(table.game().typed_move("Nf3", 0).unwrap_err().contains("earlier position"));
    ask(&mut table, Colour::Black, Act::Resign);
    assert!(table.game().typed_move("Nf3", 2).unwrap_err().contains("game is over"));

    let mut table = open(Line::from(START), AGAINST_COMPUTER);
    type_moves(&mut table, "e4");
    assert!(table.game().typed_move("e5", 1).unwrap_err().contains("not your turn"));
}

#[test]
fn two_presses_make_a_move_and_a_promotion_takes_a_third() {
    let legal = Position::from_fen("7k/P7/8/8/8/8/8/K7 w - - 0 1").unwrap().legal();
    let mut selection = Selection::default();
    let mut press = |name: &str| selection.press(square(name), &legal).map(String::from);
    assert_eq!([press("h8"), press("a1"), press("a5"), press("a2")], [None, None, None, None]);
    assert_eq!([press("a7"), press("a1"), press("b2")], [None, None, Some("a1b2".into())]);
    assert_eq!([press("a7"), press("a8")], [None, None]);
    assert_eq!(selection.promote('n'), "a7a8n".parse::<Move>().ok());
    assert_eq!(selection, Selection::default());
}

#[test]
fn captures_and_checks_are_those_of_the_position_on_show() {
    let table = play(START, "e4 d5 exd5 Qxd5 Nc3 Qe5 Be2 Qxc3 bxc3");
    let sheet = table.game();
    assert_eq!(sheet.taken_by(Colour::White, 9), ['q', 'p']);
    assert_eq!(sheet.taken_by(Colour::Black, 4), ['P']);
    assert!(sheet.is_check_at(6) && !sheet.is_check_at(7));
    assert_eq!(spoken_move(sheet, 3), "White: pawn e4 to d5, takes pawn.");
    assert_eq!(spoken_move(sheet, 0), "");
}

#[test]
fn a_link_has_the_seed_only_where_that_repeats_the_game() {
    let link = |contenders| settings(contenders).new_game(Seed(7), Line::from(START)).link();
    assert_eq!(link([Contender::Computer; 2]).get("seed"), Some("7"));
    assert_eq!(link(AGAINST_COMPUTER).to_string(), "#/chess?white=human&black=computer&level=medium");
}
