//! What every game's page decides: what is saved, what resumes, what is ranked, and which moves are taken.

use guess_four::{
    games::{self, mastermind::Round},
    history::{Caveat, Record},
    link::Link,
    play::{self, Arrival, Notes, Readiness, Resumption, Save},
    runtime::{Address, Fault, RelayInput, RelayOptions},
};
use proptest::prelude::*;
use serde_json::Value;

use crate::table::{Table, code, seeded};

const SAVE_V2: &str = include_str!("../fixtures/save-v2.txt");

/// A game from the history's fixture, without its marks.
fn record_of(game: &str) -> Record {
    let file: Value = serde_json::from_str(include_str!("../fixtures/history-v1.json")).unwrap();
    let records = file["records"].as_array().unwrap();
    let json = records.iter().find(|record| record["game"].get(game).is_some()).unwrap();
    let mut record = Record::parse(&json.to_string()).unwrap();
    record.marks.clear();
    record
}

/// A game that is under way, on a page with this link.
fn save_of(game: &str, link: &str) -> Save {
    Save {
        link: Link::parse(link),
        record: record_of(game),
        finished: false,
        begun: true,
        second_try: false,
        first_link: Link::parse(link),
        notes: Notes::default(),
    }
}

fn arrive(save: &Save, link: &str, arrival: Arrival) -> Option<Resumption> {
    save.resumption(&Link::parse(link), arrival, &|_| true)
}

fn round() -> Table<Round> {
    let link = Link::parse("#/mastermind?secret=1122");
    let settings = games::mastermind::Settings::read(&mut link.reader());
    let setup = settings.setup(guess_four::seed::Seed(1), games::mastermind::Points::FULL);
    let mut table = Table::start(Round::new(setup), RelayOptions::default());
    table.wait(1000);
    table
}

#[test]
fn saves_of_both_versions_open_whole() {
    let storage: Value = serde_json::from_str(include_str!("../fixtures/web-storage-v1.json")).unwrap();
    let text = storage["sessionStorage"]["guess-four:1:game:mastermind:/course/games/:"].as_str().unwrap();
    let first = Save::parse(text).unwrap();
    assert_eq!(first.record.player, "Ada");
    assert!(first.holds_work() && !first.second_try);

    let second = Save::parse(SAVE_V2).unwrap();
    assert_eq!(second.record, first.record);
    assert_eq!(second.notes.get("crossed-out"), Some("5"));
    assert_eq!(second.first_link.get("secret"), Some("1122"));
    assert!(second.second_try);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn any_note_survives_a_reload(note in "(?s).{0,40}", finished: bool, second_try: bool) {
        let mut save = Save { finished, second_try, ..save_of("mastermind", "#/mastermind?level=hard") };
        save.notes.set("note", note);
        prop_assert_eq!(Save::parse(&save.text()), Some(save));
    }
}

#[test]
fn a_save_that_is_cut_short_loses_its_extras_or_is_refused() {
    let end_of_record = SAVE_V2.find("\n\n").unwrap();
    for length in 0..SAVE_V2.len() {
        assert_eq!(Save::parse(&SAVE_V2[..length]).is_some(), length >= end_of_record, "{length}");
    }
}

#[test]
fn a_link_resumes_only_the_game_that_it_means() {
    let save = save_of("mastermind", "#/mastermind?level=hard&seed=5");
    for (link, resumes) in [
        ("#/mastermind", true),
        ("#/mastermind?level=hard", true),
        ("#/mastermind?level=hard&theme=dark&inspect=1", true),
        ("#/mastermind?level=easy", false),
        ("#/mastermind?level=hard&seed=5", false),
    ] {
        assert_eq!(arrive(&save, link, Arrival::Followed).is_some(), resumes, "{link}");
    }
}

#[test]
fn an_exercise_runs_from_its_beginning_and_its_experiment_strikes_no_later_game() {
    for experiment in ["experiment=drop", "off=ordering", "resend=1"] {
        let link = format!("#/housie?{experiment}");
        let save = save_of("housie", &link);
        for arrival in [Arrival::Followed, Arrival::Returned, Arrival::Framed] {
            assert_eq!(arrive(&save, &link, arrival), None);
        }
        assert_eq!(arrive(&save, "#/housie", Arrival::Followed).unwrap().link, Link::to("housie"));
    }
}

#[test]
fn a_finished_game_survives_a_reload_but_not_a_new_visit() {
    let save = Save { finished: true, ..save_of("memory", "#/memory") };
    assert!(save.outlives_reload());
    assert!(arrive(&save, "#/memory", Arrival::Returned).is_some());
    assert_eq!(arrive(&save, "#/memory", Arrival::Followed), None);
}

