//! Text with holes, such as `Leave the balance at {total - lost}.`

use super::sections::Line;
use crate::{
    course::Mistake,
    lessons::script::{Expression, Scope, Words, mistake_at, nothing_is_called},
    text::grouped,
};

/// With its holes filled.
const MAX_CHARACTERS: usize = 2_000;

#[derive(Default)]
pub struct Wording {
    pub line: u32,
    pieces: Vec<Piece>,
}

enum Piece {
    Text(String),
    /// In code a value is written as a program has it, and elsewhere as a sentence does.
    Hole {
        line: u32,
        expression: Expression,
        is_code: bool,
    },
}

impl Wording {
    /// `known` has the names that its holes may use.
    pub fn of_prose(lines: &[Line], known: &[String]) -> Result<Wording, Mistake> {
        Wording::read(lines, known, false)
    }

    pub fn of_code(line: Line, known: &[String]) -> Result<Wording, Mistake> {
        Wording::read(&[line], known, true)
    }

    fn read(lines: &[Line], known: &[String], mut is_code: bool) -> Result<Wording, Mistake> {
        let mut pieces = Vec::new();
        let mut text = String::new();
        let mut is_quoted = false;
        for (place, &(line, mut rest)) in lines.iter().enumerate() {
            if place > 0 {
                text.push(' ');
            }
            while let Some(letter) = rest.chars().next() {
                rest = &rest[letter.len_utf8()..];
                match letter {
                    '{' | '}' if rest.starts_with(letter) => rest = &rest[1..],
                    '{' => {
                        let Some((inside, after)) = split_outside_quotes(rest, '}') else {
                            return Err(Mistake::at(
                                line,
                                "This line has a “{” with no “}”. For a brace itself, write “{{”.",
                            ));
                        };
                        let expression =
                            read_expression(inside, known).map_err(|why| mistake_at(line, &why))?;
                        pieces.push(Piece::Text(std::mem::take(&mut text)));
                        pieces.push(Piece::Hole { line, expression, is_code: is_code && !is_quoted });
                        rest = after;
                        continue;
                    }
                    '`' => (is_code, is_quoted) = (!is_code, false),
                    '"' => is_quoted = !is_quoted,
                    _ => {}
                }
                text.push(letter);
            }
        }
        pieces.push(Piece::Text(text));
        Ok(Wording { line: lines.first().map_or(1, |first| first.0), pieces })
    }

    pub fn fill(&self, scope: &mut Scope) -> Result<String, Mistake> {
        let mut filled = String::new();
        for piece in &self.pieces {
            match piece {
                Piece::Text(text) => filled.push_str(text),
                Piece::Hole { line, expression, is_code } => {
                    let value = scope.evaluate(expression).map_err(|why| mistake_at(*line, &why))?;
                    filled += &if *is_code { value.to_string() } else { value.in_words() };
                }
            }
            if filled.chars().count() > MAX_CHARACTERS {
                let limit = grouped(MAX_CHARACTERS as u64);
                return Err(Mistake::at(
                    self.line,
                    format!("This text is too long: the limit is {limit} characters."),
                ));
            }
        }
        Ok(filled)
    }
}

/// What comes before and after the first such sign that is not part of a "text".
pub fn split_outside_quotes(text: &str, sign: char) -> Option<(&str, &str)> {
    let mut is_quoted = false;
    text.split_once(|letter| {
        is_quoted ^= letter == '"';
        letter == sign && !is_quoted
    })
}

pub fn read_expression(text: &str, known: &[String]) -> Result<Expression, String> {
    read_to_the_end(&mut Words::of(text)?, known)
}

pub fn read_to_the_end(words: &mut Words, known: &[String]) -> Result<Expression, String> {
    let expression = Expression::read(words)?;
    words.expect_end()?;
    match words.variables_read.iter().find(|name| !known.contains(name)) {
        Some(unknown) => Err(nothing_is_called(unknown)),
        None => Ok(expression),
    }
}
