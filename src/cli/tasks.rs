//! The assignment to mark by.

use guess_four::{
    authoring::{FILE, OwnFile},
    course::{Listing, plain_name},
    homework::{Assignment, Task},
    link::Link,
};

use crate::{Arguments, exercise, kit};

/// The one that the flags or the kit name, if they do.
pub fn assignment_of(arguments: &Arguments) -> Result<Option<Assignment>, String> {
    if arguments.tasks.is_none()
        && let Some(assignment) = kit::assignment()?
    {
        return narrowed(assignment, arguments).map(Some);
    }
    let Some(name) = &arguments.exercise else {
        let stages = (!arguments.stage.is_empty()).then(|| arguments.stage.join(","));
        return arguments.tasks.clone().or(stages).map(|text| Assignment::from_text(&text)).transpose();
    };
    let exercise = exercise::named(name)?;
    let stages = exercise::stages_named(&exercise, &arguments.stage)?;
    let every_stage =
        Vec::from_iter(stages.iter().map(|stage| format!("{}/{stage}", exercise.name))).join(",");
    let tasks = arguments.tasks.as_ref().unwrap_or(&every_stage);
    if Listing::named(name).is_some() {
        return Assignment::from_text(tasks).map(Some);
    }
    if tasks.contains('#') {
        return Err("A link has its own copy of a teacher’s file, so leave out --exercise.".into());
    }
    let own = exercise.name.clone();
    let link =
        Link::to("homework").with("tasks", tasks).with(FILE, &OwnFile::Exercise(exercise.into()).packed());
    let assignment = Assignment::from_text(&link.to_string())?;
    if assignment.stages(&own).is_empty() {
        return Err(format!("--tasks has no stage of {name}. Write them as in {own}/{}.", stages[0]));
    }
    Ok(Some(assignment))
}

/// With only those of its tasks that `--exercise` and `--stage` leave.
fn narrowed(mut assignment: Assignment, arguments: &Arguments) -> Result<Assignment, String> {
    let is_among = |name: &str, words: &[String]| {
        words.is_empty() || words.iter().any(|word| word.trim().eq_ignore_ascii_case(name))
    };
    let all = assignment.tasks.clone();
    for task in all.iter() {
        let is_wanted = match task {
            Task::Lesson(_) => arguments.exercise.is_none() && arguments.stage.is_empty(),
            Task::Stage { exercise, stage } => {
                is_among(plain_name(exercise), arguments.exercise.as_slice())
                    && is_among(stage, &arguments.stage)
            }
        };
        if !is_wanted {
            assignment.tasks.set_weight(task, 0, &assignment.catalogue);
        }
    }
    if assignment.tasks.is_empty() {
        return Err(format!("That leaves none of this kit’s tasks, which are {all}."));
    }
    Ok(assignment)
}
