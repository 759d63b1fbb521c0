//! Games of chess, and their numbered events.

use guess_four::{choice::Choice, games::chess::Reason, online::Event};

use super::{
    AccountId, Database, GameId, News, Result,
    rows::{from_json, to_json},
};

pub struct StoredEvent {
    pub number: u32,
    json: String,
}

impl StoredEvent {
    pub fn read(&self) -> Result<Event> {
        from_json(&self.json)
    }
}

pub struct FinishedGame {
    pub id: GameId,
    pub players: [AccountId; 2],
    pub opponent: String,
    pub time: Option<u64>,
}

impl Database {
    /// White comes first.
    pub fn add_game(&mut self, [white, black]: [AccountId; 2]) -> Result<GameId> {
        let sql = "
            INSERT INTO games (id, white, black)
            VALUES ((SELECT coalesce(max(id), 0) + 1 FROM games), ?1, ?2) RETURNING id";
        let (id,) = self.one(sql, values![white, black])?;
        Ok(id)
    }

    pub fn players(&mut self, game: GameId) -> Result<Option<[AccountId; 2]>> {
        let found = self.first("SELECT white, black FROM games WHERE id = ?1", values![game])?;
        Ok(found.map(|(white, black)| [white, black]))
    }

    pub fn latest_game(&mut self, account: AccountId) -> Result<Option<GameId>> {
        let sql = "
            SELECT id FROM games WHERE white = ?1 UNION SELECT id FROM games WHERE black = ?1
            ORDER BY id DESC LIMIT 1";
        Ok(self.first(sql, values![account])?.map(|(id,)| id))
    }

    /// The account's next few, oldest first.
    pub fn finished_games(
        &mut self,
        account: AccountId,
        after: GameId,
        most: u32,
    ) -> Result<Vec<FinishedGame>> {
        let sql = "
            SELECT games.id, white, black, username, finished_ms
            FROM games JOIN accounts ON accounts.id = CASE white WHEN ?1 THEN black ELSE white END
            WHERE (white = ?1 OR black = ?1) AND reason IS NOT NULL AND games.id > ?2
            ORDER BY games.id LIMIT ?3";
        let mut games = Vec::new();
        for (id, white, black, opponent, time) in self.all(sql, values![account, after, most])? {
            let time = Option::map(time, i64::unsigned_abs);
            games.push(FinishedGame { id, players: [white, black], opponent, time });
        }
        Ok(games)
    }

    pub fn end_game(&mut self, game: GameId, winner: Option<AccountId>, reason: Reason) -> Result<()> {
        let now = self.now()?;
        let sql = "UPDATE games SET winner = ?1, reason = ?2, finished_ms = ?3 WHERE id = ?4";
        self.change(sql, values![winner, reason.word(), now, game])
    }

    /// In milliseconds since 1970. `None` for a game that is on, or that ended under version 1.
    pub fn finishing_time(&mut self, game: GameId) -> Result<Option<u64>> {
        let (time,): (Option<i64>,) =
            self.one("SELECT finished_ms FROM games WHERE id = ?1", values![game])?;
        Ok(time.map(i64::unsigned_abs))
    }

    pub fn add_event(&mut self, game: GameId, number: u32, event: &Event) -> Result<()> {
        self.announce(News::Game(game));
        self.change("INSERT INTO events VALUES (?1, ?2, ?3)", values![game, number, to_json(event)])
    }

    /// The events whose numbers are above `after`, in order.
    pub fn events(&mut self, game: GameId, after: u32) -> Result<Vec<StoredEvent>> {
        Ok(self.events_of_each(&[(game, after)])?.pop().unwrap_or_default())
    }

    pub fn events_of_each(&mut self, games: &[(GameId, u32)]) -> Result<Vec<Vec<StoredEvent>>> {
        let sql = "SELECT number, event FROM events WHERE game = ?1 AND number > ?2 ORDER BY number";
        let lists = games.iter().map(|(game, after)| values![game, after]).collect();
        let mut events = Vec::new();
        for rows in self.each(sql, lists)? {
            events.push(rows.into_iter().map(|(number, json)| StoredEvent { number, json }).collect());
        }
        Ok(events)
    }
}
