//! A player's copy of an online game of chess: a fold over the server's numbered events.

use serde::{Deserialize, Serialize};

use super::{Event, PastGame};
use crate::{
    games::chess::{self, ChessTranscript, Colour, Contender, Level, Line, START, Scoresheet, Update},
    runtime::{Address, Judge, Outbox},
    seed::Seed,
};

const STORED_VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq)]
pub struct OnlineGame {
    pub id: u32,
    /// This player's.
    pub side: Colour,
    pub sheet: Scoresheet,
    pub opponent_pieces: [String; 2],
    /// While the opponent is away, the seconds until the game can be claimed.
    pub claim_in: Option<u32>,
    /// In milliseconds since 1970. An older server does not say.
    pub finished_at: Option<u64>,
    events: Vec<Event>,
}

/// What the browser keeps of a game, to show it while the server cannot be reached.
#[derive(Serialize, Deserialize)]
struct StoredOnlineGame {
    version: u32,
    id: u32,
    side: Colour,
    names: [String; 2],
    opponent_pieces: [String; 2],
    events: Vec<Event>,
}

/// The players' names, with White's first.
pub(super) fn names(side: Colour, own: &str, opponent: &str) -> [String; 2] {
    let names = if side == Colour::White { [own, opponent] } else { [opponent, own] };
    names.map(String::from)
}

/// A game before its first move.
fn opening(id: u32, side: Colour, names: [String; 2]) -> ChessTranscript {
    // All that a scoresheet asks of its contenders is which side is played from here.
    let mut contenders = [Contender::Computer; 2];
    contenders[side as usize] = Contender::Human;
    ChessTranscript {
        seed: Seed(id.into()),
        contenders,
        level: Level::Medium,
        names,
        line: Line::from(START),
        tags: Vec::new(),
    }
}

impl PastGame {
    /// The same as the page wrote down when `username` played it.
    pub fn transcript(&self, username: &str) -> ChessTranscript {
        let mut transcript = opening(self.game, self.side, names(self.side, username, &self.opponent));
        transcript.line.moves = self.moves.clone();
        transcript.line.ending = Some(self.ending);
        transcript
    }
}

impl OnlineGame {
    /// `names` has White's first.
    pub fn new(id: u32, side: Colour, names: [String; 2], opponent_pieces: [String; 2]) -> OnlineGame {
        OnlineGame {
            id,
            side,
            sheet: Scoresheet::new(opening(id, side, names)),
            opponent_pieces,
            claim_in: None,
            finished_at: None,
            events: Vec::new(),
        }
    }

    pub fn to_json(&self) -> String {
        let stored = StoredOnlineGame {
            version: STORED_VERSION,
            id: self.id,
            side: self.side,
            names: self.sheet.played.names.clone(),
            opponent_pieces: self.opponent_pieces.clone(),
            events: self.events.clone(),
        };
        serde_json::to_string(&stored).expect("plain data always serialises")
    }

    /// `None` if it cannot be read, which costs little: the server sends the game again.
    pub fn from_json(json: &str) -> Option<OnlineGame> {
        let stored: StoredOnlineGame = serde_json::from_str(json).ok()?;
        if stored.version != STORED_VERSION {
            return None;
        }
        let mut game = OnlineGame::new(stored.id, stored.side, stored.names, stored.opponent_pieces);
        for event in stored.events {
            game.add(event);
        }
        Some(game)
    }

    pub fn is_on(&self) -> bool {
        self.sheet.played.line.ending.is_none()
    }

    pub fn name_of(&self, side: Colour) -> &str {
        &self.sheet.played.names[side as usize]
    }

    /// Events count from 1, so this is also the number of the latest.
    pub fn event_count(&self) -> u32 {
        self.events.len() as u32
    }

    pub fn chat(&self) -> impl Iterator<Item = (Colour, &str)> {
        self.events.iter().filter_map(|event| match event {
            Event::Chat { side, text } => Some((*side, text.as_str())),
            Event::Update(_) => None,
        })
    }

    pub(super) fn own_chat(&self) -> impl Iterator<Item = &str> {
        self.chat().filter(|(side, _)| *side == self.side).map(|(_, text)| text)
    }

    /// The updates among the events whose numbers are above `after`.
    pub(super) fn updates_after(&self, after: u32) -> impl Iterator<Item = &Update> {
        self.events.iter().skip(after as usize).filter_map(|event| match event {
            Event::Update(update) => Some(update),
            Event::Chat { .. } => None,
        })
    }

    pub(super) fn add(&mut self, event: Event) {
        if let Event::Update(update) = &event {
            let message = chess::Message::Update(update.clone());
            self.sheet.receive(Address::MAIN, message, &mut Outbox::default());
        }
        self.events.push(event);
    }
}
