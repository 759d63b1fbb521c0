//! The checks of an exercise: its author's programs are put to its rules.

use super::Finding;
use crate::{
    check::{FailingRun, Program, StageStatus, Verdict, mistake_in_the_rules},
    choice::Choice,
    course::{ERROR, Exercise, Mistake, Role, Specimen, specimens},
    text::{counted, listed},
};

/// One program, and what is claimed of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trial {
    pub role: Role,
    pub program: Program,
    /// That of the block's opening backticks.
    pub line: u32,
    /// Those that must be checked to test the claim.
    pub stages: Vec<String>,
    /// What the header says that it sends. Only the first solution is the model.
    messages: Option<u32>,
}

impl Trial {
    /// The solutions come first. `text` is the author's whole file.
    pub fn all(text: &str, exercise: &Exercise) -> Result<Vec<Trial>, Mistake> {
        let mut specimens = specimens(text, exercise)?;
        specimens.sort_by_key(|specimen| specimen.role != Role::Solution);
        let mut trials = Vec::new();
        for Specimen { role, script } in specimens {
            let program =
                Program::new(script.language, &script.source).map_err(|why| Mistake::at(script.line, why))?;
            let stages = match &role {
                Role::Faulty { stage: Some(stage), .. } => vec![stage.clone()],
                _ => exercise.stage_names(),
            };
            let messages = exercise.messages.filter(|_| trials.is_empty());
            trials.push(Trial { role, program, line: script.line, stages, messages });
        }
        Ok(trials)
    }

    /// What is wrong with a file that has no solution to try.
    pub fn lack_of_a_solution(trials: &[Trial], text: &str) -> Option<Finding> {
        let words = "There is none, so nothing shows that the exercise can be done. At the end, add a block \
            “```python solution” or “```js solution”.";
        let end = text.trim_end().lines().count() as u32;
        let is_lacking = trials.iter().all(|trial| trial.role != Role::Solution);
        is_lacking.then(|| Finding::new("A solution passes every stage", end, Err(words.into())))
    }

    /// Such as “Python solution”.
    pub fn label(&self) -> String {
        let language = self.program.language.label();
        match self.role {
            Role::Solution => format!("{language} solution"),
            Role::Starter => format!("{language} starter"),
            Role::Faulty { .. } => format!("faulty {language} program"),
        }
    }

    pub fn claim(&self) -> String {
        let deed = match &self.role {
            Role::Solution => "passes every stage".into(),
            Role::Starter => "runs, and leaves work to do".into(),
            Role::Faulty { stage: Some(stage), rule: Some(rule) } => format!("breaks “{rule}” in “{stage}”"),
            Role::Faulty { stage: Some(stage), .. } => format!("fails “{stage}”"),
            Role::Faulty { .. } => "fails a stage".into(),
        };
        format!("The {} {deed}", self.label())
    }

    /// `statuses` are from a finished check of its program, in its stages.
    pub fn judge(&self, statuses: &[StageStatus]) -> Finding {
        let verdicts =
            || statuses.iter().filter_map(|status| Some((&status.stage, status.verdict.as_ref()?)));
        if let Some(Mistake { line, message }) =
            verdicts().find_map(|(_, verdict)| mistake_in_the_rules(verdict))
        {
            return Finding::new(&self.claim(), line, Err(format!("The rules have a mistake. {message}")));
        }
        let mut line = self.line;
        let outcome = match verdicts().find(|(_, verdict)| !verdict.is_pass()) {
            None => self.judge_pass(statuses),
            Some((stage, Verdict::Fail(run))) => {
                let outcome = self.judge_failure(stage, run);
                if let (Err(_), Some(error)) = (&outcome, &run.error) {
                    line += error.line.unwrap_or(0);
                }
                outcome
            }
            Some((stage, verdict)) => Err(format!("“{stage}” is undecided. {}", verdict.sentence())),
        };
        Finding::new(&self.claim(), line, outcome)
    }

    /// Whether the rules themselves failed, so that other programs would only meet the same mistake.
    pub fn is_futile(statuses: &[StageStatus]) -> bool {
        statuses
            .iter()
            .flat_map(|status| &status.verdict)
            .any(|verdict| mistake_in_the_rules(verdict).is_some())
    }

    fn judge_pass(&self, statuses: &[StageStatus]) -> Result<String, String> {
        let stages: Vec<String> = self.stages.iter().map(|stage| format!("“{stage}”")).collect();
        let passes = format!("It passes {}", listed(&stages, "and"));
        let Some(Verdict::Pass(coverage)) = statuses.first().and_then(|status| status.verdict.as_ref())
        else {
            return Err("It was not checked.".into());
        };
        match (&self.role, coverage.messages, self.messages) {
            (Role::Starter, ..) => Err(format!("{passes}, so a student gets full marks for nothing.")),
            (Role::Faulty { .. }, ..) => {
                Err(format!("{passes}. Either the rules miss its fault, or no scenario brings it out."))
            }
            _ if coverage.only_chooses => Err("It leaves the talking to the built-in player.".into()),
            (_, Some(sent), Some(stated)) if sent != stated => {
                let sent = counted(sent.into(), "message");
                Err(format!("{passes}, but with {sent}, and the header says “messages: {stated}”."))
            }
            _ => Ok(format!("{passes}.")),
        }
    }

    fn judge_failure(&self, stage: &str, run: &FailingRun) -> Result<String, String> {
        let is_meant = match &self.role {
            Role::Solution => false,
            Role::Faulty { rule: Some(rule), .. } => *rule == run.rule,
            // A slip of the pen shows nothing about the rules.
            Role::Starter | Role::Faulty { .. } => run.rule != ERROR,
        };
        let what = match &run.error {
            // The run's own sentence counts lines from the program's first, and not from the file's.
            Some(error) => error.message.clone(),
            None => run.sentence.clone(),
        };
        let words = format!("It breaks “{}” in “{stage}”. {what}", run.rule);
        if is_meant { Ok(words) } else { Err(words) }
    }
}
