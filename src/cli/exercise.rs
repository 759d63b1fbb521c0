//! Finds the exercise that `--exercise` names, and the stages that `--stage` does.

use guess_four::{
    course::{COURSE, Exercise, GUESS_FOUR, Listing, MAX_EXERCISE_BYTES},
    text::{grouped, listed},
};

use crate::host;

/// A name of the course wins over a file of that name.
pub fn named(name: &str) -> Result<Exercise, String> {
    let path = match Listing::named(name) {
        Some(listing) if listing.name == GUESS_FOUR => return Ok(Exercise::guess_four().clone()),
        Some(listing) => host::shipped(&listing.file()),
        None if host::is_file(name) => name.into(),
        None => {
            let names: Vec<&str> = COURSE.iter().map(|listing| listing.name).collect();
            return Err(format!(
                "--exercise accepts the path of an exercise’s file, or {}.",
                listed(&names, "or")
            ));
        }
    };
    Exercise::parse(&text_of(&path)?).map_err(|mistake| format!("{path}: {mistake}"))
}

pub fn text_of(path: &str) -> Result<String, String> {
    let bytes = host::read(path, check_size).map_err(|why| format!("{path}: {why}"))?;
    Ok(String::from_utf8_lossy(&bytes).into())
}

fn check_size(bytes: usize) -> Result<(), String> {
    if bytes <= MAX_EXERCISE_BYTES {
        return Ok(());
    }
    Err(format!("The file is too large: the limit is {} bytes.", grouped(MAX_EXERCISE_BYTES as u64)))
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
