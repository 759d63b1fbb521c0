//! What the server says.

use super::{
    Account, ClientEffect, Connectivity, DATABASE_AWAY, DECLINED, Event, OnlineClient, OnlineGame, PROTOCOL,
    Reply, Request, SignIn, Topic, game::names, press::topic_of, pressing::NO_CONNECTION,
};
use crate::{
    games::{Game, chess::Colour, memory},
    runtime::{Address, Judge, Outbox},
};

impl OnlineClient {
    pub fn socket_opened(&mut self) {
        self.send(Request::Hello { protocol: PROTOCOL });
        if let Some(token) = self.token_to_revoke.clone() {
            self.is_revoking = true;
            self.send(Request::Revoke { token });
        }
        if let Some(token) = self.token.clone() {
            self.send(Request::Resume { token });
            // Its pong will show that the page has been brought up to date.
            self.send(Request::Ping);
        }
    }

    pub fn hear(&mut self, reply: Reply) {
        if self.connectivity == Connectivity::Connecting {
            // On a slow line a long game takes a while, and that is no silence.
            self.seconds_waited = 0;
        }
        match reply {
            Reply::Welcome { .. } => self.hear_welcome(),
            Reply::Pong => self.hear_pong(),
            Reply::SignedIn { token } => {
                self.token = Some(token);
                self.is_signing_in = false;
            }
            Reply::SignedOut => self.hear_signed_out(),
            Reply::TopScores(scores) => self.top_scores = scores,
            Reply::Refused { why } => self.hear_refusal(why),
            Reply::Goodbye { why, retry: true } => {
                // In a pool, another server is ready to take over.
                let was_playing = self.is_open() && self.account.is_some();
                self.retry_after(if was_playing { 0 } else { self.seconds_until_retry() });
                self.complain(Topic::General, why);
            }
            Reply::Goodbye { why, retry: false } => self.end(why),

            // The rest is about an account. After signing out, some of it may still be on its way.
            _ if self.token.is_none() => {}
            Reply::Account(account) => self.hear_account(account),
            Reply::Lobby(lobby) => self.hear_lobby(lobby),
            Reply::ChallengeEnded { username, why } => {
                self.drop_kept_challenge(|challenged| challenged == username);
                self.lobby_notice = Some(why);
            }
            Reply::HasPastGames => {
                self.may_ask_for_past_games = true;
                self.effects.push(ClientEffect::FetchPastGames);
            }
            Reply::PastGames(games) if games.is_empty() => {}
            Reply::PastGames(games) => self.effects.push(ClientEffect::KeepPastGames(games)),
            Reply::Game { game, side, opponent, opponent_pieces, after: 0 } => {
                self.begin_arriving_game(game, side, opponent, opponent_pieces);
            }
            Reply::Game { .. } => {}
            Reply::Event { game, number, event } => self.hear_event(game, number, event),
            Reply::Finished { game, time } => {
                if let Some(game) = self.game_numbered(game) {
                    game.finished_at = Some(time);
                }
            }
            Reply::Presence { game, claim_in } => self.hear_presence(game, claim_in),
            Reply::Memory(message) => {
                if let Some(game) = &mut self.memory {
                    game.receive(Address::MAIN, message, &mut Outbox::default());
                }
            }
            Reply::MemoryInterrupted(transcript) => {
                self.memory = Some(memory::Client::from_transcript(transcript));
                self.is_memory_interrupted = true;
                self.server_has_memory = true;
            }
        }
    }

    fn hear_welcome(&mut self) {
        self.problem = None;
        if self.token.is_none() {
            self.finish_connecting();
        }
    }

    fn hear_pong(&mut self) {
        if self.is_revoking {
            self.token_to_revoke = None;
        }
        self.seconds_waited = 0;
        if self.connectivity == Connectivity::Connecting {
            self.finish_connecting();
        } else if self.spare_pings > 0 {
            self.spare_pings -= 1;
        } else {
            self.presses.pop_front();
        }
    }

