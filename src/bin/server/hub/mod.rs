//! The one thread that owns all state. It handles inputs in batches, one transaction each, and sends a
//! batch's replies only after its commit: whatever a client has been told is on the disk.

mod accounts;
mod chess;
mod lobby;
mod memory;

use std::{
    collections::{HashMap, VecDeque},
    net::IpAddr,
    sync::{
        Arc,
        mpsc::{self, Receiver, Sender},
    },
    time::{Duration, Instant},
};

use guess_four::online::{PROTOCOL, Reply, Request};
use tokio::{sync::Semaphore, task::JoinHandle};

use crate::{
    Settings,
    limits::{Attempts, MAX_BACKLOG_BYTES},
    outbound::{self, Batch, Outbound, encoded},
    store::{self, AccountId, Store},
};

pub type ClientId = u64;

const MAX_BATCH: usize = 512;
const TIDY_EVERY: Duration = Duration::from_secs(10);
/// Each takes 46 MiB and a whole core.
const PASSWORDS_AT_ONCE: usize = 2;

pub enum Input {
    Joined(ClientId, IpAddr, Outbound),
    /// `None` for a message that is not in the protocol.
    Asked(ClientId, Option<Request>),
    Checked(ClientId, accounts::Checked),
    Left(ClientId),
    DismissAll(&'static str),
    Quit,
}

/// Why a request came to nothing.
enum Failure {
    Refused(String),
    /// The client is also disconnected.
    Foul(String),
    Database(rusqlite::Error),
}

type Handled<T = ()> = Result<T, Failure>;

impl From<rusqlite::Error> for Failure {
    fn from(error: rusqlite::Error) -> Failure {
        Failure::Database(error)
    }
}

impl From<&str> for Failure {
    fn from(why: &str) -> Failure {
        Failure::Refused(why.into())
    }
}

struct Client {
    address: IpAddr,
    outbound: Outbound,
    greeted: bool,
    password_check: Option<JoinHandle<()>>,
    /// With its token's hash.
    account: Option<(AccountId, Vec<u8>)>,
    dismissed: bool,
}

pub struct Hub {
    store: Store,
    settings: Settings,
    inputs: Receiver<Input>,
    to_self: Sender<Input>,
    started: Instant,
    clients: HashMap<ClientId, Client>,
    unsent: HashMap<ClientId, Batch>,
    online: HashMap<AccountId, ClientId>,
    came_or_went: HashMap<AccountId, Instant>,
    attempts: Attempts,
    hashing: Arc<Semaphore>,
    seekers: VecDeque<AccountId>,
    /// From the challenger to the challenged.
    challenges: HashMap<AccountId, AccountId>,
    games: HashMap<u32, chess::Game>,
    memory: HashMap<AccountId, memory::Sitting>,
}

impl Hub {
    pub fn new(store: Store, settings: Settings) -> (Hub, Sender<Input>) {
        let (sender, inputs) = mpsc::channel();
        let hub = Hub {
            store,
            settings,
            inputs,
            to_self: sender.clone(),
            started: Instant::now(),
            clients: HashMap::new(),
            unsent: HashMap::new(),
            online: HashMap::new(),
            came_or_went: HashMap::new(),
            attempts: Attempts::default(),
            hashing: Arc::new(Semaphore::new(PASSWORDS_AT_ONCE)),
            seekers: VecDeque::new(),
            challenges: HashMap::new(),
            games: HashMap::new(),
            memory: HashMap::new(),
        };
        (hub, sender)
    }

    pub fn run(mut self) -> store::Result<()> {
        let (mut quitting, mut tidied) = (false, Instant::now());
        while !quitting {
            let first = self.inputs.recv_timeout(self.until_next_flash().unwrap_or(TIDY_EVERY)).ok();
            let batch: Vec<Input> = first.into_iter().chain(self.inputs.try_iter().take(MAX_BATCH)).collect();
            self.store.begin()?;
            for input in batch {
                quitting |= matches!(input, Input::Quit);
                self.handle(input)?;
            }
            self.wake_memory()?;
            if tidied.elapsed() >= TIDY_EVERY {
                tidied = Instant::now();
                self.tidy()?;
            }
            self.store.commit()?;
            self.flush();
        }
        Ok(())
    }

