//! PGN as text: games split into tags and main-line moves, and written out again. Knows no rules.

use super::{Colour, Placement, START, Scoresheet, notation::unnumbered};

pub const MAX_BYTES: usize = 1_000_000;
pub const MAX_NESTING: usize = 64;
const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Written {
    pub tags: Vec<(String, String)>,
    pub moves: Vec<String>,
    pub result: Option<&'static str>,
}

impl Written {
    pub fn tag(&self, name: &str) -> Option<&str> {
        let found = self.tags.iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.trim()).filter(|value| !value.is_empty() && *value != "?")
    }
}

pub fn check_size(bytes: usize) -> Result<(), String> {
    if bytes > MAX_BYTES { Err("That is too large: the limit for PGN is 1 MB.".into()) } else { Ok(()) }
}

pub fn split(text: &str) -> Result<Vec<Written>, String> {
    check_size(text.len())?;
    let (mut games, mut game, mut depth) = (Vec::new(), Written::default(), 0);
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let after_first = &rest[first.len_utf8()..];
        rest = match first {
            '{' => after_first.split_once('}').ok_or("A comment that opens with { is never closed.")?.1,
            ';' | '%' => after_first.trim_start_matches(|letter| !matches!(letter, '\n' | '\r')),
            '(' if depth == MAX_NESTING => {
                return Err(format!("Variations are nested too deeply: the limit is {MAX_NESTING}."));
            }
            '(' => {
                depth += 1;
                after_first
            }
            ')' => {
                depth = depth.checked_sub(1).ok_or("A ) closes a variation that was never opened.")?;
                after_first
            }
            '[' if depth == 0 => {
                let (tag, rest) = read_tag(after_first).ok_or("A tag that opens with [ is never closed.")?;
                if !game.moves.is_empty()
                    || game.tags.iter().any(|(name, _)| name == "Event" && *name == tag.0)
                {
                    games.push(std::mem::take(&mut game));
                }
                game.tags.push(tag);
                rest
            }
            _ if is_break(first) => after_first,
            _ => {
                let (word, rest) =
                    rest.split_at(first.len_utf8() + after_first.find(is_break).unwrap_or(after_first.len()));
                if depth == 0 {
                    take_word(word, &mut game, &mut games);
                }
                rest
            }
        };
    }
    if depth > 0 {
        return Err("A variation that opens with ( is never closed.".into());
    }
    games.push(game);
    games.retain(|game| !game.tags.is_empty() || !game.moves.is_empty());
    Ok(games)
}

fn is_break(letter: char) -> bool {
    letter.is_whitespace() || "{}();[$,\u{feff}\u{200b}\u{1a}".contains(letter)
}

pub fn result_in(word: &str) -> Option<&'static str> {
    let word = word.replace(['–', '—', '‑'], "-").replace('½', "1/2").replace("0.5", "1/2");
    RESULTS.into_iter().find(|result| *result == word || (word == "1/2" && result.starts_with("1/2")))
}

fn take_word(word: &str, game: &mut Written, games: &mut Vec<Written>) {
    if let Some(result) = result_in(word) {
        game.result = Some(result);
        return games.push(std::mem::take(game));
    }
    if word.starts_with("1.") && !word.starts_with("1..") && game.moves.len() > 1 {
        games.push(std::mem::take(game));
    }
    let played = unnumbered(word).trim_end_matches(|letter: char| !letter.is_alphanumeric());
    if !played.is_empty() && !["e.p", "ep", "N", "TN", "0"].contains(&played) {
        game.moves.push(played.into());
    }
}

/// Reads up to the closing bracket. Sites do not all escape quotes, so a quote ends the value only before one.
fn read_tag(text: &str) -> Option<((String, String), &str)> {
    let opening = text.find(['"', ']'])?;
    let (name, value) = (text[..opening].trim().to_string(), &text[opening + 1..]);
    if text[opening..].starts_with(']') {
        return Some(((name, String::new()), value));
    }
    let closes = |(end, _): (usize, _)| Some((end, value[end + 1..].trim_start().strip_prefix(']')?));
    let (end, rest) = value.match_indices('"').find_map(closes)?;
    Some(((name, value[..end].replace("\\\"", "\"").replace("\\\\", "\\")), rest))
}

/// `date` is written as YYYY.MM.DD.
pub fn write(sheet: &Scoresheet, date: &str) -> String {
    let (start, names) = (&sheet.played.line.start, &sheet.played.names);
    let result = sheet.played.line.ending.map_or("*", |ending| ending.result());
    let mut tags = vec![("Event", "Casual game"), ("Site", "Guess Four"), ("Date", date), ("Round", "-")];
    tags.extend([("White", &names[0][..]), ("Black", &names[1]), ("Result", result)]);
    if start != START {
        tags.extend([("SetUp", "1"), ("FEN", start)]);
    }
    let escaped =
        |value: &str| value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
    let mut text: String =
        tags.into_iter().map(|(name, value)| format!("[{name} \"{}\"]\n", escaped(value))).collect();

    let first = Placement::of(start);
    let words = sheet.plies.iter().enumerate().map(|(index, ply)| match first.numbering(index) {
        (number, Colour::White) => format!("{number}. {}", ply.san),
        (number, Colour::Black) if index == 0 => format!("{number}... {}", ply.san),
        _ => ply.san.clone(),
    });
    let mut width = usize::MAX / 2;
    for word in words.chain([result.into()]) {
        let wraps = width + word.len() >= 79;
        width = if wraps { word.len() } else { width + 1 + word.len() };
        text.push(if wraps { '\n' } else { ' ' });
        text.push_str(&word);
    }
    text + "\n"
}
