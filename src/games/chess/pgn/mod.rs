//! PGN, the text format in which chess games are exchanged. This module knows its syntax, and no rules.
//!
//! ```text
//! [White "Ada"]                          a tag
//! 1. e4 {a comment} e5 (1... c5) 1-0     moves, a variation in brackets, and the result
//! ```

mod origin;
mod split;
mod tags;
mod write;

pub use origin::{mark_as_original, tags_of_a_branch};
pub use split::split;
pub use tags::{MAX_TAG_CHARACTERS, MAX_TAGS, Tags, check_tags, forget_how_it_stood};
pub use write::write;

pub const MAX_BYTES: usize = 1_000_000;
/// How deep variations may lie inside one another.
pub const MAX_NESTING: usize = 64;
/// The result of a game that is still going on.
const UNFINISHED: &str = "*";

/// One game as its file has it: nobody has checked its moves yet.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Written {
    pub tags: Tags,
    /// The main line, without numbers, comments or variations.
    pub moves: Vec<String>,
    /// The indices of the moves whose number comes one move after the number before, as in `1. e4 2. d4`.
    pub after_lone_moves: Vec<usize>,
    pub result: Option<&'static str>,
}

impl Written {
    /// A tag's value, unless it is missing, empty, or the `?` that stands for "unknown".
    pub fn tag(&self, name: &str) -> Option<&str> {
        match tags::value_of(&self.tags, name)?.trim() {
            "" | "?" => None,
            value => Some(value),
        }
    }
}

/// Refuses a text or a file that is too large to read.
pub fn check_size(bytes: usize) -> Result<(), String> {
    if bytes > MAX_BYTES {
        return Err("That is too large: the limit for PGN is 1 MB.".into());
    }
    Ok(())
}

/// The result that a word stands for, in the standard's own spelling.
pub fn result_in(word: &str) -> Option<&'static str> {
    let word = word.replace(['–', '—', '‑'], "-").replace('½', "1/2").replace("0.5", "1/2");
    match word.as_str() {
        "1-0" => Some("1-0"),
        "0-1" => Some("0-1"),
        "1/2-1/2" | "1/2" => Some("1/2-1/2"),
        UNFINISHED => Some(UNFINISHED),
        _ => None,
    }
}
