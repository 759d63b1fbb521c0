//! All of a lesson that a seed deals a puzzle from.

use std::sync::Arc;

use super::{
    Dealt, Sheet,
    cast::Cast,
    dealt::ABOUT_A_RUN,
    edition::reason_of,
    required,
    sections::{Heading, Section},
    wording::Wording,
};
use crate::{
    course::{Mistake, check_names},
    lessons::{
        Mending, Puzzle, Repair, Setup,
        script::{Scope, Surroundings, Value, Work},
    },
    seed::Seed,
};

const MAX_HINTS: usize = 6;
/// A deal may give this name to a list of all the threads, in the order in which the page is to show them.
const SEATS: &str = "seats";

#[derive(Default)]
pub struct Body {
    /// The name in its header. Two lessons draw differently from one seed because of it.
    name: String,
    pub is_introduction: bool,
    deal: Sheet,
    deal_line: u32,
    story: Wording,
    cast: Cast,
    pub goal: Demand,
    hints: Vec<Wording>,
    pub promise: Option<Demand>,
    pub repairs: Vec<WrittenRepair>,
    /// Why the file could not be read.
    mistake: Option<Mistake>,
}

/// A goal or a promise: in words for the learner, and as conditions for the checker.
#[derive(Default)]
pub struct Demand {
    pub line: u32,
    words: Wording,
    sheet: Arc<Sheet>,
}

pub struct WrittenRepair {
    pub line: u32,
    pub name: String,
    /// What its author believes, if the file says. The learner gets the checker's verdict.
    pub is_right: Option<bool>,
    title: Wording,
    cast: Cast,
    reason: Wording,
}

impl Body {
    pub(super) fn read(name: &str, is_introduction: bool, sections: &[Section]) -> Result<Body, Mistake> {
        let opening = &sections[0];
        let mut known = Vec::new();
        let deal = opening.block("deal");
        opening.required_block("thread")?;
        let mut body = Body {
            name: name.into(),
            is_introduction,
            deal: deal.map_or(Ok(Sheet::default()), |fence| Sheet::read(fence, &mut known))?,
            deal_line: deal.map_or(1, |fence| fence.line),
            story: Wording::of_prose(&opening.prose, &known)?,
            cast: Cast::read(opening, &known)?,
            goal: Demand::read(required(sections, Heading::Goal)?, "goal", &known)?,
            ..Body::default()
        };
        let mut names = Vec::new();
        for section in sections {
            match section.heading {
                Heading::Hints => body.hints = hints_of(section, &known)?,
                Heading::Promise => {
                    required(sections, Heading::Repair)?;
                    body.promise = Some(Demand::read(section, "breaks", &known)?);
                }
                Heading::Repair => {
                    required(sections, Heading::Promise)?;
                    names.push((section.name, section.line));
                    body.repairs.push(WrittenRepair::read(section, &known)?);
                }
                Heading::Story | Heading::Goal | Heading::Idea => {}
            }
        }
        check_names(&names)?;
        Ok(body)
    }

    pub fn spoilt_by(mistake: Mistake) -> Body {
        Body { mistake: Some(mistake), ..Body::default() }
    }

    pub fn deal(&self, seed: Seed) -> Result<Puzzle, Mistake> {
        if let Some(mistake) = &self.mistake {
            return Err(mistake.clone());
        }
        let dealt = self.deal.deal(&mut seed.dice(&self.name, 0))?;
        let fill = |wording: &Wording| wording.fill(&mut Scope::new(&dealt, &Work::default()));
        let setup = self.seated(self.cast.apply(Setup::default(), &dealt)?, &dealt)?;
        let mut repairs = Vec::new();
        for WrittenRepair { name, title, cast, reason, .. } in &self.repairs {
            let setup = cast.apply(setup.clone(), &dealt)?;
            repairs.push(Repair { name: name.clone(), title: fill(title)?, setup, reason: fill(reason)? });
        }
        seed.dice(&self.name, 1).shuffle(&mut repairs);
        let mending = match &self.promise {
            Some(promise) => {
                Some(Mending { promise: fill(&promise.words)?, repairs, breaches: promise.sheet.clone() })
            }
            None => None,
        };
        Ok(Puzzle {
            story: fill(&self.story)?,
            goal: fill(&self.goal.words)?,
            hints: self.hints.iter().map(fill).collect::<Result<_, _>>()?,
            setup,
            mending,
            conditions: Some(self.goal.sheet.clone()),
            dealt,
        })
    }

    fn seated(&self, mut setup: Setup, dealt: &Dealt) -> Result<Setup, Mistake> {
        let Some(seats) = dealt.variable(SEATS) else { return Ok(setup) };
        let mut unseated = std::mem::take(&mut setup.threads);
        for seat in seats.items() {
            if let Some(place) = unseated.iter().position(|program| Value::thread(&program.name) == *seat) {
                setup.threads.push(unseated.remove(place));
            }
        }
        if !unseated.is_empty() || setup.threads.len() != seats.items().len() {
            return Err(Mistake::at(self.deal_line, format!("“{SEATS}” must list each thread once.")));
        }
        Ok(setup)
    }
}

impl Demand {
    fn read(section: &Section, block: &str, dealt: &[String]) -> Result<Demand, Mistake> {
        if section.prose.is_empty() {
            return Err(Mistake::at(section.line, "Say it in words too, under this heading."));
        }
        let mut known = [dealt, &ABOUT_A_RUN.map(String::from)].concat();
        let sheet = Arc::new(Sheet::read(section.required_block(block)?, &mut known)?);
        Ok(Demand { line: section.line, words: Wording::of_prose(&section.prose, dealt)?, sheet })
    }
}

impl WrittenRepair {
    fn read(section: &Section, known: &[String]) -> Result<WrittenRepair, Mistake> {
        if section.block("faults").is_none() {
            section.required_block("thread")?;
        }
        let (is_right, reason) = reason_of(section)?;
        let reason: Vec<_> = reason.iter().map(|(line, text)| (*line, text.as_str())).collect();
        Ok(WrittenRepair {
            line: section.line,
            name: section.name.into(),
            is_right,
            title: Wording::of_prose(&[(section.line, section.title)], known)?,
            cast: Cast::read(section, known)?,
            reason: Wording::of_prose(&reason, known)?,
        })
    }
}

fn hints_of(section: &Section, known: &[String]) -> Result<Vec<Wording>, Mistake> {
    let (before, items) = section.prose_and_items();
    if let Some(&(line, _)) = before.first() {
        return Err(Mistake::at(line, "Each hint begins with “- ”."));
    }
    if let Some(extra) = items.get(MAX_HINTS) {
        return Err(Mistake::at(extra[0].0, format!("A lesson may have {MAX_HINTS} hints.")));
    }
    items.iter().map(|item| Wording::of_prose(item, known)).collect()
}
