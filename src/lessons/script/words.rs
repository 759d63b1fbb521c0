//! Splits a line of pseudocode into words, for the reader and for the page that colours it.

const KEYWORDS: [&str; 24] = [
    "on", "when", "job", "timer", "send", "to", "wait", "for", "work", "schedule", "start", "cancel", "if",
    "else", "and", "or", "not", "in", "first", "rest", "of", "keep", "sorted", "my",
];
const CONSTANTS: [&str; 3] = ["yes", "no", "nothing"];
/// These two keep every expression shallow enough for the stack.
const MAX_WORDS: usize = 300;
const MAX_NESTING: usize = 12;
pub const MAX_NAME_CHARACTERS: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordKind {
    Space,
    Keyword,
    /// A number, a text in quotes, `yes`, `no` or `nothing`.
    Constant,
    /// A name that begins with a capital.
    Thread,
    Name,
    Symbol,
    Comment,
}

/// The words of a line and the spaces between them, which together make up the whole line.
///
/// ```
/// assert_eq!(guess_four::lessons::script::split("if n>=10:"), ["if", " ", "n", ">=", "10", ":"]);
/// ```
pub fn split(line: &str) -> Vec<&str> {
    let mut words = Vec::new();
    let mut rest = line;
    while let Some(first) = rest.chars().next() {
        let length_while = |belongs: fn(char) -> bool| rest.find(|next| !belongs(next)).unwrap_or(rest.len());
        let length = match first {
            '#' => rest.len(),
            '"' => rest[1..].find('"').map_or(rest.len(), |inside| inside + 2),
            '=' | '!' | '<' | '>' if rest[1..].starts_with('=') => 2,
            _ if first.is_whitespace() => length_while(char::is_whitespace),
            _ if is_in_name(first) => length_while(is_in_name),
            _ => first.len_utf8(),
        };
        let (word, after) = rest.split_at(length);
        words.push(word);
        rest = after;
    }
    words
}

pub fn kind_of(word: &str) -> WordKind {
    let first = word.chars().next().unwrap_or(' ');
    match first {
        '#' => WordKind::Comment,
        '"' | '0'..='9' => WordKind::Constant,
        _ if first.is_whitespace() => WordKind::Space,
        _ if KEYWORDS.contains(&word) => WordKind::Keyword,
        _ if CONSTANTS.contains(&word) => WordKind::Constant,
        _ if first.is_uppercase() => WordKind::Thread,
        _ if is_in_name(first) => WordKind::Name,
        _ => WordKind::Symbol,
    }
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// The words of one line that the reader has not taken yet. Its errors say what is wrong, for a teacher.
pub struct Words<'a> {
    words: Vec<&'a str>,
    taken: usize,
    nesting: usize,
    /// The variables whose values the line has asked for so far.
    pub variables_read: Vec<String>,
}

impl<'a> Words<'a> {
    pub fn of(line: &'a str) -> Result<Words<'a>, String> {
        let mut words = split(line);
        words.retain(|word| !matches!(kind_of(word), WordKind::Space | WordKind::Comment));
        if words.len() > MAX_WORDS {
            return Err(format!("this line is too long: the limit is {MAX_WORDS} words and signs"));
        }
        if words.iter().any(|word| !word.starts_with('"') && word.chars().count() > MAX_NAME_CHARACTERS) {
            return Err(format!("a word is too long: the limit is {MAX_NAME_CHARACTERS} characters"));
        }
        Ok(Words { words, taken: 0, nesting: 0, variables_read: Vec::new() })
    }

    /// Reads something that lies inside something else.
    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T, String>) -> Result<T, String> {
        if self.nesting == MAX_NESTING {
            return Err(format!("this is nested too deeply: the limit is {MAX_NESTING} levels"));
        }
        self.nesting += 1;
        let inside = read(self);
        self.nesting -= 1;
        inside
    }

    pub fn expect_end(&self) -> Result<(), String> {
        match self.peek() {
            Some(extra) => Err(format!("“{extra}” is one word too many")),
            None => Ok(()),
        }
    }

    pub fn has(&self, word: &str) -> bool {
        self.words.contains(&word)
    }

    pub fn peek(&self) -> Option<&'a str> {
        self.words.get(self.taken).copied()
    }

    pub fn take(&mut self) -> Result<&'a str, String> {
        let word = self.peek().ok_or("this line ends too soon")?;
        self.taken += 1;
        Ok(word)
    }

    /// Takes a phrase, such as "wait for", if that comes next.
    pub fn skip(&mut self, phrase: &str) -> bool {
        let mut end = self.taken;
        for wanted in phrase.split(' ') {
            if self.words.get(end) != Some(&wanted) {
                return false;
            }
            end += 1;
        }
        self.taken = end;
        true
    }

    pub fn expect(&mut self, word: &str) -> Result<(), String> {
        if self.skip(word) { Ok(()) } else { Err(format!("“{word}” is missing")) }
    }

    pub fn name(&mut self) -> Result<String, String> {
        let word = self.take()?;
        match kind_of(word) {
            WordKind::Name => Ok(word.into()),
            WordKind::Keyword => Err(format!("“{word}” is a word of the language, and cannot be a name")),
            WordKind::Thread => Err(format!("“{word}” cannot be a name here: only a thread’s has a capital")),
            _ => Err(format!("“{word}” is no name")),
        }
    }

    /// Items with commas between them, up to and including the bracket that closes them.
    pub fn list<T>(
        &mut self,
        closing: &str,
        read_item: fn(&mut Words<'a>) -> Result<T, String>,
    ) -> Result<Vec<T>, String> {
        let mut items = Vec::new();
        while !self.skip(closing) {
            if !items.is_empty() && !self.skip(",") {
                return Err(format!("“{closing}” is missing"));
            }
            items.push(read_item(self)?);
        }
        Ok(items)
    }
}
