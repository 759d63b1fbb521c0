//! Homework: from a teacher's choice of tasks to a grade, with no server. `docs/homework.md` is the manual.
//!
//! | Who | Has | In |
//! |---|---|---|
//! | the teacher | an [`Assignment`], which is a link | `tasks`, `assignment`, `identity`, `ready` |
//! | a student | [`Workbook`], and the [`Work`] in it that is handed in | `workbook`, `work`, `hand_in` |
//! | a course system | a package, a score and the progress | [`scorm`] |
//! | the marker | submissions, marks and a spreadsheet | [`marking`] |
//! | an editor, Gradescope or GitHub | a zip with the checker | [`kit`] |
//! | the class | a table | [`tournament`] |

pub mod archive;
mod assignment;
mod by_name;
mod catalogue;
mod checked;
mod hand_in;
mod identity;
pub mod kit;
pub mod marking;
mod own_files;
mod ready;
pub mod scorm;
mod task;
mod tasks;
pub mod tournament;
mod upgrade;
mod work;
mod workbook;

pub use assignment::{Assignment, MAX_INSTRUCTION_CHARACTERS, MAX_TITLE_CHARACTERS};
pub use by_name::ByName;
pub use catalogue::{Catalogue, Entry};
pub use checked::Checked;
pub use hand_in::{HandIn, MAX_FILE_BYTES};
pub use ready::{READY, Ready, WEEKS};
pub use task::{Credit, Task};
pub use tasks::{MAX_WEIGHT, Tasks};
pub use work::{MAX_STUDENT_CHARACTERS, Work, seed_of_student};
pub use workbook::Workbook;
