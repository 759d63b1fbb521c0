//! How good a quiet position is, in hundredths of a pawn.

use owlchess::{Board, Color, Coord, Piece};

pub fn worth(piece: Piece) -> i32 {
    match piece {
        Piece::Pawn => 100,
        Piece::Knight => 310,
        Piece::Bishop => 325,
        Piece::Rook => 500,
        Piece::Queen => 930,
        Piece::King => 0,
    }
}

/// For the side to move.
pub fn evaluate(board: &Board) -> i32 {
    let sides = [board.side(), board.side().inv()];
    let material = sides.map(|side| {
        Piece::iter().map(|piece| worth(piece) * board.piece2(side, piece).len() as i32).sum::<i32>()
    });
    let endgame = material[0].min(material[1]) < 1400;
    let placing = sides.map(|side| {
        let of_kind = |piece| {
            board
                .piece2(side, piece)
                .into_iter()
                .map(|square| placement(piece, side, square, endgame))
                .sum::<i32>()
        };
        Piece::iter().map(of_kind).sum::<i32>()
    });
    let lead = material[0] - material[1];
    // To mate a bare king, the stronger side's own king has to come close.
    let approach = if endgame {
        lead.signum() * 6 * (14 - distance(board.king_pos(sides[0]), board.king_pos(sides[1])))
    } else {
        0
    };
    lead + placing[0] - placing[1] + approach
}

fn placement(piece: Piece, side: Color, square: Coord, endgame: bool) -> i32 {
    let (file, row) = (square.file().index() as i32, square.rank().index() as i32);
    let advance = if side == Color::White { 7 - row } else { row };
    let (central_file, central_row) = (file.min(7 - file), row.min(7 - row));
    let centrality = central_file + central_row;
    let developed = if advance > 0 { 12 } else { 0 };
    match piece {
        Piece::Pawn if endgame => 3 * advance * advance,
        Piece::Pawn => (advance - 1).min(2) * (central_file * central_file * 2 - 3),
        Piece::Knight => 7 * centrality + developed,
        Piece::Bishop => 3 * centrality + developed,
        Piece::Rook => 3 * central_file + if advance == 6 { 18 } else { 0 },
        Piece::Queen => centrality,
        Piece::King if endgame => 12 * centrality,
        Piece::King => -25 * advance + if matches!(file, 1 | 2 | 6) { 35 } else { 0 },
    }
}

fn distance(a: Coord, b: Coord) -> i32 {
    (a.file().index().abs_diff(b.file().index()) + a.rank().index().abs_diff(b.rank().index())) as i32
}