    fn handle(&mut self, input: Input) -> store::Result<()> {
        let (id, handled) = match input {
            Input::Asked(id, _) | Input::Checked(id, _)
                if self.clients.get(&id).is_none_or(|client| client.dismissed) =>
            {
                return Ok(());
            }
            Input::Asked(id, request) => (
                id,
                request
                    .ok_or("That message is not in the protocol.".into())
                    .and_then(|request| self.answer(id, request)),
            ),
            Input::Checked(id, checked) => (id, self.finish_signing_in(id, checked)),
            Input::Joined(id, address, outbound) => {
                self.clients.insert(
                    id,
                    Client {
                        address,
                        outbound,
                        greeted: false,
                        password_check: None,
                        account: None,
                        dismissed: false,
                    },
                );
                return Ok(());
            }
            Input::Left(id) => {
                self.leave(id)?;
                // Nobody should queue behind a password whose owner has gone.
                self.clients
                    .remove(&id)
                    .and_then(|client| client.password_check)
                    .inspect(|check| check.abort());
                return Ok(());
            }
            Input::DismissAll(why) => {
                return self
                    .clients
                    .keys()
                    .copied()
                    .collect::<Vec<_>>()
                    .into_iter()
                    .try_for_each(|id| self.dismiss(id, why.into(), true));
            }
            Input::Quit => return Ok(()),
        };
        match handled {
            Ok(()) => {}
            Err(Failure::Refused(why)) => self.send(id, &Reply::Refused { why }),
            Err(Failure::Foul(why)) => self.dismiss(id, why, false)?,
            Err(Failure::Database(error)) => return Err(error),
        }
        Ok(())
    }

    fn answer(&mut self, id: ClientId, request: Request) -> Handled {
        let client = self.client(id);
        let (greeted, account) =
            (client.greeted, client.account.as_ref().map(|(account, _)| *account).ok_or("Sign in first."));
        match request {
            Request::Hello { protocol: PROTOCOL } => {
                self.client(id).greeted = true;
                self.send(id, &Reply::Welcome { protocol: PROTOCOL });
                self.send(id, &Reply::TopScores(self.store.top_scores()?));
                Ok(())
            }
            Request::Hello { protocol } => Err(Failure::Foul(format!(
                "This server speaks protocol {PROTOCOL}, and the page speaks {protocol}. One of them needs updating."
            ))),
            _ if !greeted => Err("Say hello first.".into()),
            Request::Ping => {
                self.send(id, &Reply::Pong);
                Ok(())
            }
            Request::SignUp { username, password } => self.sign_up(id, &username, password),
            Request::SignIn { username, password } => self.sign_in(id, &username, password),
            Request::Resume { token } => self.resume(id, &token),
            Request::SignOut => self.sign_out(id),
            Request::SetPieces { favourites } => self.set_pieces(account?, &favourites),
            Request::Seek => self.seek(account?),
            Request::Challenge { username } => self.challenge(account?, &username),
            Request::Decline { username } => self.decline(account?, &username),
            Request::Cancel => Ok(self.withdraw(account?)?),
            Request::Play { game, act } => self.play(account?, game, act),
            Request::Chat { game, text } => self.chat(account?, game, &text),
            Request::Claim { game } => self.claim(account?, game),
            Request::Sync { game, after } => self.sync(account?, game, after),
            Request::StartMemory { pads, difficulty } => Ok(self.start_memory(account?, pads, difficulty)?),
            Request::Memory(message) => Ok(self.tell_host(account?, message)?),
            Request::PauseMemory { paused } => {
                self.pause_memory(account?, paused);
                Ok(())
            }
        }
    }

    fn client(&mut self, id: ClientId) -> &mut Client {
        self.clients.get_mut(&id).expect("inputs from unknown clients are dropped")
    }

    fn send(&mut self, id: ClientId, reply: &Reply) {
        self.unsent.entry(id).or_default().push(encoded(reply));
    }

    /// Goes nowhere if the account is not online.
    fn tell(&mut self, account: AccountId, reply: &Reply) {
        if let Some(&id) = self.online.get(&account) {
            self.send(id, reply);
        }
    }

    /// Whether one batch has already made more for this account than it should have waiting.
    fn is_swamped(&self, account: AccountId) -> bool {
        self.online
            .get(&account)
            .and_then(|id| self.unsent.get(id))
            .is_some_and(|batch| outbound::size(batch) > MAX_BACKLOG_BYTES)
    }

    fn dismiss(&mut self, id: ClientId, why: String, retry: bool) -> store::Result<()> {
        tracing::info!(client = id, why, "disconnected");
        self.leave(id)?;
        self.send(id, &Reply::Goodbye { why, retry });
        self.client(id).dismissed = true;
        Ok(())
    }

    fn flush(&mut self) {
        for (id, batch) in self.unsent.drain() {
            let Some(client) = self.clients.get_mut(&id) else { continue };
            if !client.outbound.push(batch) || client.dismissed {
                client.dismissed = true;
                _ = self.to_self.send(Input::Left(id));
            }
        }
    }

    fn tidy(&mut self) -> store::Result<()> {
        self.attempts.expire();
        self.games.retain(|_, game| {
            game.is_on() && game.players.iter().any(|player| self.online.contains_key(player))
        });
        self.expire_sign_ins()
    }
}
