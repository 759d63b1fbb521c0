//! The students' edition of a file. It needs only the standard library, because `build.rs` shares it.

use super::outline::{Mistake, Outline};

/// The marks of the blocks that only their author sees.
const PRIVATE_ROLES: [&str; 2] = ["solution", "faulty"];

/// The file with only what students need: its header, handout, lists, rules and starters.
///
/// All else becomes blank lines, so that a line has the same number in both. What to keep is listed, and not
/// what to drop, so that no slip in marking a solution can publish it.
pub fn students_edition(text: &str) -> Result<String, Mistake> {
    let outline = Outline::of(text)?;
    let stages = outline.sections.iter().find(|(name, _)| *name == "Stages");
    let mut kept = vec![1..=stages.map_or(u32::MAX, |&(_, line)| line)];
    kept.extend(outline.sections.iter().map(|&(_, line)| line..=line));
    kept.extend(outline.items.iter().map(|item| item.line..=item.last_line));
    for fence in outline.fences.iter().filter(|fence| matches!(fence.info[..], [_, "rules" | "starter", ..]))
    {
        kept.push(fence.line..=fence.line + fence.text.lines().count() as u32 + 1);
    }
    kept.sort_by_key(|lines| *lines.start());

    let mut kept = kept.into_iter().peekable();
    let mut edition = String::new();
    for (text, line) in text.trim_start_matches('\u{feff}').lines().zip(1..) {
        while kept.next_if(|lines| *lines.end() < line).is_some() {}
        if kept.peek().is_some_and(|lines| lines.contains(&line)) {
            if opens_a_private_block(text) {
                let message = "Students would read this block. Put it below the list under “## Stages”, \
                    outside any other block.";
                return Err(Mistake::at(line, message));
            }
            edition.push_str(text);
        }
        edition.push('\n');
    }
    Ok(format!("{}\n", edition.trim_end()))
}

/// In any way that Markdown allows: indented, in a quote or a list, or with tildes.
fn opens_a_private_block(text: &str) -> bool {
    let text = text.trim_start_matches([' ', '\t', '>', '-', '*']);
    let is_private = |word: &str| PRIVATE_ROLES.iter().any(|role| role.eq_ignore_ascii_case(word));
    (text.starts_with("```") || text.starts_with("~~~"))
        && text.split(|letter: char| !letter.is_alphabetic()).any(is_private)
}
