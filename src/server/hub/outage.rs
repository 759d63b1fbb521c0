//! While PostgreSQL is away: connections stay open, requests are refused, and a task tries to reconnect.

use std::{
    sync::{atomic::Ordering, mpsc::Sender},
    time::Duration,
};

use guess_four::online::{DATABASE_AWAY, Reply};

use super::{ClientId, Hub, HubInput};
use crate::{
    database::{self, Database, DatabaseError, PostgresAddress, Session, SessionEvent},
    settings::ServerSettings,
};

const RECONNECT_AFTER: Duration = Duration::from_millis(500);

/// Opens a session whose news goes to the hub.
pub async fn connect(
    address: &PostgresAddress,
    settings: &ServerSettings,
    hub: Sender<HubInput>,
) -> database::Result<Session> {
    let hear = move |event| match event {
        SessionEvent::News(news) => {
            for each in news {
                _ = hub.send(HubInput::News(each));
            }
        }
        // It will fail, if this is still the hub's session.
        SessionEvent::Ended => _ = hub.send(HubInput::Heartbeat),
    };
    Session::connect(address, settings.database_patience(), hear).await
}

async fn reconnect(address: PostgresAddress, settings: ServerSettings, hub: Sender<HubInput>) {
    let mut last_error = String::new();
    loop {
        tokio::time::sleep(RECONNECT_AFTER).await;
        match connect(&address, &settings, hub.clone()).await {
            Ok(session) => {
                _ = hub.send(HubInput::Reconnected(Box::new(session)));
                return;
            }
            Err(error) if error.to_string() == last_error => {}
            Err(error) => {
                tracing::warn!(%error, "cannot reach the database, and will keep trying");
                last_error = error.to_string();
            }
        }
    }
}

impl Hub {
    /// Gives up the session after any failure in it.
    pub(super) fn begin_outage(&mut self, error: &DatabaseError) {
        tracing::error!(%error, "lost the database");
        self.database.hang_up();
        self.has_database.store(false, Ordering::SeqCst);
        // Nobody can tell whether the last transaction took effect, so those who were in it must come back
        // and see. A game of Memory could not go on, and is taken up the same way.
        let mut in_doubt: Vec<ClientId> = self.unsent.drain().map(|(id, _)| id).collect();
        in_doubt.extend(self.memory.keys().map(|account| self.players[account].client));
        for id in in_doubt {
            if self.is_listening_to(id) {
                self.dismiss(id, DATABASE_AWAY.into(), true);
            } else {
                // Its goodbye was among the replies that are now lost.
                _ = self.to_self.send(HubInput::Left(id));
            }
        }
        // Whoever watched a game that the transaction changed has gone, so this drops every doubtful copy.
        self.forget_unwatched_games();
        if let Some(address) = self.postgres.clone() {
            tokio::spawn(reconnect(address, self.settings.clone(), self.to_self.clone()));
        }
    }

    pub(super) fn handle_in_outage(&mut self) -> database::Result<()> {
        while let Some(input) = self.batch.pop_front() {
            match input {
                HubInput::Reconnected(session) => {
                    self.send_unsent();
                    self.database = Database::in_postgres(*session);
                    return self.join_pool();
                }
                HubInput::Joined(..) | HubInput::Asked(..) | HubInput::DismissAll(_) => self.handle(input)?,
                HubInput::PasswordChecked(id, _) if self.is_listening_to(id) => {
                    self.client(id).password_check = None;
                    self.send(id, &Reply::Refused { why: DATABASE_AWAY.into() });
                }
                // Its seat is still under this server's old number, and is vacated along with that.
                HubInput::Left(id) => _ = self.remove(id),
                HubInput::Tidy => self.dismiss_idle(),
                HubInput::Listening(address) => self.address = address,
                HubInput::Quit => self.is_quitting = true,
                HubInput::PasswordChecked(..)
                | HubInput::News(_)
                | HubInput::Heartbeat
                | HubInput::DescribePool(_) => {}
            }
        }
        Ok(())
    }
}
