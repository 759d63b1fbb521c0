//! Which part of the hub answers each request, and what it may change.

use guess_four::online::{DATABASE_AWAY, PROTOCOL, Reply, Request};

use super::{ClientId, Handled, Hub, RequestError, refused};
use crate::database::{self, Access};

/// A client may sign in later in the same batch, but then that has asked for everything already.
pub fn access_for(request: &Request, is_signed_in: bool) -> Access {
    match request {
        Request::SignUp { .. } | Request::SignIn { .. } | Request::Resume { .. } | Request::Revoke { .. } => {
            Access::Everything
        }
        _ if !is_signed_in => Access::Read,
        Request::Hello { .. } | Request::Ping | Request::PastGames { .. } | Request::PauseMemory { .. } => {
            Access::Read
        }
        Request::Play { .. }
        | Request::Chat { .. }
        | Request::Claim { .. }
        | Request::Sync { .. }
        | Request::SetPieces { .. }
        | Request::StartMemory { .. }
        | Request::ResumeMemory
        | Request::Memory(_) => Access::Games,
        Request::SignOut
        | Request::Seek
        | Request::Challenge { .. }
        | Request::Decline { .. }
        | Request::Cancel => Access::Everything,
    }
}

impl Hub {
    pub(super) fn answer(&mut self, id: ClientId, request: Option<Request>) -> Handled {
        self.note_request(id);
        let Some(request) = request else { return Err(refused("That message is not in the protocol.")) };
        let account = self.account_of(id).ok_or_else(|| refused("Sign in first."));
        match request {
            Request::Hello { protocol } => self.welcome(id, protocol)?,
            _ if !self.client(id).said_hello => return Err(refused("Say hello first.")),
            Request::Ping => self.send(id, &Reply::Pong),
            _ if self.database.is_away() => self.refuse_in_outage(id, &request),
            Request::SignUp { username, password } => self.sign_up(id, &username, password)?,
            Request::SignIn { username, password } => self.sign_in(id, &username, password)?,
            Request::Resume { token } => self.resume(id, &token)?,
            Request::SignOut => self.sign_out(id)?,
            Request::Revoke { token } => self.revoke(&token)?,
            Request::SetPieces { favourites } => self.set_pieces(account?, &favourites)?,
            Request::Seek => self.seek(account?)?,
            Request::Challenge { username } => self.challenge(account?, &username)?,
            Request::Decline { username } => self.decline(account?, &username)?,
            Request::Cancel => self.cancel(account?)?,
            Request::Play { game, act } => self.play(account?, game, act)?,
            Request::Chat { game, text } => self.chat(account?, game, &text)?,
            Request::Claim { game } => self.claim(account?, game)?,
            Request::Sync { game, after } => self.sync(account?, game, after)?,
            Request::PastGames { after } => self.send_past_games(account?, after)?,
            Request::StartMemory { pads, difficulty } => self.start_memory(account?, pads, difficulty)?,
            Request::ResumeMemory => self.resume_memory(account?)?,
            Request::Memory(message) => self.tell_host(account?, message)?,
            Request::PauseMemory { paused } => self.pause_memory(account?, paused),
        }
        Ok(())
    }

    /// Tells the client if its request came to nothing.
    pub(super) fn report(&mut self, id: ClientId, handled: Handled) -> database::Result<()> {
        match handled {
            Ok(()) => {}
            Err(RequestError::Refused(why)) => self.send(id, &Reply::Refused { why }),
            Err(RequestError::Foul(why)) => self.dismiss(id, why, false),
            Err(RequestError::Database(error)) => {
                let why = "The server could not read its database. Its log says why.".into();
                self.send(id, &Reply::Refused { why });
                return Err(error);
            }
        }
        Ok(())
    }

    fn welcome(&mut self, id: ClientId, protocol: u32) -> Handled {
        if protocol != PROTOCOL {
            return Err(RequestError::Foul(format!(
                "This server speaks protocol {PROTOCOL}, and the page speaks {protocol}. \
                 One of them needs updating."
            )));
        }
        self.client(id).said_hello = true;
        self.send(id, &Reply::Welcome { protocol: PROTOCOL });
        self.send(id, &Reply::TopScores(self.top_scores.clone()));
        Ok(())
    }

    fn refuse_in_outage(&mut self, id: ClientId, request: &Request) {
        // After a mere refusal of these, a page would be wrong about being signed in. It makes them again
        // when it reconnects.
        if matches!(request, Request::Resume { .. } | Request::SignOut | Request::Revoke { .. }) {
            return self.dismiss(id, DATABASE_AWAY.into(), true);
        }
        self.send(id, &Reply::Refused { why: DATABASE_AWAY.into() });
    }
}
