//! Games, each with the same referee as the page's worker has. A game is its numbered events.

use guess_four::{
    games::chess::{Act, Colour, Line, Reason, Referee, START},
    online::{Event, MAX_CHAT_CHARACTERS, Reply},
};

use super::{Failure, Handled, Hub};
use crate::{
    limits::MAX_REMARKS,
    store::{self, AccountId},
};

pub struct Game {
    pub players: [AccountId; 2],
    referee: Referee,
    events: u32,
    remarks: [u32; 2],
}

impl Game {
    pub fn is_on(&self) -> bool {
        self.referee.ending().is_none()
    }

    fn replayed(players: [AccountId; 2], events: Vec<(u32, Event)>) -> Game {
        let (mut line, mut offer, count) = (Line::from(START), None, events.len() as u32);
        let mut remarks = [0; 2];
        for (_, event) in events {
            remarker(&event).into_iter().for_each(|side| remarks[side as usize] += 1);
            if let Event::Update(update) = event {
                line.moves.extend(update.plies.iter().map(|ply| ply.played));
                (line.ending, offer) = (update.ending, update.offer);
            }
        }
        let mut referee = Referee::new(&line, [None; 2]).expect("only legal moves are stored");
        offer.into_iter().for_each(|side| _ = referee.rule(side, Act::OfferDraw));
        // Its players have had these moves already.
        referee.update();
        Game { players, referee, events: count, remarks }
    }

    fn allows_remark(&self, side: Colour) -> Handled {
        let why = || format!("A player has at most {MAX_REMARKS} chat lines and draw offers in a game.");
        if self.remarks[side as usize] < MAX_REMARKS { Ok(()) } else { Err(Failure::Refused(why())) }
    }
}

/// Whose chat line or draw offer this is.
fn remarker(event: &Event) -> Option<Colour> {
    match event {
        Event::Chat { side, .. } => Some(*side),
        Event::Update(update) => update.offer.filter(|_| update.plies.is_empty()),
    }
}

impl Hub {
    pub(super) fn start_game(&mut self, players: [AccountId; 2]) -> Handled {
        let id = self.store.add_game(players)?;
        tracing::info!(game = id, ?players, "began");
        players.into_iter().try_for_each(|player| self.sync(player, id, 0))?;
        self.publish_update(id)
    }

    pub(super) fn play(&mut self, account: AccountId, id: u32, act: Act) -> Handled {
        let (game, side) = self.seat(account, id)?;
        match act {
            Act::Move { number, .. } if number != game.referee.moves_made() => {
                return self.sync(account, id, 0);
            }
            _ if !game.is_on() => return Err("The game is over.".into()),
            Act::Move { .. } | Act::Resign => {}
            _ if game.referee.offer() == Some(side.other()) => {}
            Act::OfferDraw => game.allows_remark(side)?,
            Act::DeclineDraw => return Ok(()),
        }
        game.referee
            .rule(side, act)
            .map_err(|why| Failure::Foul(format!("{why} You have been disconnected.")))?;
        self.publish_update(id)
    }

    pub(super) fn chat(&mut self, account: AccountId, id: u32, text: &str) -> Handled {
        let ((game, side), text) = (self.seat(account, id)?, text.trim().replace(char::is_control, " "));
        game.allows_remark(side)?;
        if !(1..=MAX_CHAT_CHARACTERS).contains(&text.chars().count()) {
            return Err(Failure::Refused(format!("A chat line has 1 to {MAX_CHAT_CHARACTERS} characters.")));
        }
        self.publish(id, Event::Chat { side, text })
    }

    pub(super) fn claim(&mut self, account: AccountId, id: u32) -> Handled {
        let (game, side) = self.seat(account, id)?;
        let opponent =
            Some(game.players[side.other() as usize]).filter(|_| game.is_on()).ok_or("The game is over.")?;
        match self.claim_in(account, opponent) {
            None => return Err("Your opponent is here.".into()),
            Some(0) => self.seat(account, id)?.0.referee.forfeit(side.other(), Reason::Abandonment),
            Some(seconds) => return Err(Failure::Refused(format!("You can claim the game in {seconds} s."))),
        }
        self.publish_update(id)
    }

