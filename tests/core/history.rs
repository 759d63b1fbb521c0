use guess_four::{
    games::{AnyTranscript, GameKind, chess::START},
    history::{
        Caveat, Filter, MAX_FILE_BYTES, MILLISECONDS_PER_DAY, Record, Summary, export_csv, export_json,
        export_json_files, import_json, periods, player_names, top_scores,
    },
    runtime::AnyJudge,
    text::checksum,
};

/// One game of each kind, as release 1.0 exported them.
const FIXTURE: &str = include_str!("../fixtures/history-v1.json");
/// The fields that version 1 has gained since: a seal, and a chess game's tags.
const SEALED_FIXTURE: &str = include_str!("../fixtures/history-v1-sealed.json");

fn one_of_each() -> Vec<Record> {
    import_json(FIXTURE).unwrap()
}

fn summaries() -> Vec<Summary> {
    one_of_each().iter().map(Summary::of).collect()
}

fn memory_game(player: &str, amount: u32) -> Summary {
    Summary { player: player.into(), amount, ..summaries().remove(3) }
}

#[test]
fn the_version_1_fixture_opens_whole() {
    let records = one_of_each();
    assert_eq!(export_json(&records), FIXTURE);
    assert_eq!(export_json_files(&records), [FIXTURE]);
    assert_eq!(import_json(&format!("\u{feff}\r\n {}", FIXTURE.replace('\n', "\r\n"))).unwrap(), records);
    let ranked: Vec<bool> = summaries().iter().map(|game| game.ranked).collect();
    assert_eq!(ranked, [false, false, true, true, true]);
}

#[test]
fn the_sealed_fixture_opens_whole_and_ranked() {
    let records = import_json(SEALED_FIXTURE).unwrap();
    assert_eq!(export_json(&records), SEALED_FIXTURE);
    assert!(records[0].marks.is_empty() && records[0].seal.is_some());
    let AnyTranscript::Chess(played) = &records[0].game else { panic!("it is a game of chess") };
    assert_eq!(played.tags[0], ("Event".into(), "Club night".into()));
}

#[test]
fn each_game_is_measured_in_its_own_words() {
    let lengths: Vec<String> = summaries().iter().map(Summary::amount_in_words).collect();
    assert_eq!(lengths, ["5 guesses", "2 guesses", "23 numbers", "900 points", "2 moves"]);
}

#[test]
fn an_edited_export_imports_unranked() {
    let mut memory = one_of_each().remove(3);
    let marks_after = |text: &str| import_json(text).unwrap().remove(0).marks;
    let ranked = export_json(&[memory.clone().sealed()]);
    assert_eq!(marks_after(&ranked), []);
    assert_eq!(marks_after(&ranked.replace(",\"", ",\r\n  \"")), [], "its layout is no part of it");
    let without_seal = format!("{}}}]}}", &ranked[..ranked.find(",\"seal\"").unwrap()]);
    memory.mark(Caveat::Assisted);
    let assisted = export_json(&[memory.sealed()]);
    for edited in [
        assisted.replace("[\"assisted\"]", "[]"),
        ranked.replace("Zoë", "Ada"),
        ranked.replace("fixture-3-s", "a-copy"),
        ranked.replace("1798459200000", "1798459200001"),
        without_seal,
    ] {
        assert_eq!(marks_after(&edited), [Caveat::Edited], "{edited}");
        let laundered = export_json(&import_json(&edited).unwrap()).replace("[\"edited\"]", "[]");
        assert_eq!(marks_after(&laundered), [Caveat::Edited], "{laundered}");
    }
}

#[test]
fn summaries_round_trip() {
    for summary in summaries() {
        assert_eq!(Summary::parse(&summary.line()), Some(summary));
    }
    assert_eq!(Summary::parse("1\ta\t5\tmemory\tAda\t1\tlevel 3\t900\t4 pads").unwrap().amount, 900);
    assert_eq!(Summary::parse("2\ta\t5\tmemory\tAda\t1\tlevel 3\t900\t4 pads"), None);
}

