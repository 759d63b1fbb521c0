//! The verdicts on single programs.

use guess_four::{
    check::{FailingRun, Program, ProgramError, StageStatus, Verdict},
    course::{Exercise, GUESS_FOUR},
    homework::marking::Scheme,
};
use serde::Serialize;

use crate::{
    Arguments, checker, exercise,
    host::{self, print_line},
    kit, marking,
};

/// What `--json` prints for each file.
#[derive(Default, Serialize)]
struct Checked {
    file: String,
    /// Why it could not be read, in which case it has no stages.
    #[serde(skip_serializing_if = "Option::is_none")]
    unreadable: Option<String>,
    hints: Vec<ProgramError>,
    stages: Vec<StageStatus>,
}

/// Returns whether every file passed every stage.
pub async fn check_each(arguments: &Arguments) -> Result<bool, String> {
    let scheme = kit::assignment()?.map(marking::scheme_of).transpose()?;
    let mut all = Vec::new();
    for path in &arguments.files {
        let (exercise, stages) = what_to_check(arguments, scheme.as_ref(), path)?;
        let mut checked = Checked { file: path.clone(), ..Checked::default() };
        let program = read(path);
        match &program {
            Ok(program) => checked.hints = program.hints(),
            Err(why) => checked.unreadable = Some(why.clone()),
        }
        if !arguments.json {
            print_heading(&checked);
        }
        let mut printed = 0;
        let mut print_finished = |statuses: &[StageStatus]| {
            while let Some(StageStatus { stage, verdict: Some(verdict), .. }) = statuses.get(printed) {
                if !arguments.json {
                    print_verdict(stage, verdict);
                }
                printed += 1;
            }
        };
        if let Ok(program) = &program {
            checked.stages = checker::check(&exercise, program, &stages, &mut print_finished).await?;
        }
        all.push(checked);
    }
    if arguments.json {
        host::print_json(&all);
    }
    if all.iter().any(|checked| checked.unreadable.is_some()) {
        return Err("Not every file could be read.".into());
    }
    let passes = |status: &StageStatus| status.verdict.as_ref().is_some_and(Verdict::is_pass);
    Ok(all.iter().all(|checked| checked.stages.iter().all(passes)))
}

/// The exercise and its stages. What the flags leave open comes from the kit, if this is one.
fn what_to_check(
    arguments: &Arguments,
    kit: Option<&Scheme>,
    path: &str,
) -> Result<(Exercise, Vec<String>), String> {
    let asked = arguments.exercise.as_deref();
    let exercise = match kit.map(|scheme| kit::exercise_for(scheme, asked, path)).transpose()?.flatten() {
        Some(exercise) => exercise.clone(),
        None => exercise::named(asked.unwrap_or(GUESS_FOUR))?,
    };
    let mut stages = kit.map(|scheme| scheme.assignment.stages(&exercise.name)).unwrap_or_default();
    if stages.is_empty() || !arguments.stage.is_empty() {
        stages = exercise::stages_named(&exercise, &arguments.stage)?;
    }
    Ok((exercise, stages))
}

fn read(path: &str) -> Result<Program, String> {
    Program::from_file(path, &host::read(path, Program::check_size)?)
}

fn print_heading(checked: &Checked) {
    print_line(&checked.file);
    if let Some(why) = &checked.unreadable {
        print_line(&format!("  {why}"));
    }
    for hint in &checked.hints {
        print_line(&format!("  hint: {hint}"));
    }
}

fn print_verdict(stage: &str, verdict: &Verdict) {
    print_line(&format!("  {stage}: {}", verdict.headline()));
    for line in verdict.failing_run().map(FailingRun::lines).unwrap_or_default() {
        print_line(&format!("    {line}"));
    }
}
