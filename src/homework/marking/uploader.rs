//! Who uploaded a file, as Moodle and Canvas write it into the paths of a class's zip.

use std::ops::RangeInclusive;

use crate::{homework::work::tidy_name, text::folded};

/// People number their homework below this, and only a new Canvas numbers its users and files so.
const SMALL_NUMBER: u64 = 100;
const YEARS: RangeInclusive<u64> = 1990..=2100;
const ANONYMOUS_ID_LENGTH: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    Moodle,
    Canvas,
}

/// The course's own record of who handed a file in. Unlike the name in the file, a student cannot type it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Uploader {
    pub system: System,
    pub name: String,
    /// What the system imports grades by: Canvas's user id, or `Participant 7` for Moodle. That 7 is drawn
    /// anew for each assignment, so on its own it would be taken for another person's user id.
    pub id: Option<String>,
    /// The course hides who it is from the marker.
    pub is_anonymous: bool,
}

impl Uploader {
    /// The uploader of each path, among those that came together.
    ///
    /// `hw_3_2026_alice.py` has the very form of a name from Canvas, so one path alone cannot always tell.
    pub(super) fn of_each(paths: &[&str]) -> Vec<Option<Uploader>> {
        let guesses: Vec<Option<FromCanvas>> = paths.iter().map(|path| in_canvas(path)).collect();
        let found: Vec<&FromCanvas> = guesses.iter().flatten().collect();
        // Canvas gives each file a number of its own.
        let is_contradicted = |one: &FromCanvas| {
            found.iter().any(|other| {
                let shares_a_number = one.file.is_some() && other.file == one.file && other.part != one.part;
                shares_a_number && other.uploader.name == one.uploader.name
            })
        };
        let is_all_from_canvas = found.len() == paths.len()
            && found.iter().any(|other| other.uploader.name != found[0].uploader.name);

        let mut uploaders = Vec::new();
        for (path, guess) in paths.iter().zip(&guesses) {
            let believed =
                guess.as_ref().filter(|one| (one.is_sure || is_all_from_canvas) && !is_contradicted(one));
            uploaders.push(in_moodle(path).or(believed.map(|one| one.uploader.clone())));
        }
        uploaders
    }

    /// Whether a name that a student typed may be this person's. Canvas runs the words together, last first.
    pub(super) fn may_be_called(&self, typed: &str) -> bool {
        let (own, typed_letters) = (letters(&self.name), letters(typed));
        typed.split_whitespace().all(|word| own.contains(&letters(word)))
            || self.name.split_whitespace().all(|word| typed_letters.contains(&letters(word)))
    }
}

/// What is left of a name once a course has made a file's name of it.
pub(super) fn letters(name: &str) -> String {
    folded(name).replace(|character: char| !character.is_alphanumeric(), "")
}

/// `Full Name_123_assignsubmission_file`, as a folder or in front of the file's own name.
/// The outermost counts, since a student can name what is inside it after anyone.
fn in_moodle(path: &str) -> Option<Uploader> {
    let part =
        path.split('/').find(|part| part.contains("_assignsubmission_") || canvas_zip(part).is_some())?;
    let (prefix, _) = part.split_once("_assignsubmission_")?;
    // Moodle turns the underscores of a name into spaces.
    let (name, id) = match prefix.split_once('_') {
        Some((name, digits)) => (name, Some(format!("Participant {}", number(digits)?))),
        None => (prefix, None),
    };
    let is_anonymous = name.trim() == "Participant";
    let name = id.clone().filter(|_| is_anonymous).unwrap_or_else(|| tidy_name(name));
    Some(Uploader { system: System::Moodle, name, id, is_anonymous })
}

/// A path that has the form of Canvas's.
struct FromCanvas<'a> {
    uploader: Uploader,
    /// The name of the file, or of the student's own zip.
    part: &'a str,
    /// The file's number. Typed text and links have none.
    file: Option<u64>,
    /// Whether no person would have named a file so.
    is_sure: bool,
}

fn in_canvas(path: &str) -> Option<FromCanvas<'_>> {
    let (folders, name) = path.rsplit_once('/').unwrap_or(("", path));
    folders.split('/').find_map(canvas_zip).or_else(|| canvas_part(name))
}

/// Canvas makes no folders, so only a student's own zip can stand before a `/`.
fn canvas_zip(part: &str) -> Option<FromCanvas<'_>> {
    canvas_part(part).filter(|_| part.contains('.'))
}

/// `lastfirst_123_4567_name.py`, where 4567 numbers the file, or `lastfirst_123_text.html`. A name may have
/// underscores, and `LATE` may follow it. Anonymous marking has `anon_aB3xZ` in place of the name and the id.
fn canvas_part(part: &str) -> Option<FromCanvas<'_>> {
    let words: Vec<&str> = part.split('_').filter(|word| *word != "LATE").collect();
    // What follows the id at this place.
    let file_after = |place: usize| match words.get(place + 1..)? {
        ["text.html" | "link.html"] => Some(None),
        [file, _, ..] => number(file).map(Some),
        _ => None,
    };
    if let ["anon", id, ..] = words[..]
        && id.len() == ANONYMOUS_ID_LENGTH
    {
        let uploader =
            Uploader { system: System::Canvas, name: format!("anon {id}"), id: None, is_anonymous: true };
        return Some(FromCanvas { uploader, part, file: file_after(1)?, is_sure: true });
    }

    let mut readings = Vec::new();
    for place in 1..words.len() {
        let (Some(id), Some(file)) = (number(words[place]), file_after(place)) else { continue };
        let is_dated = file.is_some_and(is_a_year_or_date);
        if id < SMALL_NUMBER && is_dated {
            return None;
        }
        let is_small = id < SMALL_NUMBER || file.is_some_and(|file| file < SMALL_NUMBER);
        let is_sure = file.is_none() || part.contains("_LATE_") || !(is_small || is_dated);
        let name = tidy_name(&words[..place].join("_"));
        let uploader =
            Uploader { system: System::Canvas, name, id: Some(id.to_string()), is_anonymous: false };
        readings.push((place, FromCanvas { uploader, part, file, is_sure }));
    }
    // A name may end in a small number, as `team_2` does. Any later numbers are the student's own doing.
    let mut readings = readings.into_iter();
    let (place, first) = readings.next()?;
    match readings.next() {
        Some((next_place, next)) if next_place == place + 1 && !first.is_sure && next.is_sure => Some(next),
        _ => Some(first),
    }
}

/// Such as 2026 or 20261231.
fn is_a_year_or_date(number: u64) -> bool {
    let (year, month, day) = (number / 10_000, number / 100 % 100, number % 100);
    YEARS.contains(&number) || (YEARS.contains(&year) && (1..=12).contains(&month) && (1..=31).contains(&day))
}

/// As a database writes one, with no sign and no zero in front.
fn number(word: &str) -> Option<u64> {
    word.parse().ok().filter(|_| !word.starts_with(['0', '+']))
}
