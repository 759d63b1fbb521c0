//! SCORM 1.2, the standard by which Moodle, Canvas and Blackboard launch a page and take a grade from it.
//!
//! | Step | In |
//! |---|---|
//! | the teacher downloads a zip | `package`, `outline` |
//! | the course says who has come, and what the last visit left | `course`, `suspend_data` |
//! | the page finds this attempt's work, on this computer and in the course | `attempts`, `resuming` |
//! | each change goes back, with as much of the work as there is room for | `course`, `fitting` |

mod attempts;
mod course;
mod fitting;
mod outline;
mod package;
mod resuming;
mod suspend_data;
mod values;

pub use attempts::{Opening, open};
pub use course::{Api, Course};
pub use outline::OutlineLine;
pub use package::{ASSIGNMENT_ATTRIBUTE, manifest, package};
pub use resuming::{Draft, Resumed};
pub use suspend_data::{STANDARD_ROOM, SuspendData};
