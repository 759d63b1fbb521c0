//! The one thread that applies the rules. It handles inputs in batches, one transaction each, and sends a
//! batch's replies only after its commit: whatever a client has been told is on the disk.
//!
//! The hub keeps only its own connections, what it has told them, and copies of their games. All that another
//! server of a pool could need is in the database.

mod accounts;
mod batches;
mod chess;
mod clients;
mod games;
mod lobby;
mod memory;
mod outage;
mod players;
mod pool;
mod refereed_game;
mod requests;

use std::{
    collections::{HashMap, HashSet, VecDeque},
    net::{IpAddr, SocketAddr},
    sync::{
        Arc,
        atomic::AtomicBool,
        mpsc::{Receiver, Sender},
    },
    time::Instant,
};

use guess_four::online::Request;
use tokio::sync::{Semaphore, oneshot};

pub use self::outage::connect;
use self::{
    accounts::PasswordOutcome, clients::ConnectedClient, memory::MemorySession, players::Player,
    refereed_game::RefereedGame,
};
use crate::{
    database::{AccountId, Database, DatabaseError, GameId, News, PostgresAddress, ServerId, Session},
    replies::{ReplyBatch, ReplySender},
    settings::ServerSettings,
};

pub type ClientId = u64;

/// Each takes 46 MiB and a whole core.
const PASSWORDS_AT_ONCE: usize = 2;

/// Everything that the hub can be told, by the rest of the server or by itself.
pub enum HubInput {
    Joined(ClientId, IpAddr, ReplySender),
    /// `None` for a message that is not in the protocol.
    Asked(ClientId, Option<Request>),
    PasswordChecked(ClientId, PasswordOutcome),
    Left(ClientId),
    News(News),
    /// Time to show PostgreSQL that this server lives, and to look for one that does not.
    Heartbeat,
    Tidy,
    Reconnected(Box<Session>),
    Listening(SocketAddr),
    DescribePool(oneshot::Sender<String>),
    DismissAll(&'static str),
    Quit,
}

/// Why a request came to nothing.
enum RequestError {
    Refused(String),
    /// The client broke the protocol or the rules, and is disconnected.
    Foul(String),
    Database(DatabaseError),
}

type Handled<T = ()> = Result<T, RequestError>;

impl From<DatabaseError> for RequestError {
    fn from(error: DatabaseError) -> RequestError {
        RequestError::Database(error)
    }
}

fn refused(why: impl Into<String>) -> RequestError {
    RequestError::Refused(why.into())
}

pub struct Hub {
    database: Database,
    /// `None` with SQLite.
    postgres: Option<PostgresAddress>,
    /// For the health address.
    pub has_database: Arc<AtomicBool>,
    settings: ServerSettings,
    /// This server's number in the pool, and where it listens.
    server: ServerId,
    address: SocketAddr,

    inputs: Receiver<HubInput>,
    to_self: Sender<HubInput>,
    /// Inputs that have been received, and not yet handled.
    batch: VecDeque<HubInput>,
    /// The replies that wait for this transaction's commit. Each client that has asked in it has an entry.
    unsent: HashMap<ClientId, ReplyBatch>,
    started: Instant,
    last_heartbeat: Instant,
    last_tidied: Instant,
    is_quitting: bool,

    clients: HashMap<ClientId, ConnectedClient>,
    /// The accounts that are signed in on this server.
    players: HashMap<AccountId, Player>,
    hashing_turns: Arc<Semaphore>,
    /// Those in use. Any other is replayed from the database when it is needed.
    games: HashMap<GameId, RefereedGame>,
    /// Those that have been compared with the database in this transaction.
    fresh_games: HashSet<GameId>,
    /// Those that could not be replayed. They are left in the database as they are.
    damaged_games: HashSet<GameId>,
    memory: HashMap<AccountId, MemorySession>,
    /// As the clients have been told them.
    top_scores: Vec<(String, u32)>,
}

impl Hub {
    pub fn new(
        database: Database,
        postgres: Option<PostgresAddress>,
        settings: ServerSettings,
        (to_self, inputs): (Sender<HubInput>, Receiver<HubInput>),
    ) -> Hub {
        Hub {
            database,
            postgres,
            has_database: Arc::default(),
            server: 0,
            address: SocketAddr::new(settings.address, settings.port),
            settings,
            inputs,
            to_self,
            batch: VecDeque::new(),
            unsent: HashMap::new(),
            started: Instant::now(),
            last_heartbeat: Instant::now(),
            last_tidied: Instant::now(),
            is_quitting: false,
            clients: HashMap::new(),
            players: HashMap::new(),
            hashing_turns: Arc::new(Semaphore::new(PASSWORDS_AT_ONCE)),
            games: HashMap::new(),
            fresh_games: HashSet::new(),
            damaged_games: HashSet::new(),
            memory: HashMap::new(),
            top_scores: Vec::new(),
        }
    }
}
