//! The one thread that owns all state. It handles inputs in batches, one transaction each, and sends a
//! batch's replies only after its commit: whatever a client has been told is on the disk.

mod accounts;
mod chess;
mod lobby;
mod memory;
mod refereed_game;

use std::{
    collections::{HashMap, HashSet, VecDeque},
    net::IpAddr,
    sync::{
        Arc,
        mpsc::{self, Receiver, Sender},
    },
    time::{Duration, Instant},
};

use guess_four::online::{PROTOCOL, Reply, Request};
use tokio::{sync::Semaphore, task::JoinHandle};

use self::{
    accounts::PasswordOutcome,
    memory::{InterruptedMemory, MemorySession},
    refereed_game::RefereedGame,
};
use crate::{
    database::{self, AccountId, Database, GameId, StoredToken},
    limits::{MAX_BACKLOG_BYTES, RecentAttempts},
    replies::{self, ReplyBatch, ReplySender, encoded},
    settings::ServerSettings,
};

pub type ClientId = u64;

const MAX_INPUTS_IN_BATCH: usize = 512;
const TIDY_EVERY: Duration = Duration::from_secs(10);
/// Each takes 46 MiB and a whole core.
const PASSWORDS_AT_ONCE: usize = 2;

/// Everything that the rest of the server can tell the hub.
pub enum HubInput {
    Joined(ClientId, IpAddr, ReplySender),
    /// `None` for a message that is not in the protocol.
    Asked(ClientId, Option<Request>),
    PasswordChecked(ClientId, PasswordOutcome),
    Left(ClientId),
    DismissAll(&'static str),
    Quit,
}

/// Why a request came to nothing.
enum RequestError {
    Refused(String),
    /// The client broke the protocol or the rules, and is disconnected.
    Foul(String),
    Database(rusqlite::Error),
}

type Handled<T = ()> = Result<T, RequestError>;

impl From<rusqlite::Error> for RequestError {
    fn from(error: rusqlite::Error) -> RequestError {
        RequestError::Database(error)
    }
}

fn refused(why: impl Into<String>) -> RequestError {
    RequestError::Refused(why.into())
}

struct ConnectedClient {
    address: IpAddr,
    replies: ReplySender,
    said_hello: bool,
    last_request: Instant,
    password_check: Option<JoinHandle<()>>,
    sign_in: Option<StoredToken>,
    /// It has been told goodbye, and is no longer listened to.
    dismissed: bool,
}

pub struct Hub {
    database: Database,
    settings: ServerSettings,
    inputs: Receiver<HubInput>,
    to_self: Sender<HubInput>,
    started: Instant,
    clients: HashMap<ClientId, ConnectedClient>,
    /// The replies that wait for this batch's commit.
    unsent: HashMap<ClientId, ReplyBatch>,
    online: HashMap<AccountId, ClientId>,
    last_came_or_went: HashMap<AccountId, Instant>,
    attempts: RecentAttempts,
    hashing_turns: Arc<Semaphore>,
    seekers: VecDeque<AccountId>,
    /// From the challenger to the challenged.
    challenges: HashMap<AccountId, AccountId>,
    /// Those in use. Any other is replayed from the database when it is needed.
    games: HashMap<GameId, RefereedGame>,
    /// Those that could not be replayed. They are left in the database as they are.
    damaged_games: HashSet<GameId>,
    memory: HashMap<AccountId, MemorySession>,
    interrupted_memory: HashMap<AccountId, InterruptedMemory>,
}

impl Hub {
    /// Also returns the way to send it inputs.
    pub fn new(database: Database, settings: ServerSettings) -> (Hub, Sender<HubInput>) {
        let (sender, inputs) = mpsc::channel();
        let hub = Hub {
            database,
            settings,
            inputs,
            to_self: sender.clone(),
            started: Instant::now(),
            clients: HashMap::new(),
            unsent: HashMap::new(),
            online: HashMap::new(),
            last_came_or_went: HashMap::new(),
            attempts: RecentAttempts::default(),
            hashing_turns: Arc::new(Semaphore::new(PASSWORDS_AT_ONCE)),
            seekers: VecDeque::new(),
            challenges: HashMap::new(),
            games: HashMap::new(),
            damaged_games: HashSet::new(),
            memory: HashMap::new(),
            interrupted_memory: HashMap::new(),
        };
        (hub, sender)
    }

