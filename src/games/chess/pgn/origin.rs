//! What a game says of the imported one that it grew out of.
//!
//! That game's players, event and date are not this one's. So they stay under names such as `OriginalWhite`.

use super::{
    MAX_TAGS, Tags, check_tags,
    tags::{ABOUT_THE_END, is_among, is_unknown, value_of},
};

const PREFIX: &str = "Original";
/// How many of the plies come from the original.
const PLIES: &str = "OriginalPlies";
const ABOUT_THE_RULES: [&str; 1] = ["Variant"];
/// Nothing says how many moves it takes to reach an opening, so these are sure only if none is taken back.
const ABOUT_THE_OPENING: [&str; 5] = ["ECO", "NIC", "Opening", "Variation", "SubVariation"];

/// The tags of a game that takes up the first `plies` of one that had `all_plies`.
pub fn tags_of_a_branch(earlier: &Tags, plies: usize, all_plies: usize) -> Tags {
    if earlier.is_empty() {
        return Tags::new();
    }
    // A branch of a branch has the same original.
    let inherited = value_of(earlier, PLIES).and_then(|count| count.parse::<usize>().ok());
    let has_every_move = plies >= inherited.unwrap_or(all_plies);
    let mut tags = vec![(PLIES.to_string(), inherited.unwrap_or(plies).min(plies).to_string())];
    for (name, value) in earlier {
        let is_about_the_opening = is_among(name, &ABOUT_THE_OPENING);
        if name.starts_with(PREFIX)
            || is_among(name, &ABOUT_THE_RULES)
            || (is_about_the_opening && has_every_move)
        {
            add(&mut tags, name.clone(), value);
        } else if is_about_the_opening || (inherited.is_none() && !is_among(name, &ABOUT_THE_END)) {
            add(&mut tags, format!("{PREFIX}{name}"), value);
        }
    }
    if tags.len() == 1 { Tags::new() } else { tags }
}

/// For when another takes the seat of the player whose tags begin with `side`.
pub fn mark_as_original(tags: &mut Tags, side: &str) {
    let is_theirs = |name: &str| name.get(..side.len()).is_some_and(|start| start.eq_ignore_ascii_case(side));
    for (name, value) in std::mem::take(tags) {
        if is_theirs(&name) {
            add(tags, format!("{PREFIX}{name}"), &value);
        } else {
            tags.push((name, value));
        }
    }
}

/// It leaves out a tag that says nothing, and one that would make the game too large to store.
fn add(tags: &mut Tags, name: String, value: &str) {
    let is_new = value_of(tags, &name).is_none();
    let tag = vec![(name, value.to_string())];
    if is_new && !is_unknown(value) && tags.len() < MAX_TAGS && check_tags(&tag).is_ok() {
        tags.extend(tag);
    }
}
