//! Names, scores and times, as SCORM 1.2 writes them.

pub(super) const FULL_MARKS: u8 = 100;
/// A time span has four digits for its hours.
const LONGEST_SESSION_SECONDS: u64 = 9999 * 3600;

/// SCORM writes a name as `Last, First`. Moodle usually gives it as it is spoken, perhaps with `, Jr.` after
/// it.
pub(super) fn in_spoken_order(name: &str) -> String {
    let is_suffix = |word: &str| {
        ["jr", "sr", "ii", "iii", "iv"].contains(&&*word.trim_matches([' ', '.']).to_ascii_lowercase())
    };
    match name.rsplit_once(',') {
        Some((last, first)) if !is_suffix(first) => format!("{} {}", first.trim(), last.trim()).trim().into(),
        _ => name.trim().into(),
    }
}

/// Some systems give a score back with decimals, as `80.00`.
pub(super) fn whole_percent(score: &str) -> Option<u8> {
    let (whole, decimals) = score.trim().split_once('.').unwrap_or((score.trim(), ""));
    let rounds_up = decimals.starts_with(['5', '6', '7', '8', '9']);
    Some(whole.parse::<u8>().ok()?.saturating_add(rounds_up.into()).min(FULL_MARKS))
}

pub(super) fn time_span(seconds: u64) -> String {
    let seconds = seconds.min(LONGEST_SESSION_SECONDS);
    format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}
