//! A wish to play: a search or a challenge, and what becomes of it when the connection is cut.

use super::{Lobby, OnlineClient, Request, Topic, press::topic_of};

/// Whom a player is waiting to play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Wish {
    Anyone,
    Player(String),
}

impl OnlineClient {
    pub fn challenge(&mut self, typed: &str) {
        match typed.trim() {
            "" => self.complain(Topic::Lobby, "Type the username of the player to challenge."),
            username => {
                self.press(Request::Challenge { username: username.into() });
            }
        }
    }

    /// Takes back a search or a challenge.
    pub fn cancel_wish(&mut self) {
        if self.is_open() {
            self.press(Request::Cancel);
        } else {
            self.send_when_back(Request::Cancel);
        }
    }

    /// The latest press in the lobby counts, even before the server has confirmed it.
    pub fn wish(&self) -> Option<Wish> {
        for press in self.presses.iter().rev() {
            match &press.request {
                Request::Seek => return Some(Wish::Anyone),
                Request::Challenge { username } => return Some(Wish::Player(username.clone())),
                Request::Cancel => return None,
                _ => {}
            }
        }
        if self.lobby.seeking {
            return Some(Wish::Anyone);
        }
        self.lobby.challenging.clone().map(Wish::Player)
    }

    pub(super) fn hear_lobby(&mut self, lobby: Lobby) {
        // Beside a new challenge, word of an old one's end would seem to be about it.
        if lobby.challengers.iter().any(|name| !self.lobby.challengers.contains(name)) {
            self.lobby_notice = None;
        }
        self.lobby = lobby;
    }

    /// The server forgets a search along with the connection, and a challenge may not have reached it. So
    /// the wish becomes a press to send again.
    pub(super) fn keep_wish_for_later(&mut self) {
        if !self.is_open() {
            return;
        }
        if self.is_playing_chess() {
            self.presses.retain(|press| topic_of(&press.request) != Topic::Lobby);
        } else if let Some(wish) = self.wish() {
            self.send_when_back(match wish {
                Wish::Anyone => Request::Seek,
                Wish::Player(username) => Request::Challenge { username },
            });
        } else if self.presses.iter().any(|press| press.request == Request::Cancel) {
            self.send_when_back(Request::Cancel);
        }
        self.lobby.seeking = false;
        self.lobby.challenging = None;
    }

    /// A challenge that ended during a cut must not be made again.
    pub(super) fn drop_kept_challenge(&mut self, is_to: impl Fn(&str) -> bool) {
        if !self.is_open() {
            self.presses.retain(
                |press| !matches!(&press.request, Request::Challenge { username } if is_to(username)),
            );
        }
    }

    /// It takes the place of the lobby's other presses.
    fn send_when_back(&mut self, request: Request) {
        self.presses.retain(|press| topic_of(&press.request) != Topic::Lobby);
        self.presses.push_back(self.note_press(request));
    }
}
