//! What the person does. Every press is sent and shown as pending, or is refused with the reason.

use super::{
    ClientEffect, OnlineClient, OnlineGame, Request, Topic, chat_line,
    press::{Remedy, UnconfirmedPress, topic_of},
};
use crate::{
    games::{
        chess::{Act, Move},
        memory::{self, Difficulty, Pads},
    },
    runtime::{Judge, Outbox},
    seed::Seed,
};

pub(super) const NO_CONNECTION: &str = "There is no connection to the server at the moment.";

impl OnlineClient {
    /// Sends a request. Returns whether it is on its way; if not, `problem` says why.
    pub fn press(&mut self, request: Request) -> bool {
        if !self.is_open() {
            self.complain(topic_of(&request), NO_CONNECTION);
            return false;
        }
        self.problem = None;
        if topic_of(&request) == Topic::Lobby {
            self.lobby_notice = None;
        }
        let may_repeat = matches!(request, Request::Chat { .. } | Request::Memory(_));
        let is_second_click = self.presses.back().is_some_and(|last| last.request == request);
        if is_second_click && !may_repeat {
            return true;
        }
        if topic_of(&request) == Topic::SignIn {
            self.is_signing_in = true;
        }
        let press = self.note_press(request);
        self.transmit(press);
        true
    }

    /// This works with no connection too, and at once: the account leaves the browser first.
    pub fn sign_out(&mut self) {
        let Some(account) = self.account.take() else { return };
        self.effects.push(ClientEffect::Forget { username: account.username });
        self.token_to_revoke = self.token.take();
        self.is_revoking = false;
        self.clear_account();
        if self.is_open() {
            self.press(Request::SignOut);
        } else {
            // The present socket may be signing in even now.
            self.connect();
        }
    }

    pub fn act(&mut self, act: Act) {
        let Some(game) = &self.game else { return };
        // A second move for the same turn would be taken for a page that has fallen behind.
        if matches!(act, Act::Move { .. }) && self.pending_move().is_some() {
            return self.complain(Topic::General, "Your last move is still on its way.");
        }
        self.press(Request::Play { game: game.id, act });
    }

    pub fn claim(&mut self) {
        if let Some(game) = &self.game {
            self.press(Request::Claim { game: game.id });
        }
    }

    /// Returns whether the line was taken. One that was not should stay in its box.
    pub fn chat(&mut self, typed: &str) -> bool {
        let Some(game) = &self.game else { return false };
        match chat_line(typed) {
            Ok(text) => self.press(Request::Chat { game: game.id, text }),
            Err(why) => {
                self.complain(Topic::Chat, why);
                false
            }
        }
    }

    pub fn start_memory(&mut self, pads: Pads, difficulty: Difficulty) {
        if self.press(Request::StartMemory { pads, difficulty }) {
            // The server picks the real seed, and keeps it.
            self.memory = Some(memory::Client::new(Seed(0), pads, difficulty));
            self.is_memory_interrupted = false;
        }
    }

    pub fn resume_memory(&mut self) {
        if self.press(Request::ResumeMemory) {
            self.is_memory_interrupted = false;
        }
    }

    /// Sends a pad's press, a new pace or Quit, if the game takes it now.
    pub fn tell_memory_host(&mut self, message: memory::Message) {
        if !self.is_playing_memory() {
            return;
        }
        let Some(mut game) = self.memory.clone() else { return };
        if self.is_memory_interrupted && message != memory::Message::Quit {
            let why =
                if self.is_open() { "The game is interrupted. Press Go on first." } else { NO_CONNECTION };
            return self.complain(Topic::Memory, why);
        }
        let mut out = Outbox::default();
        game.request(message, &mut out);
        if out.is_empty() || !self.press(Request::Memory(message)) {
            return;
        }
        // An interrupted game has no host to announce its end.
        self.memory = if self.is_memory_interrupted { None } else { Some(game) };
        self.is_memory_interrupted = false;
    }

    /// Freezes the flashes while nobody can see them.
    pub fn set_hidden(&mut self, is_hidden: bool) {
        if self.is_open() && self.is_playing_memory() {
            self.send(Request::PauseMemory { paused: is_hidden });
        }
    }

    /// A move that has been sent, and has not come back.
    pub fn pending_move(&self) -> Option<Move> {
        self.pending().find_map(|request| match request {
            Request::Play { act: Act::Move { played, .. }, .. } => Some(*played),
            _ => None,
        })
    }

    /// The chat lines that have been sent, and have not come back.
    pub fn pending_chat(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for request in self.pending() {
            if let Request::Chat { text, .. } = request {
                lines.push(text.clone());
            }
        }
        lines
    }

    /// The same for all that is pending on the board, as a sentence.
    pub fn pending_words(&self) -> Option<String> {
        let what = self.pending().find_map(|request| match request {
            Request::Play { act: Act::Move { played, .. }, .. } => Some(format!("your move {played}")),
            Request::Play { act: Act::Resign, .. } => Some("your resignation".into()),
            Request::Play { .. } => Some("your word on a draw".into()),
            Request::Claim { .. } => Some("your claim".into()),
            _ => None,
        })?;
        if self.is_open() {
            Some(format!("Sending {what}…"))
        } else {
            Some(format!("Waiting to send {what}."))
        }
    }

    /// Deals with the presses that a cut left unconfirmed, now that the page has caught up.
    pub(super) fn settle_presses(&mut self) {
        for press in std::mem::take(&mut self.presses) {
            match press.remedy(self.game.as_ref()) {
                Remedy::Nothing => {}
                Remedy::Resend => {
                    if press.request == Request::Memory(memory::Message::Quit) {
                        self.memory = None;
                        self.is_memory_interrupted = false;
                    }
                    self.transmit(press);
                }
                Remedy::Apologise(words) => self.complain(Topic::General, words),
            }
        }
    }

    fn pending(&self) -> impl Iterator<Item = &Request> {
        let is_needed = |press: &&UnconfirmedPress| press.remedy(self.game.as_ref()) == Remedy::Resend;
        self.presses.iter().filter(is_needed).map(|press| &press.request)
    }

    pub(super) fn note_press(&self, request: Request) -> UnconfirmedPress {
        let game = self.game.as_ref();
        UnconfirmedPress {
            request,
            game_id: game.map(|game| game.id),
            events_seen: game.map_or(0, OnlineGame::event_count),
            own_lines_before: game.map_or(0, |game| game.own_chat().count()) + self.pending_chat().len(),
        }
    }

    fn transmit(&mut self, press: UnconfirmedPress) {
        if !self.awaits_pong() {
            self.seconds_waited = 0;
        }
        self.send(press.request.clone());
        self.send(Request::Ping);
        self.presses.push_back(press);
    }
}
