//! Marking a class. The page and `scripts/check` both go through these steps:
//!
//! 1. A [`Class`] takes files and zips, and makes an [`Upload`] of each file in them.
//! 2. Those are gathered into one [`Submission`] for each student.
//! 3. [`Mark::of`] replays a submission's lessons by the teacher's [`Scheme`]. It asks for one [`Check`]
//!    after another, which the caller makes in a sandbox and adds to the [`Verdicts`].
//! 4. A [`Sheet`] has a row for each, with what [`compare`] found. It is exported for a [`Gradebook`].
//!
//! A [`Markbook`] is what the page keeps of all this through a reload.

mod class;
mod gradebook;
mod likeness;
mod mark;
mod markbook;
mod owners;
mod points;
mod reasons;
mod scheme;
mod sheet;
mod submission;
mod upload;
mod uploader;
mod verdicts;
mod worksheet;

pub use class::{Class, MAX_FILES, MAX_UNPACKED_BYTES, MAX_ZIP_BYTES, check_upload_size};
pub use gradebook::{Export, Gradebook};
pub use likeness::{Findings, Likeness, PUBLISHED, Published, Source, Starter, compare};
pub use mark::{Counted, Mark};
pub use markbook::{Entry, Markbook};
pub use points::Points;
pub use scheme::Scheme;
pub use sheet::{ByHand, MAX_COMMENT_CHARACTERS, Row, Sheet};
pub use submission::{Candidate, Submission};
pub use upload::{Content, Upload};
pub use uploader::{System, Uploader};
pub use verdicts::{Check, Verdicts};
pub use worksheet::Worksheet;
