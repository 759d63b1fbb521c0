//! The file that goes out to students, who can read it.
//!
//! It does not say which repair is right, and has them in the order of their names. The page still needs each
//! reason once its repair is picked, so that is veiled: a glance does not spoil it, but it is no secret.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};

use super::sections::{Heading, Section, sections_of};
use crate::{
    course::{Mistake, Outline},
    lessons::Lesson,
};

const VEILED: &str = "Veiled";

/// Whether its author calls a repair right, and the lines that say why.
type Reason = (Option<bool>, Vec<(u32, String)>);

pub fn reason_of(section: &Section) -> Result<Reason, Mistake> {
    let mut lines: Vec<(u32, String)> =
        section.prose.iter().map(|&(line, text)| (line, text.into())).collect();
    let Some(&(line, first)) = section.prose.first() else { return Ok((None, lines)) };
    let (label, rest) =
        first.split_once(':').map_or(("", first), |(label, rest)| (label.trim(), rest.trim()));
    let is_right =
        [("Right", true), ("Wrong", false)].into_iter().find(|each| each.0.eq_ignore_ascii_case(label));
    lines[0].1 = match is_right {
        Some(_) => rest.into(),
        None if label == VEILED => {
            let text = URL_SAFE_NO_PAD.decode(rest).ok().and_then(|bytes| String::from_utf8(bytes).ok());
            text.ok_or_else(|| Mistake::at(line, "This veiled reason is damaged."))?
        }
        None => return Err(Mistake::at(line, "A repair’s reason begins with “Right:” or “Wrong:”.")),
    };
    Ok((is_right.map(|(_, is_right)| is_right), lines))
}

impl Lesson {
    /// It deals the same threads and goals, and its repairs get the same verdicts.
    pub fn for_students(&self) -> String {
        edition_of(&self.text).unwrap_or_default()
    }
}

fn edition_of(text: &str) -> Result<String, Mistake> {
    let outline = Outline::of(text)?;
    let mut repairs = sections_of(text, &outline)?;
    repairs.retain(|section| section.heading == Heading::Repair);
    let lines: Vec<&str> = text.lines().collect();
    let mut veiled: Vec<(&str, String)> = Vec::new();
    for section in &repairs {
        let mut written = String::new();
        for line in section.line..=section.last_line {
            if !section.prose.iter().any(|prose| prose.0 == line) {
                written += &format!("{}\n", lines[line as usize - 1]);
            }
        }
        let reason: Vec<String> = reason_of(section)?.1.into_iter().map(|(_, text)| text).collect();
        let written =
            format!("{}\n\n{VEILED}: {}\n", written.trim_end(), URL_SAFE_NO_PAD.encode(reason.join(" ")));
        veiled.insert(veiled.partition_point(|other| other.0 < section.name), (section.name, written));
    }

    let mut edition = String::new();
    for (text, line) in lines.iter().zip(1..) {
        match repairs.iter().position(|section| (section.line..=section.last_line).contains(&line)) {
            Some(place) if repairs[place].line == line => edition += &veiled[place].1,
            Some(_) => {}
            None => edition += &format!("{text}\n"),
        }
    }
    Ok(edition)
}
