//! Teachers' own exercises and lessons: how a file is begun, checked and handed out.

mod beginning;
mod finding;
mod own_file;
mod trial;

pub use beginning::{copy_of, exercise_template};
pub use finding::Finding;
pub use own_file::{FILE, OwnFile, read_linked};
pub use trial::Trial;
