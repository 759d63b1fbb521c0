//! All that an exercise's file says.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{
    Language, Mistake, OWN, Picture, Shape, Stage,
    outline::Outline,
    reading::{
        KEYS, check_keys, check_names, distinct_items, links_of, nodes_of, number_in, places_of, rules_of,
        scripts_of, title_of,
    },
    stage::stages_of,
    students_edition,
    wholeness::check_programs,
};
use crate::text::{checksum, grouped};

pub const MAX_EXERCISE_BYTES: usize = 200_000;
/// The rules that every exercise has.
pub const PROGRESS: &str = "progress";
pub const ERROR: &str = "error";

const MAX_STAGES: usize = 12;

/// It is serialised as the text of its file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Exercise {
    pub name: String,
    pub title: String,
    pub week: u8,
    pub nodes: Vec<String>,
    /// The places of each sender and receiver. `None` lets any node send to any other.
    pub links: Option<Vec<(u8, u8)>>,
    /// The places of the nodes that may crash.
    pub fallible: Vec<u8>,
    /// What the model solution sends in the first scenario, without surprises.
    pub messages: Option<u32>,
    /// How many times the usual budget a check may spend.
    pub effort: u8,
    pub requests: Vec<Shape>,
    pub reports: Vec<Shape>,
    pub rules: Vec<Rule>,
    pub stages: Vec<Stage>,
    /// As Markdown.
    pub handout: String,
    /// The rules as a program. Only Guess Four has none.
    pub script: Option<Script>,
    pub starters: Vec<Script>,
    /// The students' edition of its file, which has no solutions.
    pub text: String,
}

/// Something that a run can break.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    pub name: String,
    pub demand: String,
}

impl Rule {
    pub(super) fn is_everywhere(&self) -> bool {
        [PROGRESS, ERROR].contains(&&*self.name)
    }
}

/// A program in the file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Script {
    pub language: Language,
    pub source: String,
    /// The line of the file before its first.
    pub line: u32,
}

impl Exercise {
    pub fn parse(text: &str) -> Result<Exercise, Mistake> {
        Exercise::check_size(text.len()).map_err(|why| Mistake::at(1, why))?;
        let outline = Outline::of(text)?;
        check_keys(&outline, &KEYS)?;
        let name = outline.required("name")?;
        check_names(&[(name.value, name.line)])?;
        let nodes = nodes_of(outline.required("nodes")?)?;
        let rules = rules_of(&outline)?;
        let stages = distinct_items(&outline, "Stages")?;
        if !(1..=MAX_STAGES).contains(&stages.len()) {
            let message =
                format!("The list under “## Stages” needs 1 to {MAX_STAGES} items, such as “- `loss`”.");
            let line = stages.last().map(|item| item.line).or(outline.sections.last().map(|&(_, line)| line));
            return Err(Mistake::at(line.unwrap_or(1), message));
        }
        for fence in outline.fences.iter().filter(|fence| fence.info == ["picture"]) {
            Picture::parse(&fence.text, fence.line + 1, &nodes)?;
        }
        let shapes =
            |section| distinct_items(&outline, section)?.into_iter().map(Shape::of).collect::<Result<_, _>>();
        let optional = |key, range| outline.entry(key).map(|entry| number_in(entry, range)).transpose();
        let exercise = Exercise {
            name: name.value.into(),
            title: title_of(outline.required("title")?)?,
            week: number_in(outline.required("week")?, 1..=52)? as u8,
            links: outline.entry("links").map(|entry| links_of(entry, &nodes)).transpose()?,
            fallible: places_of(outline.entry("crashes").unwrap_or(outline.required("nodes")?), &nodes)?,
            messages: optional("messages", 0..=1_000_000)?,
            effort: optional("effort", 1..=10)?.unwrap_or(1) as u8,
            requests: shapes("Requests")?,
            reports: shapes("Reports")?,
            stages: stages_of(&stages, &rules)?,
            script: scripts_of(&outline, "rules")?.pop(),
            starters: scripts_of(&outline, "starter")?,
            handout: outline.handout.trim().into(),
            text: students_edition(text)?,
            nodes,
            rules,
        };
        check_programs(&exercise, &stages, text.trim_end().lines().count() as u32)?;
        Ok(exercise)
    }

