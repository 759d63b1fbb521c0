//! Squares, moves and positions as text. Knows how they are written, and not what is legal.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::Colour;
use crate::text::narrowed;

/// In reading order from White's side: a8 is 0 and h1 is 63.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square(pub u8);

impl Square {
    pub fn file(self) -> char {
        char::from(b'a' + self.0 % 8)
    }

    pub fn rank(self) -> char {
        char::from(b'8' - self.0 / 8)
    }

    fn at(file: char, rank: char) -> Option<Square> {
        (matches!(file, 'a'..='h') && matches!(rank, '1'..='8'))
            .then(|| Square((b'8' - rank as u8) * 8 + (file as u8 - b'a')))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file(), self.rank())
    }
}

/// Written as in UCI: `e2e4`, `e7e8q`, and `e1g1` for castling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Move {
    pub from: Square,
    pub to: Square,
    pub promotion: Option<char>,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.from, self.to)?;
        self.promotion.map_or(Ok(()), |piece| write!(f, "{piece}"))
    }
}

impl FromStr for Move {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Move, Self::Err> {
        let mut letters = text.chars();
        let mut square = || Square::at(letters.next()?, letters.next()?);
        match (square(), square(), letters.next(), letters.next()) {
            (Some(from), Some(to), promotion @ (None | Some('q' | 'r' | 'b' | 'n')), None) => {
                Ok(Move { from, to, promotion })
            }
            _ => Err("a move is written like e2e4 or e7e8q"),
        }
    }
}

impl From<Move> for String {
    fn from(played: Move) -> String {
        played.to_string()
    }
}

impl TryFrom<String> for Move {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Move, Self::Error> {
        text.parse()
    }
}

/// What a FEN says to look at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    pieces: [Option<char>; 64],
    pub turn: Colour,
    pub move_number: u32,
}

impl Placement {
    pub fn of(fen: &str) -> Placement {
        let fields: Vec<&str> = fen.split(' ').collect();
        let run = |letter: char| match letter.to_digit(10) {
            Some(empty) => std::iter::repeat_n(None, empty as usize),
            None => std::iter::repeat_n(Some(letter), usize::from(letter != '/')),
        };
        let mut squares = fields[0].chars().flat_map(run);
        Placement {
            pieces: std::array::from_fn(|_| squares.next().flatten()),
            turn: if fields.get(1) == Some(&"b") { Colour::Black } else { Colour::White },
            move_number: fields.get(5).and_then(|number| number.parse::<u16>().ok()).map_or(1, u32::from),
        }
    }

    pub fn piece(&self, square: Square) -> Option<char> {
        self.pieces[usize::from(square.0)]
    }

    /// The move number and the side of the ply that comes so many after this position.
    pub fn numbering(&self, plies: usize) -> (u32, Colour) {
        let half_moves = plies + self.turn as usize;
        (self.move_number + (half_moves / 2) as u32, Colour::BOTH[half_moves % 2])
    }
}

/// The one legal move that a person's text can mean, or else why there is none.
pub fn find_move(
    text: &str,
    legal: &[Move],
    piece_on: impl Fn(Square) -> Option<char>,
) -> Result<Move, &'static str> {
    let text: String = text.trim_start().chars().map(narrowed).collect();
    let plain: String = unnumbered(&text).chars().filter_map(significant).take(16).collect();
    let plain = plain.strip_suffix("ep").unwrap_or(&plain);
    let kind = |played: &Move| piece_on(played.from).map(|piece| piece.to_ascii_lowercase());
    let matching = |fits: &dyn Fn(&Move) -> bool| legal.iter().copied().filter(fits).collect::<Vec<_>>();
    let found = if let Some(file) = castling_file(plain) {
        matching(&|played| kind(played) == Some('k') && (played.from.file(), played.to.file()) == ('e', file))
    } else {
        let readings = Pattern::readings(plain);
        if readings.is_empty() {
            return Err("is not a move. Write moves like e4, Nf3, exd5, O-O or e8=Q");
        }
        let mut found = readings.iter().map(|pattern| matching(&|played| pattern.fits(played, kind(played))));
        found.find(|moves| !moves.is_empty()).unwrap_or_default()
    };
    match found[..] {
        [only] => Ok(only),
        [] => Err("is not a legal move here"),
        [first, second, ..] if first.from == second.from => Err("needs a piece to promote to, as in e8=Q"),
        _ => Err("could be more than one move. Add the file or rank that the piece comes from"),
    }
}

/// Without its move number. Castling may be written with zeros, and no move number starts with one.
pub(super) fn unnumbered(text: &str) -> &str {
    if text.starts_with('0') {
        return text;
    }
    text.trim_start_matches(|letter: char| letter.is_ascii_digit()).trim_start_matches(['.', '…'])
}

/// Drops the marks that do not change which move is meant, and spells out figurines.
fn significant(letter: char) -> Option<char> {
    match letter {
        '♔' | '♚' => Some('K'),
        '♕' | '♛' => Some('Q'),
        '♖' | '♜' => Some('R'),
        '♗' | '♝' => Some('B'),
        '♘' | '♞' => Some('N'),
        _ => (!letter.is_whitespace() && !"xX×:-–—=+#!?.,/()†‡♙♟".contains(letter)).then_some(letter),
    }
}

fn castling_file(plain: &str) -> Option<char> {
    let file = [None, None, Some('g'), Some('c')].get(plain.len()).copied().flatten();
    file.filter(|_| plain.chars().all(|letter| "oO0".contains(letter)))
}

struct Pattern {
    /// `None` when the text gives both squares and no piece.
    kind: Option<char>,
    from: Vec<char>,
    to: Square,
    promotion: Option<char>,
}

impl Pattern {
    /// A leading b may be a file or a bishop. Its letter case says which reading comes first.
    fn readings(plain: &str) -> Vec<Pattern> {
        let lower: Vec<char> = plain.chars().map(|letter| letter.to_ascii_lowercase()).collect();
        let with_piece = lower.split_first().filter(|(kind, _)| "kqrbnp".contains(**kind));
        let with_piece = with_piece.and_then(|(&kind, rest)| Pattern::read(Some(kind), rest));
        let without = Pattern::read(None, &lower);
        // Bxc3 written in SAN's own case is a bishop's move or nothing.
        let is_san = plain.starts_with('B') && plain.chars().any(|letter| matches!(letter, 'a'..='h'));
        let order = if plain.starts_with('B') {
            [with_piece, without.filter(|_| !is_san)]
        } else {
            [without, with_piece]
        };
        order.into_iter().flatten().collect()
    }

    fn read(kind: Option<char>, letters: &[char]) -> Option<Pattern> {
        let promotion = letters.last().copied().filter(|letter| "qrbn".contains(*letter));
        let [from @ .., file, rank] = &letters[..letters.len() - usize::from(promotion.is_some())] else {
            return None;
        };
        let kind = kind.or((from.len() < 2).then_some('p'));
        let is_hint = from.len() <= 2 && from.iter().all(|letter| matches!(letter, 'a'..='h' | '1'..='8'));
        // A pawn that names no file moves straight ahead.
        let from = if kind == Some('p') && from.is_empty() { vec![*file] } else { from.into() };
        is_hint.then_some(Pattern { kind, from, to: Square::at(*file, *rank)?, promotion })
    }

    fn fits(&self, played: &Move, kind: Option<char>) -> bool {
        played.to == self.to
            && (self.kind.is_none() || self.kind == kind)
            && (self.promotion.is_none() || self.promotion == played.promotion)
            && self.from.iter().all(|&hint| hint == played.from.file() || hint == played.from.rank())
    }
}
