//! A position and the way to it, under the rules of the owlchess crate.

use owlchess::{
    Board, Cell, Color, Coord, DrawReason, MoveKind, RawBoard,
    board::{FenParseError, ValidateError},
    movegen::legal,
};

use super::{Colour, Ending, Move, Ply, Reason, Square, find_move};

/// Leaves room below the crate's 16-bit counters for the longest game.
const MAX_COUNTER: u16 = 20_000;

#[derive(Clone, Debug)]
pub struct Position {
    pub(super) board: Board,
    /// The positions since the last capture or pawn move, this one last.
    pub(super) seen: Vec<RawBoard>,
}

impl Position {
    pub fn from_fen(fen: &str) -> Result<Position, String> {
        let board = Board::from_fen(fen).map_err(|error| match error {
            FenParseError::Fen(error) => format!("it is not written as FEN ({error})"),
            FenParseError::Valid(error) => impossible(error),
        })?;
        if board.raw().move_counter.max(board.raw().move_number) > MAX_COUNTER {
            return Err(format!("its move counters are above {MAX_COUNTER}"));
        }
        Ok(Position { seen: vec![identity(&board)], board })
    }

    pub fn fen(&self) -> String {
        self.board.as_fen()
    }

    pub fn turn(&self) -> Colour {
        colour(self.board.side())
    }

    pub fn is_check(&self) -> bool {
        self.board.is_check()
    }

    pub fn legal(&self) -> Vec<Move> {
        legal::gen_all(&self.board).iter().map(|&native| plain(native)).collect()
    }

    pub fn find(&self, text: &str) -> Result<Move, &'static str> {
        find_move(text, &self.legal(), |square| letter(self.board.get(Coord::from_index(square.0.into()))))
    }

    /// Makes a move, if it is legal.
    pub fn advance(&mut self, played: Move) -> Option<owlchess::Move> {
        let native = *legal::gen_all(&self.board).iter().find(|&&native| plain(native) == played)?;
        self.board = self.board.make_move(native).ok()?;
        if self.board.raw().move_counter == 0 {
            self.seen.clear();
        }
        self.seen.push(identity(&self.board));
        Some(native)
    }

    /// Makes a move, if it is legal, and writes it down.
    pub fn play(&mut self, played: Move) -> Option<Ply> {
        let before = self.board.clone();
        let native = self.advance(played)?;
        let taken_from = match native.kind() {
            MoveKind::Enpassant => Coord::from_parts(native.dst().file(), native.src().rank()),
            _ => native.dst(),
        };
        Some(Ply {
            played,
            san: native.san(&before).ok()?.to_string(),
            fen: self.fen(),
            captured: letter(before.get(taken_from)),
        })
    }

    pub fn ending(&self) -> Option<Ending> {
        let reason = if !self.board.has_legal_moves() {
            if self.is_check() { Reason::Checkmate } else { Reason::Stalemate }
        } else if self.board.calc_draw_simple() == Some(DrawReason::InsufficientMaterial) {
            Reason::Material
        } else if self.seen.iter().filter(|&seen| Some(seen) == self.seen.last()).count() >= 3 {
            Reason::Repetition
        } else if self.board.raw().move_counter >= 100 {
            Reason::FiftyMoves
        } else {
            return None;
        };
        Some(Ending { winner: (reason == Reason::Checkmate).then(|| self.turn().other()), reason })
    }
}

/// FIDE Law 9.2.3: an en passant square tells two positions apart only if the capture is legal.
fn identity(board: &Board) -> RawBoard {
    let can_capture =
        |_: &Coord| legal::gen_capture(board).iter().any(|native| native.kind() == MoveKind::Enpassant);
    RawBoard {
        ep_source: board.raw().ep_source.filter(can_capture),
        move_counter: 0,
        move_number: 0,
        ..*board.raw()
    }
}

pub(super) fn plain(native: owlchess::Move) -> Move {
    let promoted = native.kind().promote().map(|piece| Cell::from_parts(Color::Black, piece).as_char());
    Move {
        from: Square(native.src().index() as u8),
        to: Square(native.dst().index() as u8),
        promotion: promoted,
    }
}

fn letter(cell: Cell) -> Option<char> {
    cell.is_occupied().then(|| cell.as_char())
}

fn colour(native: Color) -> Colour {
    if native == Color::White { Colour::White } else { Colour::Black }
}

fn impossible(error: ValidateError) -> String {
    match error {
        ValidateError::InvalidEnpassant(_) => "its en passant square is impossible".into(),
        ValidateError::TooManyPieces(side) => format!("{} has more than 16 pieces", colour(side).title()),
        ValidateError::NoKing(side) => format!("{} has no king", colour(side).title()),
        ValidateError::TooManyKings(side) => format!("{} has more than one king", colour(side).title()),
        ValidateError::InvalidPawn(square) => format!("a pawn cannot stand on {square}"),
        ValidateError::OpponentKingAttacked => "the side that has just moved is in check".into(),
    }
}
