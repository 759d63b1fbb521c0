//! Positions as people paste them: FEN with any spacing, and EPD, the form in which puzzles are collected.
//!
//! ```text
//! 4k3/8/8/8/8/8/8/4K2R w K - 0 1               FEN ends with two counters
//! 4k3/8/8/8/8/8/8/4K2R w K - bm O-O; id "1";   EPD ends with operations
//! ```

use super::Position;

/// The pieces, the side to move, the castling rights, the en passant square, and the two counters.
const DEFAULT_FIELDS: [&str; 6] = ["", "w", "-", "-", "0", "1"];
const SIDE: usize = 1;
const EN_PASSANT: usize = 3;
const QUIET_PLIES: usize = 4;
const MOVE_NUMBER: usize = 5;

/// Ends each operation of EPD.
const END_OF_OPERATION: &str = ";";
/// Best move, move to avoid, and name. People who copy just one of these often leave its semicolon behind.
const COMMON_OPERATIONS: [&str; 3] = ["bm", "am", "id"];
/// The operations that hold FEN's counters.
const COUNTER_OPERATIONS: [(&str, usize); 2] = [("hmvc", QUIET_PLIES), ("fmvn", MOVE_NUMBER)];

/// Neither format has comments, but collections of positions do, in each of these ways.
const COMMENT_MARKS: [&str; 4] = ["#", "//", ";", "%"];

pub(super) fn is_comment(text: &str) -> bool {
    COMMENT_MARKS.iter().any(|mark| text.starts_with(mark))
}

/// Whether a text begins with rows of pieces. A result such as `1/2-1/2` has two slashes, and no more.
pub(super) fn looks_like_fen(text: &str) -> bool {
    let first_word = text.split_whitespace().next().unwrap_or_default();
    first_word.matches('/').count() > 2 && !first_word.starts_with(['[', '{'])
}

/// Reads FEN or EPD with any spacing, and fills in the fields that are left off the end.
pub fn read_fen(text: &str) -> Result<Position, String> {
    let spaced = text.replace(['_', '"', '\u{feff}'], " ").replace('–', "-").replace(';', " ; ");
    let words: Vec<&str> = spaced.split_whitespace().collect();
    let (given, operations) = words.split_at(start_of_operations(&words));

    let mut fields: Vec<String> = given.iter().map(|field| field.to_string()).collect();
    for default in DEFAULT_FIELDS.iter().skip(fields.len()) {
        fields.push(default.to_string());
    }
    for (name, field) in COUNTER_OPERATIONS {
        if let Some(count) = operand(operations, name) {
            fields[field] = count.into();
        }
    }
    fields[SIDE].make_ascii_lowercase();
    fields[EN_PASSANT].make_ascii_lowercase();
    // Puzzles often give move 0, which PGN has no way to write.
    if fields[MOVE_NUMBER] == "0" {
        fields[MOVE_NUMBER] = "1".into();
    }
    Position::from_fen(&fields.join(" ")).map_err(|why| format!("The FEN position is refused: {why}."))
}

/// Other words after a position, such as moves, count as its fields, so that they are refused and not lost.
fn start_of_operations(words: &[&str]) -> usize {
    let has_operations = words.contains(&END_OF_OPERATION);
    for (index, &word) in words.iter().enumerate() {
        let is_name = word.starts_with(char::is_alphabetic);
        let is_operation = COMMON_OPERATIONS.contains(&word) || (has_operations && is_name);
        if is_comment(word) || (index > EN_PASSANT && is_operation) {
            return index;
        }
    }
    words.len()
}

fn operand<'a>(operations: &[&'a str], name: &str) -> Option<&'a str> {
    let operation =
        operations.split(|&word| word == END_OF_OPERATION).find(|each| each.first() == Some(&name))?;
    operation.get(1).copied()
}
