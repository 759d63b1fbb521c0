//! A program as a list of tokens, without all that a formatter or a comment can change.
//!
//! `build.rs` uses this file too, so it imports nothing from the library. It is no parser: it takes any text,
//! and where it misreads a string, it misreads a copy in the same way.

/// Those of both languages.
const KEYWORDS: &str = "and as break case catch class continue def default del delete do elif else except \
    false False finally for from function global if import in instanceof is lambda new None nonlocal not \
    null of or pass raise return switch throw true True try typeof undefined while with yield";
/// A program means much the same with or without these.
const NOISE: [&str; 7] = [";", ",", "{", "}", "const", "let", "var"];

/// A copier can change the spelling of all but the first kind, and of each kind apart from the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// A keyword, a bracket or one character of an operator.
    Syntax,
    Variable,
    /// A name after a dot.
    Attribute,
    /// What a string holds.
    Text,
    Number,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub spelling: &'a str,
    /// Counted from 0.
    pub line: usize,
}

pub fn tokens_of(source: &str, is_python: bool) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut rest = source;
    let mut line = 0;
    while let Some(first) = rest.chars().next() {
        let (kind, length) = match comment_length(rest, is_python) {
            Some(length) => (None, length),
            None => next_token(rest, first),
        };
        let (spelling, after) = rest.split_at(length);
        let follows_a_dot =
            tokens.last().is_some_and(|last| last.kind == Kind::Syntax && last.spelling == ".");
        match kind {
            Some(Kind::Text) => {
                tokens.push(Token { kind: Kind::Text, spelling: spelling.trim_matches(first), line });
            }
            Some(Kind::Variable) if follows_a_dot => {
                tokens.push(Token { kind: Kind::Attribute, spelling, line })
            }
            _ if NOISE.contains(&spelling) => {}
            Some(Kind::Variable) if KEYWORDS.split(' ').any(|keyword| keyword == spelling) => {
                tokens.push(Token { kind: Kind::Syntax, spelling, line });
            }
            Some(kind) => tokens.push(Token { kind, spelling, line }),
            None => {}
        }
        line += spelling.matches('\n').count();
        rest = after;
    }
    tokens
}

/// Python's strings in three quotes are nearly always comments.
fn comment_length(text: &str, is_python: bool) -> Option<usize> {
    let brackets: &[(&str, &str)] = if is_python {
        &[("#", "\n"), ("\"\"\"", "\"\"\""), ("'''", "'''")]
    } else {
        &[("//", "\n"), ("/*", "*/")]
    };
    let (opening, closing) = brackets.iter().find(|(opening, _)| text.starts_with(opening))?;
    let end = text[opening.len()..].find(closing);
    Some(end.map_or(text.len(), |end| opening.len() + end + closing.len()))
}

/// The kind and length of what the text begins with. A blank has no kind.
fn next_token(text: &str, first: char) -> (Option<Kind>, usize) {
    let is_in_a_word = |character: char| character.is_alphanumeric() || character == '_' || character == '$';
    if is_in_a_word(first) {
        let kind = if first.is_ascii_digit() { Kind::Number } else { Kind::Variable };
        (Some(kind), text.find(|character| !is_in_a_word(character)).unwrap_or(text.len()))
    } else if ['"', '\'', '`'].contains(&first) {
        (Some(Kind::Text), string_length(text, first))
    } else if first.is_whitespace() {
        (None, first.len_utf8())
    } else {
        (Some(Kind::Syntax), first.len_utf8())
    }
}

/// A string that is never closed ends with its line.
fn string_length(text: &str, quote: char) -> usize {
    let mut is_escaped = false;
    for (place, character) in text.char_indices().skip(1) {
        if !is_escaped && (character == quote || (character == '\n' && quote != '`')) {
            return place + 1;
        }
        is_escaped = character == '\\' && !is_escaped;
    }
    text.len()
}
