//! The checks of a teacher's own files, as the page `#/write` runs them.

use guess_four::{
    authoring::{Finding, Manuscript, OwnFile, Trial},
    lessons::{Lesson, Review},
};
use serde_json::json;

use crate::{Arguments, checker, exercise, host};

pub fn is_a_manuscript(path: &str) -> bool {
    path.to_ascii_lowercase().ends_with(".md")
}

/// Returns whether every claim about every file holds.
pub async fn check_each(arguments: &Arguments) -> Result<bool, String> {
    let mut all_hold = true;
    let mut rows = Vec::new();
    for path in &arguments.files {
        let manuscript =
            Manuscript::read(&exercise::text_of(path)?).map_err(|why| format!("{path}: {why}"))?;
        let findings = findings_on(&manuscript).await?;
        all_hold &= findings.iter().all(|finding| finding.holds);
        if arguments.json {
            rows.push(json!({ "file": path, "checks": findings }));
            continue;
        }
        host::print_line(path);
        for Finding { claim, holds, line, sentence } in findings {
            let word = if holds { "holds" } else { "FAILS" };
            host::print_line(&format!("  line {line}: {claim}: {word}. {sentence}"));
        }
    }
    if arguments.json {
        host::print_json(&rows);
    }
    Ok(all_hold)
}

async fn findings_on(manuscript: &Manuscript) -> Result<Vec<Finding>, String> {
    let Manuscript { text, file, trials } = manuscript;
    let OwnFile::Exercise(exercise) = file else {
        // The students' edition does not say which repairs are meant to hold.
        let mut review = Review::of(&Lesson::read(text).map_err(|mistake| mistake.to_string())?);
        return Ok(std::iter::from_fn(|| Finding::next_of(&mut review)).last().unwrap_or_default());
    };
    let mut findings = Vec::from_iter(Trial::lack_of_a_solution(trials, text));
    for trial in trials {
        let statuses = checker::check(exercise, &trial.program, &trial.stages, &mut |_| {}).await?;
        findings.push(trial.judge(&statuses));
        if Trial::is_futile(&statuses) {
            break;
        }
    }
    Ok(findings)
}
