//! Version 1 of a hand-in file and of a workbook, which had one program, for Guess Four.

use serde_json::{Value, json};

use crate::course::GUESS_FOUR;

/// The same as version 2 has it. What is not of the expected shape stays, for the reader to refuse.
pub(super) fn from_version_1(text: &str) -> Result<String, serde_json::Error> {
    let mut whole: Value = serde_json::from_str(text)?;
    let Some(fields) = whole.as_object_mut() else { return Ok(text.into()) };
    if let Some(work) = fields.get_mut("work").and_then(Value::as_object_mut)
        && let Some(program) = work.remove("program").filter(|program| !program.is_null())
    {
        work.insert("programs".into(), json!({ GUESS_FOUR: program }));
    }
    if let Some(passed) = fields.remove("passed") {
        // Another checker gave those verdicts. They stand until the program has been checked again.
        fields.insert("checks".into(), json!({ GUESS_FOUR: { "of": "", "passed": passed, "failed": [] } }));
    }
    if let Some(time) = fields.remove("edited_at").filter(|time| *time != 0) {
        fields.insert("edited_at".into(), json!({ GUESS_FOUR: time }));
    }
    fields.insert("version".into(), 2.into());
    Ok(whole.to_string())
}
