//! Reads the single parts of an exercise's file, and names the line of any that is wrong.

use std::ops::RangeInclusive;

use super::{
    ERROR, Language, Mistake, PROGRESS, Rule, Script,
    outline::{Entry, Fence, Item, Outline, parts},
};
use crate::{engine::MAX_NODES, text::listed};

const FORMAT: &str = "1";
pub const KEYS: [&str; 9] =
    ["format", "name", "title", "week", "nodes", "links", "crashes", "messages", "effort"];
const MAX_NAME_LENGTH: usize = 40;
const MAX_TITLE_CHARACTERS: usize = 100;
const USUAL_DEMANDS: [(&str, &str); 2] = [
    (PROGRESS, "Once the surprises stop, all that is owed must be reported."),
    (ERROR, "The program must not fail, send or report something malformed, or pass a limit."),
];

/// What diagrams and pictures call a node's user.
const RESERVED_NAMES: [&str; 2] = ["main", "user"];

pub fn check_keys(outline: &Outline, keys: &[&str]) -> Result<(), Mistake> {
    let format = outline.required("format")?;
    if format.value != FORMAT {
        let message =
            format!("This release reads format {FORMAT}, and the file has format {}.", format.value);
        return Err(Mistake::at(format.line, message));
    }
    if let Some(Entry { line, key, .. }) = outline.header.iter().find(|entry| !keys.contains(&entry.key)) {
        return Err(Mistake::at(*line, format!("The header has no “{key}”, only {}.", listed(keys, "and"))));
    }
    Ok(())
}

/// Each comes with its line. Names go into addresses, so they are plain.
pub fn check_names(names: &[(&str, u32)]) -> Result<(), Mistake> {
    for (place, &(name, line)) in names.iter().enumerate() {
        let is_plain = name.chars().all(|letter| matches!(letter, 'a'..='z' | '0'..='9' | '-' | '_'));
        if !is_plain || !(1..=MAX_NAME_LENGTH).contains(&name.len()) {
            let wanted = format!("up to {MAX_NAME_LENGTH} of a to z, 0 to 9, “-” and “_”");
            return Err(Mistake::at(line, format!("“{name}” will not do as a name. Use {wanted}.")));
        }
        if names[..place].iter().any(|&(earlier, _)| earlier == name) {
            return Err(Mistake::at(line, format!("“{name}” is listed twice.")));
        }
    }
    Ok(())
}

pub fn distinct_items<'o>(outline: &'o Outline, section: &str) -> Result<Vec<&'o Item<'o>>, Mistake> {
    let items = outline.items_of(section);
    check_names(&items.iter().map(|item| (item.name, item.line)).collect::<Vec<_>>())?;
    Ok(items)
}

pub fn title_of(entry: &Entry) -> Result<String, Mistake> {
    if entry.value.chars().count() > MAX_TITLE_CHARACTERS {
        return Err(Mistake::at(entry.line, format!("A title may have {MAX_TITLE_CHARACTERS} characters.")));
    }
    Ok(entry.value.into())
}

pub fn number_in(entry: &Entry, range: RangeInclusive<u32>) -> Result<u32, Mistake> {
    entry.value.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let (least, most) = range.into_inner();
        Mistake::at(entry.line, format!("“{}” is a whole number from {least} to {most}.", entry.key))
    })
}

pub fn nodes_of(entry: &Entry) -> Result<Vec<String>, Mistake> {
    let names = parts(entry.value);
    if !(2..=MAX_NODES).contains(&names.len()) {
        return Err(Mistake::at(entry.line, format!("List 2 to {MAX_NODES} nodes, with commas between.")));
    }
    check_names(&names.iter().map(|&name| (name, entry.line)).collect::<Vec<_>>())?;
    if let Some(name) = names.iter().find(|name| RESERVED_NAMES.contains(name)) {
        return Err(Mistake::at(
            entry.line,
            format!("“{name}” stands for a node’s user. Choose another name."),
        ));
    }
    Ok(names.into_iter().map(String::from).collect())
}

pub fn places_of(entry: &Entry, nodes: &[String]) -> Result<Vec<u8>, Mistake> {
    let mut places = Vec::new();
    for name in parts(entry.value) {
        let place = place_of(name, nodes, entry.line)?;
        if !places.contains(&place) {
            places.push(place);
        }
    }
    Ok(places)
}

fn place_of(name: &str, nodes: &[String], line: u32) -> Result<u8, Mistake> {
    match nodes.iter().position(|node| node == name.trim()) {
        Some(place) => Ok(place as u8),
        None => Err(Mistake::at(
            line,
            format!("There is no node “{}”, only {}.", name.trim(), listed(nodes, "and")),
        )),
    }
}

pub fn links_of(entry: &Entry, nodes: &[String]) -> Result<Vec<(u8, u8)>, Mistake> {
    let mut links = Vec::new();
    for link in parts(entry.value) {
        let Some((from, to)) = link.split_once("<->").or(link.split_once("->")) else {
            return Err(Mistake::at(
                entry.line,
                format!("A link is like “a -> b” or “a <-> b”, not “{link}”."),
            ));
        };
        let (from, to) = (place_of(from, nodes, entry.line)?, place_of(to, nodes, entry.line)?);
        links.push((from, to));
        if link.contains("<->") {
            links.push((to, from));
        }
    }
    links.sort_unstable();
    links.dedup();
    Ok(links)
}

pub fn rules_of(outline: &Outline) -> Result<Vec<Rule>, Mistake> {
    let mut rules = Vec::new();
    for item in distinct_items(outline, "Rules")? {
        if item.words.is_empty() {
            return Err(Mistake::at(item.line, format!("Say what “{}” demands, after a colon.", item.name)));
        }
        rules.push(Rule { name: item.name.into(), demand: item.words.clone() });
    }
    for (name, demand) in USUAL_DEMANDS {
        if !rules.iter().any(|rule| rule.name == name) {
            rules.push(Rule { name: name.into(), demand: demand.into() });
        }
    }
    Ok(rules)
}

/// The blocks such as `python starter`, for the role “starter”.
pub fn scripts_of(outline: &Outline, role: &str) -> Result<Vec<Script>, Mistake> {
    let mut scripts: Vec<Script> = Vec::new();
    for fence in outline.fences.iter().filter(|fence| fence.info.get(1) == Some(&role)) {
        let script = script_of(fence)?;
        if let Some(first) = scripts.iter().find(|first| role == "rules" || first.language == script.language)
        {
            return Err(Mistake::at(
                fence.line,
                format!("There is such a block already, at line {}.", first.line),
            ));
        }
        scripts.push(script);
    }
    Ok(scripts)
}

pub fn script_of(fence: &Fence) -> Result<Script, Mistake> {
    let Some(language) = Language::of_fence(fence.info[0]) else {
        let message = format!("The language is “python” or “js”, not “{}”.", fence.info[0]);
        return Err(Mistake::at(fence.line, message));
    };
    Ok(Script { language, source: fence.text.clone(), line: fence.line })
}
