//! The command line.

use std::{net::IpAddr, path::PathBuf, time::Duration};

use clap::{Parser, value_parser};

const THIRTY_DAYS: u32 = 30 * 24 * 60 * 60;

/// Serves Guess Four, with online chess and shared top scores.
///
/// Console commands: #start, #stop, #close, #setport N, #getport, #pool, #quit.
#[derive(Clone, Parser)]
#[command(name = "scripts/server", version)]
pub struct ServerSettings {
    /// The address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, default_value = "127.0.0.1")]
    pub address: IpAddr,
    /// 0 picks a free port
    #[arg(long, default_value_t = 8044)]
    pub port: u16,
    /// The folder for the SQLite database
    #[arg(long, default_value = "guess-four-data")]
    pub data: PathBuf,
    /// Join the pool on this PostgreSQL: postgres://user@host/name, with the password in PGPASSWORD
    #[arg(
        long,
        env = "GUESS_FOUR_DATABASE",
        hide_env_values = true,
        value_name = "URL",
        conflicts_with = "data"
    )]
    pub database: Option<String>,
    /// Copy this SQLite folder into the empty --database, and exit
    #[arg(long, value_name = "FOLDER", requires = "database")]
    pub import: Option<PathBuf>,
    /// How long a server may be silent before PostgreSQL puts it out of the pool
    #[arg(long, default_value_t = 4, value_name = "SECONDS")]
    #[arg(value_parser = value_parser!(u32).range(2..=600))]
    pub frozen_after: u32,
    /// Other sites that may connect, such as https://club.example.org; repeat it or use commas
    #[arg(long, value_delimiter = ',', value_name = "ORIGIN")]
    pub allow_origin: Vec<String>,
    /// Past this, a client is told that the server is full
    #[arg(long, default_value_t = 1000)]
    pub max_connections: usize,
    /// The most players from one address, which a whole class may share; this machine has no such limit
    #[arg(long, default_value_t = 500)]
    pub max_per_address: usize,
    /// Take a player's address from the X-Forwarded-For header; only if nobody can bypass the proxy
    #[arg(long)]
    pub behind_proxy: bool,
    /// How long a client that is not signed in may say nothing
    #[arg(long, default_value_t = 120, value_name = "SECONDS", value_parser = value_parser!(u32).range(1..))]
    pub idle_after: u32,
    /// How long a player must be gone before the opponent can claim the game, or a challenge ends
    #[arg(long, default_value_t = 120, value_name = "SECONDS")]
    pub claim_after: u32,
    /// How long a sign-in lasts
    #[arg(long, default_value_t = THIRTY_DAYS, value_name = "SECONDS")]
    pub sign_in_lasts: u32,
    /// The built site
    #[arg(long, env = "GUESS_FOUR_SITE", default_value = "dist")]
    pub site: PathBuf,
}

impl ServerSettings {
    pub fn idle_timeout(&self) -> Duration {
        Duration::from_secs(self.idle_after.into())
    }

    pub fn absence_allowed(&self) -> Duration {
        Duration::from_secs(self.claim_after.into())
    }

    pub fn frozen_timeout(&self) -> Duration {
        Duration::from_secs(self.frozen_after.into())
    }

    /// A query may first have to wait for the lock of a frozen server. By default this ends before a page
    /// gives up, so that the page is told why.
    pub fn database_patience(&self) -> Duration {
        self.frozen_timeout() * 3 / 2
    }
}
