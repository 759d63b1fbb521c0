//! The lessons, in which the learner plays the scheduler, breaks a protocol and then mends it.
//!
//! A [`Lesson`] is read from a text file, and deals a [`Puzzle`] from a seed. Its threads run pseudocode
//! ([`script`]), on the engine and on real workers alike. A [`Run`] is their state, and a goal is a question
//! about that. The engine tries every order of events, to find a solution and to judge a repair. A [`Study`]
//! is all that the page shows, and a [`Review`] tells an author whether a lesson is sound.
//!
//! ```
//! use guess_four::{lessons::{Attempt, lesson_named}, seed::Seed};
//!
//! let lesson = lesson_named("lost-update").unwrap();
//! assert!(!lesson.is_solved_by(&Attempt::new(Seed(5))));
//! assert!(lesson.is_solved_by(&lesson.solution(Seed(5))));
//! ```

mod advice;
mod attempt;
mod cards;
mod clicker;
mod event;
mod example;
mod file;
mod imitation;
mod lesson;
mod lesson_engine;
mod narration;
mod nodes;
mod offers;
mod ours;
mod picture;
mod player;
mod playthrough;
mod puzzle;
mod question;
mod record;
mod review;
mod run;
pub mod script;
mod setup;
mod sitting;
mod study;

pub use attempt::{Attempt, MAX_STEPS, Outcome};
pub use cards::{Card, LineState, ShownLine, ShownVariable, ThreadState};
pub use clicker::{Clicker, Cue, has_reached_the_idea};
pub use event::EventKind;
pub use example::is_same_deal;
pub use file::{MAX_LESSON_BYTES, TEMPLATE};
pub use lesson::{Idea, Lesson, LessonFile};
pub use offers::{Choice, Offer, OfferKind};
pub use ours::{LESSON_TITLES, LESSONS, lesson_named, parts};
pub use picture::{PictureLine, PictureRow, Sign};
pub use player::Player;
pub use playthrough::Playthrough;
pub use puzzle::{Mending, Puzzle, Repair, RepairOutcome};
use question::Finding;
pub use question::MAX_STATES;
pub use record::{LessonRecord, Owed, Stored};
pub use review::{Claim, Review};
pub use run::{Obstacle, Queued, Run, Scheduled};
pub use setup::{Faults, Program, Setup, UNLIMITED};
pub use study::{Exhibit, Press, Purpose, Study};
