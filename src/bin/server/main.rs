//! The optional server: online chess, shared Memory scores, and the site itself. See `docs/server.md`.

mod connection;
mod console;
mod door;
mod hub;
mod limits;
mod outbound;
mod secrets;
mod store;

use std::{error::Error, net::IpAddr, path::PathBuf, process::ExitCode};

use clap::Parser;

use crate::{door::Door, hub::Hub, store::Store};

/// Serves Guess Four, with online chess and shared top scores.
///
/// Console commands: #start, #stop, #close, #setport N, #getport, #quit.
#[derive(Clone, Parser)]
#[command(name = "scripts/server", version)]
pub struct Settings {
    /// The address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, default_value = "127.0.0.1")]
    address: IpAddr,
    /// 0 picks a free port
    #[arg(long, default_value_t = 8044)]
    port: u16,
    /// The folder for the database
    #[arg(long, default_value = "guess-four-data")]
    data: PathBuf,
    /// Other sites that may connect, such as https://club.example.org; repeat it or use commas
    #[arg(long, value_delimiter = ',', value_name = "ORIGIN")]
    allow_origin: Vec<String>,
    /// Past this, a client is told that the server is full
    #[arg(long, default_value_t = 1000)]
    max_connections: usize,
    /// How long a player must be gone before the opponent can claim the game
    #[arg(long, default_value_t = 120, value_name = "SECONDS")]
    claim_after: u32,
    /// How long a sign-in lasts
    #[arg(long, default_value_t = 30 * 24 * 3600, value_name = "SECONDS")]
    sign_in_lasts: u32,
    /// The built site
    #[arg(long, env = "GUESS_FOUR_SITE", default_value = "dist")]
    site: PathBuf,
}

#[tokio::main]
async fn main() -> ExitCode {
    tracing_subscriber::fmt().with_writer(std::io::stderr).with_target(false).init();
    match serve(Settings::parse()).await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("The server stopped: {error}");
            ExitCode::FAILURE
        }
    }
}

async fn serve(settings: Settings) -> Result<(), Box<dyn Error>> {
    let store = Store::open(&settings.data)
        .map_err(|error| format!("cannot use {}: {error}", settings.data.display()))?;
    let (hub, inputs) = Hub::new(store, settings.clone());
    let mut running = tokio::task::spawn_blocking(move || hub.run());
    let mut door = Door::new(settings, inputs.clone());
    let operated = tokio::select! {
        operated = console::operate(&mut door) => operated,
        // The hub ends by itself only when the database fails. Nothing unsaved has been acknowledged.
        failed = &mut running => return Ok(failed??),
    };
    door.close("The server is shutting down.").await;
    _ = inputs.send(hub::Input::Quit);
    running.await??;
    door.drain().await;
    Ok(operated?)
}
