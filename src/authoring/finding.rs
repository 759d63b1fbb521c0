//! What came of one check of a teacher's file.

use serde::{Deserialize, Serialize};

use crate::{
    lessons::{Claim, Review},
    text::counted,
};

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

    /// Takes a lesson through one more seed, if one is left, and gives all that is known by then.
    pub fn next_of(review: &mut Review) -> Option<Vec<Finding>> {
        let claims = review.next()?;
        let tried = format!("It was tried with {}.", counted(review.seeds_checked(), "seed"));
        let mut findings = Vec::new();
        for (Claim { line, holds, words }, claimed) in claims.into_iter().zip(review.claimed()) {
            let seen = if holds { Ok(tried.clone()) } else { Err(words) };
            findings.push(Finding::new(claimed.trim_end_matches('.'), line, seen));
        }
        Some(findings)
    }
}
