//! What the inspector draws and exports, and how a run is replayed.

use std::collections::BTreeMap;

use guess_four::{
    games::{
        guess_four::{Duel, Message},
        page_options,
    },
    link::Link,
    runtime::{
        Action, Address, Order, PRESENT, Queued, RelayInput, RelayOptions, Schedule, Tamper, TraceFile,
    },
    seed::Seed,
};
use proptest::prelude::*;

use crate::table::{Table, code, duel, linked_duel, seeded};

/// Its first guess is message 4, the answer 5 and the report 6.
const GAME: &str = "seed=5&opens=left";
const RIGHT: Address = Address::worker(1);

#[test]
fn a_queue_holds_what_is_on_its_way_and_then_the_jobs() {
    let mut table = duel(&format!("{GAME}&experiment=delay:4"));
    table.finish();
    let trace = &table.trace;
    assert!(matches!(trace.queue_at(RIGHT, 3)[..], [Queued::Held(4)]));
    assert_eq!(trace.queue_at(RIGHT, 4), [Queued::Delayed(4)]);
    assert!(trace.queue_at(RIGHT, 5).iter().any(|queued| matches!(queued, Queued::Job { .. })));
    // The late arrow begins where the message was sent.
    assert_eq!(trace.arrow(4).unwrap().sent_at, Some(3));
}

#[test]
fn clocks_tell_causes_from_concurrent_messages() {
    let mut table = duel(GAME);
    table.finish();
    let order = |one, other| table.trace.arrow(one).unwrap().order(&table.trace.arrow(other).unwrap());
    assert_eq!(
        [order(0, 1), order(3, 4), order(4, 3)],
        [Order::Concurrent, Order::Before, Order::After].map(Some)
    );
}

#[test]
fn a_stall_is_told_only_from_its_own_moment_on() {
    let mut table = duel(&format!("{GAME}&experiment=drop:5"));
    table.wait(20_000);
    assert!(table.trace.stall_at(PRESENT).unwrap().contains("Lost: #5 (answer from right to left)"));
    assert_eq!(table.trace.stall_at(4), None);
}

#[test]
fn a_trace_file_opens_again_and_a_bad_one_is_refused() {
    let file = duel(&format!("{GAME}&experiment=duplicate")).finish().trace.to_file(Some("#/?seed=5".into()));
    let json = file.json();
    assert_eq!(TraceFile::parse(&format!("\u{feff}{json}")), Ok(file));
    assert!(TraceFile::parse(&json[..100]).unwrap_err().contains("not a whole trace"));
    assert!(
        TraceFile::parse(&json.replacen("\"version\":1", "\"version\":2", 1)).unwrap_err().contains("newer")
    );
    assert!(
        TraceFile::parse(&json.replacen("\"to\":\"main\"", "\"to\":\"x\"", 1))
            .unwrap_err()
            .contains("damaged")
    );
    let first_release = TraceFile::parse(include_str!("../fixtures/trace-v1.json")).unwrap();
    assert_eq!(
        (first_release.lane_names().join(" "), first_release.messages[3].label()),
        ("left main right".into(), "guess".into())
    );
}

/// ShiViz's parser refuses a log that breaks any of these.
fn check_shiviz_rules(log: &str) {
    let lines: Vec<&str> = log.lines().collect();
    assert_eq!(lines[..2], [r"(?<event>.*)\n(?<host>\S*) (?<clock>{.*})", ""]);
    let mut latest: BTreeMap<String, BTreeMap<String, u32>> = BTreeMap::new();
    for entry in lines[2..].chunks(2) {
        let (host, clock) = entry[1].split_once(' ').unwrap();
        let clock: BTreeMap<String, u32> = serde_json::from_str(clock).unwrap();
        let before = latest.get(host).cloned().unwrap_or_default();
        assert_eq!(clock[host], before.get(host).unwrap_or(&0) + 1, "its own count rises by one");
        assert!(before.iter().all(|(other, count)| clock[other] >= *count), "no count falls");
        for (other, &count) in clock.iter().filter(|(other, _)| *other != host) {
            assert!((1..=latest[other][other]).contains(&count), "it names only events that exist");
        }
        latest.insert(host.into(), clock);
    }
    assert_eq!(latest.len(), 3);
}

