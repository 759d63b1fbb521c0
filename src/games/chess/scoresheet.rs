//! The page's side of a game: what the referee has said, whether from a worker or from the server.

use serde::{Deserialize, Serialize};

use super::{Act, Colour, Contender, Level, Line, MAX_PLIES, Message, Move, Placement, Ply, REFEREE, Role};
use crate::{
    actor::{Address, Outbox},
    game::{Binary, Description, Game, Progress, Seat},
    seed::Seed,
    text::Named,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Transcript {
    pub seed: Seed,
    pub contenders: [Contender; 2],
    pub level: Level,
    pub names: [String; 2],
    pub line: Line,
}

impl Transcript {
    /// Whether the moves are legal is for a worker to say: see [`super::Audit`].
    pub fn is_sound(&self) -> bool {
        let (start, moves) = (&self.line.start, self.line.moves.len());
        let is_fen = start.split(' ').count() == 6
            && start.split('/').count() == 8
            && start.contains('k')
            && start.contains('K');
        moves <= MAX_PLIES && start.len() <= 100 && is_fen
    }

    pub fn is_person(&self, side: Colour) -> bool {
        self.contenders[side as usize] == Contender::Human
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scoresheet {
    pub played: Transcript,
    pub plies: Vec<Ply>,
    pub legal: Vec<Move>,
    pub check: bool,
    pub offer: Option<Colour>,
    /// The side whose offer has just been turned down.
    pub declined: Option<Colour>,
    pub refusal: Option<String>,
    set_up: bool,
}

impl Scoresheet {
    pub fn new(played: Transcript) -> Scoresheet {
        Scoresheet {
            played,
            plies: Vec::new(),
            legal: Vec::new(),
            check: false,
            offer: None,
            declined: None,
            refusal: None,
            set_up: false,
        }
    }

    /// The position after so many plies.
    pub fn fen_at(&self, plies: usize) -> &str {
        self.plies[..plies.min(self.plies.len())].last().map_or(&self.played.line.start, |ply| &ply.fen)
    }

    /// Whether the referee has spoken yet.
    pub fn is_set_up(&self) -> bool {
        self.set_up
    }

    pub fn turn(&self) -> Colour {
        Placement::of(self.fen_at(usize::MAX)).turn
    }

    pub fn move_act(&self, played: Move) -> Act {
        Act::Move { number: self.plies.len() as u32, played }
    }
}

impl Game for Scoresheet {
    type Message = Message;

    fn seats(&self) -> Vec<Seat> {
        let Transcript { seed, level, line, .. } = &self.played;
        let computers: Vec<Colour> =
            Colour::BOTH.into_iter().filter(|&side| !self.played.is_person(side)).collect();
        let engines = Colour::BOTH
            .map(|side| Some(Address::worker(1 + computers.iter().position(|&computer| computer == side)?)));
        let engine = |&side: &Colour| {
            (
                side.name(),
                Role::Engine {
                    start: line.start.clone(),
                    side,
                    level: *level,
                    seed: seed.derive(side.name()),
                },
            )
        };
        let roles = [("referee", Role::Referee { line: line.clone(), engines })]
            .into_iter()
            .chain(computers.iter().map(engine));
        roles.map(|(name, role)| Seat { binary: Binary::Chess, ..Seat::new(name, &role) }).collect()
    }

    fn receive(&mut self, _from: Address, message: Message, _out: &mut Outbox) {
        match message {
            Message::Update(update) => {
                self.declined = self.offer.filter(|_| update.offer.is_none() && update.ending.is_none());
                self.plies.extend(update.plies);
                self.played.line.moves = self.plies.iter().map(|ply| ply.played).collect();
                self.played.line.ending = update.ending;
                (self.legal, self.check, self.offer) = (update.legal, update.check, update.offer);
                (self.refusal, self.set_up) = (None, true);
            }
            Message::Refused { why } => self.refusal = Some(why),
            _ => {}
        }
    }

    fn request(&mut self, message: Message, out: &mut Outbox) {
        if matches!(message, Message::Act { side, .. } if self.played.is_person(side)) {
            out.send(REFEREE, &message);
        }
    }

    fn progress(&self) -> Progress {
        let result = self.played.line.ending.filter(|_| self.set_up).map(|ending| ending.result().into());
        Progress { set_up: self.set_up, moves: self.plies.len(), result }
    }

    fn describe(&self, message: &Message) -> Description {
        match message {
            Message::Act { act: Act::Move { number, played }, .. } => Description::new(
                "move",
                played,
                "A side proposes a move. It counts only once the referee has checked it.",
            )
            .in_turn(number + 1),
            Message::Act { act: Act::Resign, side } => {
                Description::new("resign", side.name(), "A side gives up.")
            }
            Message::Act { act: Act::OfferDraw, side } => {
                Description::new("draw", side.name(), "A side offers a draw, or accepts one.")
            }
            Message::Act { act: Act::DeclineDraw, side } => {
                Description::new("decline", side.name(), "A side turns down a draw.")
            }
            Message::Update(update) => Description::new(
                "position",
                update.plies.last().map_or("", |ply| &ply.san),
                "The referee sends the new position and its legal moves, because the page knows no rules.",
            ),
            Message::Refused { .. } => {
                Description::new("refused", "", "The referee has turned something down, and says why.")
            }
            Message::Think { .. } => Description::new(
                "think",
                "",
                "The referee tells an engine the latest moves, and that it is its turn.",
            ),
            Message::Consider { .. } => {
                Description::new("consider", "", "The referee passes a draw offer on to an engine.")
            }
        }
    }
}
