//! A grade, or the most that one can be.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::text::{grouped, narrowed};

const HUNDREDTHS: u64 = 100;
const MAX_MAXIMUM: u64 = 100_000;

/// In hundredths, which is as finely as Moodle and Canvas show a grade.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Points(u64);

impl Points {
    pub const HUNDRED: Points = Points::whole(100);

    pub const fn whole(points: u64) -> Points {
        Points(points * HUNDREDTHS)
    }

    /// A percentage as a person types it.
    pub fn percent(text: &str) -> Result<Points, String> {
        let text: String = text.chars().map(narrowed).collect();
        let points =
            Points::read(text.trim().trim_end_matches('%')).filter(|&points| points <= Points::HUNDRED);
        points.ok_or("A mark is a percentage from 0 to 100, with at most two decimals.".into())
    }

    /// The full grade of an assignment in a gradebook, as a person types it.
    pub fn maximum(text: &str) -> Result<Points, String> {
        let text: String = text.chars().map(narrowed).collect();
        Points::read(&text).filter(|points| (1..=MAX_MAXIMUM * HUNDREDTHS).contains(&points.0)).ok_or_else(
            || {
                format!(
                    "The maximum is a number above 0 and up to {}, with at most two decimals.",
                    grouped(MAX_MAXIMUM)
                )
            },
        )
    }

    /// This percentage of a maximum. A half rounds up.
    pub fn of(self, maximum: Points) -> Points {
        Points((self.0 * maximum.0 + Points::HUNDRED.0 / 2) / Points::HUNDRED.0)
    }

    /// A third decimal is refused, since `1,000` may mean a thousand.
    fn read(text: &str) -> Option<Points> {
        let text = text.trim();
        let (whole, decimals) = text.split_once(['.', ',']).unwrap_or((text, ""));
        let digits = format!("{whole}{decimals:0<2}");
        let is_number = text.contains(|character: char| character.is_ascii_digit())
            && decimals.len() <= 2
            && digits.bytes().all(|byte| byte.is_ascii_digit());
        digits.parse().ok().filter(|_| is_number).map(Points)
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = format!("{}.{:02}", self.0 / HUNDREDTHS, self.0 % HUNDREDTHS);
        f.write_str(text.trim_end_matches('0').trim_end_matches('.'))
    }
}
