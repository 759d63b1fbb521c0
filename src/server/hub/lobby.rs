//! Finding an opponent. A search ends with its connection. A challenge waits a while for a player who has
//! lost theirs, and whoever did not end it is told why it has gone.

use std::time::Duration;

use guess_four::online::{DECLINED, Lobby, Reply};

use super::{Handled, Hub, refused};
use crate::{
    database::{self, AccountId, News},
    secrets,
};

const ALREADY_PLAYING: &str = "Finish your game first.";
/// Time enough to restart a server.
const WAIT_FOR_BOTH: Duration = Duration::from_secs(10 * 60);
const NOTICE_WAITS: Duration = Duration::from_secs(60 * 60);

impl Hub {
    pub(super) fn seek(&mut self, account: AccountId) -> Handled {
        if self.is_in_a_game(account)? {
            return Err(refused(ALREADY_PLAYING));
        }
        Ok(self.search(account)?)
    }

    pub(super) fn challenge(&mut self, account: AccountId, username: &str) -> Handled {
        let opponent = self.database.find_account(username)?.ok_or(refused("Nobody has that username."))?;
        let opponent = opponent.account;
        if opponent == account {
            return Err(refused("You cannot challenge yourself."));
        }
        let wishes = self.database.wishes(account)?;
        let is_here = self.database.seat(opponent)?.is_here;
        if !is_here && !wishes.is_to(opponent) && !wishes.is_from(opponent) {
            return Err(refused("That player is not online."));
        }
        if self.is_in_a_game(account)? {
            return Err(refused(ALREADY_PLAYING));
        }
        if self.is_in_a_game(opponent)? {
            return Err(refused("That player is in a game."));
        }
        if is_here && wishes.is_from(opponent) {
            self.pair(account, opponent)?;
        } else if !wishes.is_to(opponent) {
            self.withdraw(account)?;
            self.database.add_wish(account, Some(opponent))?;
            self.spread(News::Account(opponent));
        }
        Ok(self.send_lobby(account)?)
    }

    pub(super) fn decline(&mut self, account: AccountId, username: &str) -> Handled {
        if let Some(challenger) = self.database.find_account(username)?
            && self.database.wishes(account)?.is_from(challenger.account)
        {
            self.database.remove_wish(challenger.account)?;
            self.notify(challenger.account, &Reply::Refused { why: DECLINED.into() })?;
            self.send_lobby(account)?;
        }
        Ok(())
    }

    pub(super) fn cancel(&mut self, account: AccountId) -> database::Result<()> {
        self.withdraw(account)?;
        self.send_lobby(account)
    }

    /// Ends this account's wish and the challenges to it. `why` follows its name in what the others are told.
    pub(super) fn quit_lobby(&mut self, account: AccountId, why: &str) -> database::Result<()> {
        let wishes = self.database.wishes(account)?;
        for challenger in &wishes.challengers {
            self.database.remove_wish(challenger.account)?;
            self.explain(challenger.account, account, why)?;
        }
        if let Some(challenged) = self.database.remove_wish(account)?
            && !wishes.is_from(challenged)
        {
            self.explain(challenged, account, why)?;
        }
        Ok(())
    }

    /// A game never begins without one of its players, so a challenge that was accepted in their absence
    /// begins at their return.
    pub(super) fn start_accepted_challenge(&mut self, account: AccountId) -> database::Result<()> {
        let wishes = self.database.wishes(account)?;
        match &wishes.challenged {
            Some(rival) if wishes.is_from(rival.account) && !rival.is_away => {
                self.pair(account, rival.account)
            }
            _ => Ok(()),
        }
    }

    /// While this server was out of the pool, its players counted as away, though they never left it.
    pub(super) fn restore_wish(&mut self, account: AccountId) -> database::Result<()> {
        let Some(player) = self.players.get(&account) else { return Ok(()) };
        let (lobby, game) = (player.lobby.clone().unwrap_or_default(), player.game);
        if lobby.seeking && self.database.latest_game(account)? == game {
            self.search(account)?;
        } else if lobby.challenging.is_some() {
            self.start_accepted_challenge(account)?;
        }
        Ok(())
    }

    pub(super) fn expire_challenges(&mut self) -> database::Result<()> {
        let (one_away, both_away) = (self.ago(self.settings.absence_allowed())?, self.ago(WAIT_FOR_BOTH)?);
        for (maker, receiver) in self.database.stale_challenges(one_away, both_away)? {
            self.database.remove_wish(maker)?;
            for (account, rival) in [(maker, receiver), (receiver, maker)] {
                let is_here = self.database.seat(account)?.is_here;
                let why = if is_here { "has not come back" } else { "could not reach you in time" };
                self.explain(account, rival, why)?;
            }
        }
        let too_old = self.ago(NOTICE_WAITS)?;
        self.database.remove_notices_before(too_old)
    }

    pub(super) fn review_lobby(&mut self, account: AccountId) -> database::Result<()> {
        let wishes = self.database.wishes(account)?;
        let mut lobby = Lobby { seeking: wishes.is_seeking, ..Lobby::default() };
        lobby.challenging = wishes.challenged.as_ref().map(|rival| rival.username.clone());
        lobby.challengers = wishes.challengers.iter().map(|rival| rival.username.clone()).collect();
        for rival in wishes.challenged.into_iter().chain(wishes.challengers) {
            if rival.is_away && !lobby.away.contains(&rival.username) {
                lobby.away.push(rival.username);
            }
        }
        if self.player(account).lobby.as_ref() != Some(&lobby) {
            self.player(account).lobby = Some(lobby.clone());
            self.tell(account, &Reply::Lobby(lobby));
        }
        Ok(())
    }

    /// Even if it is unchanged, since it is the answer to a request.
    fn send_lobby(&mut self, account: AccountId) -> database::Result<()> {
        self.player(account).lobby = None;
        self.review_lobby(account)
    }

    fn search(&mut self, account: AccountId) -> database::Result<()> {
        self.withdraw(account)?;
        match self.database.seeker()? {
            Some(opponent) => self.pair(account, opponent)?,
            None => self.database.add_wish(account, None)?,
        }
        self.send_lobby(account)
    }

    /// Takes back this account's own search or challenge.
    fn withdraw(&mut self, account: AccountId) -> database::Result<()> {
        match self.database.remove_wish(account)? {
            Some(challenged) => self.explain(challenged, account, "has changed their mind"),
            None => Ok(()),
        }
    }

    /// Tosses a coin for White, and starts the game.
    fn pair(&mut self, one: AccountId, other: AccountId) -> database::Result<()> {
        for (account, opponent) in [(one, other), (other, one)] {
            if self.database.wishes(account)?.is_to(opponent) {
                self.database.remove_wish(account)?;
            }
        }
        for account in [one, other] {
            self.quit_lobby(account, "has begun another game")?;
            self.spread(News::Account(account));
        }
        let is_heads = secrets::random().is_multiple_of(2);
        self.start_game(if is_heads { [one, other] } else { [other, one] })
    }

    fn explain(&mut self, account: AccountId, rival: AccountId, why: &str) -> database::Result<()> {
        let username = self.database.account(rival)?.username;
        let why = format!("The challenge is off: {username} {why}.");
        self.notify(account, &Reply::ChallengeEnded { username, why })
    }

    /// The reply reaches the account on whichever server it is, now or when it returns.
    fn notify(&mut self, account: AccountId, reply: &Reply) -> database::Result<()> {
        self.spread(News::Account(account));
        self.database.add_notice(account, reply)
    }
}
