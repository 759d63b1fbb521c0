//! The course's exercises. Each is one Markdown file in `course/`, and none has code of its own here.
//!
//! | File | Reads |
//! |---|---|
//! | `outline` | the parts of a file, with their lines. `build.rs` uses it too, to make [`COURSE`]. |
//! | `edition` | what students get of it. `build.rs` uses it too, for the site's copies. |
//! | `exercise`, `reading`, `wholeness` | the whole, within its limits |
//! | `specimen` | the programs with which its author tests the rules |
//! | `stage`, `shape` | a stage; a kind of request or report |
//! | `handout`, `picture` | the prose and the sketches, as a tree that holds no HTML |

mod edition;
mod exercise;
mod handout;
mod language;
mod outline;
mod picture;
mod reading;
mod shape;
mod specimen;
mod stage;
mod wholeness;

pub use edition::students_edition;
pub use exercise::{ERROR, Exercise, MAX_EXERCISE_BYTES, PROGRESS, Rule, Script};
pub use handout::{Block, Span, blocks_of, handout};
pub use language::Language;
pub(crate) use outline::{Fence, Outline};
pub use outline::{Mistake, is_lesson};
pub use picture::{Picture, Stroke};
pub(crate) use reading::{check_keys, check_names, number_in, title_of};
pub use shape::{Field, Shape};
pub use specimen::{Role, Specimen, specimens};
pub use stage::Stage;

/// The one exercise whose rules are built in, and the default.
pub const GUESS_FOUR: &str = "guess-four";

/// What goes in front of the name of a teacher's own file. No file can have it in its header, so a copy
/// of one of the course's is never taken for the original.
pub const OWN: &str = "own.";

/// The files of `course/`, by week.
pub const COURSE: &[Listing] = include!(concat!(env!("OUT_DIR"), "/course.rs"));

/// A name as its file's header has it.
pub fn plain_name(name: &str) -> &str {
    name.strip_prefix(OWN).unwrap_or(name)
}

/// What a page knows of an exercise before it has fetched the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Listing {
    pub name: &'static str,
    pub title: &'static str,
    pub week: u8,
    pub stages: &'static [&'static str],
}

impl Listing {
    pub fn named(name: &str) -> Option<&'static Listing> {
        COURSE.iter().find(|listing| listing.name.eq_ignore_ascii_case(name.trim()))
    }

    /// What the site calls its file.
    pub fn file(&self) -> String {
        format!("course-{}.md", self.name)
    }
}
