//! A kit's first page, for the student.

use super::Kit;
use crate::{check::Language, text::listed};

pub(super) fn readme(kit: &Kit) -> String {
    let assignment = &kit.assignment;
    let mut parts = vec![format!("# {}", assignment.heading())];
    if !assignment.instructions.trim().is_empty() {
        parts.push(assignment.instructions.trim().into());
    }
    let mut table = "| Task | Worth |\n|---|---|".to_string();
    for task in assignment.tasks.iter() {
        table += &format!("\n| `{task}` | {}% |", assignment.tasks.worth(task));
    }
    parts.push(table);
    parts.extend(about_programs(kit));
    parts.extend(about_lessons(kit));
    parts.push(include_str!("files/checking.md").trim().into());
    if !kit.exercises.is_empty() {
        parts.push("## In your editor".into());
        for language in kit.languages() {
            parts.push(match language {
                Language::Python => include_str!("files/python.md").trim().into(),
                Language::JavaScript => include_str!("files/javascript.md").trim().into(),
            });
        }
    }
    parts.join("\n\n") + "\n"
}

fn about_programs(kit: &Kit) -> Option<String> {
    let mut lines = Vec::new();
    for exercise in &kit.exercises {
        let paths = Vec::from_iter(kit.starters(exercise).into_iter().map(|(path, _)| format!("`{path}`")));
        let handout = kit.handout_path(exercise);
        lines.push(format!("- Read [{handout}]({handout}), and edit {}.", listed(&paths, "or")));
    }
    let advice = "Each program is one file, which holds a starter now. Where there are two, edit the one in \
        your language.";
    (!lines.is_empty()).then(|| format!("## Programs\n\n{advice}\n\n{}", lines.join("\n")))
}

fn about_lessons(kit: &Kit) -> Option<String> {
    if kit.assignment.lessons().is_empty() {
        return None;
    }
    let page = "the assignment’s page";
    let page = if kit.site.is_empty() { page.into() } else { format!("[{page}](<{}>)", kit.link()) };
    Some(format!(
        "## Lessons\n\nDo them on {page}. Then press **Hand in**, and put the file that you get into `work`."
    ))
}