#[test]
fn letter_case_does_not_make_another_player() {
    let games = [
        memory_game("Zoë", 500),
        memory_game("ZOË", 1200),
        memory_game("Ada", 700),
        Summary { ranked: false, ..memory_game("Bo", 9000) },
    ];
    assert_eq!(top_scores(&games, GameKind::Memory, 5), [("ZOË".into(), 1200), ("Ada".into(), 700)]);
    assert_eq!(top_scores(&games, GameKind::Chess, 5), []);
    assert_eq!(player_names(&games, "Cy"), ["Ada", "Bo", "Cy", "Zoë"]);
    let filter = Filter { kind: None, player: "zoë".into() };
    assert_eq!(games.map(|game| filter.admits(game.kind, &game.player)), [true, true, false, false]);
}

#[test]
fn games_with_no_name_can_be_chosen_too() {
    let games = [memory_game("", 500), memory_game("Ada", 700)];
    let [nobody, ada] = player_names(&games, "").try_into().unwrap();
    assert_eq!(ada, "Ada");
    let filter = Filter { kind: Some(GameKind::Memory), player: nobody };
    assert_eq!(games.map(|game| filter.admits(game.kind, &game.player)), [true, false]);
    assert_eq!(filter.describe(1), "1 Memory game with no name");
    assert_eq!(Filter::read(&mut filter.link().reader()), filter);
}

#[test]
fn a_filter_names_its_games() {
    let filter = Filter { kind: Some(GameKind::Housie), player: "Ada".into() };
    assert!(filter.admits(GameKind::Housie, "Ada") && !filter.admits(GameKind::Memory, "Ada"));
    assert_eq!(filter.describe(3), "3 Housie games by Ada");
    assert_eq!(Filter::default().describe(1), "1 game");
}

#[test]
fn a_game_stays_on_its_day_when_the_clocks_change() {
    const HOUR: i64 = 3_600_000;
    const OCTOBER_30: i64 = 20_756;
    // In New York, summer time ends on 1 November 2026 at 06:00 UTC.
    let change = (OCTOBER_30 + 2) * MILLISECONDS_PER_DAY + 6 * HOUR;
    let new_york = |time: u64| if (time as i64) < change { -4 * HOUR } else { -5 * HOUR };
    let at = |time: i64| Summary { time: time as u64, ..memory_game("", 0) };
    let half_past_midnight = OCTOBER_30 * MILLISECONDS_PER_DAY + 4 * HOUR + HOUR / 2;
    let games = [at(change + 30 * HOUR), at(half_past_midnight)];
    let mut days_played = Vec::new();
    for period in periods(&games, &new_york) {
        if period.played > 0 {
            days_played.push(period.first_day);
        }
    }
    assert_eq!(days_played, [OCTOBER_30, OCTOBER_30 + 3]);
}

#[test]
fn ten_periods_hold_every_game_however_far_apart() {
    let at = |day: u64| Summary { time: day * MILLISECONDS_PER_DAY as u64, ..summaries().remove(1) };
    for (last_day, days) in [(0, 1), (9, 1), (10, 2), (19, 2), (20, 3), (2_900_000, 290_001)] {
        let periods = periods(&[at(last_day), at(0)], &|_| -1);
        assert_eq!((periods.len(), periods[0].days), (10, days));
        assert_eq!(periods.iter().map(|period| period.won).sum::<u32>(), 2);
    }
    assert_eq!(periods(&[], &|_| 0), []);
}

#[test]
fn csv_keeps_names_and_leading_zeros_as_text() {
    let csv = export_csv(&one_of_each(), |time| time.to_string());
    assert!(csv.contains("mastermind,'=1+1,easy,won,2,no,'0042,'0123 0042\r\n"), "{csv}");
    assert!(csv.contains("memory,\"<b>x</b>, \"\"Zoë\"\"\",4 pads,level 3,900,yes"), "{csv}");
}

