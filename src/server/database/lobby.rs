//! Wishes to play, and the notices that say why one has ended.

use guess_four::online::Reply;

use super::{
    AccountId, Database, Result, Time,
    rows::{from_json, to_json},
};

/// The other player of a challenge.
pub struct Rival {
    pub account: AccountId,
    pub username: String,
    pub is_away: bool,
}

/// One account's own wish, and the challenges to it.
#[derive(Default)]
pub struct Wishes {
    pub is_seeking: bool,
    pub challenged: Option<Rival>,
    pub challengers: Vec<Rival>,
}

impl Wishes {
    pub fn is_to(&self, account: AccountId) -> bool {
        self.challenged.as_ref().is_some_and(|rival| rival.account == account)
    }

    pub fn is_from(&self, account: AccountId) -> bool {
        self.challengers.iter().any(|rival| rival.account == account)
    }
}

impl Database {
    pub fn wishes(&mut self, account: AccountId) -> Result<Wishes> {
        let sql = "
            SELECT wishes.account = ?1, rival.id, rival.username, seats.server IS NULL FROM wishes
            LEFT JOIN accounts AS rival
                ON rival.id = CASE wishes.account WHEN ?1 THEN wishes.opponent ELSE wishes.account END
            LEFT JOIN seats ON seats.account = rival.id
            WHERE wishes.account = ?1 OR wishes.opponent = ?1 ORDER BY made_ms, wishes.account";
        let mut wishes = Wishes::default();
        for (is_own, id, username, is_away) in self.all(sql, values![account])? {
            let rival =
                Option::zip(id, username).map(|(account, username)| Rival { account, username, is_away });
            match rival {
                None => wishes.is_seeking = true,
                Some(rival) if is_own => wishes.challenged = Some(rival),
                Some(rival) => wishes.challengers.push(rival),
            }
        }
        Ok(wishes)
    }

    /// The one who has waited longest.
    pub fn seeker(&mut self) -> Result<Option<AccountId>> {
        self.first("SELECT account FROM wishes WHERE opponent IS NULL ORDER BY made_ms LIMIT 1", values![])
    }

    /// Without an opponent, it is a search.
    pub fn add_wish(&mut self, account: AccountId, opponent: Option<AccountId>) -> Result<()> {
        let now = self.now()?;
        self.change("INSERT INTO wishes VALUES (?1, ?2, ?3)", values![account, opponent, now])
    }

    /// Returns whom it challenged, if anyone.
    pub fn remove_wish(&mut self, account: AccountId) -> Result<Option<AccountId>> {
        let removed =
            self.first("DELETE FROM wishes WHERE account = ?1 RETURNING opponent", values![account])?;
        Ok(removed.and_then(|(opponent,)| opponent))
    }

    pub(super) fn remove_search(&mut self, account: AccountId) -> Result<()> {
        self.change("DELETE FROM wishes WHERE account = ?1 AND opponent IS NULL", values![account])
    }

    /// Challenges, as maker and receiver, at which nobody has come or gone since `one_away` if one of the
    /// two is away, or since `both_away` if both are.
    pub fn stale_challenges(
        &mut self,
        one_away: Time,
        both_away: Time,
    ) -> Result<Vec<(AccountId, AccountId)>> {
        let sql = "
            SELECT wishes.account, opponent FROM wishes
            JOIN seats AS maker ON maker.account = wishes.account
            JOIN seats AS receiver ON receiver.account = opponent
            WHERE ((maker.server IS NULL) <> (receiver.server IS NULL)
                    AND maker.since_ms <= ?1 AND receiver.since_ms <= ?1)
                OR (maker.server IS NULL AND receiver.server IS NULL
                    AND maker.since_ms <= ?2 AND receiver.since_ms <= ?2)";
        self.all(sql, values![one_away, both_away])
    }

    pub fn add_notice(&mut self, account: AccountId, reply: &Reply) -> Result<()> {
        let now = self.now()?;
        self.change("INSERT INTO notices VALUES (?1, ?2, ?3)", values![account, to_json(reply), now])
    }

    /// Oldest first.
    pub fn take_notices(&mut self, account: AccountId) -> Result<Vec<Reply>> {
        let sql = "DELETE FROM notices WHERE account = ?1 RETURNING made_ms, reply";
        let mut notices: Vec<(Time, String)> = self.all(sql, values![account])?;
        notices.sort();
        notices.iter().map(|(_, json)| from_json(json)).collect()
    }

    pub fn remove_notices_before(&mut self, time: Time) -> Result<()> {
        self.change("DELETE FROM notices WHERE made_ms < ?1", values![time])
    }
}