    /// Runs until it is told to quit, or the database fails.
    pub fn run(mut self) -> database::Result<()> {
        let mut quitting = false;
        let mut last_tidied = Instant::now();
        while !quitting {
            let batch = self.wait_for_inputs();
            self.database.begin()?;
            for input in batch {
                quitting |= matches!(input, HubInput::Quit);
                survive_bad_row(self.handle(input))?;
            }
            survive_bad_row(self.wake_memory())?;
            if last_tidied.elapsed() >= self.tidy_interval() {
                last_tidied = Instant::now();
                survive_bad_row(self.tidy())?;
            }
            self.database.commit()?;
            self.send_unsent();
        }
        Ok(())
    }

    /// Returns none if a Memory flash or a tidy falls due first.
    fn wait_for_inputs(&self) -> Vec<HubInput> {
        let patience = self.until_next_flash().unwrap_or(self.tidy_interval());
        let Ok(first) = self.inputs.recv_timeout(patience) else { return Vec::new() };
        let mut batch = vec![first];
        batch.extend(self.inputs.try_iter().take(MAX_INPUTS_IN_BATCH));
        batch
    }

    fn handle(&mut self, input: HubInput) -> database::Result<()> {
        match input {
            HubInput::Joined(id, address, replies) => self.join(id, address, replies),
            HubInput::Asked(id, request) if self.is_listening_to(id) => {
                let handled = self.answer(id, request);
                self.report(id, handled)?;
            }
            HubInput::PasswordChecked(id, outcome) if self.is_listening_to(id) => {
                let handled = self.finish_signing_in(id, outcome);
                self.report(id, handled)?;
            }
            HubInput::Left(id) => self.remove(id)?,
            HubInput::DismissAll(why) => {
                let everyone: Vec<ClientId> = self.clients.keys().copied().collect();
                for id in everyone {
                    self.dismiss(id, why.into(), true)?;
                }
            }
            HubInput::Asked(..) | HubInput::PasswordChecked(..) | HubInput::Quit => {}
        }
        Ok(())
    }

    fn join(&mut self, id: ClientId, address: IpAddr, replies: ReplySender) {
        let client = ConnectedClient {
            address,
            replies,
            said_hello: false,
            last_request: Instant::now(),
            password_check: None,
            sign_in: None,
            dismissed: false,
        };
        self.clients.insert(id, client);
    }

    fn remove(&mut self, id: ClientId) -> database::Result<()> {
        let went_offline = self.go_offline(id);
        if let Some(client) = self.clients.remove(&id)
            && let Some(check) = client.password_check
        {
            // Nobody should queue behind a password whose owner has gone.
            check.abort();
        }
        went_offline
    }