    pub(super) fn sync(&mut self, account: AccountId, id: u32, after: u32) -> Handled {
        if self.is_swamped(account) {
            return Err(Failure::Foul("Too many requests for the whole game at once.".into()));
        }
        let (game, side) = self.seat(account, id)?;
        let opponent_id = game.players[side.other() as usize];
        let opponent = self.store.account(opponent_id)?;
        self.tell(
            account,
            &Reply::Game {
                game: id,
                side,
                opponent: opponent.username,
                opponent_pieces: opponent.favourites,
                after,
            },
        );
        for (number, event) in self.store.events(id, after)? {
            self.tell(account, &Reply::Event { game: id, number, event });
        }
        self.tell(account, &Reply::Presence { game: id, claim_in: self.claim_in(account, opponent_id) });
        Ok(())
    }

    /// Tells this account's opponent whether it is here.
    pub(super) fn announce_presence(&mut self, account: AccountId) -> store::Result<()> {
        if let Some((game, players)) = self.current_game(account)? {
            let opponent = players[usize::from(players[0] == account)];
            self.tell(opponent, &Reply::Presence { game, claim_in: self.claim_in(opponent, account) });
        }
        Ok(())
    }

    pub(super) fn current_game(
        &mut self,
        account: AccountId,
    ) -> store::Result<Option<(u32, [AccountId; 2])>> {
        let Some(id) = self.store.latest_game(account)? else { return Ok(None) };
        Ok(self.game(id)?.filter(|game| game.is_on()).map(|game| (id, game.players)))
    }

    /// Only the time that the claimant has waited counts, so that an outage for both costs nobody the game.
    fn claim_in(&self, claimant: AccountId, absent: AccountId) -> Option<u32> {
        let since = self.came_or_went.get(&claimant).max(self.came_or_went.get(&absent));
        let away = since.unwrap_or(&self.started).elapsed().as_secs();
        (!self.online.contains_key(&absent))
            .then(|| u64::from(self.settings.claim_after).saturating_sub(away) as u32)
    }

    /// The one gate to a game. One that does not exist gets the same answer as someone else's.
    fn seat(&mut self, account: AccountId, id: u32) -> Handled<(&mut Game, Colour)> {
        let players =
            self.games.get(&id).map_or_else(|| self.store.players(id), |game| Ok(Some(game.players)))?;
        let side = players
            .and_then(|players| Colour::BOTH.into_iter().find(|&side| players[side as usize] == account));
        let side = side.ok_or("That is not your game.")?;
        Ok((self.game(id)?.expect("its players were found"), side))
    }

    fn game(&mut self, id: u32) -> store::Result<Option<&mut Game>> {
        if !self.games.contains_key(&id)
            && let Some(players) = self.store.players(id)?
        {
            self.games.insert(id, Game::replayed(players, self.store.events(id, 0)?));
        }
        Ok(self.games.get_mut(&id))
    }

    fn publish_update(&mut self, id: u32) -> Handled {
        let game = self.games.get_mut(&id).expect("it was just played in");
        let (update, players) = (game.referee.update(), game.players);
        let ending = update.ending;
        self.publish(id, Event::Update(update))?;
        if let Some(ending) = ending {
            self.store.end_game(id, ending.winner.map(|winner| players[winner as usize]), ending.reason)?;
            players.into_iter().try_for_each(|player| self.send_account(player))?;
        }
        Ok(())
    }

    fn publish(&mut self, id: u32, event: Event) -> Handled {
        let game = self.games.get_mut(&id).expect("it was just played in");
        game.events += 1;
        remarker(&event).into_iter().for_each(|side| game.remarks[side as usize] += 1);
        let (number, players) = (game.events, game.players);
        self.store.add_event(id, number, &event)?;
        let reply = Reply::Event { game: id, number, event };
        players.into_iter().for_each(|player| self.tell(player, &reply));
        Ok(())
    }
}
