//! Reads a lesson's file. `docs/lessons.md` is the reference of its format.
//!
//! | File | Reads |
//! |---|---|
//! | `sections` | the headings, with the prose and the blocks under each |
//! | `body` | all that a seed deals a puzzle from |
//! | `sheet`, `dealt` | the blocks `deal`, `goal` and `breaks`; what their names stand for |
//! | `cast` | the blocks `thread` and `faults` |
//! | `wording` | text with holes in braces |
//! | `edition` | and writes the file that students get |

mod body;
mod cast;
mod dealt;
mod edition;
mod sections;
mod sheet;
mod wording;

use std::sync::Arc;

pub(super) use body::Body;
pub(super) use dealt::Dealt;
use sections::{Heading, Section, sections_of};
pub(super) use sheet::Sheet;

use super::{Idea, Lesson, LessonFile};
use crate::{
    course::{Listing, Mistake, OWN, Outline, check_keys, check_names, is_lesson, number_in, title_of},
    seed::Seed,
    text::{grouped, listed},
};

pub const MAX_LESSON_BYTES: usize = 32_000;
/// A short lesson for a teacher to start from.
pub const TEMPLATE: &str = include_str!("template.md");

const KEYS: [&str; 10] =
    ["format", "kind", "name", "title", "summary", "part", "order", "week", "exercise", "introduction"];
/// Most mistakes that depend on the deal show within so many seeds.
const SEEDS_DEALT_AT_ONCE: u64 = 3;
const USUAL_PART: &str = "More lessons";

impl Lesson {
    pub fn read(text: &str) -> Result<Lesson, Mistake> {
        let lesson = Lesson::read_undealt(text)?;
        // The veil makes each reason a third longer.
        check_size(&lesson.for_students(), "With its reasons veiled for students, the file")?;
        for seed in 0..SEEDS_DEALT_AT_ONCE {
            lesson.deal(Seed(seed))?.try_the_start()?;
        }
        Ok(lesson)
    }

    /// A teacher's own file, whose name then begins with [`OWN`], so that it is never taken for one of ours.
    pub fn read_own(text: &str) -> Result<Lesson, Mistake> {
        let lesson = Lesson::read(text)?;
        Ok(lesson.renamed(format!("{OWN}{}", lesson.name)))
    }

    pub(super) fn read_undealt(text: &str) -> Result<Lesson, Mistake> {
        check_size(text, "The file")?;
        let outline = Outline::of(text)?;
        check_keys(&outline, &KEYS)?;
        let (kind, name) = (outline.required("kind")?, outline.required("name")?);
        if !is_lesson(text) {
            return Err(Mistake::at(kind.line, "A lesson’s header says “kind: lesson”."));
        }
        check_names(&[(name.value, name.line)])?;
        let given = |key| outline.entry(key).filter(|entry| !entry.value.is_empty());
        given("order").map(|entry| number_in(entry, 0..=100_000)).transpose()?;
        let is_introduction =
            given("introduction").map(|entry| yes_or_no(entry.value, entry.line)).transpose()?;
        let (exercise, stage) =
            given("exercise").map_or(Ok((None, None)), |entry| stage_of(entry.value, entry.line))?;
        let sections = sections_of(text, &outline)?;
        Ok(Lesson(Arc::new(LessonFile {
            name: name.value.into(),
            title: title_of(outline.required("title")?)?,
            summary: given("summary").map_or(Ok(String::new()), title_of)?,
            part: given("part").map_or(Ok(USUAL_PART.into()), title_of)?,
            week: given("week").map_or(Ok(1), |entry| number_in(entry, 1..=52))? as u8,
            exercise,
            stage,
            idea: idea_of(required(&sections, Heading::Idea)?)?,
            text: text.into(),
            body: Arc::new(Body::read(name.value, is_introduction == Some(true), &sections)?),
        })))
    }
}

fn check_size(text: &str, subject: &str) -> Result<(), Mistake> {
    if text.len() > MAX_LESSON_BYTES {
        let limit = grouped(MAX_LESSON_BYTES as u64);
        return Err(Mistake::at(1, format!("{subject} is too large: the limit is {limit} bytes.")));
    }
    Ok(())
}

fn yes_or_no(word: &str, line: u32) -> Result<bool, Mistake> {
    match word.to_ascii_lowercase().as_str() {
        "yes" => Ok(true),
        "no" => Ok(false),
        _ => Err(Mistake::at(line, "Write “yes” or “no” here.")),
    }
}

/// Reads `commit` or `commit/restart`.
fn stage_of(text: &str, line: u32) -> Result<(Option<String>, Option<String>), Mistake> {
    let (exercise, stage) =
        text.split_once('/').map_or((text, None), |(exercise, stage)| (exercise, Some(stage.trim())));
    let Some(Listing { name, stages, .. }) = Listing::named(exercise) else {
        return Err(Mistake::at(line, format!("The course has no exercise “{exercise}”.")));
    };
    if stage.is_some_and(|stage| !stages.contains(&stage)) {
        return Err(Mistake::at(line, format!("The stages of {name} are {}.", listed(stages, "and"))));
    }
    Ok((Some(name.to_string()), stage.map(String::from)))
}

fn required<'s>(sections: &'s [Section], heading: Heading) -> Result<&'s Section<'s>, Mistake> {
    let last_line = sections.last().map_or(1, |section| section.last_line);
    let missing = || Mistake::at(last_line, format!("The file needs a section “## {}”.", heading.form()));
    sections.iter().find(|section| section.heading == heading).ok_or_else(missing)
}

/// It is the same for every seed, so its braces are only braces.
fn idea_of(section: &Section) -> Result<Idea, Mistake> {
    let joined = |lines: &[(u32, &str)]| lines.iter().map(|line| line.1).collect::<Vec<_>>().join(" ");
    let (meaning, items) = section.prose_and_items();
    let mut sightings = Vec::new();
    for item in items {
        let text = joined(&item);
        let Some((place, words)) = text.split_once(':') else {
            return Err(Mistake::at(item[0].0, "An item of the idea is like “- In the wild: words”."));
        };
        sightings.push((place.trim().into(), words.trim().into()));
    }
    Ok(Idea { name: section.title.into(), meaning: joined(&meaning), sightings })
}