    fn finish_connecting(&mut self) {
        self.connectivity = Connectivity::Open;
        self.failures = 0;
        self.stop_complaining(NO_CONNECTION);
        if self.is_signing_in {
            self.is_signing_in = false;
            self.complain(Topic::SignIn, "The connection was cut before the server answered. Try again.");
        }
        if self.game.is_some() && !self.server_has_game {
            self.game = None;
            self.effects.push(ClientEffect::StoreGame);
        }
        if self.is_memory_interrupted && !self.server_has_memory {
            self.memory = None;
            self.is_memory_interrupted = false;
            self.complain(Topic::Memory, "The server no longer has your game. Its score so far has counted.");
        }
        self.settle_presses();
    }

    fn hear_signed_out(&mut self) {
        self.token_to_revoke = None;
        if let Some(token) = self.token.take()
            && let Some(account) = self.account.take()
        {
            self.effects.push(ClientEffect::ForgetExpired(SignIn { token, account }));
            self.clear_account();
        }
    }

    fn hear_refusal(&mut self, why: String) {
        // This one answers no press. It comes when the other player has made up their mind.
        if why == DECLINED {
            self.drop_kept_challenge(|_| true);
            return self.complain(Topic::Lobby, why);
        }
        self.is_signing_in = false;
        // Answers come in order, so a refusal is about the oldest press that still awaits its pong.
        let refused = self.presses.front().filter(|_| self.is_open() && self.spare_pings == 0);
        match refused.map(|press| press.request.clone()) {
            Some(Request::Chat { text, .. }) => {
                self.complain(Topic::Chat, format!("“{text}” was not sent. {why}"));
            }
            Some(request) => self.complain(topic_of(&request), why),
            None if self.token.is_none() => self.complain(Topic::SignIn, why),
            None => self.complain(Topic::General, why),
        }
    }

    fn hear_account(&mut self, account: Account) {
        self.stop_complaining(DATABASE_AWAY);
        if let Some(token) = self.token.clone() {
            self.effects.push(ClientEffect::Remember(SignIn { token, account: account.clone() }));
            self.account = Some(account);
        }
    }

    fn begin_arriving_game(&mut self, id: u32, side: Colour, opponent: String, pieces: [String; 2]) {
        let Some(account) = &self.account else { return };
        let names = names(side, &account.username, &opponent);
        self.arriving_game = Some(OnlineGame::new(id, side, names, pieces));
    }

    fn hear_event(&mut self, id: u32, number: u32, event: Event) {
        let Some(game) = self.game_numbered(id) else { return };
        let known = game.event_count();
        if number > known + 1 {
            self.send(Request::Sync { game: id, after: known });
        } else if number == known + 1 {
            game.add(event);
            if self.arriving_game.is_none() {
                self.effects.push(ClientEffect::StoreGame);
            }
        }
    }

    /// This is also the last reply of every sync, so a game that was arriving is now whole.
    fn hear_presence(&mut self, id: u32, claim_in: Option<u32>) {
        if let Some(arrived) = self.arriving_game.take_if(|game| game.id == id) {
            if self.game.as_ref().is_none_or(|game| game.id != id) {
                self.problem = None;
                self.lobby_notice = None;
            }
            self.game = Some(arrived);
            self.server_has_game = true;
            self.effects.push(ClientEffect::StoreGame);
        }
        if let Some(game) = self.game_numbered(id) {
            // The next tick is less than a second away, and the count must not end before the server's.
            game.claim_in = claim_in.map(|seconds| if seconds == 0 { 0 } else { seconds.saturating_add(1) });
        }
    }

    fn game_numbered(&mut self, id: u32) -> Option<&mut OnlineGame> {
        self.arriving_game.as_mut().or(self.game.as_mut()).filter(|game| game.id == id)
    }
}
