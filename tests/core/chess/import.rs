use guess_four::{
    games::GameTranscript,
    games::chess::{
        Audit, ChessTranscript, Entry, Line, Reading, Reason, START, Scoresheet, Source, pgn, read_fen,
        read_games,
    },
    runtime::RelayOptions,
    seed::Seed,
};
use proptest::{prop_assert_eq, proptest};

use super::{AGAINST_COMPUTER, PEOPLE, open, play, random_game, settings, take_up, type_moves};
use crate::table::{Table, seeded};

fn read(source: Source) -> Result<Vec<Entry>, String> {
    let mut table = Table::start(Reading { source, read: None }, RelayOptions::default());
    table.finish().game().read.clone().unwrap()
}

fn first_line(text: &str) -> Result<Line, String> {
    read(Source::FenOrPgn(text.into()))?.remove(0).line
}

const MESSY: &str = "\u{feff}[Event \"A \"quoted\" name [x]\"]\r\n[White \"Zoë\"]\r\n\r\n%escape\r\n\
    1.e4 {a (comment} e5!? $14 ; to the line's end )\r\n\
    2. Nf3 (2. f4 exf4 (2... d5 {1-0}) 3. Nf3) 2... Nc6 +/- \
    3. Bc4 { [%clk 0:01:02] } 3...Bc5 = 4. 0-0 N 4…Nf6?! ½–½";

#[test]
fn pgn_loads_as_sites_and_people_write_it() {
    let clean = first_line("1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O Nf6 1/2-1/2").unwrap();
    assert_eq!((clean.moves.len(), clean.ending.unwrap().result()), (8, "1/2-1/2"));
    for text in [
        MESSY,
        &MESSY.replace("\r\n", "\r"),
        &MESSY.replace("\r\n", "\n"),
        "[Result \"1/2-1/2\"] e4, e5, nf3 nc6\u{a0}Bc4 Bc5 4.0-0 Nf6",
    ] {
        assert_eq!(first_line(text).as_ref(), Ok(&clean), "{text}");
    }
}

#[test]
fn several_games_are_told_apart_with_or_without_headers() {
    let games =
        read_games("[White \"A\"]\n1. e4 e5\n[White \"B\"]\n1. d4 *\n\n1. c4 c5 2. g3\n\n1. Nf3 Ke7 1-0")
            .unwrap();
    assert_eq!(
        games.iter().map(|game| game.line.as_ref().ok().map(|line| line.moves.len())).collect::<Vec<_>>(),
        [Some(2), Some(1), Some(3), None]
    );
    assert_eq!(games[1].names, [Some("B".into()), None]);
}

#[test]
fn a_game_that_played_on_past_a_repetition_loads_whole() {
    let shuffle = "Nf3 Nf6 Ng1 Ng8 ".repeat(3);
    let ending = |text: String| {
        open(first_line(&text).unwrap(), PEOPLE).game().played.line.ending.map(|ending| ending.reason)
    };
    assert_eq!(ending(format!("{shuffle} e4 *")), None);
    assert_eq!(ending(format!("{shuffle} *")), Some(Reason::Repetition));
    assert_eq!(ending(format!("{shuffle} 1-0")), Some(Reason::Recorded));
}

