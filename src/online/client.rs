//! All that the Online page knows. `pressing`, `hearing` and `heartbeat` hold the three ways it changes.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{Account, Connectivity, Lobby, OnlineGame, PastGame, Request, press::UnconfirmedPress};
use crate::games::memory;

/// What the browser keeps of an account, so that it stays signed in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SignIn {
    pub token: String,
    pub account: Account,
}

/// What the client needs the page to do.
#[derive(Clone, Debug, PartialEq)]
pub enum ClientEffect {
    /// Drop the socket and open another.
    Connect,
    /// Drop the socket, and call [`OnlineClient::connect`] after this long.
    ConnectLater {
        seconds: u32,
    },
    Send(Request),
    Remember(SignIn),
    /// The game has changed: store it, and put it in the history if it is over.
    StoreGame,
    /// Call [`OnlineClient::ask_for_past_games`], with the number of the last that this sign-in has kept.
    FetchPastGames,
    /// Put these in the history, note the last one's number, and fetch again.
    KeepPastGames(Vec<PastGame>),
    /// Remove all that the browser has of this account.
    Forget {
        username: String,
    },
    /// The same, unless another tab has signed in with a newer token.
    ForgetExpired(SignIn),
}

/// A part of the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    General,
    SignIn,
    Lobby,
    Chat,
    Profile,
    Memory,
}

/// Something that went wrong, to be shown beside its cause.
#[derive(Clone, Debug, PartialEq)]
pub struct OnlineProblem {
    pub topic: Topic,
    pub words: String,
}

/// The page's end of the protocol.
///
/// The server answers in order, so each press is followed by a ping, and its pong confirms the press.
/// Presses that a cut leaves unconfirmed are settled once the page has caught up again.
#[derive(Clone, Debug, PartialEq)]
pub struct OnlineClient {
    pub connectivity: Connectivity,
    pub problem: Option<OnlineProblem>,
    pub account: Option<Account>,
    pub is_signing_in: bool,
    pub lobby: Lobby,
    /// Why a challenge has gone.
    pub lobby_notice: Option<String>,
    /// The account's latest game of chess.
    pub game: Option<OnlineGame>,
    pub memory: Option<memory::Client>,
    /// Whether that game has lost its host, and waits to be taken up.
    pub is_memory_interrupted: bool,
    pub top_scores: Vec<(String, u32)>,

    pub(super) token: Option<String>,
    /// One that was signed out of, until the server is known to have heard.
    pub(super) token_to_revoke: Option<String>,
    /// Whether this connection began by revoking it, so that any pong shows that the server has heard.
    pub(super) is_revoking: bool,
    /// Oldest first.
    pub(super) presses: VecDeque<UnconfirmedPress>,
    /// Unanswered pings that stand for no press. They were all sent before those that do.
    pub(super) spare_pings: usize,
    /// Since the last sign of life, or the last ping.
    pub(super) seconds_waited: u32,
    /// Connections that have failed in a row.
    pub(super) failures: u32,
    /// A game that is being sent from its start. It replaces `game` only when whole, so the board never
    /// rewinds.
    pub(super) arriving_game: Option<OnlineGame>,
    /// What the server has shown that it still has, on this connection.
    pub(super) server_has_game: bool,
    pub(super) server_has_memory: bool,
    pub(super) may_ask_for_past_games: bool,
    pub(super) effects: Vec<ClientEffect>,
}

impl OnlineClient {
    /// Starts from what the browser has kept, and asks for a connection.
    pub fn new(sign_in: Option<SignIn>, game: Option<OnlineGame>) -> OnlineClient {
        OnlineClient {
            connectivity: Connectivity::Connecting,
            problem: None,
            token: sign_in.as_ref().map(|sign_in| sign_in.token.clone()),
            account: sign_in.map(|sign_in| sign_in.account),
            is_signing_in: false,
            lobby: Lobby::default(),
            lobby_notice: None,
            game,
            memory: None,
            is_memory_interrupted: false,
            top_scores: Vec::new(),
            token_to_revoke: None,
            is_revoking: false,
            presses: VecDeque::new(),
            spare_pings: 0,
            seconds_waited: 0,
            failures: 0,
            arriving_game: None,
            server_has_game: false,
            server_has_memory: false,
            may_ask_for_past_games: false,
            effects: vec![ClientEffect::Connect],
        }
    }

    /// What the page must now do, in order.
    pub fn take_effects(&mut self) -> Vec<ClientEffect> {
        std::mem::take(&mut self.effects)
    }

    pub fn is_open(&self) -> bool {
        self.connectivity == Connectivity::Open
    }

    pub fn is_playing_chess(&self) -> bool {
        self.game.as_ref().is_some_and(OnlineGame::is_on)
    }

    pub fn is_playing_memory(&self) -> bool {
        self.memory.as_ref().is_some_and(|game| game.phase != memory::Phase::Over)
    }

    /// What going away now would cost, as a sentence.
    pub fn cost_of_leaving(&self) -> Option<String> {
        // A window that has been sent away is no longer the one that plays.
        if self.connectivity == Connectivity::Ended {
            return None;
        }
        let game = self.game.as_ref()?;
        if game.is_on() {
            let opponent = game.name_of(game.side.other());
            return Some(format!("Your game is still on. While you are away, {opponent} may claim it."));
        }
        if !self.pending_chat().is_empty() {
            return Some("Your last chat line has not been sent yet.".into());
        }
        None
    }

    pub fn ask_for_past_games(&mut self, after: u32) {
        // If the connection that offered them has gone, the next one will offer them again.
        if self.may_ask_for_past_games {
            self.send(Request::PastGames { after });
        }
    }

    pub fn complain(&mut self, topic: Topic, words: impl Into<String>) {
        self.problem = Some(OnlineProblem { topic, words: words.into() });
    }

    /// For a connection that nothing but the person should try again.
    pub fn end(&mut self, why: impl Into<String>) {
        self.lose_connection(Connectivity::Ended);
        self.complain(Topic::General, why);
    }

    /// Takes down a problem that has passed.
    pub(super) fn stop_complaining(&mut self, words: &str) {
        self.problem.take_if(|problem| problem.words == words);
    }

    pub(super) fn send(&mut self, request: Request) {
        self.effects.push(ClientEffect::Send(request));
    }

    pub(super) fn lose_connection(&mut self, connectivity: Connectivity) {
        self.keep_wish_for_later();
        self.connectivity = connectivity;
        self.seconds_waited = 0;
        self.spare_pings = 0;
        self.arriving_game = None;
        self.server_has_game = false;
        self.server_has_memory = false;
        self.may_ask_for_past_games = false;
        self.is_memory_interrupted = self.is_playing_memory();
    }

    pub(super) fn clear_account(&mut self) {
        if self.is_open() {
            self.spare_pings += self.presses.len();
        }
        self.presses.clear();
        self.token = None;
        self.account = None;
        self.problem = None;
        self.lobby = Lobby::default();
        self.lobby_notice = None;
        self.game = None;
        self.arriving_game = None;
        self.may_ask_for_past_games = false;
        self.memory = None;
        self.is_memory_interrupted = false;
    }
}
