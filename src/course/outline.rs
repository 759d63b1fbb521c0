//! Cuts an exercise's file into its parts. It needs only the standard library, because `build.rs` shares it.

use std::fmt;

/// The sections whose lists declare things. The handout ends where the last begins.
const SECTIONS: [&str; 4] = ["Requests", "Reports", "Rules", "Stages"];
/// A file may be a stranger's, and each of these is compared with all before it.
const MAX_ENTRIES: usize = 30;
const MAX_ITEMS: usize = 200;

/// What is wrong with a file, in words for its author.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// Counted from 1.
    pub line: u32,
    pub message: String,
}

impl Mistake {
    pub fn at(line: u32, message: impl Into<String>) -> Mistake {
        Mistake { line, message: message.into() }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Line {}: {}", self.line, self.message)
    }
}

/// A line of the header: `key: value`.
pub struct Entry<'a> {
    pub line: u32,
    pub key: &'a str,
    pub value: &'a str,
}

/// An item of a section's list: ``- `name` (terms): words``.
pub struct Item<'a> {
    pub line: u32,
    pub last_line: u32,
    pub section: &'a str,
    pub name: &'a str,
    /// `None` if it has no brackets.
    pub terms: Option<Vec<&'a str>>,
    pub words: String,
}

/// A fenced block.
pub struct Fence<'a> {
    /// That of the opening backticks.
    pub line: u32,
    /// The words after them.
    pub info: Vec<&'a str>,
    pub text: String,
}

#[derive(Default)]
pub struct Outline<'a> {
    pub header: Vec<Entry<'a>>,
    pub handout: String,
    /// The headings of the sections that declare things, each with its line.
    pub sections: Vec<(&'a str, u32)>,
    pub items: Vec<Item<'a>>,
    pub fences: Vec<Fence<'a>>,
}

impl<'a> Outline<'a> {
    pub fn of(text: &'a str) -> Result<Outline<'a>, Mistake> {
        let mut lines = text.trim_start_matches('\u{feff}').lines().zip(1..);
        let mut outline = Outline { header: header(&mut lines)?, ..Outline::default() };
        let mut section = None;
        let mut is_handout = true;
        let mut is_in_item = false;
        while let Some((text, line)) = lines.next() {
            let mut shown = format!("{text}\n");
            let was_in_item = std::mem::take(&mut is_in_item);
            if text.starts_with("```") {
                let fence = fence(text, line, &mut lines)?;
                shown = format!("{text}\n{}{}\n", fence.text, backticks_of(text));
                if matches!(fence.info[..], [_, "rules" | "starter"]) {
                    shown.clear();
                }
                outline.fences.push(fence);
            } else if let Some(heading) = text.strip_prefix("## ") {
                section = SECTIONS.into_iter().find(|known| known.eq_ignore_ascii_case(heading.trim()));
                is_handout &= section != Some("Stages");
                outline.sections.extend(section.map(|name| (name, line)));
            } else if let (Some(section), Some(rest)) = (section, text.strip_prefix("- ")) {
                if outline.items.len() == MAX_ITEMS {
                    return Err(Mistake::at(line, format!("The lists may have {MAX_ITEMS} items in all.")));
                }
                outline.items.push(item(section, rest.trim(), line)?);
                is_in_item = true;
            } else if let (Some(item), true) =
                (outline.items.last_mut(), was_in_item && text.starts_with(' '))
            {
                if !item.words.is_empty() && !text.trim().is_empty() {
                    item.words.push(' ');
                }
                item.words.push_str(text.trim());
                item.last_line = line;
                is_in_item = true;
            }
            if is_handout {
                outline.handout.push_str(&shown);
            }
        }
        Ok(outline)
    }

    pub fn entry(&self, key: &str) -> Option<&Entry<'a>> {
        self.header.iter().find(|entry| entry.key == key)
    }

