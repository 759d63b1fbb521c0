//! The format of a lesson's file, which may be a stranger's.

use guess_four::{
    course::{Mistake, is_lesson},
    lessons::{
        Attempt, Claim, LESSONS, Lesson, MAX_LESSON_BYTES, Outcome, Press, Purpose, Review, Study, TEMPLATE,
        lesson_named,
    },
    seed::Seed,
};

const FIXTURE: &str = include_str!("../fixtures/last-seat-v1.md");
/// In place of Office's first line, it makes a lesson whose states never repeat.
const TICKING: &str = "sold = []\nn = 0\nschedule tick\njob tick:\n  n = n + 1\n  schedule tick\n";

fn edited(old: &str, new: &str) -> String {
    assert!(FIXTURE.contains(old), "{old}");
    FIXTURE.replacen(old, new, 1)
}

/// A mistake's message, if it is named at the line that has this text.
fn told_at(text: &str, place: &str, line: u32, message: String) -> String {
    let found = text.lines().nth(line as usize - 1).unwrap();
    assert!(found.contains(place), "“{message}” is at line {line}, “{found}”, and not at “{place}”");
    message
}

fn refusal(old: &str, new: &str, place: &str) -> String {
    let text = edited(old, new);
    let Mistake { line, message } = Lesson::read(&text).expect_err(new);
    told_at(&text, place, line, message)
}

fn failed_claims(text: &str) -> Vec<Claim> {
    let claims = Review::with_seeds(&Lesson::read(text).unwrap(), 2).last().unwrap();
    claims.into_iter().filter(|claim| !claim.holds).collect()
}

fn studied(text: &str, choices: &str) -> Study {
    let attempt = Attempt { choices: choices.parse().unwrap(), ..Attempt::new(Seed(0)) };
    Study::new(&Lesson::read(text).unwrap(), &attempt, Purpose::Practice { owed: Vec::new() })
}

fn story_with(words: &str) -> String {
    let lesson = Lesson::read(&edited("A theatre", &format!("{words}|"))).unwrap();
    lesson.puzzle(Seed(0)).story.split('|').next().unwrap().into()
}

#[test]
fn a_file_of_version_1_opens_and_grades_as_it_did() {
    let lesson = Lesson::read(FIXTURE).unwrap();
    assert_eq!((lesson.name.as_str(), lesson.number(), lesson.idea.sightings.len()), ("last-seat", None, 1));
    let attempt: Attempt = "7/j3,j2,1-6/look".parse().unwrap();
    assert_eq!(lesson.outcome(&attempt), Outcome::Mended);
    assert_eq!(lesson.outcome(&Attempt { repair: Some("ask-twice".into()), ..attempt }), Outcome::Solved);
    assert!(is_lesson(FIXTURE) && !is_lesson(include_str!("../fixtures/token-ring-v1.md")));
}

#[test]
fn the_template_and_the_file_in_the_manual_pass_their_review() {
    assert_eq!(failed_claims(TEMPLATE), []);
    let manual = include_str!("../../docs/lessons.md").split("````").nth(1).unwrap();
    assert_eq!(failed_claims(manual.trim_start_matches("markdown\n")), []);
}

#[test]
fn a_file_deals_alike_however_it_was_saved_or_named() {
    let deal = |lesson: Lesson| {
        let puzzle = lesson.puzzle(Seed(3));
        (puzzle.story, puzzle.goal, puzzle.hints, lesson.solution(Seed(3)))
    };
    let expected = deal(Lesson::read(FIXTURE).unwrap());
    for text in [
        format!("\u{feff}{}", FIXTURE.replace('\n', "\r\n")),
        FIXTURE.replace('\n', "  \n"),
        FIXTURE.replace('\n', "\n\n"),
        FIXTURE.replace("  ", "\t"),
        FIXTURE.replace("  ", "\u{a0}\u{a0}"),
        FIXTURE.replace("## Goal", "### GOAL").replace("\n- Leave", "\n1. Leave").replace("Right:", "right:"),
        FIXTURE.trim_end().into(),
    ] {
        assert_eq!(deal(Lesson::read(&text).unwrap_or_else(|mistake| panic!("{mistake}\n{text}"))), expected);
    }
    let own = Lesson::read_own(FIXTURE).unwrap();
    assert_eq!(own.storage_key(), "lesson:own.last-seat");
    assert_eq!(deal(own), expected);
}

