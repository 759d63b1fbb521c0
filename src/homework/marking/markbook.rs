//! What a marker's browser keeps of one class, so that a reload loses neither work nor waiting.
//!
//! It holds no mark that the checker gave, since those follow from the files and the verdicts. It is stored
//! as many small entries, so that a new verdict writes little, and two tabs do not undo each other's marks.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{ByHand, Class, Content, Gradebook, Upload, Verdicts};
use crate::{
    check::{Program, StageStatus},
    choice::Choice,
    homework::HandIn,
    runtime::BUILD,
    text::checksum,
};

const VERSION: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Markbook {
    pub class: Class,
    pub verdicts: Verdicts,
    /// By [`Submission::key`](super::Submission::key).
    pub by_hand: BTreeMap<String, ByHand>,
    pub gradebook: Gradebook,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Entry {
    Files(Vec<StoredUpload>),
    /// Another build may have another checker, so it makes its own.
    Verdicts {
        build: String,
        exercise: String,
        program: Program,
        statuses: Vec<StageStatus>,
    },
    ByHand(String, ByHand),
    Gradebook(Gradebook),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredUpload {
    file: String,
    batch: usize,
    content: StoredContent,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredContent {
    /// The text of its file.
    HandIn(String),
    Program(Program),
    Unreadable(String),
}

impl Entry {
    /// A later entry of this name takes its place.
    pub fn name(&self) -> String {
        match self {
            Entry::Files(_) => "files".into(),
            Entry::Verdicts { exercise, program, .. } => {
                format!("verdicts/{exercise}/{}/{}", program.language.word(), checksum(&program.source))
            }
            Entry::ByHand(key, _) => format!("by-hand/{key}"),
            Entry::Gradebook(_) => "gradebook".into(),
        }
    }

    pub fn to_text(&self) -> String {
        serde_json::to_string(&(VERSION, self)).expect("text and numbers are always JSON")
    }

    pub fn from_text(text: &str) -> Option<Entry> {
        let (version, entry): (u32, Entry) = serde_json::from_str(text).ok()?;
        (version == VERSION).then_some(entry)
    }
}

impl Markbook {
    pub fn take(&mut self, entry: Entry) {
        match entry {
            Entry::Files(stored) => self.class.uploads = stored.into_iter().map(restored).collect(),
            Entry::Verdicts { build, exercise, program, statuses } if build == BUILD => {
                self.verdicts.restore(exercise, program, statuses);
            }
            Entry::Verdicts { .. } => {}
            Entry::ByHand(key, by_hand) => _ = self.by_hand.insert(key, by_hand),
            Entry::Gradebook(gradebook) => self.gradebook = gradebook,
        }
    }

    /// Takes in files that have just come, or a class that was begun under another assignment.
    /// It gives what is now to be kept.
    pub fn join(&mut self, later: Markbook) -> Result<Vec<Entry>, String> {
        self.class.join(&later.class)?;
        let mut entries: Vec<Entry> = later.verdicts.entries().collect();
        entries.extend(later.by_hand.into_iter().map(|(key, by_hand)| Entry::ByHand(key, by_hand)));
        if later.gradebook != Gradebook::default() {
            entries.push(Entry::Gradebook(later.gradebook));
        }
        for entry in &entries {
            self.take(entry.clone());
        }
        entries.push(Entry::Files(self.class.uploads.iter().map(|upload| stored(upload)).collect()));
        Ok(entries)
    }
}

fn stored(upload: &Upload) -> StoredUpload {
    let content = match &upload.content {
        Content::HandIn(hand_in) => StoredContent::HandIn(hand_in.to_text()),
        Content::Program(program) => StoredContent::Program(program.clone()),
        Content::Unreadable(why) => StoredContent::Unreadable(why.clone()),
    };
    StoredUpload { file: upload.file.clone(), batch: upload.batch, content }
}

fn restored(StoredUpload { file, batch, content }: StoredUpload) -> Arc<Upload> {
    let content = match content {
        StoredContent::HandIn(text) => match HandIn::from_bytes(text.as_bytes()) {
            Ok(hand_in) => Content::HandIn(Box::new(hand_in)),
            Err(why) => Content::Unreadable(why),
        },
        StoredContent::Program(program) => Content::Program(program),
        StoredContent::Unreadable(why) => Content::Unreadable(why),
    };
    Arc::new(Upload { file, content, batch })
}