    /// Refuses a file that is too large, before it is read.
    pub fn check_size(bytes: usize) -> Result<(), String> {
        if bytes > MAX_EXERCISE_BYTES {
            return Err(format!(
                "The file is too large: the limit is {} bytes.",
                grouped(MAX_EXERCISE_BYTES as u64)
            ));
        }
        Ok(())
    }

    /// A teacher's own file, whose name then begins with [`OWN`].
    pub fn parse_own(text: &str) -> Result<Exercise, Mistake> {
        let exercise = Exercise::parse(text)?;
        Ok(Exercise { name: format!("{OWN}{}", exercise.name), ..exercise })
    }

    pub fn is_own(&self) -> bool {
        self.name.starts_with(OWN)
    }

    /// It changes with whatever can change a verdict, and not with the prose or the starters.
    pub fn rules_checksum(&self) -> String {
        let mut judged =
            vec![json!([self.nodes, self.links, self.fallible, self.effort, self.judged_in(None)])];
        judged.extend(self.script.iter().map(|script| json!(script.source)));
        judged.extend(self.requests.iter().chain(&self.reports).map(Shape::to_json));
        for Stage { name, faults, extra_rules, .. } in &self.stages {
            judged.push(json!([name, faults.iter().collect::<Vec<_>>(), extra_rules]));
        }
        checksum(&json!(judged).to_string())
    }

    pub fn guess_four() -> &'static Exercise {
        static PARSED: LazyLock<Exercise> = LazyLock::new(|| {
            Exercise::parse(include_str!(concat!(env!("OUT_DIR"), "/course/guess-four.md")))
                .expect("a test reads every file")
        });
        &PARSED
    }

    /// Whether its rules are the built-in ones.
    pub fn is_guess_four(&self) -> bool {
        self.script.is_none()
    }

    /// What the editor holds at first.
    pub fn starter(&self, language: Language) -> &str {
        self.starters
            .iter()
            .find(|starter| starter.language == language)
            .map_or("", |starter| &starter.source)
    }

    /// The language that is liked, unless only the other has a starter.
    pub fn first_language(&self, liked: Language) -> Language {
        if self.starter(liked).is_empty() { self.starters[0].language } else { liked }
    }

    /// Letter case and surrounding spaces do not matter.
    pub fn stage(&self, name: &str) -> Option<&Stage> {
        self.stages.iter().find(|stage| stage.name.eq_ignore_ascii_case(name.trim()))
    }

    pub fn stage_names(&self) -> Vec<String> {
        self.stages.iter().map(|stage| stage.name.clone()).collect()
    }

    pub fn demand(&self, rule: &str) -> &str {
        self.rules.iter().find(|known| known.name == rule).map_or("", |known| &known.demand)
    }

    /// The node's place.
    pub fn node(&self, name: &str) -> Option<u8> {
        Some(self.nodes.iter().position(|node| node == name)? as u8)
    }

    pub fn may_send(&self, from: u8, to: u8) -> bool {
        from == to || self.links.as_ref().is_none_or(|links| links.contains(&(from, to)))
    }

    /// Those that a stage judges. With no stage, those that all judge.
    pub fn judged_in(&self, stage: Option<&Stage>) -> Vec<String> {
        let mut names: Vec<String> = self.rules.iter().map(|rule| rule.name.clone()).collect();
        names.retain(|name| !self.stages.iter().any(|any| any.extra_rules.contains(name)));
        names.extend(stage.iter().flat_map(|stage| stage.extra_rules.clone()));
        names
    }
}

impl From<Exercise> for String {
    fn from(exercise: Exercise) -> String {
        exercise.text
    }
}

impl TryFrom<String> for Exercise {
    type Error = Mistake;

    fn try_from(text: String) -> Result<Exercise, Mistake> {
        Exercise::parse(&text)
    }
}
