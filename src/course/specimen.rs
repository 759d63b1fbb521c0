//! The programs in an exercise's file that test its rules: each is known to be right, or to be wrong.

use super::{
    Exercise, Mistake, Script,
    outline::{Fence, Outline},
    reading::script_of,
};
use crate::text::listed;

/// Each takes a check of its own.
const MAX_SPECIMENS: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Specimen {
    pub role: Role,
    pub script: Script,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    Solution,
    Starter,
    /// With the stage that it must fail and the rule that it must break, where its author names them.
    Faulty {
        stage: Option<String>,
        rule: Option<String>,
    },
}

/// In the file's order. `text` is the author's whole file, of which the exercise keeps only a part.
pub fn specimens(text: &str, exercise: &Exercise) -> Result<Vec<Specimen>, Mistake> {
    let outline = Outline::of(text)?;
    let stages = outline.sections.iter().find(|(name, _)| *name == "Stages");
    let handout_end = stages.map_or(0, |&(_, line)| line);
    let mut specimens = Vec::new();
    for fence in &outline.fences {
        let role = match fence.info[..] {
            [_, "starter", ..] => Role::Starter,
            [_, "solution", ..] => Role::Solution,
            [_, "faulty", ref pins @ ..] => faulty(fence, pins, exercise)?,
            _ if fence.line < handout_end => continue,
            [role @ ("rules" | "starter" | "solution" | "faulty"), ..] => {
                return Err(Mistake::at(
                    fence.line,
                    format!("Name the language first, as in “python {role}”."),
                ));
            }
            [] | [_] | [_, "rules", ..] => continue,
            [_, other, ..] => {
                let message = format!("A block is marked rules, starter, solution or faulty, not “{other}”.");
                return Err(Mistake::at(fence.line, message));
            }
        };
        if specimens.len() == MAX_SPECIMENS {
            return Err(Mistake::at(fence.line, format!("A file may have {MAX_SPECIMENS} programs.")));
        }
        specimens.push(Specimen { role, script: script_of(fence)? });
    }
    Ok(specimens)
}

/// `pins` are the words after “faulty”.
fn faulty(fence: &Fence, pins: &[&str], exercise: &Exercise) -> Result<Role, Mistake> {
    let pins = pins.join(" ");
    let mut words = pins.split([' ', ',', '(', ')', ':']).filter(|word| !word.is_empty());
    let mistake = |what: &str, word: &str, known: Vec<String>| {
        let known = listed(&known, "or");
        Mistake::at(
            fence.line,
            format!("After “faulty” come a stage and a rule. The {what} is {known}, not “{word}”."),
        )
    };
    let Some(word) = words.next() else { return Ok(Role::Faulty { stage: None, rule: None }) };
    let stage = exercise.stage(word).ok_or_else(|| mistake("stage", word, exercise.stage_names()))?;
    let rule = words.next().map(str::to_ascii_lowercase);
    let judged = exercise.judged_in(Some(stage));
    if let Some(rule) = rule.as_ref().filter(|rule| !judged.contains(rule)) {
        return Err(mistake("rule", rule, judged));
    }
    Ok(Role::Faulty { stage: Some(stage.name.clone()), rule })
}
