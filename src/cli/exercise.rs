//! Finds the exercise that `--exercise` names, and the stages that `--stage` does.

use guess_four::{
    course::{COURSE, Exercise, GUESS_FOUR, Listing, Mistake},
    text::listed,
};

use crate::host;

type Parser = fn(&str) -> Result<Exercise, Mistake>;

/// A name of the course wins over a file of that name.
pub fn named(name: &str) -> Result<Exercise, String> {
    let (path, parse): (String, Parser) = match Listing::named(name) {
        Some(listing) if listing.name == GUESS_FOUR => return Ok(Exercise::guess_four().clone()),
        Some(listing) => (host::shipped(&listing.file()), Exercise::parse),
        None if host::is_file(name) => (name.into(), Exercise::parse_own),
        None => {
            let names: Vec<&str> = COURSE.iter().map(|listing| listing.name).collect();
            return Err(format!(
                "--exercise accepts the path of an exercise’s file, or {}.",
                listed(&names, "or")
            ));
        }
    };
    parse(&text_of(&path)?).map_err(|mistake| format!("{path}: {mistake}"))
}

pub fn text_of(path: &str) -> Result<String, String> {
    let bytes = host::read(path, Exercise::check_size).map_err(|why| format!("{path}: {why}"))?;
    Ok(String::from_utf8_lossy(&bytes).replace("\r\n", "\n").replace('\r', "\n"))
}

/// All of them, if none is named.
pub fn stages_named(exercise: &Exercise, words: &[String]) -> Result<Vec<String>, String> {
    let known = exercise.stage_names();
    if words.is_empty() {
        return Ok(known);
    }
    let refusal = || format!("--stage accepts a list of {}.", listed(&known, "or"));
    words.iter().map(|word| Ok(exercise.stage(word).ok_or_else(refusal)?.name.clone())).collect()
}