    fn answer(&mut self, id: ClientId, request: Option<Request>) -> Handled {
        let client = self.client(id);
        client.last_request = Instant::now();
        let Some(request) = request else { return Err(refused("That message is not in the protocol.")) };
        let said_hello = client.said_hello;
        let account = match &client.sign_in {
            Some(sign_in) => Ok(sign_in.account),
            None => Err(refused("Sign in first.")),
        };
        match request {
            Request::Hello { protocol } => self.welcome(id, protocol)?,
            _ if !said_hello => return Err(refused("Say hello first.")),
            Request::Ping => self.send(id, &Reply::Pong),
            Request::SignUp { username, password } => self.sign_up(id, &username, password)?,
            Request::SignIn { username, password } => self.sign_in(id, &username, password)?,
            Request::Resume { token } => self.resume(id, &token)?,
            Request::SignOut => self.sign_out(id)?,
            Request::Revoke { token } => self.revoke(&token)?,
            Request::SetPieces { favourites } => self.set_pieces(account?, &favourites)?,
            Request::Seek => self.seek(account?)?,
            Request::Challenge { username } => self.challenge(account?, &username)?,
            Request::Decline { username } => self.decline(account?, &username)?,
            Request::Cancel => self.withdraw(account?)?,
            Request::Play { game, act } => self.play(account?, game, act)?,
            Request::Chat { game, text } => self.chat(account?, game, &text)?,
            Request::Claim { game } => self.claim(account?, game)?,
            Request::Sync { game, after } => self.sync(account?, game, after)?,
            Request::PastGames { .. } => return Err(refused("That message is not in the protocol.")),
            Request::StartMemory { pads, difficulty } => self.start_memory(account?, pads, difficulty)?,
            Request::ResumeMemory => self.resume_memory(account?)?,
            Request::Memory(message) => self.tell_host(account?, message)?,
            Request::PauseMemory { paused } => self.pause_memory(account?, paused),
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
        self.send(id, &Reply::TopScores(self.database.top_scores()?));
        Ok(())
    }

    /// Tells the client if its request came to nothing.
    fn report(&mut self, id: ClientId, handled: Handled) -> database::Result<()> {
        match handled {
            Ok(()) => {}
            Err(RequestError::Refused(why)) => self.send(id, &Reply::Refused { why }),
            Err(RequestError::Foul(why)) => self.dismiss(id, why, false)?,
            Err(RequestError::Database(error)) => {
                let why = "The server could not read its database. Its log says why.".into();
                self.send(id, &Reply::Refused { why });
                return Err(error);
            }
        }
        Ok(())
    }

    fn is_listening_to(&self, id: ClientId) -> bool {
        self.clients.get(&id).is_some_and(|client| !client.dismissed)
    }

    fn client(&mut self, id: ClientId) -> &mut ConnectedClient {
        self.clients.get_mut(&id).expect("inputs from unknown clients are dropped")
    }

    fn send(&mut self, id: ClientId, reply: &Reply) {
        self.unsent.entry(id).or_default().push(encoded(reply));
    }

    /// Sends to an account's client, or nowhere if the account is not online.
    fn tell(&mut self, account: AccountId, reply: &Reply) {
        if let Some(&id) = self.online.get(&account) {
            self.send(id, reply);
        }
    }

    fn tell_everyone(&mut self, reply: &Reply) {
        let text = encoded(reply);
        for (&id, client) in &self.clients {
            if client.said_hello {
                self.unsent.entry(id).or_default().push(text.clone());
            }
        }
    }

    /// Whether this one batch has already made more for the account than it may have waiting.
    fn is_swamped(&self, account: AccountId) -> bool {
        let batch = self.online.get(&account).and_then(|id| self.unsent.get(id));
        batch.is_some_and(|batch| replies::bytes_in(batch) > MAX_BACKLOG_BYTES)
    }

    /// Says goodbye. The connection closes once that has been sent.
    fn dismiss(&mut self, id: ClientId, why: String, retry: bool) -> database::Result<()> {
        tracing::info!(client = id, why, "disconnected");
        self.go_offline(id)?;
        self.send(id, &Reply::Goodbye { why, retry });
        self.client(id).dismissed = true;
        Ok(())
    }

    fn send_unsent(&mut self) {
        for (id, batch) in self.unsent.drain() {
            let Some(client) = self.clients.get_mut(&id) else { continue };
            let is_keeping_up = client.replies.send(batch);
            if !is_keeping_up || client.dismissed {
                client.dismissed = true;
                // Removing a client tells others, and so belongs in the next transaction.
                _ = self.to_self.send(HubInput::Left(id));
            }
        }
    }

    fn tidy_interval(&self) -> Duration {
        TIDY_EVERY.min(self.settings.idle_timeout())
    }

    /// A page pings by itself, so this sends away only clients that hold a place for nothing.
    fn dismiss_idle(&mut self) -> database::Result<()> {
        let mut idle = Vec::new();
        for (&id, client) in &self.clients {
            let is_anonymous = client.sign_in.is_none() && client.password_check.is_none();
            if is_anonymous && client.last_request.elapsed() >= self.settings.idle_timeout() {
                idle.push(id);
            }
        }
        for id in idle {
            self.dismiss(id, "The connection was idle for too long.".into(), true)?;
        }
        Ok(())
    }

    fn tidy(&mut self) -> database::Result<()> {
        self.attempts.forget_old();
        self.forget_old_memory();
        self.games.retain(|_, game| {
            game.is_on() && game.players.iter().any(|player| self.online.contains_key(player))
        });
        self.dismiss_idle()?;
        self.expire_sign_ins()
    }
}

/// One bad row costs one request. Only a failure of the database itself stops the server.
fn survive_bad_row(outcome: database::Result<()>) -> database::Result<()> {
    match outcome {
        Err(error) if database::is_bad_row(&error) => {
            tracing::error!(%error, "a row of the database cannot be read");
            Ok(())
        }
        _ => outcome,
    }
}
