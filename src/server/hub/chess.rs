//! What players ask about their games of chess.

use guess_four::{
    games::chess::{Act, Colour, Reason},
    online::{Event, PastGame, Reply, chat_line},
};

use super::{Handled, Hub, RequestError, refereed_game::RefereedGame, refused};
use crate::{
    database::{self, AccountId, GameId, Time},
    limits::MAX_REMARKS,
};

const PAST_GAMES_AT_ONCE: u32 = 10;
const OVER: &str = "The game is over.";
const DAMAGED: &str =
    "The server’s copy of your game is damaged, so it was set aside. You can start another.";

fn too_many_remarks() -> RequestError {
    refused(format!("A player has at most {MAX_REMARKS} chat lines and draw offers in a game."))
}

impl Hub {
    pub(super) fn play(&mut self, account: AccountId, id: GameId, act: Act) -> Handled {
        let (game, side) = self.own_game(account, id)?;
        let answers_an_offer = game.referee.offer() == Some(side.other());
        match act {
            // The client is behind, or has sent a move twice. Either way it needs the game as it stands.
            Act::Move { number, .. } if number != game.referee.moves_made() => {
                return self.sync(account, id, 0);
            }
            _ if !game.is_on() => return Err(refused(OVER)),
            Act::OfferDraw if !answers_an_offer && !game.has_remarks_left(side) => {
                return Err(too_many_remarks());
            }
            Act::DeclineDraw if !answers_an_offer => return Ok(()),
            _ => {}
        }
        if let Err(why) = game.referee.rule(side, act) {
            return Err(RequestError::Foul(format!("{why} You have been disconnected.")));
        }
        Ok(self.publish_update(id)?)
    }

    pub(super) fn chat(&mut self, account: AccountId, id: GameId, typed: &str) -> Handled {
        let (game, side) = self.own_game(account, id)?;
        if !game.has_remarks_left(side) {
            return Err(too_many_remarks());
        }
        let text = chat_line(typed).map_err(refused)?;
        Ok(self.publish(id, Event::Chat { side, text })?)
    }

    pub(super) fn claim(&mut self, account: AccountId, id: GameId) -> Handled {
        let (game, side) = self.own_game(account, id)?;
        if !game.is_on() {
            return Err(refused(OVER));
        }
        let opponent = game.player(side.other());
        let waiting_since = self.waiting_since(account, opponent)?;
        match self.seconds_until_claim(waiting_since)? {
            None => Err(refused("Your opponent is here.")),
            Some(0) => {
                self.loaded_game(id).referee.forfeit(side.other(), Reason::Abandonment);
                Ok(self.publish_update(id)?)
            }
            Some(seconds) => Err(refused(format!("You can claim the game in {seconds} s."))),
        }
    }

    pub(super) fn sync(&mut self, account: AccountId, id: GameId, after: u32) -> Handled {
        self.check_not_swamped(account)?;
        self.own_game(account, id)?;
        Ok(self.send_game(account, id, after)?)
    }

    /// Sends the player a game that has begun, or else any change in whether their opponent is here.
    /// Returns whether it has sent a game that is over already.
    pub(super) fn review_game(&mut self, account: AccountId) -> database::Result<bool> {
        let watched = self.player(account).game;
        self.refresh_games(watched)?;
        let Some(id) = self.database.latest_game(account)? else { return Ok(false) };
        let is_on = self.load_game(id)?.map(|game| game.is_on());
        if watched != Some(id) {
            self.player(account).game = Some(id);
            self.involve(account);
        }
        match is_on {
            Some(_) if watched != Some(id) => self.send_game(account, id, 0)?,
            None if watched != Some(id) => self.tell(account, &Reply::Refused { why: DAMAGED.into() }),
            Some(true) => {
                let opponent = self.loaded_game(id).opponent_of(account);
                let waiting_since = self.waiting_since(account, opponent)?;
                if waiting_since != self.player(account).waiting_since {
                    self.send_presence(account, id, waiting_since)?;
                }
            }
            _ => {}
        }
        Ok(watched != Some(id) && is_on == Some(false))
    }

