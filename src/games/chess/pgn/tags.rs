//! Tags: what a file says about a game beside its moves. They are kept, so that an export loses none.

use super::Written;

/// Each tag's name and value, in the file's order.
pub type Tags = Vec<(String, String)>;

pub const MAX_TAGS: usize = 100;
/// For a name and its value together. The standard allows 255 for each.
pub const MAX_TAG_CHARACTERS: usize = 1000;

/// These follow from the moves, and so an export writes them afresh.
pub(super) const DERIVED: [&str; 3] = ["Result", "SetUp", "FEN"];
/// Every game has these, and this is how the standard writes that they are not known.
const WHEN_UNKNOWN: [(&str, &str); 4] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?")];
/// These say where a game stopped, which another move makes untrue.
pub(super) const ABOUT_THE_END: [&str; 3] = ["PlyCount", "Termination", "CurrentPosition"];

/// The value of the first tag with this name, in any letter case.
pub(super) fn value_of<'a>(tags: &'a Tags, name: &str) -> Option<&'a str> {
    let (_, value) = tags.iter().find(|(other, _)| other.eq_ignore_ascii_case(name))?;
    Some(value)
}

/// Whether a value is empty, or written like `?` or `????.??.??`.
pub(super) fn is_unknown(value: &str) -> bool {
    value.chars().all(|letter| "?. ".contains(letter))
}

pub(super) fn is_among(name: &str, names: &[&str]) -> bool {
    names.iter().any(|other| other.eq_ignore_ascii_case(name))
}

impl Written {
    /// The tags to store with this game. An event or a date that the file does not give stays unknown.
    pub fn tags_to_keep(&self) -> Tags {
        let mut kept = Tags::new();
        for (name, value) in &self.tags {
            if is_tag_name(name) && !is_among(name, &DERIVED) {
                kept.push((name.clone(), value.clone()));
            }
        }
        for (name, unknown) in WHEN_UNKNOWN {
            if value_of(&kept, name).is_none() {
                kept.push((name.into(), unknown.into()));
            }
        }
        kept
    }
}

/// Refuses tags that are too many or too long to store, or that could not be written again.
pub fn check_tags(tags: &Tags) -> Result<(), String> {
    if tags.len() > MAX_TAGS {
        return Err(format!("The game has too many tags: the limit is {MAX_TAGS}."));
    }
    for (name, value) in tags {
        if name.len() + value.chars().count() > MAX_TAG_CHARACTERS {
            return Err(format!("A tag is too long: the limit is {MAX_TAG_CHARACTERS} characters."));
        }
        if !is_tag_name(name) {
            return Err("A tag’s name is not a single word.".into());
        }
    }
    Ok(())
}

/// For a game that has gone on since its file was written.
pub fn forget_how_it_stood(tags: &mut Tags) {
    tags.retain(|(name, _)| !is_among(name, &ABOUT_THE_END));
}

fn is_tag_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|letter| letter.is_alphanumeric() || "_+#=:-".contains(letter))
}