#[test]
fn holes_have_the_values_that_the_manual_gives() {
    for (hole, value) in [
        ("{1 + 2 * 3} {(1 + 2) * 3} {-7 / 2} {-7 % 2}", "7 9 -4 1"),
        ("{[1, 2] + [2, 3] - 1} `{[Ann, \"x\"]}` {[]}", "2 and 3 `[Ann, \"x\"]` none"),
        ("{not 1 == 2 and yes} {no and 1} {\"a\" if 3 not in [1] else \"b\"}", "yes no a"),
        ("{[n * n for n in sorted [3, 1, 2] if n > 1]} {buyers[2]}", "4 and 9 Bo"),
        ("{count of letters of \"née\"} {sum of [1, 2]} {max of buyers} {first of []}", "3 3 Cy nothing"),
        ("{[1, Bo] > [1, Ann]} {\"stop\" starts with \"st\"} {{x}} {\"}\"}", "yes yes {x} }"),
        ("<b>&amp;</b>", "<b>&amp;</b>"),
    ] {
        assert_eq!(story_with(hole), value);
    }
}

#[test]
fn a_mistake_is_named_at_its_line() {
    for (old, new, place, words) in [
        ("format: 1", "format: 2", "format", "reads format 1"),
        ("summary:", "sumary:", "sumary", "no “sumary”"),
        ("summary:", "exercise: commit/nap\nsummary:", "nap", "stages of commit"),
        ("## Hints", "## Tips", "Tips", "headings are"),
        ("## Hints", "## Goal ", "Goal ", "twice"),
        ("`ask-twice`", "`look`", "Each buyer asks again", "listed twice"),
        ("```goal", "```gaol", "gaol", "“```goal”"),
        ("Right:", "Good:", "Good", "“Right:” or “Wrong:”"),
        ("{unlucky}", "{unluky}", "unluky", "Nothing is called “unluky”"),
        ("{unlucky}", "{unlucky", "{unlucky", "no “}”"),
        ("{unlucky}", "{buyers[4]}", "buyers[4]", "no item 4"),
        ("late, unlucky =", "late, unlucky, fourth =", "fourth", "too few items"),
        ("buyers = [", "over = 1\nbuyers = [", "over = 1", "has a meaning already"),
        ("buyers = [", "seats = [Ann]\nbuyers = [", "```deal", "each thread once"),
        ("thread Office", "thread office", "thread office", "with a capital"),
        ("thread Office", "thread Ann", "thread Ann", "already"),
        ("send ask to Office", "send ask to Ofice", "Ofice", "No thread is called Ofice"),
        ("send ask to Office", "send ask Office", "ask Office", "“to” is missing"),
        ("if sold == []:", "if slod == []:", "slod", "Nothing is called “slod”"),
        ("sold = []", "sold = false", "false", "Write “yes”, “no” or “nothing”."),
        ("if sold == []:", "else:", "else", "no “if”"),
        ("sold = []", "sold = “”", "“”", "straight double quotes"),
        ("sold = []", "sold = Ann.x", "Ann.x", "share nothing"),
        ("sold = []", "sold = []\nkeep x = 1", "keep", "before all others"),
        ("schedule buy", "start timer buy", "start timer", "is a job"),
        ("schedule buy", "schedule lunch", "lunch", "No job or timer"),
        ("to sender\n", "to sender\n   sold = []\n", "   sold", "not indented like"),
        ("Office.sold == [early", "Office.seat == [early", "Office.seat", "Office has no variable “seat”"),
        ("Office.sold == [early", "Office.sold = [early", "sold = [early", "“==”"),
        ("if over and", "when over and", "when over", "if CONDITION"),
        ("## Goal", "```faults\nlosses: lots\n```\n## Goal", "lots", "or “any”"),
        ("## Goal", "```faults\ncrashes: 1 of Di\n```\n## Goal", "of Di", "No thread is called Di"),
    ] {
        let message = refusal(old, new, place);
        assert!(message.contains(words), "{new}: {message}");
    }
}

