//! What came of one check of a teacher's file.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finding {
    /// What should be so, such as “The Python solution passes every stage”.
    pub claim: String,
    pub holds: bool,
    /// Where in the file to look.
    pub line: u32,
    /// What was seen.
    pub sentence: String,
}

impl Finding {
    /// `seen` is an error if the claim does not hold.
    pub fn new(claim: &str, line: u32, seen: Result<String, String>) -> Finding {
        let holds = seen.is_ok();
        let (Ok(sentence) | Err(sentence)) = seen;
        Finding { claim: claim.into(), holds, line, sentence }
    }
}
