//! Addresses of the form `#/page?name=value&…`. This knows how they are written, and no game.

mod options;
mod reader;
mod replay;

use std::fmt;

pub use options::{Control, GameProtection, PageOptions, Theme};
pub use reader::{MAX_NAME_CHARACTERS, Reader, player_name};

pub const MAX_LINK_BYTES: usize = 4096;
/// For a link that carries a student's program, a teacher's file or a whole run.
pub const MAX_LONG_LINK_BYTES: usize = 400_000;
const PAGES_WITH_PROGRAMS: [&str; 5] = ["code", "learn", "assign", "homework", "mark"];

/// The parameters that change how a game is shown, and not which game it is.
const PRESENTATION: [&str; 10] = [
    "speed",
    "autostart",
    "embed",
    "theme",
    "inspect",
    "paused",
    "controls",
    "colours",
    "projector",
    "explain",
];

/// What mail and chat leave on the end of a link that stood in a sentence.
const SENTENCE_PUNCTUATION: [char; 11] = ['.', ',', ';', ':', '!', ')', ']', '>', '"', '\'', '”'];

/// A page and its parameters.
///
/// ```
/// use guess_four::link::Link;
///
/// let link = Link::parse("#/Housie?PLAYERS=3").with("seed", "7");
/// assert_eq!(link.get("players"), Some("3"));
/// assert_eq!(link.to_string(), "#/housie?players=3&seed=7");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Link {
    /// Empty for the front page.
    pub page: String,
    parameters: Vec<(String, String)>,
    /// The limit that it passed, in which case its parameters were not read.
    passed_limit: Option<usize>,
}

impl Link {
    pub fn to(page: &str) -> Link {
        Link { page: page.into(), ..Link::default() }
    }

    /// Reads the part of an address from its `#` on, as people and their tools really write it.
    pub fn parse(fragment: &str) -> Link {
        let (page, query) = fragment.split_at(fragment.find(['?', '&']).unwrap_or(fragment.len()));
        let page = page.trim_end_matches(SENTENCE_PUNCTUATION).trim_matches(['#', '/', ' ']);
        let mut link = Link::to(&page.to_ascii_lowercase());

        let is_long_kind = PAGES_WITH_PROGRAMS.contains(&link.page.as_str()) || query.contains("schedule=");
        let limit = if is_long_kind { MAX_LONG_LINK_BYTES } else { MAX_LINK_BYTES };
        if fragment.len() > limit {
            link.passed_limit = Some(limit);
            return link;
        }
        for (name, value) in form_urlencoded::parse(as_one_query(query).as_bytes()) {
            // Course editors turn & into &amp; once too often.
            let name = name.trim().trim_start_matches("amp;").to_ascii_lowercase();
            link.parameters.push((name, value.trim().to_string()));
        }
        link
    }

    /// An empty value counts as no value.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.values_of(name).next()
    }

    /// An empty value removes the parameter.
    pub fn set(&mut self, name: &str, value: &str) {
        let place = self.parameters.iter().position(|(key, _)| key == name);
        self.parameters.retain(|(key, _)| key != name);
        if !value.is_empty() {
            self.parameters.insert(place.unwrap_or(self.parameters.len()), (name.into(), value.into()));
        }
    }

    pub fn with(mut self, name: &str, value: &str) -> Link {
        self.set(name, value);
        self
    }

    pub fn without(mut self, names: &[&str]) -> Link {
        self.parameters.retain(|(name, _)| !names.contains(&name.as_str()));
        self
    }

    /// With another link's parameters too. Where both have one, the other's wins.
    pub fn merged(mut self, other: &Link) -> Link {
        for (name, value) in &other.parameters {
            self.set(name, value);
        }
        self
    }

    pub fn moved_to(self, page: &str) -> Link {
        Link { page: page.into(), ..self }
    }

    /// Without the parameters that only change how a game is shown.
    pub fn game(&self) -> Link {
        self.clone().without(&PRESENTATION)
    }

    /// Another link's game, shown as this link shows its own.
    pub fn showing(mut self, game: &Link) -> Link {
        self.parameters.retain(|(name, _)| PRESENTATION.contains(&name.as_str()));
        self.merged(game)
    }

    pub fn reader(&self) -> Reader<'_> {
        Reader::new(self)
    }

    fn values_of(&self, name: &str) -> impl Iterator<Item = &str> {
        let given = self.parameters.iter().filter(move |(key, value)| key == name && !value.is_empty());
        given.map(|(_, value)| value.as_str())
    }
}

/// Newsletters add `?utm_source=…` to a link that has a `?` already. Such a `?` starts a parameter,
/// while one with no `name=` after it belongs to a value.
fn as_one_query(query: &str) -> String {
    let is_in_name = |character: char| character.is_ascii_alphanumeric() || "_-".contains(character);
    let mut joined = String::new();
    for (index, part) in query.trim_start_matches('?').split('?').enumerate() {
        if index > 0 {
            let starts_parameter = part.trim_start_matches(is_in_name).starts_with('=');
            joined.push(if starts_parameter { '&' } else { '?' });
        }
        joined.push_str(part);
    }
    joined
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#/{}", self.page)?;
        if self.parameters.is_empty() {
            return Ok(());
        }
        let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(&self.parameters).finish();
        // Commas and colons need no escape in a fragment, and lists are easier to read without.
        write!(f, "?{}", query.replace("%2C", ",").replace("%3A", ":"))
    }
}