#[test]
fn each_limit_is_refused_by_name() {
    let doubling: String = (0..12).map(|n| format!("v{} = [v{n}, v{n}]\n", n + 1)).collect();
    let forty = format!("[{}]", ["1"; 40].join(","));
    let variables: String = (0..30).map(|n| format!("v{n} = 1\n")).collect();
    for (old, new, words) in [
        ("A theatre", "x".repeat(MAX_LESSON_BYTES), "32,000 bytes"),
        ("Right:", format!("Right: {}", "x".repeat(25_000)), "veiled for students"),
        ("A theatre", "x".repeat(3_000), "2,000 characters"),
        ("A theatre", format!("{{{}1{}}}", "(".repeat(100), ")".repeat(100)), "nested too deeply"),
        ("A theatre", format!("{{{}yes}}", "not ".repeat(100)), "nested too deeply"),
        ("A theatre", format!("{{1{}}}", "+1".repeat(5_000)), "300 words"),
        (
            "A theatre",
            format!("{{[[[1 for a in {forty}] == 1 for b in {forty}] == 1 for c in {forty}]}}"),
            "too much work",
        ),
        ("A theatre", "{2147483647 + 1}".into(), "has no value"),
        ("A theatre", "{1 / 0}".into(), "has no value"),
        ("buyers = [", format!("v0 = 1\n{doubling}buyers = ["), "value is too large"),
        ("[Ann, Bo, Cy]", "[A, B, C, D, E, F, G, H, I]".into(), "8 threads"),
        ("sold = []", "sold = []\n".repeat(61), "60 lines"),
        ("sold = []", format!("{variables}sold = []"), "too many variables"),
        ("schedule buy", "schedule buy\n".repeat(9), "too many jobs"),
        ("schedule buy", format!("send ask to [{}]", ["Office"; 20].join(",")), "Too many messages"),
    ] {
        let message = Lesson::read(&edited(old, &new)).expect_err(words).message;
        assert!(message.contains(words), "{words}: {message}");
    }
}

#[test]
fn the_review_names_each_flaw_at_its_line() {
    for (old, new, place, words) in [
        ("Office.sold == [early, late]", "Office.sold == []", "## Goal", "met before any choice"),
        ("Office.sold == [early, late]", "Office.sold == [Office]", "## Goal", "No run"),
        ("Office.sold == [early, late]", "over", "## Goal", "“introduction: yes”"),
        ("Office.sold == [early, late]", "count of Office.sold == 2", "## Goal", "fits 60 of 60"),
        ("Right:", "Wrong:", "`look`", "keeps the promise in every run"),
        ("Wrong:", "Right:", "`ask-twice`", "have the same seat"),
        ("sold > 1", "sold > 3", "## Promise", "unrepaired lesson keeps"),
        ("if over and", "if yes and", "## Promise", "before any step"),
        ("sold = sold + sender", "sold = 1 + sender", "1 + sender", "has no value"),
        ("sold = []\n", TICKING, "---", "too large to search"),
    ] {
        let text = edited(old, new);
        let claims = failed_claims(&text);
        let claim = claims.iter().find(|claim| claim.words.contains(words));
        let claim = claim.unwrap_or_else(|| panic!("{new}: {claims:?}"));
        told_at(&text, place, claim.line, claim.words.clone());
    }
}

#[test]
fn a_run_that_never_ends_breaks_a_promise_only_if_it_gets_nowhere() {
    let beating = "sold = []\nlit = no\nstart timer beat\ntimer beat:\n  lit = not lit\n  start timer beat\n";
    let text = edited(
        "again when it books\n\n```thread Office\nsold = []\n",
        &format!("again\n```thread Office\n{beating}"),
    );
    assert_eq!(failed_claims(&text), []);
    let idle = failed_claims(&text.replace("    sold = sold + sender", "    lit = no"));
    assert!(idle[0].words.ends_with("Nobody gets the seat. The last steps repeat for ever."), "{idle:?}");
}

#[test]
fn a_mistake_that_only_some_seeds_deal_is_told_in_place_of_the_story() {
    let lesson = Lesson::read(&edited(
        "buyers = [",
        "n = one of [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]\nshare = 9 / n\nbuyers = [",
    ))
    .unwrap();
    let seed = (0..100).map(Seed).find(|&seed| lesson.deal(seed).is_err()).unwrap();
    let mut study = Study::new(&lesson, &Attempt::new(seed), Purpose::Practice { owed: Vec::new() });
    study.press(Press::Hint);
    assert!(study.puzzle().story.contains("Line 13: 9 / 0 has no value") && !study.is_solved());
}

