//! The page's side of a game: what the referee has said, whether from a worker or from the server.

use super::{
    Act, ChessRole, ChessTranscript, Colour, Ending, Message, Move, Placement, Ply, REFEREE, Update,
    broken_rules, find_move, pgn,
};
use crate::{
    choice::Choice,
    games::Game,
    runtime::{Address, ChannelAudit, Description, Judge, Outbox, Progress, Seat, Sighting},
};

/// The kinds of piece that can be captured, the most valuable first.
const CAPTURE_ORDER: [char; 5] = ['q', 'r', 'b', 'n', 'p'];

/// The judge of a game of chess.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scoresheet {
    pub played: ChessTranscript,
    pub plies: Vec<Ply>,
    /// What the side to move may play.
    pub legal: Vec<Move>,
    pub check: bool,
    /// The side whose draw offer stands.
    pub offer: Option<Colour>,
    /// The side whose offer has just been turned down.
    pub declined: Option<Colour>,
    /// Why the referee turned the last act down.
    pub refusal: Option<String>,
    set_up: bool,
    /// Whether a ply has been written down twice or out of order, which takes a protection switched off.
    is_garbled: bool,
    channels: ChannelAudit<Message>,
}

impl Scoresheet {
    /// It lists no moves until the referee has checked them and sent them back.
    pub fn new(played: ChessTranscript) -> Scoresheet {
        Scoresheet {
            played,
            plies: Vec::new(),
            legal: Vec::new(),
            check: false,
            offer: None,
            declined: None,
            refusal: None,
            set_up: false,
            is_garbled: false,
            channels: ChannelAudit::default(),
        }
    }

    /// Whether the referee has spoken yet.
    pub fn is_set_up(&self) -> bool {
        self.set_up
    }

    /// How the game ended, once the referee has said so.
    pub fn ending(&self) -> Option<Ending> {
        if self.set_up { self.played.line.ending } else { None }
    }

    pub fn turn(&self) -> Colour {
        Placement::of(self.fen_at(self.plies.len())).turn
    }

    /// The ply that led to the position after so many plies.
    pub fn ply_before(&self, plies: usize) -> Option<&Ply> {
        self.plies[..plies.min(self.plies.len())].last()
    }

    /// The position after so many plies.
    pub fn fen_at(&self, plies: usize) -> &str {
        self.ply_before(plies).map_or(&self.played.line.start, |ply| &ply.fen)
    }

    /// Whether the side to move is in check after so many plies.
    pub fn is_check_at(&self, plies: usize) -> bool {
        match self.ply_before(plies) {
            Some(ply) => ply.san.ends_with(['+', '#']),
            None => self.check && self.plies.is_empty(),
        }
    }

    /// The pieces that a side has taken in the first so many plies, the most valuable first.
    pub fn taken_by(&self, side: Colour, plies: usize) -> Vec<char> {
        let mut taken = Vec::new();
        for kind in CAPTURE_ORDER {
            let piece = side.other().letter_of(kind);
            for ply in self.plies.iter().take(plies) {
                if ply.captured == Some(piece) {
                    taken.push(piece);
                }
            }
        }
        taken
    }

