//! The protocol between the page and the optional server: one JSON value per WebSocket text message.
//! `docs/server.md` describes it.

use serde::{Deserialize, Serialize};

use crate::games::{
    chess::{Act, Colour, Ending, Move, Update},
    memory,
};

pub const PROTOCOL: u32 = 1;
pub const MAX_CHAT_CHARACTERS: usize = 500;
pub const USERNAME_LENGTHS: std::ops::RangeInclusive<usize> = 2..=24;
pub const PASSWORD_LENGTHS: std::ops::RangeInclusive<usize> = 8..=200;
/// Two refusals that the page tells from the others.
pub const DECLINED: &str = "Your challenge was declined.";
pub const DATABASE_AWAY: &str = "The server cannot reach its database at the moment. Try again shortly.";

/// What was typed, as it will be sent, or why it cannot be.
pub fn chat_line(typed: &str) -> Result<String, String> {
    let line = typed.replace(char::is_control, " ").trim().to_string();
    if !(1..=MAX_CHAT_CHARACTERS).contains(&line.chars().count()) {
        return Err(format!("A chat line has 1 to {MAX_CHAT_CHARACTERS} characters."));
    }
    Ok(line)
}

/// From the page to the server.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    Hello {
        protocol: u32,
    },
    Ping,
    SignUp {
        username: String,
        password: String,
    },
    SignIn {
        username: String,
        password: String,
    },
    Resume {
        token: String,
    },
    SignOut,
    /// Signs out by the token alone, for one who could not say so at the time.
    Revoke {
        token: String,
    },
    SetPieces {
        favourites: [String; 2],
    },
    Seek,
    /// Challenging someone who has challenged you starts the game.
    Challenge {
        username: String,
    },
    Decline {
        username: String,
    },
    Cancel,
    Play {
        game: u32,
        act: Act,
    },
    Chat {
        game: u32,
        text: String,
    },
    Claim {
        game: u32,
    },
    /// Asks for the events after this number.
    Sync {
        game: u32,
        after: u32,
    },
    /// Asks for a few of the account's finished games, from those whose numbers are above this one.
    PastGames {
        after: u32,
    },
    StartMemory {
        pads: memory::Pads,
        difficulty: memory::Difficulty,
    },
    /// Takes up the game that was interrupted, at the same level with a new sequence.
    ResumeMemory,
    Memory(memory::Message),
    PauseMemory {
        paused: bool,
    },
}

/// From the server to the page.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    Welcome {
        protocol: u32,
    },
    Pong,
    SignedIn {
        token: String,
    },
    Account(Account),
    SignedOut,
    Lobby(Lobby),
    /// A challenge to or from this player has ended without a game, and not by the account's own doing.
    ChallengeEnded {
        username: String,
        why: String,
    },
    /// Followed by the game's events after number `after`.
    Game {
        game: u32,
        side: Colour,
        opponent: String,
        opponent_pieces: [String; 2],
        after: u32,
    },
    Event {
        game: u32,
        number: u32,
        event: Event,
    },
    /// When a game ended, in milliseconds since 1970. It comes before the event that holds the ending.
    Finished {
        game: u32,
        time: u64,
    },
    /// With the seconds until the game can be claimed, while the opponent is away.
    Presence {
        game: u32,
        claim_in: Option<u32>,
    },
    /// Follows `Account` if the account has finished a game. An older server cannot be asked for them.
    HasPastGames,
    /// Oldest first. None means that there are no more.
    PastGames(Vec<PastGame>),
    Memory(memory::Message),
    /// Sent at a sign-in, if a game of Memory was cut off. Its seed is withheld.
    MemoryInterrupted(memory::Transcript),
    TopScores(Vec<(String, u32)>),
    Refused {
        why: String,
    },
    /// The server is about to close the connection. Without `retry`, the client must not come back by itself.
    Goodbye {
        why: String,
        retry: bool,
    },
}

/// Something that happened in a game of chess. The server numbers and stores each.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Update(Update),
    Chat { side: Colour, text: String },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Account {
    pub username: String,
    /// Empty until chosen.
    pub favourites: [String; 2],
    pub statistics: Vec<Rivalry>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rivalry {
    pub opponent: String,
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
    /// The losses that were this player's own resignations.
    pub resignations: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lobby {
    pub seeking: bool,
    pub challenging: Option<String>,
    pub challengers: Vec<String>,
    /// Those of the above who have lost their connection. A challenge waits for them a while.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub away: Vec<String>,
}

/// As much of a finished game as the history keeps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PastGame {
    pub game: u32,
    pub side: Colour,
    pub opponent: String,
    pub moves: Vec<Move>,
    pub ending: Ending,
    /// As in [`Reply::Finished`], if the server knows.
    pub time: Option<u64>,
}
