//! The actor that checks every move, in a worker or on the server.

use super::{Act, Colour, Ending, Line, MAX_PLIES, Message, Move, Ply, Position, Reason, Update};
use crate::runtime::{Actor, Address, NoJob, Outbox};

/// It holds the one true copy of the game. The page and the engines learn of it by messages.
pub struct Referee {
    position: Position,
    moves: Vec<Move>,
    /// The plies that no update has carried yet.
    unreported: Vec<Ply>,
    offer: Option<Colour>,
    ending: Option<Ending>,
    engines: [Option<Address>; 2],
    /// How many moves each side's engine has been sent.
    moves_told: [usize; 2],
}

impl Referee {
    /// Takes up a game. Only its last position can end it, since people do play on past a repetition.
    pub fn new(line: &Line, engines: [Option<Address>; 2]) -> Result<Referee, String> {
        let mut position =
            Position::from_fen(&line.start).map_err(|why| format!("The position cannot be used: {why}."))?;
        let mut unreported = Vec::new();
        for &played in line.moves.iter().take(MAX_PLIES) {
            unreported.push(position.play(played).ok_or_else(|| format!("The move {played} is not legal."))?);
        }
        Ok(Referee {
            ending: ending_that_counts(position.ending(), line.ending),
            position,
            moves: line.moves.clone(),
            unreported,
            offer: None,
            engines,
            moves_told: [0; 2],
        })
    }

    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// The side whose draw offer stands.
    pub fn offer(&self) -> Option<Colour> {
        self.offer
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// By both sides together.
    pub fn moves_made(&self) -> u32 {
        self.moves.len() as u32
    }

    /// Carries out what one side asks, or says why not.
    pub fn rule(&mut self, side: Colour, act: Act) -> Result<(), String> {
        if self.ending.is_some() {
            return Err("The game is over.".into());
        }
        let is_offered_a_draw = self.offer == Some(side.other());
        match act {
            Act::Move { number, played } => {
                self.make_move(side, number, played)?;
                // Playing on turns an offer down.
                if is_offered_a_draw {
                    self.offer = None;
                }
            }
            Act::Resign => self.forfeit(side, Reason::Resignation),
            Act::OfferDraw if is_offered_a_draw => {
                self.ending = Some(Ending { winner: None, reason: Reason::Agreement });
            }
            Act::OfferDraw => self.offer = Some(side),
            Act::DeclineDraw if is_offered_a_draw => self.offer = None,
            Act::DeclineDraw => {}
        }
        Ok(())
    }

    /// Gives the game to the other side, unless it is over already.
    pub fn forfeit(&mut self, loser: Colour, reason: Reason) {
        if self.ending.is_none() {
            self.ending = Some(Ending { winner: Some(loser.other()), reason });
        }
    }

    /// What has happened since this was last called.
    pub fn update(&mut self) -> Update {
        let is_over = self.ending.is_some();
        Update {
            plies: std::mem::take(&mut self.unreported),
            legal: if is_over { Vec::new() } else { self.position.legal() },
            check: self.position.is_check(),
            offer: if is_over { None } else { self.offer },
            ending: self.ending,
        }
    }

    /// Catches up with an update that another referee of this game has made.
    pub fn follow(&mut self, update: &Update) -> Result<(), String> {
        for Ply { played, .. } in &update.plies {
            self.position.play(*played).ok_or_else(|| format!("The move {played} is not legal."))?;
            self.moves.push(*played);
        }
        self.offer = update.offer;
        self.ending = update.ending;
        Ok(())
    }

    fn make_move(&mut self, side: Colour, number: u32, played: Move) -> Result<(), String> {
        if number != self.moves_made() {
            return Err("That move is not for this position.".into());
        }
        if side != self.position.turn() {
            return Err(format!("It is not {}’s turn.", side.title()));
        }
        let ply = self.position.play(played).ok_or_else(|| format!("The move {played} is illegal."))?;
        self.unreported.push(ply);
        self.moves.push(played);
        self.ending = self.position.ending();
        Ok(())
    }

    fn ask_for_a_move(&mut self, out: &mut Outbox<Message>) {
        if let Some((engine, moves)) = self.news_for_engine(self.position.turn()) {
            out.send(engine, Message::Think { moves });
        }
    }

    fn pass_on_the_offer(&mut self, out: &mut Outbox<Message>) {
        if let Some(offerer) = self.offer
            && let Some((engine, moves)) = self.news_for_engine(offerer.other())
        {
            out.send(engine, Message::Consider { moves });
        }
    }

    /// A side's engine and the moves that it has not been sent. `None` for a person, or after the game.
    fn news_for_engine(&mut self, side: Colour) -> Option<(Address, Vec<Move>)> {
        if self.ending.is_some() {
            return None;
        }
        let engine = self.engines[side as usize]?;
        let unseen = self.moves[self.moves_told[side as usize]..].to_vec();
        self.moves_told[side as usize] = self.moves.len();
        Some((engine, unseen))
    }
}

/// A file's result may disagree with its last position. Mate and stalemate leave no choice, but the other
/// draws must be claimed in a tournament, so there the file is believed.
fn ending_that_counts(on_the_board: Option<Ending>, given: Option<Ending>) -> Option<Ending> {
    let (Some(board), Some(given)) = (on_the_board, given) else { return on_the_board.or(given) };
    let leaves_no_choice = matches!(board.reason, Reason::Checkmate | Reason::Stalemate);
    if leaves_no_choice || board.winner == given.winner { Some(board) } else { Some(given) }
}

impl Actor for Referee {
    type Message = Message;
    type Job = NoJob;

    fn start(&mut self, out: &mut Outbox<Message>) {
        out.send(Address::MAIN, Message::Update(self.update()));
        self.ask_for_a_move(out);
        self.pass_on_the_offer(out);
    }

    fn receive(&mut self, _from: Address, message: Message, out: &mut Outbox<Message>) {
        let Message::Act { side, act } = message else { return };
        if let Err(why) = self.rule(side, act) {
            out.send(Address::MAIN, Message::Refused { why });
            return;
        }
        out.send(Address::MAIN, Message::Update(self.update()));
        match act {
            Act::Move { .. } => self.ask_for_a_move(out),
            Act::OfferDraw => self.pass_on_the_offer(out),
            Act::Resign | Act::DeclineDraw => {}
        }
    }

    fn waiting_for(&self) -> &'static str {
        match (self.ending, self.position.turn()) {
            (Some(_), _) => "the signal to stop",
            (None, Colour::White) => "White’s move",
            (None, Colour::Black) => "Black’s move",
        }
    }
}
