//! Which games the History page is about. Its list, its totals, Export and Delete all obey the one filter.

use crate::{
    choice::Choice,
    games::GameKind,
    history::Summary,
    link::{Link, Reader},
    text::{counted, folded},
};

/// Stands in the filter, and in its menu, for games that have no player's name.
const NO_NAME: &str = "(no name)";

/// The default lets every game through.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    pub kind: Option<GameKind>,
    /// Empty for anyone.
    pub player: String,
}

impl Filter {
    pub fn read(reader: &mut Reader) -> Filter {
        let kind = reader.choice("game");
        Filter { kind, player: reader.link().get("player").unwrap_or_default().into() }
    }

    /// The History page with this filter.
    pub fn link(&self) -> Link {
        Link::to("history").with("game", self.kind.map_or("", GameKind::word)).with("player", &self.player)
    }

    /// Whether it lets a game of this kind by this player through.
    pub fn admits(&self, kind: GameKind, player: &str) -> bool {
        self.kind.is_none_or(|wanted| wanted == kind)
            && (self.player.is_empty() || folded(or_no_name(player)) == folded(&self.player))
    }

    /// Names so many of its games, as in "3 Housie games by Ada".
    pub fn describe(&self, count: usize) -> String {
        let noun = match self.kind {
            Some(kind) => format!("{} game", kind.label()),
            None => "game".into(),
        };
        let games = counted(count as u64, &noun);
        match self.player.as_str() {
            "" => games,
            NO_NAME => format!("{games} with no name"),
            player => format!("{games} by {player}"),
        }
    }
}

fn or_no_name(player: &str) -> &str {
    if player.is_empty() { NO_NAME } else { player }
}

/// Each player once, in alphabetical order and as first spelt.
///
/// `chosen` is listed even with no game left, or the menu could not show the filter that is in force.
pub fn player_names(games: &[Summary], chosen: &str) -> Vec<String> {
    let mut keys: Vec<String> = Vec::new();
    let mut names = Vec::new();
    for name in std::iter::once(chosen).chain(games.iter().map(|game| or_no_name(&game.player))) {
        if name.is_empty() {
            continue;
        }
        let key = folded(name);
        if let Err(place) = keys.binary_search(&key) {
            keys.insert(place, key);
            names.insert(place, name.to_string());
        }
    }
    names
}
