//! Finds the web addresses in a person's plain text.

use linkify::{LinkFinder, LinkKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece<'a> {
    Text(&'a str),
    /// The address begins with `http://` or `https://`, so it can run nothing.
    Link {
        words: &'a str,
        address: &'a str,
    },
}

/// An address stands by itself, or as `[words](address)`.
pub fn with_links(text: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    let mut done = 0;
    for link in LinkFinder::new().kinds(&[LinkKind::Url]).links(text) {
        let address = link.as_str();
        if !["http://", "https://"].iter().any(|scheme| address.to_ascii_lowercase().starts_with(scheme)) {
            continue;
        }
        let before = &text[done..link.start()];
        let worded = before.strip_suffix("](").and_then(|before| before.rsplit_once('['));
        match worded.filter(|(_, words)| !words.is_empty() && text[link.end()..].starts_with(')')) {
            Some((before, words)) => {
                pieces.extend([Piece::Text(before), Piece::Link { words, address }]);
                done = link.end() + 1;
            }
            None => {
                pieces.extend([Piece::Text(before), Piece::Link { words: address, address }]);
                done = link.end();
            }
        }
    }
    pieces.push(Piece::Text(&text[done..]));
    pieces
}