#[test]
fn a_run_that_is_cut_short_says_why() {
    let mut study = studied(&edited("sold = sold + sender", "sold = 1 + sender"), "j1,1-3");
    assert!(study.advice().unwrap().ends_with("Line 30: 1 + Ann has no value."), "{:?}", study.advice());
    assert!(study.on_show().offers().iter().all(|job| job.choices.is_empty() && job.obstacle.is_none()));
    study.press(Press::Undo);
    assert_eq!(study.advice(), None);

    let study = studied(&edited("sold = []\n", TICKING), &["j4"; 200].join(","));
    assert!(study.advice().unwrap().starts_with("A run may have 200 steps"));
}

#[test]
fn help_claims_no_more_than_the_search_has_found() {
    let impossible = edited("Office.sold == [early, late]", "Office.sold == [Office]");
    let mut study = studied(&impossible, "j1");
    study.press(Press::Hint);
    assert!(study.advice().unwrap().starts_with("No run meets this goal"));
    study.press(Press::ShowSolution);
    assert!(study.advice().unwrap().ends_with("the search found none."));

    let mut study = studied(&impossible.replacen("sold = []\n", TICKING, 1), "j1");
    study.press(Press::Hint);
    assert!(study.advice().unwrap().starts_with("There are too many runs"));
}

#[test]
fn a_guard_sees_the_message_its_sender_and_the_threads_variables() {
    let text = edited("send ask to", "send ask(1, 2) to");
    let text = text.replacen("on ask:", "on ask(m, n) when [sender, m, n, sold] == [Bo, 1, 2, []]:", 1);
    let mut offers = studied(&text, "j1,j2,j3").on_show().offers();
    offers.retain(|offer| offer.obstacle.is_none());
    assert_eq!(offers.iter().map(|offer| &offer.place).collect::<Vec<_>>(), ["Bo → Office"]);
}

#[test]
fn the_students_edition_does_not_say_which_repair_is_right_and_plays_alike() {
    for lesson in LESSONS.iter() {
        let text = lesson.for_students();
        let theirs = Lesson::read(&text).unwrap();
        assert!(!text.contains("\nRight:") && !text.contains("\nWrong:"));
        assert!(
            text.lines()
                .filter(|line| line.starts_with("## Repair"))
                .is_sorted_by_key(|line| line.split('`').nth(1))
        );
        assert_eq!(theirs.for_students(), text);
        let (ours, theirs) = (lesson.puzzle(Seed(4)), theirs.puzzle(Seed(4)));
        assert_eq!(
            (&ours.story, &ours.goal, &ours.setup.threads),
            (&theirs.story, &theirs.goal, &theirs.setup.threads)
        );
        for repair in ours.repairs() {
            assert_eq!(theirs.repair_named(&repair.name).unwrap().reason, repair.reason);
            assert!(!text.contains(&repair.reason[..30]));
        }
    }
    assert_eq!(failed_claims(&lesson_named("lost-update").unwrap().for_students()), []);
}

#[test]
fn no_damage_to_a_file_panics() {
    let mut opened = 0;
    for round in 0..600 {
        let mut dice = Seed(round).dice("damage", 0);
        let text = &LESSONS[dice.below(LESSONS.len())].text;
        let mut pieces: Vec<&str> = text.split_inclusive([' ', '\n', '{', '[', '(', '"', '`', '.']).collect();
        let (place, other) = (dice.below(pieces.len()), dice.below(pieces.len()));
        pieces[place] = ["", "é", "\n", "}", "\"", pieces[other], pieces[other]][dice.below(7)];
        let damaged = pieces.concat();
        match Lesson::read(&damaged) {
            Ok(lesson) => {
                let choices = "j1,j2,1-9".parse().unwrap();
                lesson.is_solved_by(&Attempt { choices, ..Attempt::new(Seed(round)) });
                assert!(Lesson::read(&lesson.for_students()).is_ok(), "{damaged}");
                opened += 1;
            }
            Err(mistake) => {
                assert!((1..=damaged.lines().count()).contains(&(mistake.line as usize)), "{mistake}")
            }
        }
    }
    assert!((100..500).contains(&opened), "{opened}");
}
