//! What the Code page keeps on this device: for each exercise and language, a program and what it has passed.

use guess_four::{
    check::{Language, Program},
    choice::Choice,
    course::{Exercise, GUESS_FOUR},
    text::{checksum, counted},
    versions::{Shelf, Shelving, Version},
};

use crate::{browser::storage::Store, versions::Versions};

const LANGUAGE_KEY: &str = "program-language";
/// How many replaced programs were kept for each exercise, before there were earlier versions.
const OLD_SLOTS: usize = 20;

/// The language that was last written in.
pub fn language() -> Language {
    Store::Device.get(LANGUAGE_KEY).and_then(|word| Language::from_word(&word)).unwrap_or(Language::Python)
}

pub fn keep_language(language: Language) -> bool {
    Store::Device.set(LANGUAGE_KEY, language.word())
}

/// What was last written in a language.
pub fn source(exercise: &str, language: Language) -> Option<String> {
    Store::Device.get(&program_key(exercise, language))
}

/// What was last written in a language, or else its starter.
pub fn program(exercise: &Exercise, language: Language) -> Program {
    let source = source(&exercise.name, language).unwrap_or_else(|| exercise.starter(language).into());
    Program { language, source }
}

/// Returns whether it was stored.
pub fn keep(exercise: &str, program: &Program) -> bool {
    Store::Device.set(&program_key(exercise, program.language), &program.source)
        && keep_language(program.language)
}

/// The programs that others have replaced.
pub fn versions(exercise: &str) -> Versions {
    let name = format!("program:{exercise}");
    for place in 0..OLD_SLOTS {
        move_to_the_shelf(&old_slot_key(exercise, place), &name);
    }
    Versions::open(Store::Device, name, "program")
}

pub fn version_of(program: &Program) -> Version {
    let lines = counted(program.source.lines().count() as u64, "line");
    let label = format!("{}, {lines}", program.language.label());
    Version::new(program.language.word(), &label, &program.source)
}

pub fn program_of(version: Version) -> Program {
    Program { language: Language::from_word(&version.kind).unwrap_or(Language::Python), source: version.text }
}

fn move_to_the_shelf(old_key: &str, name: &str) {
    let Some(text) = Store::Device.get(old_key) else { return };
    let Some((word, source)) = text.split_once('\n') else { return };
    let version = version_of(&program_of(Version::new(word, "", source)));
    if (Shelf { storage: &Store::Device, name }).put(&version) == Shelving::NoRoom {
        Shelf { storage: &Store::Memory, name }.put(&version);
    } else {
        Store::Device.remove(old_key);
    }
}

/// The stages that this very text has passed. `None` if the last check was of another text.
pub fn passed(exercise: &str, program: &Program) -> Option<Vec<String>> {
    let record = Store::Device.get(&passed_key(exercise, program.language))?;
    let mut words = record.split(' ');
    (words.next()? == fingerprint(program)?).then(|| words.map(String::from).collect())
}

/// A verdict depends on the text alone, so what an earlier check of it found still holds.
pub fn keep_passed(exercise: &str, program: &Program, stages: Vec<String>) {
    let Some(fingerprint) = fingerprint(program) else { return };
    let mut words = vec![fingerprint];
    for stage in passed(exercise, program).unwrap_or_default().into_iter().chain(stages) {
        if !words.contains(&stage) {
            words.push(stage);
        }
    }
    Store::Device.set(&passed_key(exercise, program.language), &words.join(" "));
}

/// It is of the text as it runs, whatever its tabs and line ends.
fn fingerprint(program: &Program) -> Option<String> {
    Some(checksum(&Program::new(program.language, &program.source).ok()?.source))
}

fn program_key(exercise: &str, language: Language) -> String {
    format!("program{}:{}", infix(exercise), language.word())
}

fn old_slot_key(exercise: &str, place: usize) -> String {
    let place = if place == 0 { String::new() } else { format!("-{place}") };
    format!("program-aside{place}{}", infix(exercise))
}

fn passed_key(exercise: &str, language: Language) -> String {
    format!("passed:{exercise}:{}", language.word())
}

/// The keys of Guess Four's programs name no exercise.
fn infix(exercise: &str) -> String {
    if exercise == GUESS_FOUR { String::new() } else { format!(":{exercise}") }
}
