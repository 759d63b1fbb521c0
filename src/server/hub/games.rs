//! The hub's copies of games. A copy moves on only by an event that is in the database, and each event goes
//! at once to those of its players who are on this server.

use guess_four::online::{Event, Reply};

use super::{Hub, refereed_game::RefereedGame};
use crate::database::{self, AccountId, GameId};

impl Hub {
    /// Brings the copy up to date, or makes one. `None` if the game does not exist, or is damaged.
    pub(super) fn load_game(&mut self, id: GameId) -> database::Result<Option<&mut RefereedGame>> {
        if self.games.contains_key(&id) {
            self.refresh_games([id])?;
        } else if !self.damaged_games.contains(&id)
            && let Some(players) = self.database.players(id)?
        {
            match RefereedGame::replayed(players, &self.database.events(id, 0)?) {
                Ok(game) => {
                    self.games.insert(id, game);
                    self.fresh_games.insert(id);
                }
                Err(why) => self.set_aside(id, &why),
            }
        }
        Ok(self.games.get_mut(&id))
    }

    pub(super) fn loaded_game(&mut self, id: GameId) -> &mut RefereedGame {
        self.games.get_mut(&id).expect("the game was loaded earlier in this request")
    }

    /// Follows what other servers have added to these games.
    pub(super) fn refresh_games(&mut self, ids: impl IntoIterator<Item = GameId>) -> database::Result<()> {
        if !self.database.is_shared() {
            return Ok(());
        }
        let mut stale = Vec::new();
        for id in ids {
            if let Some(game) = self.games.get(&id)
                && self.fresh_games.insert(id)
            {
                stale.push((id, game.event_count()));
            }
        }
        for (&(id, _), events) in stale.iter().zip(self.database.events_of_each(&stale)?) {
            for stored in events {
                match self.loaded_game(id).follow(&stored) {
                    Ok(event) => self.tell_event(id, stored.number, event)?,
                    Err(why) => {
                        self.set_aside(id, &why);
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    pub(super) fn forget_unwatched_games(&mut self) {
        self.games.retain(|&id, game| {
            let watches = |account| self.players.get(account).is_some_and(|player| player.game == Some(id));
            game.players.iter().any(watches)
        });
        self.fresh_games.clear();
    }

    pub(super) fn is_in_a_game(&mut self, account: AccountId) -> database::Result<bool> {
        let Some(id) = self.database.latest_game(account)? else { return Ok(false) };
        Ok(self.load_game(id)?.is_some_and(|game| game.is_on()))
    }

    /// Its players are sent it when they are next reviewed.
    pub(super) fn start_game(&mut self, players: [AccountId; 2]) -> database::Result<()> {
        let id = self.database.add_game(players)?;
        tracing::info!(game = id, ?players, "began");
        self.games.insert(id, RefereedGame::new(players));
        self.publish_update(id)
    }

    /// Publishes what the referee has ruled since its last update.
    pub(super) fn publish_update(&mut self, id: GameId) -> database::Result<()> {
        self.involve_watchers(id);
        let game = self.loaded_game(id);
        let update = game.referee.update();
        if let Some(ending) = update.ending {
            let winner = ending.winner.map(|side| game.player(side));
            self.database.end_game(id, winner, ending.reason)?;
        }
        self.publish(id, Event::Update(update))
    }

    pub(super) fn publish(&mut self, id: GameId, event: Event) -> database::Result<()> {
        self.involve_watchers(id);
        let number = self.loaded_game(id).count(&event);
        self.database.add_event(id, number, &event)?;
        self.tell_event(id, number, event)
    }

    pub(super) fn send_finishing_time(&mut self, account: AccountId, id: GameId) -> database::Result<()> {
        if let Some(time) = self.database.finishing_time(id)? {
            self.tell(account, &Reply::Finished { game: id, time });
        }
        Ok(())
    }

    pub(super) fn set_aside(&mut self, id: GameId, why: &str) {
        tracing::error!(game = id, why, "a stored game is damaged, and has been set aside");
        self.games.remove(&id);
        self.damaged_games.insert(id);
    }

    /// To be called as soon as a copy changes, before any query that could fail. If the transaction is then
    /// lost, the copy goes along with those who watch it. Returns them.
    fn involve_watchers(&mut self, id: GameId) -> Vec<AccountId> {
        let mut watchers = Vec::new();
        for account in self.loaded_game(id).players {
            // One who has not been sent the game yet will get its events along with it.
            if self.players.get(&account).is_some_and(|player| player.game >= Some(id)) {
                self.involve(account);
                watchers.push(account);
            }
        }
        watchers
    }

    fn tell_event(&mut self, id: GameId, number: u32, event: Event) -> database::Result<()> {
        let is_ending = matches!(&event, Event::Update(update) if update.ending.is_some());
        let reply = Reply::Event { game: id, number, event };
        for account in self.involve_watchers(id) {
            if is_ending {
                self.send_finishing_time(account, id)?;
            }
            self.tell(account, &reply);
            if is_ending {
                self.send_account(account)?;
            }
        }
        Ok(())
    }
}
