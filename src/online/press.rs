//! Something that the person asked for, and that the server has not yet confirmed.

use super::{OnlineGame, Request, Topic};
use crate::games::{chess::Act, memory};

/// A request, with how the game stood when it was made. That is enough to tell later whether it arrived.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct UnconfirmedPress {
    pub request: Request,
    pub game_id: Option<u32>,
    pub events_seen: u32,
    /// This player's chat lines before it, the unconfirmed ones too.
    pub own_lines_before: usize,
}

/// What to do about a press once the connection is back.
#[derive(PartialEq)]
pub(super) enum Remedy {
    /// It arrived, or no longer matters.
    Nothing,
    Resend,
    /// It is too late for it, and the person is told so.
    Apologise(String),
}

impl UnconfirmedPress {
    /// `game` is the player's latest, as the server has it now.
    pub fn remedy(&self, game: Option<&OnlineGame>) -> Remedy {
        let is_same_game = game.map(|game| game.id) == self.game_id;
        let game = game.filter(|_| is_same_game);
        match (&self.request, game) {
            (Request::Chat { text, .. }, Some(game)) => {
                let has_arrived = game.own_chat().skip(self.own_lines_before).any(|line| line == text);
                if has_arrived { Remedy::Nothing } else { Remedy::Resend }
            }
            (Request::Chat { text, .. }, None) => {
                Remedy::Apologise(format!("“{text}” may not have been sent: that game has gone."))
            }
            (Request::Play { act, .. }, Some(game)) => self.remedy_for_act(*act, game),
            (Request::Claim { .. }, Some(game)) if game.is_on() => Remedy::Resend,
            // With a new game, the search has succeeded.
            (Request::Seek | Request::Challenge { .. }, _) if is_same_game => Remedy::Resend,
            (Request::Cancel | Request::Decline { .. }, _) => Remedy::Resend,
            (Request::SetPieces { .. } | Request::Memory(memory::Message::Quit), _) => Remedy::Resend,
            _ => Remedy::Nothing,
        }
    }

    fn remedy_for_act(&self, act: Act, game: &OnlineGame) -> Remedy {
        let has_moved_on = game.updates_after(self.events_seen).next().is_some();
        match act {
            Act::Move { number, played } => match game.sheet.plies.get(number as usize) {
                Some(ply) if ply.played == played => Remedy::Nothing,
                None if game.is_on() && number as usize == game.sheet.plies.len() => Remedy::Resend,
                _ => Remedy::Apologise(format!("Your move {played} did not reach the server in time.")),
            },
            _ if !game.is_on() => Remedy::Nothing,
            Act::Resign => Remedy::Resend,
            // A draw is offered or declined in one position, and may be unwanted in the next.
            Act::OfferDraw | Act::DeclineDraw if !has_moved_on => Remedy::Resend,
            Act::DeclineDraw => Remedy::Nothing,
            Act::OfferDraw => {
                if game.updates_after(self.events_seen).any(|update| update.offer == Some(game.side)) {
                    Remedy::Nothing
                } else {
                    Remedy::Apologise("Your wish for a draw did not reach the server in time.".into())
                }
            }
        }
    }
}

/// Where on the page a request comes from, and so where its refusal is shown.
pub(super) fn topic_of(request: &Request) -> Topic {
    match request {
        Request::SignUp { .. } | Request::SignIn { .. } => Topic::SignIn,
        Request::Seek | Request::Challenge { .. } | Request::Cancel => Topic::Lobby,
        Request::Chat { .. } => Topic::Chat,
        Request::SetPieces { .. } => Topic::Profile,
        Request::StartMemory { .. } | Request::ResumeMemory | Request::Memory(_) => Topic::Memory,
        _ => Topic::General,
    }
}
