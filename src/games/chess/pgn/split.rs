//! Reading: a text is split into games, and each game into its tags and the moves of its main line.

use super::{MAX_NESTING, Written, check_size, result_in};
use crate::games::chess::notation::{is_null_move, without_move_number};

/// These end a word, as a space does. The last three are a byte order mark, a zero-width space, and the
/// end-of-file mark of old DOS programs.
const WORD_BREAKS: &str = "{}();[$,\u{feff}\u{200b}\u{1a}";
/// Remarks that annotators put between moves: en passant, novelty, and the empty glyph `$0`.
const REMARKS: [&str; 5] = ["e.p", "ep", "N", "TN", "0"];

/// Every game in a text, or else what is wrong with its syntax.
pub fn split(text: &str) -> Result<Vec<Written>, String> {
    check_size(text.len())?;
    let mut splitter = Splitter::default();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        // Elsewhere in a line it marks a checkmate.
        let is_comment = first == '#' && begins_a_line(&text[..text.len() - rest.len()]);
        rest = if is_comment { after_the_line(rest) } else { splitter.take_item(first, rest)? };
    }
    if splitter.nesting > 0 {
        return Err("A variation that opens with ( is never closed.".into());
    }
    splitter.end_game();
    Ok(splitter.games)
}

#[derive(Default)]
struct Splitter {
    games: Vec<Written>,
    current: Written,
    /// How many variations are open. The main line is at 0.
    nesting: usize,
    /// The latest number such as `12.`, and how many moves came before it.
    latest_number: Option<(u32, usize)>,
}

impl Splitter {
    /// Takes the comment, bracket, tag or word that `text` begins with, and returns what follows it.
    fn take_item<'a>(&mut self, first: char, text: &'a str) -> Result<&'a str, String> {
        let after_first = &text[first.len_utf8()..];
        match first {
            '{' => match after_first.split_once('}') {
                Some((_comment, rest)) => Ok(rest),
                None => Err("A comment that opens with { is never closed.".into()),
            },
            ';' | '%' => Ok(after_the_line(after_first)),
            '(' => {
                if self.nesting == MAX_NESTING {
                    return Err(format!("Variations are nested too deeply: the limit is {MAX_NESTING}."));
                }
                self.nesting += 1;
                Ok(after_first)
            }
            ')' => {
                if self.nesting == 0 {
                    return Err("A ) closes a variation that was never opened.".into());
                }
                self.nesting -= 1;
                Ok(after_first)
            }
            '[' if self.nesting == 0 => {
                let (tag, rest) = read_tag(after_first).ok_or("A tag that opens with [ is never closed.")?;
                self.add_tag(tag);
                Ok(rest)
            }
            _ if is_word_break(first) => Ok(after_first),
            _ => {
                let (word, rest) = text.split_at(text.find(is_word_break).unwrap_or(text.len()));
                if self.nesting == 0 {
                    self.add_word(word);
                }
                Ok(rest)
            }
        }
    }

    /// Tags come before moves, and a game has one Event. A tag that breaks either rule begins the next game.
    fn add_tag(&mut self, (name, value): (String, String)) {
        let is_second_event = name == "Event" && self.current.tags.iter().any(|(other, _)| *other == name);
        if !self.current.moves.is_empty() || is_second_event {
            self.end_game();
        }
        self.current.tags.push((name, value));
    }

    fn add_word(&mut self, word: &str) {
        if let Some(result) = result_in(word) {
            self.current.result = Some(result);
            self.end_game();
            return;
        }
        // Pasted games may have neither tags nor results. Then only the numbering shows where one begins.
        let number = whole_move_number(word);
        if number == Some(1) && self.current.moves.len() > 1 {
            self.end_game();
        }
        if let Some(number) = number {
            self.note_number(number);
        }
        let marked = without_move_number(word);
        let played = marked.trim_end_matches(|letter: char| !letter.is_alphanumeric());
        if is_null_move(marked) {
            // It is kept in order to be refused. Left out, it would give every later move to the wrong side.
            self.current.moves.push(marked.into());
        } else if !played.is_empty() && !REMARKS.contains(&played) {
            self.current.moves.push(played.into());
        }
    }

    /// Shows up a null move in a spelling that we do not know, or one that is not written at all.
    fn note_number(&mut self, number: u32) {
        let moves = self.current.moves.len();
        match self.latest_number {
            // Some write `1. e4 1. ... e5`.
            Some((latest, _)) if latest == number => return,
            Some((latest, moves_then)) if latest < number && moves == moves_then + 1 => {
                self.current.after_lone_moves.push(moves);
            }
            _ => {}
        }
        self.latest_number = Some((number, moves));
    }

    fn end_game(&mut self) {
        let game = std::mem::take(&mut self.current);
        self.latest_number = None;
        if !game.tags.is_empty() || !game.moves.is_empty() {
            self.games.push(game);
        }
    }
}

/// The 12 of `12.` or `12.e4`. A number with more dots, as in `12...e5`, is only a reminder.
fn whole_move_number(word: &str) -> Option<u32> {
    let (digits, rest) = word.split_once('.')?;
    if rest.starts_with('.') {
        return None;
    }
    digits.parse().ok()
}

fn begins_a_line(before: &str) -> bool {
    let before = before.trim_end_matches([' ', '\t', '\u{feff}']);
    before.is_empty() || before.ends_with(['\n', '\r'])
}

fn after_the_line(text: &str) -> &str {
    text.trim_start_matches(|letter| !matches!(letter, '\n' | '\r'))
}

fn is_word_break(letter: char) -> bool {
    letter.is_whitespace() || WORD_BREAKS.contains(letter)
}

/// Reads `Name "value"]`, and returns the name and the value, and then the text that follows.
fn read_tag(text: &str) -> Option<((String, String), &str)> {
    let (name, after_name) = text.split_at(text.find(['"', ']'])?);
    let name = name.trim().to_string();
    if let Some(rest) = after_name.strip_prefix(']') {
        return Some(((name, String::new()), rest));
    }
    // Not every site escapes the quotes in a value, so only a quote before the closing bracket ends it.
    let quoted = after_name.strip_prefix('"')?;
    for (end, quote) in quoted.match_indices('"') {
        if let Some(rest) = quoted[end + quote.len()..].trim_start().strip_prefix(']') {
            let value = quoted[..end].replace("\\\"", "\"").replace("\\\\", "\\");
            return Some(((name, value), rest));
        }
    }
    None
}
