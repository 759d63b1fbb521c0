//! The game that a tab keeps for a reload.

use serde::{Deserialize, Serialize};

use crate::{
    games::{AnyTranscript, GameTranscript, chess::Reason},
    history::{Caveat, Record},
    link::Link,
    versions::Version,
};

/// The third line of a save whose game is in the history already.
const FINISHED: &str = "finished";
const EXTRAS_VERSION: u32 = 2;

/// A game as a page saves it after every change.
///
/// As text it has four lines: the link, the record, whether it is finished, and the extras. Version 1 had the
/// first three alone.
#[derive(Clone, Debug, PartialEq)]
pub struct Save {
    /// The page's settings, secrets included.
    pub link: Link,
    pub record: Record,
    pub finished: bool,
    /// Whether any move has been made.
    pub begun: bool,
    /// Whether the person has seen something that the record lacks, so that a reload gives a second try.
    pub second_try: bool,
    /// The link that a frame was first opened with, which holds the teacher's puzzle.
    pub first_link: Link,
    pub notes: Notes,
}

/// What a page keeps beside its game, such as crossed-out digits: a piece of text under each name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Notes(Vec<(String, String)>);

impl Notes {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(key, _)| key == name).map(|(_, text)| &text[..])
    }

    pub fn set(&mut self, name: &str, text: String) {
        self.0.retain(|(key, _)| key != name);
        self.0.push((name.into(), text));
    }
}

#[derive(Serialize, Deserialize)]
struct Extras {
    version: u32,
    begun: bool,
    second_try: bool,
    first_link: String,
    notes: Notes,
}

impl Save {
    /// `None` if the text is no save, or its record is damaged. Damaged extras lose only themselves.
    pub fn parse(text: &str) -> Option<Save> {
        let mut lines = text.split('\n');
        let link = Link::parse(lines.next()?);
        let record = Record::parse(lines.next()?).ok()?;
        let finished = lines.next() == Some(FINISHED);
        let mut save = Save {
            first_link: link.clone(),
            link,
            record,
            finished,
            begun: true,
            second_try: false,
            notes: Notes::default(),
        };
        if let Some(extras) = lines.next().and_then(|line| serde_json::from_str::<Extras>(line).ok()) {
            save.begun = extras.begun;
            save.second_try = extras.second_try;
            save.first_link = Link::parse(&extras.first_link);
            save.notes = extras.notes;
        }
        Some(save)
    }

    pub fn text(&self) -> String {
        let extras = Extras {
            version: EXTRAS_VERSION,
            begun: self.begun,
            second_try: self.second_try,
            first_link: self.first_link.to_string(),
            notes: self.notes.clone(),
        };
        let state = if self.finished { FINISHED } else { "" };
        let extras = serde_json::to_string(&extras).unwrap_or_default();
        format!("{}\n{}\n{state}\n{extras}", self.link, self.record.json())
    }

    /// Whether a reload should find it. Workers can simply play their game again.
    pub fn outlives_reload(&self) -> bool {
        // Chess between workers may have begun as a person's game.
        let may_hold_a_persons_moves = matches!(self.record.game, AnyTranscript::Chess(_)) && !self.finished;
        self.record.game.has_person() || may_hold_a_persons_moves
    }

    /// Whether a person would lose something if another game took its place, so that it is put aside.
    pub fn holds_work(&self) -> bool {
        let AnyTranscript::Chess(played) = &self.record.game else {
            return self.begun && !self.finished && self.record.game.has_person();
        };
        // A game that was imported with its result is in no history.
        let is_imported = played.line.ending.is_some_and(|ending| ending.reason == Reason::Recorded);
        // A game of chess has its moves before the referee lists them, and even if that worker never loads.
        let has_moves = self.begun || !played.line.moves.is_empty();
        let was_a_persons = played.has_person() || self.record.marks.contains(&Caveat::Continued);
        has_moves && was_a_persons && (!self.finished || is_imported)
    }

    /// As an earlier version. Its label gives no secret away.
    pub fn version(&self) -> Version {
        let game = &self.record.game;
        let digest = game.digest();
        let mut label = format!("{}, {}", digest.detail, game.kind().amount_in_words(&digest));
        // Branches of one game differ in little else.
        if let AnyTranscript::Chess(played) = game
            && let Some(last) = played.line.moves.last()
        {
            label += &format!(", up to {last}");
        }
        Version::new("", &label, &self.text())
    }

    /// Whether the next game depends on it even when it is finished, as Mastermind's points do.
    pub(super) fn leads_to_next_game(&self) -> bool {
        matches!(self.record.game, AnyTranscript::Mastermind(_))
    }
}