    pub(super) fn send_past_games(&mut self, account: AccountId, mut after: GameId) -> Handled {
        self.check_not_swamped(account)?;
        let mut past = Vec::new();
        // An empty reply means that there are no more, so a run of damaged games must be passed over.
        while past.is_empty() {
            let finished = self.database.finished_games(account, after, PAST_GAMES_AT_ONCE)?;
            let Some(last) = finished.last() else { break };
            after = last.id;
            let from_the_start: Vec<_> = finished.iter().map(|game| (game.id, 0)).collect();
            for (stored, events) in finished.into_iter().zip(self.database.events_of_each(&from_the_start)?) {
                match RefereedGame::replayed(stored.players, &events) {
                    Ok(game) => past.extend(game.referee.ending().map(|ending| PastGame {
                        game: stored.id,
                        side: game.side_of(account),
                        opponent: stored.opponent,
                        moves: game.referee.moves().to_vec(),
                        ending,
                        time: stored.time,
                    })),
                    Err(why) => self.set_aside(stored.id, &why),
                }
            }
        }
        self.tell(account, &Reply::PastGames(past));
        Ok(())
    }

    /// Sends a player the loaded game's events whose numbers are above `after`.
    fn send_game(&mut self, account: AccountId, id: GameId, after: u32) -> database::Result<()> {
        let game = self.loaded_game(id);
        let (side, opponent_id) = (game.side_of(account), game.opponent_of(account));
        let (is_on, event_count) = (game.is_on(), game.event_count());
        let opponent = self.database.account(opponent_id)?;
        let (opponent, opponent_pieces) = (opponent.username, opponent.favourites);
        self.tell(account, &Reply::Game { game: id, side, opponent, opponent_pieces, after });
        if !is_on {
            self.send_finishing_time(account, id)?;
        }
        for stored in self.database.events(id, after)? {
            // Another server may just have added one, which is sent when the copy follows it.
            if stored.number <= event_count {
                self.tell(account, &Reply::Event { game: id, number: stored.number, event: stored.read()? });
            }
        }
        let waiting_since = self.waiting_since(account, opponent_id)?;
        self.send_presence(account, id, waiting_since)
    }

    fn send_presence(&mut self, account: AccountId, id: GameId, since: Option<Time>) -> database::Result<()> {
        let claim_in = self.seconds_until_claim(since)?;
        if self.player(account).game == Some(id) {
            self.player(account).waiting_since = since;
        }
        self.tell(account, &Reply::Presence { game: id, claim_in });
        Ok(())
    }

    /// `None` while the opponent is here. Only the time that the claimant has waited counts, so that an
    /// outage for both costs nobody the game.
    fn waiting_since(&mut self, claimant: AccountId, opponent: AccountId) -> database::Result<Option<Time>> {
        let seats = self.database.seats(&[claimant, opponent])?;
        Ok((!seats[1].is_here).then_some(seats[0].since.max(seats[1].since)))
    }

    fn seconds_until_claim(&mut self, waiting_since: Option<Time>) -> database::Result<Option<u32>> {
        let Some(since) = waiting_since else { return Ok(None) };
        let waited = (self.database.now()? - since).max(0) / 1000;
        Ok(Some((i64::from(self.settings.claim_after) - waited).max(0) as u32))
    }

    /// Every request about a game passes through here. A game that does not exist gets the same answer as
    /// someone else's.
    fn own_game(&mut self, account: AccountId, id: GameId) -> Handled<(&mut RefereedGame, Colour)> {
        let players = match self.games.get(&id) {
            Some(game) => Some(game.players),
            None => self.database.players(id)?,
        };
        if !players.is_some_and(|players| players.contains(&account)) {
            return Err(refused("That is not your game."));
        }
        let game = self.load_game(id)?.ok_or_else(|| refused(DAMAGED))?;
        let side = game.side_of(account);
        Ok((game, side))
    }
}
