//! The checks that every lesson must pass, be it ours or a teacher's.

use serde::{Deserialize, Serialize};

use super::{
    Attempt, Finding, Lesson, MAX_STATES, MAX_STEPS, Player, Puzzle, RepairOutcome, Run, Setup,
    question::ask, script::Work,
};
use crate::{
    course::Mistake,
    seed::Seed,
    text::{counted, grouped},
};

/// How many seeds a review takes a lesson through.
const SEEDS: u64 = 12;
/// One seed's solution is tried on so many others, and may fit at most two thirds of them.
const NEIGHBOURS: u64 = 60;

/// Something that must be true of a lesson.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Claim {
    /// In the lesson's file.
    pub line: u32,
    pub holds: bool,
    /// What is claimed, or how it failed and with which seed.
    pub words: String,
}

/// Each item checks one more seed, and has all the claims as they stand so far.
///
/// ```
/// use guess_four::lessons::{Lesson, Review, TEMPLATE};
///
/// let claims = Review::of(&Lesson::read(TEMPLATE).unwrap()).last().unwrap();
/// assert!(claims.iter().all(|claim| claim.holds));
/// ```
pub struct Review {
    lesson: Lesson,
    seeds: std::ops::Range<u64>,
    /// Each with the words that it began with.
    claims: Vec<(String, Claim)>,
    /// Whether each repair held with the first seed.
    first_verdicts: Vec<bool>,
}

impl Review {
    pub fn of(lesson: &Lesson) -> Review {
        Review::with_seeds(lesson, SEEDS)
    }

    pub fn with_seeds(lesson: &Lesson, seeds: u64) -> Review {
        Review { lesson: lesson.clone(), seeds: 0..seeds, claims: Vec::new(), first_verdicts: Vec::new() }
    }

    /// What each claim says, which the words of one that has failed no longer do.
    pub fn claimed(&self) -> impl Iterator<Item = &str> {
        self.claims.iter().map(|(claimed, _)| claimed.as_str())
    }

    pub fn seeds_checked(&self) -> u64 {
        self.seeds.start
    }

    /// Tests a claim, unless it has failed before: that could only take long and say the same.
    fn claim(&mut self, line: u32, words: &str, test: impl FnOnce() -> Result<(), Mistake>) {
        let place = self.claims.iter().take_while(|(claimed, _)| claimed != words).count();
        if place == self.claims.len() {
            self.claims.push((words.into(), Claim { line, holds: true, words: words.into() }));
        }
        let claim = &mut self.claims[place].1;
        if claim.holds
            && let Err(Mistake { line, message }) = test()
        {
            *claim = Claim { line, holds: false, words: format!("Seed {}: {message}", self.seeds.start) };
        }
    }

    fn check_seed(&mut self) {
        let lesson = self.lesson.clone();
        let seed = Seed(self.seeds.start);
        let dealt = lesson.deal(seed);
        self.claim(1, "Every line can be run, in every order of events.", || explore(&dealt.clone()?));
        let Ok(puzzle) = dealt else { return };
        let line = lesson.body.goal.line;
        let fail_if = |has_failed, why: &str| if has_failed { Err(Mistake::at(line, why)) } else { Ok(()) };
        self.claim(line, "The goal is not met at the start.", || {
            fail_if(puzzle.is_met(&Run::start(&puzzle.setup)), "The goal is met before any choice is made.")
        });
        self.claim(line, "The goal can be reached.", || {
            fail_if(puzzle.solution().is_none(), "No run that the search could try reaches the goal.")
        });
        if !lesson.body.is_introduction {
            self.claim(line, "Always taking the first choice does not win.", || {
                let why = "Always taking the first choice reaches the goal. \
                    Ask for more, or put “introduction: yes” in the header.";
                fail_if(first_choices_win(&puzzle), why)
            });
        }
        if seed == Seed(0) {
            self.claim(line, "A neighbour’s choices do not fit most seeds.", || {
                let fitting = seeds_that_fit(&lesson);
                let why = format!("Its solution fits {fitting} of {NEIGHBOURS} other seeds. Vary the goal.");
                fail_if(3 * fitting > 2 * NEIGHBOURS, &why)
            });
        }
        self.check_repairs(&lesson, &puzzle);
    }