#[test]
fn a_refusal_names_the_move_or_the_cause() {
    for (text, cause) in [
        ("1. e4 e5 2. Ke3", "Move 2 for White: “Ke3” is not a legal move"),
        ("[FEN \"4k3/8/8/8/8/8/8/4K2R b - - 0 31\"] 31... Kd8 32. O-O", "Move 32 for White"),
        ("1. e4 {oops", "never closed"),
        ("1. e4 (1. d4", "never closed"),
        ("1. e4 )", "never opened"),
        ("[Variant \"Chess960\"] 1. e4", "only standard chess"),
        (" \n ", "no game"),
        (&"(".repeat(65), "the limit is 64"),
        (&"x".repeat(1_000_001), "the limit for PGN is 1 MB"),
        ("8/8/8/8/8/8/8/4K3 w - - 0 1", "Black has no king"),
        ("4k3/4R3/8/8/8/8/8/4K3 w - - 0 1", "is in check"),
        ("P3k3/8/8/8/8/8/8/4K3 w - - 0 1", "a pawn cannot stand on a8"),
        ("4k3/8/8/8/8/8/8/4K2R w - - 65535 65535", "counters"),
    ] {
        let refusal = first_line(text).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn fen_takes_any_spacing_and_missing_counters() {
    for text in [
        format!("  {START}\r\n"),
        START.replace(' ', "_"),
        START.replace(" w ", "\tW  "),
        START.replace(" 0 1", ""),
    ] {
        assert_eq!(first_line(&text), Ok(Line::from(START)), "{text}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn pgn_round_trips(seed: u64, skipped in 0usize..3) {
        let game: Vec<_> = random_game(seed).into_iter().skip(skipped).collect();
        let line = Line { moves: game.iter().map(|step| step.1).collect(), ..Line::from(&game[0].0.fen()) };
        let names = ["Zoë \"Z\" \\".into(), "Black".into()];
        let table = take_up(ChessTranscript { names, ..settings(PEOPLE).new_game(Seed(1), line) });
        let text = pgn::write(table.game(), "2026.12.25");
        let entry = read_games(&text).unwrap().remove(0);
        prop_assert_eq!(entry.names.map(Option::unwrap), table.game().played.names.clone());
        let reopened = open(entry.line.unwrap(), PEOPLE);
        prop_assert_eq!(&reopened.game().plies, &table.game().plies);
        prop_assert_eq!(&reopened.game().played.line, &table.game().played.line);
        prop_assert_eq!(text.lines().find(|line| line.len() > 80), None);
    }
}

#[test]
fn a_game_from_move_0_survives_an_export() {
    let start = read_fen("4k3/8/8/8/8/8/4P3/4K3 w - - 0 0").unwrap().fen();
    let table = play(&start, "e4 Kd7 Ke2");
    assert_eq!(first_line(&pgn::write(table.game(), "2026.01.01")).unwrap(), table.game().played.line);
}

#[test]
fn an_audit_finds_the_first_stored_game_that_breaks_the_rules() {
    let mate = play(START, "f3 e5 g4 Qh4").game().played.line.clone();
    let verdict = |last: Line| {
        // Enough games for more than one slice.
        let lines = [vec![mate.clone(); 5000], vec![last]].concat();
        Table::start(Audit { lines, verdict: None }, RelayOptions::default())
            .finish()
            .game()
            .verdict
            .clone()
            .unwrap()
    };
    assert_eq!(verdict(first_line("1. e4 1-0").unwrap()), Ok(()));
    for (damaged, cause) in [
        (Line { moves: mate.moves[1..].into(), ..mate.clone() }, "e7e5 is not legal"),
        (Line { moves: mate.moves[..3].into(), ..mate.clone() }, "do not lead to its result"),
        (Line { start: START.replace("/8/8/8/8/", "/8/9/8/8/"), ..mate.clone() }, "position is refused"),
    ] {
        let (index, why) = verdict(damaged).unwrap_err();
        assert!(index == 5000 && why.contains(cause), "{index} {why}");
    }
}

const TAGGED: &str = r#"[Event "Club \"Open\""]
[Site "Zürich"]
[Date "1953.08.30"]
[Round "4.2"]
[White "A name that is a good deal longer than forty characters"]
[Black "?"]
[Result "*"]
[WhiteElo "2100"]
[BlackElo "1900"]
[PlyCount "2"]

1. e4 e5 *
"#;

fn imported(text: &str) -> Table<Scoresheet> {
    take_up(settings(PEOPLE).import(Seed(1), &read(Source::FenOrPgn(text.into())).unwrap()[0]).unwrap())
}

#[test]
fn an_export_has_the_tags_of_its_import() {
    let mut table = imported(TAGGED);
    assert_eq!(pgn::write(table.game(), "2026.12.25"), TAGGED);
    type_moves(&mut table, "Nf3");
    let played_on = TAGGED.replace("[PlyCount \"2\"]\n", "").replace("e5 *", "e5 2. Nf3 *");
    assert_eq!(pgn::write(table.game(), "2026.12.25"), played_on);
}

#[test]
fn a_branch_names_who_played_on_and_keeps_the_rest_as_its_original() {
    let original = imported(&TAGGED.replace("[PlyCount", "[ECO \"C20\"]\n[PlyCount"));
    let mut whole = settings(AGAINST_COMPUTER).branch(Seed(2), &original.game().played, 2);
    whole.name_the_person("Ada");
    let expected = r#"[Event "Casual game"]
[Site "Guess Four"]
[Date "2026.12.25"]
[Round "-"]
[White "Ada"]
[Black "Computer (medium)"]
[Result "*"]
[OriginalPlies "2"]
[OriginalEvent "Club \"Open\""]
[OriginalSite "Zürich"]
[OriginalDate "1953.08.30"]
[OriginalRound "4.2"]
[OriginalWhite "A name that is a good deal longer than forty characters"]
[OriginalWhiteElo "2100"]
[OriginalBlackElo "1900"]
[ECO "C20"]

1. e4 e5 *
"#;
    assert_eq!(pgn::write(take_up(whole).game(), "2026.12.25"), expected);

    let shorter = settings(PEOPLE).branch(Seed(2), &imported(expected).game().played, 1);
    let changes = [
        ("Ada", "White"),
        ("Computer (medium)", "Black"),
        ("Plies \"2", "Plies \"1"),
        ("[ECO", "[OriginalECO"),
        (" e5", ""),
    ];
    let expected = changes.iter().fold(expected.to_string(), |text, (old, new)| text.replace(old, new));
    assert_eq!(pgn::write(take_up(shorter).game(), "2026.12.25"), expected);
}

#[test]
fn a_branch_of_a_game_at_the_limits_can_still_be_stored() {
    let many: String = (0..95).map(|number| format!("[Tag{number} \"x\"]")).collect();
    for event in ["e".to_string(), "e".repeat(995)] {
        let text =
            format!("[Event \"{event}\"][Site \"s\"][Date \"d\"][Round \"r\"][White \"w\"]{many} 1. e4");
        let branch = settings(PEOPLE).branch(Seed(2), &imported(&text).game().played, 1);
        assert!(branch.is_consistent() && branch.tags.len() == pgn::MAX_TAGS);
    }
}

#[test]
fn comment_lines_change_nothing() {
    let lines = |text: &str| -> Vec<Line> {
        read(Source::FenOrPgn(text.into())).unwrap().into_iter().map(|entry| entry.line.unwrap()).collect()
    };
    let [first, second] = ["4k3/8/8/8/8/8/8/4K2R w K - bm Rh8+;", "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1"];
    let clean = lines(&format!("{first}\n{second}"));
    assert_eq!(clean.len(), 2);
    for mark in ["#", "  #", "//", ";", "%"] {
        let text = format!("{mark} 2 test positions\r\n{first}\n{mark}{first}\n{second} {mark} mate\n{mark}");
        assert_eq!(lines(&text), clean, "{mark}");
        assert_eq!(lines(&format!("{mark} one\n{first}\n{mark} the end")), clean[..1], "{mark}");
    }
    assert_eq!(lines("# A game\n1. f3 e5 {\n#2} 2. g4 Qh4 # 0-1\n# end"), lines("1. f3 e5 2. g4 Qh4# 0-1"));
}

#[test]
fn only_a_game_that_was_played_here_gets_the_date_of_its_record() {
    let has_date = |table: Table<Scoresheet>, date: &str| {
        pgn::write(table.game(), "2026.12.25").contains(&format!("[Date \"{date}\"]"))
    };
    assert!(has_date(play(START, "e4"), "2026.12.25"));
    assert!(has_date(imported(START), "2026.12.25"));
    assert!(has_date(imported("1. e4 1-0"), "????.??.??"));
}

#[test]
fn a_null_move_is_refused_in_every_spelling() {
    for null in
        ["--", "--!?", "Z0", "z0", "0000", "@@@@", "<>", "null", "pass", "—", "–", "-", "...", "(null)", ""]
    {
        let refusal = first_line(&format!("1. e4 {null} 2. e5 *")).unwrap_err();
        assert!(refusal.contains("Move 1 for Black") && refusal.contains("null move"), "{null}: {refusal}");
    }
    for text in ["1.-- e5", "1. e4 e5 2.Z0", "e4 -- e5", "1. e4 1...-- *"] {
        assert!(first_line(text).unwrap_err().contains("null move"), "{text}");
    }
}

#[test]
fn what_only_resembles_a_null_move_loads() {
    let clean = first_line("1. e4 e5 2. Nf3");
    assert!(clean.is_ok());
    for text in [
        "1. e4 (1. d4 -- 2. c4) e5 2. Nf3",
        "1. e4 --+ e5 +-- 2. Nf3 -+",
        "1. e4 {--} 1. ... e5 2. Nf3",
        "1. e4 1... e5 2. Nf3",
    ] {
        assert_eq!(first_line(text), clean, "{text}");
    }
    let black_begins = "[FEN \"4k3/8/8/8/8/8/4P3/4K3 b - - 0 7\"] 7. Kd7 8. e4";
    assert_eq!(first_line(black_begins).unwrap().moves.len(), 2);
}

#[test]
fn epd_goes_where_fen_does() {
    let position = "r3k3/8/8/8/8/8/8/4K2R w Kq -";
    for (operations, counters) in [
        (" bm O-O; id \"WAC.001\";", "0 1"),
        (" bm Rh8+", "0 1"),
        (";", "0 1"),
        (" c0 \"a comment; with 3/4 of everything\"; hmvc 7; fmvn 31;", "7 31"),
        (" 3 9 ;D1 20 ;D2 400", "3 9"),
        (" 3 9 bm O-O;", "3 9"),
    ] {
        let line = first_line(&format!("{position}{operations}"));
        assert_eq!(line, Ok(Line::from(&format!("{position} {counters}"))), "{operations}");
    }
    assert!(first_line(&format!("{START} moves e2e4")).is_err(), "moves are not dropped in silence");
}

#[test]
fn several_files_and_rows_of_positions_are_one_list() {
    let file = |name: &str, text: &str| (name.to_string(), text.to_string());
    let positions = format!("\u{feff}{START}\r\n\r\n8/8/8/8/8/8/8/K7 w - - bm Ka2;\r\n");
    let entries = read(Source::Files(vec![file("a.epd", &positions), file("b.pgn", "[White \"A\"] 1. e4")]));
    let titles: Vec<String> = entries.unwrap().iter().map(Entry::title).collect();
    assert_eq!(titles, ["Position", "Position (refused)", "A v ?"]);

    let refusal = read(Source::Files(vec![file("a.pgn", "1. e4"), file("b.pgn", "1. e4 {")])).unwrap_err();
    assert_eq!(refusal, "b.pgn: A comment that opens with { is never closed.");
}

#[test]
fn a_game_has_limits() {
    for (text, limit) in [
        ("Nf3 Nf6 Ng1 Ng8 ".repeat(3001), "the limit is 6,000 moves"),
        (format!("{} 1. e4", "[A \"b\"]".repeat(101)), "the limit is 100"),
        (format!("[Event \"{}\"] 1. e4", "x".repeat(1000)), "the limit is 1000 characters"),
    ] {
        assert!(first_line(&text).unwrap_err().contains(limit), "{limit}");
    }
}

mod slow {
    use super::*;

    #[test]
    fn mutated_pgn_and_fen_never_panic_and_what_loads_is_legal() {
        let alphabet: Vec<char> =
            "[]{}()\"\\;%$.-=/*+#x \n\r0123456789abcdefghKQRBNOkqrnpPé½…♘\0".chars().collect();
        let with_fen = "[FEN \"r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 1\"] 1. exd6 O-O 2. b8=Q *";
        let mut loaded = 0;
        for round in 0..120_000 {
            let mut dice = Seed(round).dice("fuzz", 0);
            let mut text: Vec<char> = [MESSY, with_fen, START][round as usize % 3].chars().collect();
            for _ in 0..=dice.below(4) {
                let at = dice.below(text.len());
                text.splice(
                    at..(at + dice.below(3)).min(text.len()),
                    (0..dice.below(3)).map(|_| alphabet[dice.below(alphabet.len())]),
                );
            }
            let text = String::from_iter(text);
            let lines = read_games(&text).into_iter().flatten().filter_map(|entry| entry.line.ok());
            for line in lines.chain(read_fen(&text).map(|position| Line::from(&position.fen()))) {
                assert_eq!(open(line, PEOPLE).game().refusal, None, "{text}");
                loaded += 1;
            }
        }
        assert!(loaded > 10_000);
    }
}
