//! Imports. They are read in a worker of their own, so that a refusal leaves the current game untouched.

use serde::{Deserialize, Serialize};

use super::{
    ChessRole, Colour, Ending, Line, MAX_PLIES, Placement, Reason, START,
    fen::{is_comment, looks_like_fen},
    pgn::{self, Tags, Written},
    quoted, read_fen,
};
use crate::{
    runtime::{Address, Judge, Outbox, Progress, Seat},
    text::grouped,
};

/// The values of the tag `Variant` that mean no variant at all.
const PLAIN_CHESS: [&str; 4] = ["standard", "chess", "normal", "from position"];

/// One game or position of a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub names: [Option<String>; 2],
    /// Empty for a position.
    pub tags: Tags,
    /// The game, or why it is refused.
    pub line: Result<Line, String>,
}

impl Entry {
    /// What stands for it in a menu.
    pub fn title(&self) -> String {
        let title = match &self.names {
            [None, None] if self.tags.is_empty() => "Position".into(),
            [None, None] => "Game".into(),
            [white, black] => {
                format!("{} v {}", white.as_deref().unwrap_or("?"), black.as_deref().unwrap_or("?"))
            }
        };
        if self.line.is_ok() { title } else { format!("{title} (refused)") }
    }
}

/// What is to be read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    /// One position.
    Fen(String),
    /// Games, or positions with a line each.
    FenOrPgn(String),
    /// Each file's name, and its games or positions.
    Files(Vec<(String, String)>),
}

impl Source {
    /// Its size in bytes.
    pub fn size(&self) -> usize {
        match self {
            Source::Fen(text) | Source::FenOrPgn(text) => text.len(),
            Source::Files(files) => files.iter().map(|(_, text)| text.len()).sum(),
        }
    }

    /// At least one entry, or else why nothing could be read.
    pub(super) fn read(&self) -> Result<Vec<Entry>, String> {
        pgn::check_size(self.size())?;
        match self {
            Source::Fen(text) => Ok(vec![entry_of_position(Ok(read_position(text)?))]),
            Source::FenOrPgn(text) => read_positions_or_games(text),
            Source::Files(files) => {
                let mut entries = Vec::new();
                for (name, text) in files {
                    entries.extend(read_positions_or_games(text).map_err(|why| format!("{name}: {why}"))?);
                }
                Ok(entries)
            }
        }
    }
}

fn read_positions_or_games(text: &str) -> Result<Vec<Entry>, String> {
    let text = text.trim_start_matches('\u{feff}');
    let mut rows: Vec<&str> = text.split(['\n', '\r']).map(str::trim).collect();
    rows.retain(|row| !row.is_empty() && !is_comment(row));
    if !rows.first().is_some_and(|row| looks_like_fen(row)) {
        return read_games(text);
    }
    // A single position may be wrapped over several rows.
    if rows.iter().filter(|row| looks_like_fen(row)).count() == 1 {
        return Ok(vec![entry_of_position(Ok(read_position(&rows.join(" "))?))]);
    }
    Ok(rows.into_iter().map(read_position).map(entry_of_position).collect())
}

fn read_position(text: &str) -> Result<Line, String> {
    let position = read_fen(text)?;
    Ok(Line { ending: position.ending(), ..Line::from(&position.fen()) })
}

fn entry_of_position(line: Result<Line, String>) -> Entry {
    Entry { names: [None, None], tags: Tags::new(), line }
}

/// Every game in a PGN text. One with an illegal move is refused by itself, and spoils no other.
pub fn read_games(text: &str) -> Result<Vec<Entry>, String> {
    let mut entries = Vec::new();
    for written in pgn::split(text)? {
        let names = Colour::BOTH.map(|side| written.tag(side.tag_name()).map(String::from));
        let tags = written.tags_to_keep();
        let line = pgn::check_tags(&tags).and_then(|()| play_through(&written));
        entries.push(Entry { names, tags, line });
    }
    if entries.is_empty() {
        return Err("There is no game in that text.".into());
    }
    Ok(entries)
}

fn play_through(written: &Written) -> Result<Line, String> {
    if let Some(variant) = written.tag("Variant")
        && !PLAIN_CHESS.iter().any(|plain| variant.eq_ignore_ascii_case(plain))
    {
        return Err(format!("This is a game of {}, and only standard chess is supported.", quoted(variant)));
    }
    if written.moves.len() > MAX_PLIES {
        return Err(format!("The game is too long: the limit is {} moves.", grouped(MAX_PLIES as u64 / 2)));
    }
    let mut position = read_fen(written.tag("FEN").unwrap_or(START))?;
    let mut line = Line::from(&position.fen());
    let start = Placement::of(&line.start);
    for (index, text) in written.moves.iter().enumerate() {
        let (number, side) = start.numbering(index);
        if side == Colour::Black && written.after_lone_moves.contains(&index) {
            return Err(format!("Move {number} for Black is missing, and a null move is not allowed."));
        }
        let refusal = |why| format!("Move {number} for {}: {} {why}.", side.title(), quoted(text));
        let played = position.find(text).map_err(refusal)?;
        position.advance(played);
        line.moves.push(played);
    }
    line.ending = recorded_ending(written).or_else(|| position.ending());
    Ok(line)
}

/// The result after the moves, or else the one in the tags.
fn recorded_ending(written: &Written) -> Option<Ending> {
    let result = written.result.or_else(|| pgn::result_in(written.tag("Result")?))?;
    let winners = [Some(Colour::White), Some(Colour::Black), None];
    let endings = winners.map(|winner| Ending { winner, reason: Reason::Recorded });
    endings.into_iter().find(|ending| ending.result() == result)
}

/// The main thread's side of an import.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    pub source: Source,
    /// `None` until the reader has answered.
    pub read: Option<Result<Vec<Entry>, String>>,
}

impl Judge for Reading {
    type Message = Result<Vec<Entry>, String>;

    fn seats(&self) -> Vec<Seat> {
        vec![Seat::new("reader", &ChessRole::Reader(self.source.clone()))]
    }

    fn receive(&mut self, _from: Address, message: Self::Message, _out: &mut Outbox<Self::Message>) {
        self.read = Some(message);
    }

    fn progress(&self) -> Progress {
        Progress { set_up: true, moves: 0, result: self.read.as_ref().map(|_| "finished".into()) }
    }
}
