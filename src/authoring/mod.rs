//! Teachers' own exercises and lessons: how a file is begun, checked and handed out.

mod beginning;
mod finding;
mod manuscript;
mod own_file;
mod trial;

pub use beginning::{Template, copy_of};
pub use finding::Finding;
pub use manuscript::{Manuscript, setting_of};
pub use own_file::{FILE, OwnFile, read_linked};
pub use trial::Trial;