#[test]
fn a_bad_file_is_refused_with_the_reason() {
    for (text, cause) in [
        (FIXTURE[..FIXTURE.len() / 2].to_string(), "damaged or of another kind: it stops short"),
        (export_csv(&one_of_each(), |_| String::new()), "only files from “Export JSON”"),
        (String::new(), "damaged"),
        (FIXTURE.replacen("\"version\":1", "\"version\":2", 1), "The file is from a newer version"),
        (
            FIXTURE.replacen("{\"version\":1", "{\"version\":2", 1),
            "Game 1 in the file is from a newer version",
        ),
        (FIXTURE.replace("guess-four-history", "other"), "not a Guess Four history"),
        (FIXTURE.replace("\"secret\":\"0042\"", "\"secret\":\"0043\""), "Game 2 in the file is damaged"),
        (FIXTURE.replace(START, "nonsense"), "Game 5 in the file is damaged"),
        (FIXTURE.replace(r#"{"winner":"black","reason":"checkmate"}"#, "null"), "it has no result"),
        (SEALED_FIXTURE.replace("\"Event\"", "\"Event] 1-0\""), "Game 1 in the file is damaged"),
        (" ".repeat(MAX_FILE_BYTES + 1), "the limit is 64 MB"),
    ] {
        let refusal = import_json(&text).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn whatever_a_changed_digit_leaves_readable_can_be_listed_and_taken_up() {
    let mut accepted = 0;
    for json in one_of_each().iter().map(Record::json) {
        for (at, _) in json.match_indices(char::is_numeric) {
            for other in ["0", "9", "25"] {
                let Ok(record) = Record::parse(&[&json[..at], other, &json[at + 1..]].concat()) else {
                    continue;
                };
                assert_eq!(export_csv(std::slice::from_ref(&record), |_| String::new()).lines().count(), 2);
                assert!(!judge_of(record.game).seats().is_empty());
                accepted += 1;
            }
        }
    }
    assert!(accepted > 100);
}

#[test]
fn a_game_that_lacks_its_last_move_is_a_save_and_no_finished_game() {
    let lists_of_moves = ["/game/guess-four/moves", "/game/mastermind/clues", "/game/housie/called"];
    for (record, moves) in one_of_each().iter().zip(lists_of_moves) {
        let mut json = serde_json::to_value(record).unwrap();
        json.pointer_mut(moves).unwrap().as_array_mut().unwrap().pop();
        let save = Record::parse(&json.to_string()).unwrap();
        let refusal = import_json(&export_json(&[save])).unwrap_err();
        assert_eq!(refusal, "Game 1 in the file is damaged: it has no result.");
    }
}

#[test]
fn the_checksum_in_stored_keys_never_changes() {
    assert_eq!(checksum("#/mastermind?secret=9753"), "4b467b38be76");
}

mod slow {
    use super::*;

    #[test]
    fn every_export_imports_again_however_many_games_it_has() {
        let chess = one_of_each().remove(4);
        for (games, expected_files) in [(100_001, 1), (200_000, 2)] {
            let files = export_json_files(&vec![chess.clone(); games]);
            assert_eq!(files.len(), expected_files);
            assert_eq!(files.iter().map(|file| import_json(file).unwrap().len()).sum::<usize>(), games);
        }
    }
}

fn judge_of(transcript: AnyTranscript) -> Box<dyn AnyJudge> {
    macro_rules! first_that_fits {
        ($($name:ident: $folder:ident::$judge:ident,)+) => {
            $(if let Some(judge) = transcript.clone().into_game::<guess_four::games::$folder::$judge>() {
                return Box::new(judge);
            })+
        };
    }
    guess_four::with_every_game!(first_that_fits);
    unreachable!("every transcript is of a listed game")
}
