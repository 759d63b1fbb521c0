//! Cuts a lesson's file at its headings.

use crate::{
    course::{Fence, Mistake, Outline},
    text::listed,
};

const MAX_REPAIRS: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Heading {
    /// It has no heading: it is all that comes before the first.
    Story,
    Goal,
    Hints,
    Promise,
    Repair,
    Idea,
}

const HEADINGS: [Heading; 5] =
    [Heading::Goal, Heading::Hints, Heading::Promise, Heading::Repair, Heading::Idea];

impl Heading {
    /// As a file has it.
    pub fn form(self) -> &'static str {
        match self {
            Heading::Story => "",
            Heading::Goal => "Goal",
            Heading::Hints => "Hints",
            Heading::Promise => "Promise",
            Heading::Repair => "Repair `name`: its title",
            Heading::Idea => "Idea: its name",
        }
    }

    fn blocks(self) -> &'static [&'static str] {
        match self {
            Heading::Story => &["deal", "thread", "faults"],
            Heading::Goal => &["goal"],
            Heading::Promise => &["breaks"],
            Heading::Repair => &["thread", "faults"],
            Heading::Hints | Heading::Idea => &[],
        }
    }
}

/// A line's number and its text.
pub type Line<'a> = (u32, &'a str);

pub struct Section<'a> {
    pub heading: Heading,
    pub line: u32,
    pub last_line: u32,
    /// What its heading has between backticks, and after the colon.
    pub name: &'a str,
    pub title: &'a str,
    /// Trimmed, and without the blank ones.
    pub prose: Vec<Line<'a>>,
    fences: Vec<&'a Fence<'a>>,
}

pub fn sections_of<'a>(text: &'a str, outline: &'a Outline) -> Result<Vec<Section<'a>>, Mistake> {
    let mut lines = (1..).zip(text.lines());
    let end_of_header =
        lines.find(|&(line, text)| line > 1 && text.trim() == "---").map_or(1, |found| found.0);
    let mut sections = Vec::new();
    let mut section = Section::at(Heading::Story, end_of_header);
    let mut fences = outline.fences.iter().peekable();
    while let Some((line, text)) = lines.next() {
        if let Some(fence) = fences.next_if(|fence| fence.line == line) {
            section.add(fence)?;
            section.last_line = lines.nth(fence.text.lines().count()).map_or(line, |closing| closing.0);
        } else if text.starts_with('#') {
            sections.push(std::mem::replace(&mut section, Section::headed(text, line)?));
            let earlier = sections.iter().filter(|earlier| earlier.heading == section.heading).count();
            if section.heading != Heading::Repair && earlier > 0 {
                return Err(Mistake::at(line, "The file has this section twice."));
            }
            if earlier == MAX_REPAIRS {
                return Err(Mistake::at(line, format!("A lesson may have {MAX_REPAIRS} repairs.")));
            }
        } else if text.trim_start().starts_with("```") {
            return Err(Mistake::at(line, "A block’s backticks stand at the margin."));
        } else if !text.trim().is_empty() {
            section.prose.push((line, text.trim()));
            section.last_line = line;
        }
    }
    sections.push(section);
    Ok(sections)
}

impl<'a> Section<'a> {
    fn at(heading: Heading, line: u32) -> Section<'a> {
        Section { heading, line, last_line: line, name: "", title: "", prose: Vec::new(), fences: Vec::new() }
    }

    fn headed(text: &'a str, line: u32) -> Result<Section<'a>, Mistake> {
        let first_word =
            |text: &'a str| text.split(|letter: char| !letter.is_alphabetic()).next().unwrap_or("");
        let text = text.trim_start_matches('#').trim();
        let word = first_word(text);
        let Some(heading) =
            HEADINGS.into_iter().find(|known| first_word(known.form()).eq_ignore_ascii_case(word))
        else {
            let forms = HEADINGS.map(|heading| format!("“## {}”", heading.form()));
            return Err(Mistake::at(line, format!("A lesson’s headings are {}.", listed(&forms, "and"))));
        };
        let rest = &text[word.len()..];
        let (name, title) = rest.split_once(':').unwrap_or((rest, ""));
        let (name, title) = (name.trim().trim_matches('`'), title.trim());
        let form = heading.form();
        if name.is_empty() == form.contains('`') || title.is_empty() == form.contains(':') {
            return Err(Mistake::at(line, format!("This heading is like “## {form}”.")));
        }
        Ok(Section { name, title, ..Section::at(heading, line) })
    }

    fn add(&mut self, fence: &'a Fence) -> Result<(), Mistake> {
        let allowed = self.heading.blocks();
        let why = match kind_of(fence) {
            _ if allowed.is_empty() => "This section has no blocks.".into(),
            kind if !allowed.contains(&kind) => {
                format!("A block here begins with “```{}”.", allowed.join("” or “```"))
            }
            kind if kind != "thread" && self.block(kind).is_some() => {
                format!("This section has two “{kind}” blocks.")
            }
            _ => {
                self.fences.push(fence);
                return Ok(());
            }
        };
        Err(Mistake::at(fence.line, why))
    }

    pub fn blocks(&self, kind: &str) -> Vec<&'a Fence<'a>> {
        self.fences.iter().copied().filter(|fence| kind_of(fence) == kind).collect()
    }

    pub fn block(&self, kind: &str) -> Option<&'a Fence<'a>> {
        self.blocks(kind).pop()
    }

    pub fn required_block(&self, kind: &str) -> Result<&'a Fence<'a>, Mistake> {
        let why = || format!("This section needs a block that begins with “```{kind}”.");
        self.block(kind).ok_or_else(|| Mistake::at(self.line, why()))
    }

    /// The lines before its list, and those of each item without its bullet.
    pub fn prose_and_items(&self) -> (Vec<Line<'a>>, Vec<Vec<Line<'a>>>) {
        let mut before = Vec::new();
        let mut items: Vec<Vec<Line>> = Vec::new();
        for &(line, text) in &self.prose {
            let after_number = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
            match text.strip_prefix("- ").or(text.strip_prefix("* ")).or(after_number.strip_prefix(". ")) {
                Some(first) => items.push(vec![(line, first.trim())]),
                None => items.last_mut().unwrap_or(&mut before).push((line, text)),
            }
        }
        (before, items)
    }
}

fn kind_of<'a>(fence: &Fence<'a>) -> &'a str {
    fence.info.first().copied().unwrap_or_default()
}

/// Without those that are blank or only a comment.
pub fn lines_of<'a>(fence: &'a Fence) -> Vec<Line<'a>> {
    let is_used = |text: &str| !text.is_empty() && !text.starts_with('#');
    (fence.line + 1..).zip(fence.text.lines()).filter(|(_, text)| is_used(text.trim())).collect()
}