#[test]
fn a_bad_schedule_is_named() {
    for (schedule, cause) in [("1,zz", "“zz”, which is no step"), ("1-4000000000", "too long")] {
        let link = Link::to("").with("schedule", schedule);
        let mut reader = link.reader();
        page_options(&mut reader);
        assert!(reader.problems[0].contains("“schedule”") && reader.problems[0].contains(cause));
    }
    let mut table = duel(&format!("{GAME}&schedule=1,2,99"));
    assert_eq!(table.wait(1000).simulation.relay.impossible_action.as_ref().unwrap().to_string(), "99");
    let mut table = duel(&format!("{GAME}&schedule=1,2,b1"));
    assert_eq!(table.wait(1000).simulation.relay.impossible_action.as_ref().unwrap().to_string(), "b1");
}

#[test]
fn a_persons_requests_are_replayed_from_a_schedule() {
    let query = format!("{GAME}&left=human&right-secret=9876");
    let mut first = duel(&query);
    first.wait(1000).request(&Message::Choose { turn: 1, guess: code("9876") }).wait(9000);
    let schedule: Schedule = first.trace.schedule_to(first.trace.rows.len()).to_string().parse().unwrap();
    let (game, options) = linked_duel(&query);
    let mut second = Table::start(game, RelayOptions { schedule: schedule.clone(), ..options });
    assert_eq!(second.wait(100).game().moves, first.game().moves);
    assert!(!first.game().moves.is_empty());
}

#[test]
fn a_request_that_is_not_json_is_no_step() {
    for text in ["r", "r{bad}", "r}", "r{", "r{\"a\":[1,2}", "r\"é\\\"", "r\"\\"] {
        assert!(text.parse::<Schedule>().unwrap_err().contains("no step"), "{text}");
    }
}

#[test]
fn a_frame_that_can_never_go_is_named() {
    let dead_end =
        |query: &str| page_options(&mut Link::parse(&format!("#/?{query}")).reader()).dead_end().is_some();
    assert!(dead_end("controls=none") && dead_end("controls=start&paused=1"));
    assert!(!dead_end("controls=none&autostart=1") && !dead_end("controls=start,step&paused=1"));
}

#[test]
fn a_seed_takes_a_label_of_any_length() {
    let roll = |label: &str| Seed(1).dice(label, 0).seed();
    assert_ne!(
        roll("a label that is far longer than sixteen bytes"),
        roll("a label that is far longer than sixteen bites")
    );
}

fn any_press() -> impl Strategy<Value = RelayInput> {
    let tamper = prop::sample::select(vec![Tamper::Drop, Tamper::Duplicate, Tamper::Delay]);
    let arming = tamper.prop_map(|tamper| RelayInput::Arm(Some(tamper)));
    prop_oneof![4 => Just(RelayInput::Step), 1 => arming, 1 => Just(RelayInput::Redeliver)]
}

fn any_presses() -> impl Strategy<Value = Vec<RelayInput>> {
    prop::collection::vec(any_press(), 0..40)
}

fn steered(query: &str, presses: Vec<RelayInput>) -> Table<Duel> {
    let mut table = duel(&format!("{query}&paused=1"));
    table.wait(100);
    for press in presses {
        table.press(press).wait(10);
    }
    table
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_schedule_replays_a_steered_run_to_any_point(presses in any_presses(), cut in 2..40_usize) {
        let query = format!("{GAME}&off=deduplication&resend=1");
        let first = steered(&query, presses);
        let position = cut.min(first.trace.rows.len());
        let schedule: Schedule = first.trace.schedule_to(position).to_string().parse().unwrap();
        let (game, mut options) = linked_duel(&format!("{query}&paused=1"));
        options.schedule = schedule;
        let mut second = Table::start(game, options);
        second.wait(100);
        prop_assert_eq!(&second.simulation.relay.impossible_action, &None);
        prop_assert_eq!(&second.trace.rows[..], &first.trace.rows[..position]);
    }

    #[test]
    fn a_request_may_hold_any_text(texts in prop::collection::vec(r#"[\]\[{}",; \\é1r]{0,6}"#, 1..4)) {
        let requests = [serde_json::json!(texts[0]), serde_json::json!({ &texts[0]: { "all": texts } })];
        let [plain, nested] = requests.map(|json| Action::Request(json.to_string()));
        let schedule = Schedule(vec![plain, Action::Drop(4), nested, Action::Deliver(5)]);
        prop_assert_eq!(schedule.to_string().parse(), Ok(schedule));
    }

    #[test]
    fn any_run_makes_a_log_that_shiviz_reads(presses in any_presses()) {
        let table = steered(&format!("{GAME}&off=deduplication,ordering&resend=1"), presses);
        check_shiviz_rules(&table.trace.shiviz());
    }
}
