//! Turning a person's request in a [`Schedule`](super::Schedule) back into a message.

use std::hash::{Hash, Hasher};

use super::{AnyJudge, Judge, Payload};

/// Reads the JSON of a request to this judge. The default reads none, which suits a run without people.
///
/// It is not a method of [`AnyJudge`], because every page with a judge would then have to download a JSON
/// parser, which few visits need.
#[derive(Clone, Copy, Debug)]
pub struct RequestReader(pub fn(&dyn AnyJudge, &str) -> Option<Payload>);

impl RequestReader {
    /// The reader for the judges of one type.
    pub fn of<J: Judge>() -> RequestReader {
        RequestReader(|_, json| Some(Payload::of(&serde_json::from_str::<J::Message>(json).ok()?)))
    }

    pub fn read(self, judge: &dyn AnyJudge, json: &str) -> Option<Payload> {
        (self.0)(judge, json)
    }
}

impl Default for RequestReader {
    fn default() -> RequestReader {
        RequestReader(|_, _| None)
    }
}

/// A reader is no part of a relay's state, so it never tells two states apart.
impl PartialEq for RequestReader {
    fn eq(&self, _: &RequestReader) -> bool {
        true
    }
}

impl Eq for RequestReader {}

impl Hash for RequestReader {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}
