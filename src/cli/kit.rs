//! What a kit adds: its own assignment, and one student's mark.

use guess_four::{
    course::Exercise,
    homework::{
        Assignment,
        kit::{ASSIGNMENT_FILE, WORK, feedback, file_stem, gradescope_refusal, gradescope_results},
        marking::{Scheme, Submission, Verdicts},
    },
    text::listed,
};

use crate::{Arguments, host, marking, tasks::assignment_of};

/// `None` outside a kit.
pub fn assignment() -> Result<Option<Assignment>, String> {
    let path = host::shipped(ASSIGNMENT_FILE);
    if !host::is_file(&path) {
        return Ok(None);
    }
    let link = host::read(&path, |_| Ok(())).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    link.and_then(|link| Assignment::from_text(&link)).map(Some).map_err(|why| format!("{path}: {why}"))
}

pub fn is_here() -> bool {
    host::is_file(&host::shipped(ASSIGNMENT_FILE))
}

pub fn work_folder() -> String {
    host::shipped(&format!("../{WORK}"))
}

/// Whether these are the kit's own folders, which hold one student's work and no class.
pub fn is_own_work(paths: &[String]) -> bool {
    let own = [work_folder(), host::shipped("..")].map(|folder| host::resolved(&folder));
    is_here() && paths.iter().all(|path| own.contains(&host::resolved(path)))
}

/// The exercise that `--exercise` names, or else that a program is named after, or else the only one.
pub fn exercise_for<'a>(
    scheme: &'a Scheme,
    asked: Option<&str>,
    path: &str,
) -> Result<Option<&'a Exercise>, String> {
    let stem_of = |exercise| file_stem(exercise, &scheme.exercises);
    let called = |name: &str| scheme.exercises.iter().find(|each| stem_of(each).eq_ignore_ascii_case(name));
    if let Some(name) = asked {
        return Ok(called(name.trim()));
    }
    let name = host::name_of(path);
    match (called(name.rsplit_once('.').map_or(&name, |(stem, _)| stem)), &scheme.exercises[..]) {
        (Some(exercise), _) | (None, [exercise]) => Ok(Some(exercise)),
        (None, []) => Err("This assignment has no programs. To check one anyway, give --exercise.".into()),
        (None, all) => {
            let names = listed(&Vec::from_iter(all.iter().map(stem_of)), "or");
            Err(format!("{path}: Name it after its exercise, or give --exercise: {names}."))
        }
    }
}

/// Returns whether the student has full marks.
pub async fn mark_one_student(arguments: &Arguments) -> Result<bool, String> {
    // A hand-in names an assignment too, but that is the student's word.
    let assignment = assignment_of(arguments)?.ok_or("Outside a kit, --gradescope needs --tasks.")?;
    let scheme = marking::scheme_of(assignment)?;
    let class = match marking::class_of(&arguments.files) {
        Ok(class) => class,
        Err(why) if arguments.gradescope => {
            host::print_json(&gradescope_refusal(&why));
            return Ok(false);
        }
        Err(why) => return Err(why),
    };
    host::warn(&host::printable(&format!("Checking “{}”…", scheme.assignment.heading())));
    let mark = marking::mark_of(&scheme, &Submission::of_one(WORK, class), &mut Verdicts::default()).await?;
    if arguments.gradescope {
        host::print_json(&gradescope_results(&scheme.assignment, &mark));
    } else {
        for line in feedback(&scheme.assignment, &mark) {
            host::print_line(&line);
        }
    }
    Ok(mark.percent == 100)
}
