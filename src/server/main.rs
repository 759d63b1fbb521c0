//! The optional server: online chess, shared Memory scores, and the site itself. See `docs/server.md`.
//!
//! A request travels `listener` → `routes` → `connection` → `hub`, and its answer comes back through
//! `replies`. Each connection is a task of its own, and shares nothing with the hub but messages.
//! The servers of a pool share nothing but the `database`.

mod capacity;
mod connection;
mod console;
mod database;
mod hub;
mod limits;
mod listener;
mod origin;
mod places;
mod replies;
mod routes;
mod secrets;
mod settings;
mod usernames;

use std::{error::Error, process::ExitCode, sync::mpsc};

use clap::Parser;
use tokio::task::spawn_blocking;

use crate::{
    database::{Database, PostgresAddress},
    hub::{Hub, HubInput},
    listener::Listener,
    settings::ServerSettings,
};

#[tokio::main]
async fn main() -> ExitCode {
    tracing_subscriber::fmt().with_writer(std::io::stderr).with_target(false).init();
    match serve(ServerSettings::parse()).await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("The server stopped: {error}");
            ExitCode::FAILURE
        }
    }
}

async fn serve(settings: ServerSettings) -> Result<(), Box<dyn Error>> {
    let (to_hub, inputs) = mpsc::channel();
    let password = std::env::var("PGPASSWORD").ok();
    let postgres = settings.database.as_ref().map(|url| PostgresAddress::read(url, password)).transpose()?;
    let database = match &postgres {
        None => Database::in_folder(&settings.data)?,
        Some(address) => {
            let session = hub::connect(address, &settings, to_hub.clone()).await;
            let session = session.map_err(|error| format!("cannot use PostgreSQL: {error}"))?;
            if let Some(folder) = settings.import {
                println!("{}", spawn_blocking(move || database::import(&folder, session)).await??);
                return Ok(());
            }
            Database::in_postgres(session)
        }
    };
    let mut hub = Hub::new(database, postgres, settings.clone(), (to_hub.clone(), inputs));
    let mut listener = Listener::new(settings, to_hub.clone(), hub.has_database.clone());
    let hub = spawn_blocking(move || hub.join_pool().map(|()| hub)).await??;
    let mut hub_thread = spawn_blocking(move || hub.run());
    let outcome = tokio::select! {
        outcome = console::operate(&mut listener) => outcome,
        // The hub ends by itself only when SQLite fails. Nothing unsaved has been acknowledged.
        failure = &mut hub_thread => return Ok(failure??),
    };
    listener.close("The server is shutting down.").await;
    _ = to_hub.send(HubInput::Quit);
    hub_thread.await??;
    listener.wait_for_goodbyes().await;
    Ok(outcome?)
}
