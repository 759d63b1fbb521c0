//! Keeping a signed-in player up to date. The hub remembers what it has told each of its own, and a review
//! sends the difference from the database. So it does not matter which server made a change, nor how
//! often the news of it comes.

use std::time::{Duration, Instant};

use guess_four::online::{Lobby, Reply};

use super::{ClientId, Handled, Hub, HubInput, accounts::EXPIRED, clients::HeldSeat};
use crate::database::{self, AccountId, GameId, News, StoredToken, Time};

/// Even with no news of them, so that nothing rests on a notification alone.
const REVIEW_EVERY: Duration = Duration::from_secs(10);
const MOST_REVIEWS_UNASKED: usize = 8;

pub struct Player {
    pub client: ClientId,
    pub token: StoredToken,
    pub visit: i64,
    /// As it was last sent.
    pub lobby: Option<Lobby>,
    /// The latest that has been sent. The player has had every event of the hub's copy of it.
    pub game: Option<GameId>,
    /// As it was last sent, for that game.
    pub waiting_since: Option<Time>,
    pub needs_account: bool,
    reviewed: Instant,
}

impl Hub {
    /// Makes this client the account's only one in the pool, and brings it up to date.
    pub(super) fn come_online(&mut self, id: ClientId, token: StoredToken) -> Handled {
        let account = token.account;
        if self.account_of(id) != Some(account) {
            self.forget_player(id);
            if let Some(seat) = self.client(id).seat.take() {
                self.vacate(seat)?;
            }
            self.dismiss_earlier_window(account);
        }
        let visit = self.database.take_seat(&token, self.server)?;
        self.client(id).seat = Some(HeldSeat { account, visit });
        // The earlier window may be on another server.
        self.database.announce(News::Account(account));
        if let Some(player) = self.players.get_mut(&account) {
            (player.token, player.visit) = (token, visit);
            self.send_account(account)?;
            return Ok(self.review(account)?);
        }
        tracing::info!(client = id, account, "signed in");
        let player = Player {
            client: id,
            token,
            visit,
            lobby: None,
            game: None,
            waiting_since: None,
            needs_account: false,
            reviewed: Instant::now(),
        };
        self.players.insert(account, player);
        self.tell_onlookers(&[account])?;
        self.send_account(account)?;
        self.start_accepted_challenge(account)?;
        self.review(account)?;
        Ok(self.offer_interrupted_memory(account)?)
    }

    pub(super) fn vacate(&mut self, HeldSeat { account, visit }: HeldSeat) -> database::Result<()> {
        if self.database.vacate_seat(account, visit)? {
            self.tell_onlookers(&[account])?;
        }
        Ok(())
    }

    /// For accounts that have come or gone.
    pub(super) fn tell_onlookers(&mut self, accounts: &[AccountId]) -> database::Result<()> {
        for onlooker in self.database.onlookers(accounts)? {
            self.spread(News::Account(onlooker));
        }
        Ok(())
    }

    /// Lets go of any of these players whose seat has been taken, or whose sign-in has ended.
    pub(super) fn check_seats(&mut self, accounts: &[AccountId]) -> database::Result<()> {
        for (&account, seat) in accounts.iter().zip(self.database.seats(accounts)?) {
            let Some(player) = self.players.get(&account) else { continue };
            let (id, expires) = (player.client, player.token.expires);
            if seat.visit != player.visit {
                self.dismiss_earlier_window(account);
            } else if !seat.is_signed_in {
                self.forget_player(id);
                self.client(id).seat = None;
                self.send(id, &Reply::SignedOut);
                if expires <= self.database.now()? / 1000 {
                    self.send(id, &Reply::Refused { why: EXPIRED.into() });
                }
            }
        }
        Ok(())
    }

    /// Sends the player whatever they have not been told, if they are on this server.
    pub(super) fn review(&mut self, account: AccountId) -> database::Result<()> {
        if self.players.contains_key(&account) {
            self.check_seats(&[account])?;
        }
        let Some(player) = self.players.get_mut(&account) else { return Ok(()) };
        player.reviewed = Instant::now();
        let has_just_had_account = player.lobby.is_none();
        self.review_lobby(account)?;
        let has_missed_an_ending = self.review_game(account)? && !has_just_had_account;
        if has_missed_an_ending || std::mem::take(&mut self.player(account).needs_account) {
            self.send_account(account)?;
        }
        for notice in self.database.take_notices(account)? {
            self.tell(account, &notice);
        }
        Ok(())
    }

    pub(super) fn review_a_few_unasked(&mut self) {
        let mut due: Vec<(Instant, AccountId)> = Vec::new();
        for (&account, player) in &self.players {
            if player.reviewed.elapsed() >= REVIEW_EVERY {
                due.push((player.reviewed, account));
            }
        }
        due.sort();
        for &(_, account) in due.iter().take(MOST_REVIEWS_UNASKED) {
            self.batch.push_back(HubInput::News(News::Account(account)));
        }
        self.batch.push_back(HubInput::News(News::TopScores));
    }

    pub(super) fn player(&mut self, account: AccountId) -> &mut Player {
        self.players.get_mut(&account).expect("the account was found to be on this server")
    }

    fn dismiss_earlier_window(&mut self, account: AccountId) {
        if let Some(earlier) = self.players.get(&account) {
            self.dismiss(earlier.client, "This account has signed in from another window.".into(), false);
        }
    }
}
