//! Finding an opponent. Nothing here is stored: a wish to play ends with the connection.

use guess_four::online::{Lobby, Reply};

use super::{Handled, Hub, accounts::folded};
use crate::store::{self, AccountId};

impl Hub {
    pub(super) fn seek(&mut self, account: AccountId) -> Handled {
        self.ensure_free(account, "Finish your game first.")?;
        self.withdraw(account)?;
        match self.seekers.pop_front() {
            Some(opponent) => self.pair([account, opponent]),
            None => {
                self.seekers.push_back(account);
                Ok(self.send_lobby(account)?)
            }
        }
    }

    pub(super) fn challenge(&mut self, account: AccountId, username: &str) -> Handled {
        let (opponent, _) = self.store.find_account(&folded(username))?.ok_or("Nobody has that username.")?;
        if opponent == account {
            return Err("You cannot challenge yourself.".into());
        }
        if !self.online.contains_key(&opponent) {
            return Err("That player is not online.".into());
        }
        self.ensure_free(account, "Finish your game first.")?;
        self.ensure_free(opponent, "That player is in a game.")?;
        if self.challenges.get(&opponent) == Some(&account) {
            return self.pair([account, opponent]);
        }
        self.withdraw(account)?;
        self.challenges.insert(account, opponent);
        Ok([account, opponent].into_iter().try_for_each(|each| self.send_lobby(each))?)
    }

    pub(super) fn decline(&mut self, account: AccountId, username: &str) -> Handled {
        let challenger = self.store.find_account(&folded(username))?.map(|(id, _)| id);
        if let Some(challenger) =
            challenger.filter(|challenger| self.challenges.get(challenger) == Some(&account))
        {
            self.withdraw(challenger)?;
            self.tell(challenger, &Reply::Refused { why: "Your challenge was declined.".into() });
        }
        Ok(())
    }

    /// Takes back this account's own search or challenge.
    pub(super) fn withdraw(&mut self, account: AccountId) -> store::Result<()> {
        self.seekers.retain(|&seeker| seeker != account);
        self.challenges
            .remove(&account)
            .into_iter()
            .chain([account])
            .try_for_each(|each| self.send_lobby(each))
    }

    /// Also ends the challenges to it.
    pub(super) fn quit_lobby(&mut self, account: AccountId) -> store::Result<()> {
        self.challengers(account).into_iter().chain([account]).try_for_each(|each| self.withdraw(each))
    }

    pub(super) fn send_lobby(&mut self, account: AccountId) -> store::Result<()> {
        let name = |id| self.store.account(id).map(|account| account.username);
        let lobby = Lobby {
            seeking: self.seekers.contains(&account),
            challenging: self.challenges.get(&account).copied().map(name).transpose()?,
            challengers: self.challengers(account).into_iter().map(name).collect::<Result<_, _>>()?,
        };
        self.tell(account, &Reply::Lobby(lobby));
        Ok(())
    }

    fn challengers(&self, account: AccountId) -> Vec<AccountId> {
        self.challenges
            .iter()
            .filter(|(_, challenged)| **challenged == account)
            .map(|(&challenger, _)| challenger)
            .collect()
    }

    fn ensure_free(&mut self, account: AccountId, otherwise: &str) -> Handled {
        self.current_game(account)?.map_or(Ok(()), |_| Err(otherwise.into()))
    }

    fn pair(&mut self, mut players: [AccountId; 2]) -> Handled {
        players.into_iter().try_for_each(|player| self.quit_lobby(player))?;
        players.rotate_left(crate::secrets::random() as usize % 2);
        self.start_game(players)
    }
}