    fn check_repairs(&mut self, lesson: &Lesson, puzzle: &Puzzle) {
        let Some(promise) = &lesson.body.promise else { return };
        let line = promise.line;
        self.claim(line, "Unrepaired, the threads break the promise.", || {
            expect(puzzle, &puzzle.setup, line, "The unrepaired lesson", Some(false)).map(|_| ())
        });
        let is_first_seed = self.first_verdicts.is_empty();
        for (place, written) in lesson.body.repairs.iter().enumerate() {
            let Some(repair) = puzzle.repair_named(&written.name) else { continue };
            let subject = format!("The repair `{}`", repair.name);
            let words = match written.is_right {
                Some(true) => format!("{subject} holds in every order of events."),
                Some(false) => format!("{subject} has a run that breaks the promise."),
                None => format!("{subject} has the same verdict with every seed."),
            };
            let expected = written.is_right.or(self.first_verdicts.get(place).copied());
            let mut holds = expected == Some(true);
            self.claim(written.line, &words, || {
                holds = expect(puzzle, &repair.setup, written.line, &subject, expected)?;
                Ok(())
            });
            if is_first_seed {
                self.first_verdicts.push(holds);
            }
        }
        let has_both = self.first_verdicts.contains(&true) && self.first_verdicts.contains(&false);
        self.claim(line, "There is a right repair, and a wrong one.", || {
            if has_both {
                Ok(())
            } else {
                Err(Mistake::at(line, "Offer a right repair and at least one wrong one."))
            }
        });
    }
}

impl Iterator for Review {
    type Item = Vec<Claim>;

    fn next(&mut self) -> Option<Vec<Claim>> {
        if self.seeds.is_empty() {
            return None;
        }
        self.check_seed();
        self.seeds.start += 1;
        Some(self.claims.iter().map(|(_, claim)| claim.clone()).collect())
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.seeds.size_hint()
    }
}

impl ExactSizeIterator for Review {}

/// Walks all that a learner can get to, and looks for a line that cannot be run.
fn explore(puzzle: &Puzzle) -> Result<(), Mistake> {
    let mut player = Player::new(&puzzle.setup);
    match ask(player.run(), &|run, _, work| puzzle.judge_goal(run, work).is_err()) {
        Finding::Run(steps) => {
            for action in &steps {
                player.take(action);
            }
            puzzle.judge_goal(player.run(), &Work::default()).map(|_| ())
        }
        Finding::TooManyStates => Err(too_large(1, "The lesson")),
        Finding::Circle(_) | Finding::NoRun { .. } => Ok(()),
    }
}

/// Returns whether the setup holds, unless that is not what was expected.
fn expect(
    puzzle: &Puzzle,
    setup: &Setup,
    line: u32,
    subject: &str,
    expected: Option<bool>,
) -> Result<bool, Mistake> {
    let why = match puzzle.try_to_check(setup).map_err(|(_, mistake)| mistake)? {
        RepairOutcome::TooManyStates => return Err(too_large(line, subject)),
        RepairOutcome::Holds { .. } if expected == Some(false) => "keeps the promise in every run.".into(),
        RepairOutcome::Breaks { steps, breach } if expected == Some(true) => {
            format!("breaks the promise in {}: {breach}", counted(steps.len() as u64, "step"))
        }
        RepairOutcome::Breaks { steps, .. } if steps.is_empty() => {
            "breaks the promise before any step, so there is no run to show.".into()
        }
        outcome => return Ok(outcome.holds()),
    };
    Err(Mistake::at(line, format!("{subject} {why}")))
}

fn too_large(line: u32, subject: &str) -> Mistake {
    let limits = format!("{} states, and runs of {MAX_STEPS} steps", grouped(MAX_STATES.into()));
    let advice = "Use fewer threads, messages or faults, and no count that grows for ever";
    Mistake::at(line, format!("{subject} is too large to search: the limit is {limits}. {advice}."))
}

fn first_choices_win(puzzle: &Puzzle) -> bool {
    let mut player = Player::new(&puzzle.setup);
    while let Some(first) = player.run().choices().first() {
        player.take(first);
        if puzzle.is_met(player.run()) {
            return true;
        }
    }
    false
}

fn seeds_that_fit(lesson: &Lesson) -> u64 {
    let solution = lesson.solution(Seed(0));
    let fits = |&seed: &u64| lesson.is_solved_by(&Attempt { seed: Seed(seed), ..solution.clone() });
    (1..=NEIGHBOURS).filter(fits).count() as u64
}
