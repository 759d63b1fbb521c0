//! What a kit gives a student to read.

use super::Kit;
use crate::{check::Language, course::Exercise, text::listed};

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

/// With the stages that are set.
pub(super) fn handout(kit: &Kit, exercise: &Exercise) -> String {
    let set = kit.assignment.stages(&exercise.name);
    let mut text = format!("# {}\n\n{}\n\n## Stages\n\n", exercise.title, exercise.handout);
    for stage in exercise.stages.iter().filter(|stage| set.contains(&stage.name)) {
        text += &format!("- `{}`: {} {}\n", stage.name, stage.surprises(), stage.question);
    }
    text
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