#[test]
fn a_frame_leads_back_to_the_teachers_puzzle_if_that_still_fits_the_rules() {
    let mut save = save_of("mastermind", "#/mastermind");
    save.first_link = Link::parse("#/mastermind?secret=1122");
    let asked = Link::parse("#/mastermind?embed=1");
    let link_if = |fits: bool| save.resumption(&asked, Arrival::Framed, &|_| fits).unwrap().link.to_string();
    assert_eq!(link_if(true), "#/mastermind?embed=1&secret=1122");
    assert_eq!(link_if(false), "#/mastermind?embed=1");
}

#[test]
fn undo_brings_back_a_game_with_its_own_settings_and_id() {
    let save = save_of("mastermind", "#/mastermind?level=hard&secret=12345678");
    let resumed = arrive(&save, "#/mastermind?level=easy&theme=dark", Arrival::Undo).unwrap();
    assert_eq!(resumed.link.to_string(), "#/mastermind?theme=dark&level=hard&secret=12345678");
    assert_eq!(resumed.record, save.record);
}

#[test]
fn only_a_persons_unfinished_game_with_a_move_is_worth_an_undo() {
    let save = save_of("mastermind", "#/mastermind");
    assert!(save.holds_work());
    assert!(!Save { begun: false, ..save.clone() }.holds_work());
    assert!(!Save { finished: true, ..save }.holds_work());
    assert!(!save_of("guess-four", "#/").holds_work());
}

#[test]
fn a_game_of_chess_is_put_aside_with_or_without_its_referee() {
    let save_from = |pgn: &str, finished| {
        let settings = games::chess::ChessSettings::read(&mut Link::to("chess").reader());
        let entry = games::chess::read_games(pgn).unwrap().remove(0);
        let mut save = Save { begun: false, finished, ..save_of("chess", "#/chess") };
        save.record.game =
            games::AnyTranscript::Chess(settings.import(guess_four::seed::Seed(1), &entry).unwrap());
        save
    };
    let save = save_from("1. e4 e5", false);
    assert!(save.holds_work());
    assert_eq!(save.version().label, "White v Computer (medium), 1 move, up to e7e5");
    assert_eq!(Save::parse(&save.version().text), Some(save));
    assert!(save_from("1. e4 1-0", true).holds_work(), "the history takes no imported result");
    assert!(!save_from("1. f3 e5 2. g4 Qh4#", true).holds_work());
    assert!(!save_from("[Event \"No move\"]", false).holds_work());
}

#[test]
fn a_reload_after_stepping_to_an_answer_costs_the_rank() {
    let mut table = round();
    table.press(RelayInput::Pause);
    let guess = table.game().guess(code("0123"));
    table.request(&guess);
    assert!(!play::gives_second_try(&table.simulation.relay));
    table.press(RelayInput::Step);
    assert!(play::gives_second_try(&table.simulation.relay));

    let save = Save { second_try: true, ..save_of("mastermind", "#/mastermind") };
    let record = arrive(&save, "#/mastermind", Arrival::Returned).unwrap().record;
    assert_eq!(record.marks, [Caveat::Assisted]);
    assert_eq!(play::unranked_words(&record).unwrap(), "Unranked: it was assisted.");
}

#[test]
fn a_supplied_seed_or_secret_costs_the_rank() {
    for link in ["#/?seed=1", "#/?right-secret=0123", "#/mastermind?secret=0123"] {
        assert_eq!(play::marks_at_start(&Link::parse(link)), [Caveat::Supplied]);
    }
    assert_eq!(play::marks_at_start(&Link::parse("#/mastermind?level=hard")), []);
}

#[test]
fn a_lesson_has_no_notes_about_rank() {
    let is_lesson = |link| play::is_lesson(&games::page_options(&mut Link::parse(link).reader()));
    assert!(is_lesson("#/?embed=1") && is_lesson("#/?experiment=drop") && is_lesson("#/?projector=1"));
    assert!(!is_lesson("#/?seed=1&inspect=1"));
}

#[test]
fn a_paused_game_takes_one_move_and_a_failed_game_none() {
    let mut table = round();
    assert_eq!(Readiness::of(&table.simulation.relay, true), Readiness::Ready);

    table.press(RelayInput::Pause);
    assert_eq!(Readiness::of(&table.simulation.relay, false).refusal(), None);
    assert!(Readiness::of(&table.simulation.relay, true).refusal().unwrap().contains("paused"));

    table.press(RelayInput::Fault(1, Address::worker(0), Fault::Crashed));
    assert_eq!(Readiness::of(&table.simulation.relay, false), Readiness::Failed);
}

#[test]
fn copy_link_leads_to_the_game_on_show_and_gives_no_secret_away() {
    let started_with = Link::parse("#/?left=human&right-secret=0123&off=ordering&theme=dark");
    assert_eq!(play::link_to_game(&started_with, None).to_string(), "#/?left=human&off=ordering");

    let link = play::link_to_game(&started_with, Some(Link::parse("#/?seed=7")));
    let now = Link::parse("#/?left=minimax&speed=max&embed=1");
    assert_eq!(play::with_view_of(&now, link).to_string(), "#/?seed=7&off=ordering&speed=max");
}
