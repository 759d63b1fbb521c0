//! Joining the pool, leaving it, and clearing up after a server that could not.

use std::{net::SocketAddr, sync::atomic::Ordering};

use guess_four::text::counted;

use super::{Hub, HubInput, batches::survive_bad_row};
use crate::database::{self, Access, AccountId, News, ServerId};

impl Hub {
    /// The first transaction of each session. After an outage, news may have been missed, so every player is
    /// then reviewed.
    pub fn join_pool(&mut self) -> database::Result<()> {
        self.database.listen(self.settings.frozen_timeout())?;
        self.database.begin(Access::Everything)?;
        self.fresh_games.clear();
        self.database.migrate()?;
        self.server = self.database.add_server(&self.address.to_string())?;
        if self.database.is_shared() {
            survive_bad_row(self.reseat_players())?;
        } else {
            self.database.vacate_seats_of_last_run()?;
        }
        survive_bad_row(self.review_top_scores())?;
        self.database.commit()?;
        self.has_database.store(true, Ordering::SeqCst);
        if self.database.is_shared() {
            tracing::info!(server = self.server, "joined the pool");
        }
        Ok(())
    }

    fn reseat_players(&mut self) -> database::Result<()> {
        let accounts: Vec<AccountId> = self.players.keys().copied().collect();
        for (&account, player) in &mut self.players {
            self.database.return_to_seat(account, player.visit, self.server)?;
            // A page takes it as the sign that the database is back.
            player.needs_account = true;
            self.batch.push_front(HubInput::News(News::Account(account)));
        }
        self.remove_dead_servers()?;
        self.check_seats(&accounts)?;
        self.tell_onlookers(&accounts)?;
        for account in accounts {
            self.restore_wish(account)?;
        }
        Ok(())
    }

    pub(super) fn leave_pool(&mut self) -> database::Result<()> {
        self.is_quitting = true;
        self.remove_server(self.server)
    }

    pub(super) fn look_for_dead_servers(&mut self) -> database::Result<()> {
        if !self.database.dead_servers(self.server)?.is_empty() {
            // Each transaction that has access to everything begins by removing them.
            _ = self.to_self.send(HubInput::Tidy);
        }
        Ok(())
    }

    pub(super) fn remove_dead_servers(&mut self) -> database::Result<()> {
        for server in self.database.dead_servers(self.server)? {
            tracing::info!(server, "has dropped out of the pool");
            self.remove_server(server)?;
        }
        Ok(())
    }

    fn remove_server(&mut self, server: ServerId) -> database::Result<()> {
        let accounts = self.database.vacate_seats(server)?;
        if self.database.is_shared() {
            self.database.remove_server(server)?;
            self.tell_onlookers(&accounts)?;
        }
        Ok(())
    }

    pub(super) fn set_address(&mut self, address: SocketAddr) -> database::Result<()> {
        self.address = address;
        if self.database.is_shared() {
            self.database.set_address(self.server, &address.to_string())?;
        }
        Ok(())
    }

    /// For the console: a heading, and a line for each server.
    pub(super) fn describe_pool(&mut self) -> database::Result<String> {
        if !self.database.is_shared() {
            let players = counted(self.players.len() as u64, "player");
            return Ok(format!("No pool: this server is alone on SQLite, with {players}."));
        }
        let members = self.database.members()?;
        let mut text = format!("The pool has {}:", counted(members.len() as u64, "server"));
        for member in members {
            let machine = member.machine.as_deref().unwrap_or("the database’s machine");
            let players = counted(member.players.into(), "player");
            let mark = if member.id == self.server { " (this one)" } else { "" };
            text += &format!("\n  {}. {} on {machine}, {players}{mark}", member.id, member.address);
        }
        Ok(text)
    }
}
