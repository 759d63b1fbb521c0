//! Whether a page that opens takes up its saved game.

use super::{EXPERIMENTS, SECRETS, Save};
use crate::{
    games::GameTranscript,
    history::{Caveat, Record},
    link::Link,
};

/// How a person came to a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    /// By following a link, or typing an address.
    Followed,
    /// By a reload, or by Back or Forward.
    Returned,
    /// The page is in a frame, whose saves are kept apart by the link that its host gave it.
    Framed,
    /// By pressing Undo or Restore, to get this very save back.
    Undo,
}

/// A saved game to go on with.
#[derive(Clone, Debug, PartialEq)]
pub struct Resumption {
    /// The page's link from now on, which has the saved game's settings.
    pub link: Link,
    pub record: Record,
}

impl Save {
    /// What to resume on a page that was opened with `asked`, or `None` if that asks for a new game.
    ///
    /// `is_valid` says whether the page accepts a link.
    pub fn resumption(
        &self,
        asked: &Link,
        arrival: Arrival,
        is_valid: &dyn Fn(&Link) -> bool,
    ) -> Option<Resumption> {
        if arrival != Arrival::Undo && !self.answers(asked, arrival) {
            return None;
        }
        // An experiment has struck already, and must not strike the resumed game again.
        let settings = self.link.clone().without(&EXPERIMENTS);
        let mut link = asked.clone().showing(&settings);
        if arrival == Arrival::Framed {
            link = with_puzzle(link, &self.first_link, is_valid);
        } else if arrival != Arrival::Undo && self.record.game.hides_something() {
            link = link.without(&SECRETS);
        }
        let mut record = self.record.clone();
        if self.second_try && !self.finished {
            record.mark(Caveat::Assisted);
        }
        Some(Resumption { link, record })
    }

    /// Whether this is the game that the link means.
    fn answers(&self, asked: &Link, arrival: Arrival) -> bool {
        // An exercise is run from its beginning.
        if has_any(asked, &EXPERIMENTS) {
            return false;
        }
        if arrival == Arrival::Framed {
            return true;
        }
        if arrival == Arrival::Followed {
            let is_old_news = self.finished && !self.leads_to_next_game();
            if is_old_news || has_any(asked, &SECRETS) {
                return false;
            }
        }
        let hidden: &[&str] = if self.record.game.hides_something() { &SECRETS } else { &[] };
        let in_the_address = self.link.clone().without(hidden);
        asked.game() == Link::to(&asked.page) || asked.game() == in_the_address
    }
}

/// A frame's Start always leads back to the teacher's puzzle, whatever was played in between, if that fits
/// the rules that are now chosen.
pub fn with_puzzle(link: Link, first_link: &Link, is_valid: &dyn Fn(&Link) -> bool) -> Link {
    let mut puzzle = link.clone();
    for name in SECRETS {
        if let Some(secret) = first_link.get(name) {
            puzzle.set(name, secret);
        }
    }
    if is_valid(&puzzle) { puzzle } else { link }
}

fn has_any(link: &Link, names: &[&str]) -> bool {
    names.iter().any(|name| link.get(name).is_some())
}