    pub fn required(&self, key: &str) -> Result<&Entry<'a>, Mistake> {
        let entry = self.entry(key).filter(|entry| !entry.value.is_empty());
        entry.ok_or_else(|| Mistake::at(1, format!("The header needs a line for “{key}”.")))
    }

    pub fn items_of(&self, section: &str) -> Vec<&Item<'a>> {
        self.items.iter().filter(|item| item.section == section).collect()
    }
}

/// Whether a file is a lesson's rather than an exercise's, even if it has a mistake.
pub fn is_lesson(text: &str) -> bool {
    let header = text.lines().skip(1).take_while(|line| line.trim() != "---");
    header.filter_map(|line| line.split_once(':')).any(|(key, value)| {
        key.trim() == "kind" && value.trim().trim_matches('"').eq_ignore_ascii_case("lesson")
    })
}

/// The parts between commas.
pub fn parts(text: &str) -> Vec<&str> {
    text.split(',').map(str::trim).filter(|part| !part.is_empty()).collect()
}

fn header<'a>(lines: &mut impl Iterator<Item = (&'a str, u32)>) -> Result<Vec<Entry<'a>>, Mistake> {
    if lines.next().is_none_or(|(text, _)| text.trim() != "---") {
        return Err(Mistake::at(1, "The file begins with a header, between two lines of “---”."));
    }
    let mut entries: Vec<Entry> = Vec::new();
    for (text, line) in lines {
        if text.trim() == "---" {
            return Ok(entries);
        }
        if text.trim().is_empty() {
            continue;
        }
        let Some((key, value)) = text.split_once(':') else {
            return Err(Mistake::at(
                line,
                "A line of the header is like “week: 4”, and “---” ends the header.",
            ));
        };
        let (key, value) = (key.trim(), value.trim());
        if entries.len() == MAX_ENTRIES {
            return Err(Mistake::at(line, format!("The header may have {MAX_ENTRIES} lines.")));
        }
        if entries.iter().any(|entry| entry.key == key) {
            return Err(Mistake::at(line, format!("The header has “{key}” twice.")));
        }
        // GitHub reads the header as YAML, in which a title with a colon needs quotes.
        let unquoted = value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        entries.push(Entry { line, key, value: unquoted.unwrap_or(value) });
    }
    Err(Mistake::at(1, "The header has no “---” to end it."))
}

fn backticks_of(text: &str) -> &str {
    &text[..text.len() - text.trim_start_matches('`').len()]
}

fn fence<'a>(
    opening: &'a str,
    line: u32,
    lines: &mut impl Iterator<Item = (&'a str, u32)>,
) -> Result<Fence<'a>, Mistake> {
    let backticks = backticks_of(opening);
    let info = opening[backticks.len()..].split_whitespace().collect();
    let mut text = String::new();
    for (next, _) in lines {
        if next.trim_end() == backticks {
            return Ok(Fence { line, info, text });
        }
        // Without this, a starter that lacks its last line would take in the solution below it.
        if backticks_of(next) == backticks {
            break;
        }
        text.push_str(next);
        text.push('\n');
    }
    Err(Mistake::at(line, "This block is never closed."))
}

fn item<'a>(section: &'a str, text: &'a str, line: u32) -> Result<Item<'a>, Mistake> {
    let mistake = || {
        let forms = "“- `name`: words” or “- `name` (this, that): words”";
        Mistake::at(line, format!("An item under “{section}” is like {forms}."))
    };
    let (name, rest) = text.strip_prefix('`').and_then(|rest| rest.split_once('`')).ok_or_else(mistake)?;
    let mut rest = rest.trim_start();
    let mut terms = None;
    if let Some(inside) = rest.strip_prefix('(') {
        let (inside, after) = inside.split_once(')').ok_or_else(mistake)?;
        terms = Some(parts(inside).into_iter().map(|term| term.trim_matches('`')).collect());
        rest = after.trim_start();
    }
    let words = if rest.is_empty() { rest } else { rest.strip_prefix(':').ok_or_else(mistake)? };
    Ok(Item { line, last_line: line, section, name, terms, words: words.trim().into() })
}