    /// Why a person who is shown the position after so many plies cannot move in it, if they cannot.
    ///
    /// The words follow the name of a move.
    pub fn why_no_move_at(&self, plies: usize) -> Option<&'static str> {
        if plies < self.plies.len() {
            Some("cannot be played while the board shows an earlier position")
        } else if self.played.line.ending.is_some() {
            Some("cannot be played: the game is over")
        } else if !self.played.is_person(self.turn()) {
            Some("cannot be played now: it is not your turn")
        } else {
            None
        }
    }

    /// The move that a person means, who types it while shown the position after so many plies.
    pub fn typed_move(&self, text: &str, plies: usize) -> Result<Move, &'static str> {
        if let Some(why) = self.why_no_move_at(plies) {
            return Err(why);
        }
        let placement = Placement::of(self.fen_at(plies));
        find_move(text, &self.legal, |square| placement.piece(square))
    }

    /// Whether a new game could take this one up after so many plies, where this one cannot go on.
    pub fn can_branch_at(&self, plies: usize) -> bool {
        let was_ended_by_people = self.ending().is_some_and(|ending| !ending.reason.is_on_the_board());
        plies < self.plies.len() || was_ended_by_people
    }

    /// What to ask the referee, to have this move played next.
    pub fn move_act(&self, played: Move) -> Act {
        Act::Move { number: self.plies.len() as u32, played }
    }

    fn take_update(&mut self, update: Update) {
        let is_offer_gone = update.offer.is_none() && update.ending.is_none();
        self.declined = if is_offer_gone { self.offer } else { None };
        if self.set_up && (!update.plies.is_empty() || update.ending.is_some()) {
            pgn::forget_how_it_stood(&mut self.played.tags);
        }
        for ply in update.plies {
            self.write_down(ply);
        }
        // The transcript is what gets saved, so it keeps the game as it last made sense.
        if !self.is_garbled && self.plies.len() >= self.played.line.moves.len() {
            self.played.line.moves = self.plies.iter().map(|ply| ply.played).collect();
            self.played.line.ending = update.ending;
        }
        self.legal = update.legal;
        self.check = update.check;
        self.offer = update.offer;
        self.refusal = None;
        self.set_up = true;
    }

    fn write_down(&mut self, ply: Ply) {
        let after = Placement::of(&ply.fen);
        self.plies.push(ply);
        let expected = Placement::of(&self.played.line.start).numbering(self.plies.len());
        if (after.move_number, after.turn) != expected {
            self.is_garbled = true;
        }
    }
}

impl Judge for Scoresheet {
    type Message = Message;

    fn seats(&self) -> Vec<Seat> {
        let played = &self.played;
        let mut engines = [None; 2];
        let mut seats = Vec::new();
        for side in Colour::BOTH {
            if !played.is_person(side) {
                // The referee is worker 0.
                engines[side as usize] = Some(Address::worker(1 + seats.len()));
                let seed = played.seed.derive(side.seed_label());
                let role =
                    ChessRole::Engine { start: played.line.start.clone(), side, level: played.level, seed };
                seats.push(Seat::new(side.word(), &role));
            }
        }
        let referee = ChessRole::Referee { line: played.line.clone(), engines, offer: self.offer };
        seats.insert(0, Seat::new("referee", &referee));
        seats
    }

    fn receive(&mut self, _from: Address, message: Message, _out: &mut Outbox<Message>) {
        match message {
            Message::Update(update) => self.take_update(update),
            Message::Refused { why } => self.refusal = Some(why),
            Message::Act { .. } | Message::Think { .. } | Message::Consider { .. } => {}
        }
    }

    fn request(&mut self, message: Message, out: &mut Outbox<Message>) {
        if let Message::Act { side, .. } = message
            && self.played.is_person(side)
        {
            out.send(REFEREE, message);
        }
    }

    fn watch(&mut self, sighting: Sighting, message: Message) -> Option<String> {
        let breach = self.channels.watch(sighting, &message)?;
        Some(broken_rules::words(&breach, &message))
    }

    fn progress(&self) -> Progress {
        let result = self.ending().map(|ending| ending.result().into());
        Progress { set_up: self.set_up, moves: self.plies.len(), result }
    }

    fn has_begun(&self) -> bool {
        !self.played.line.moves.is_empty()
    }

    fn waits_for_person(&self) -> bool {
        self.played.is_person(self.turn()) && !self.is_garbled
    }

    fn describe(&self, message: &Message) -> Description {
        message.description()
    }
}

impl Game for Scoresheet {
    const WORD: &'static str = "chess";
    const TITLE: &'static str = "Chess";

    type Role = ChessRole;
    type Transcript = ChessTranscript;

    fn to_transcript(&self) -> ChessTranscript {
        self.played.clone()
    }

    fn from_transcript(played: ChessTranscript) -> Scoresheet {
        Scoresheet::new(played)
    }
}
