//! Signing up, in and out.

use guess_four::online::{PASSWORD_LENGTHS, Reply};

use super::{ClientId, Handled, Hub, HubInput, refused};
use crate::{
    database::{self, AccountId, Credentials, News, StoredToken},
    limits::{ATTEMPT_WINDOW, AttemptKind, MAX_PIECE_SET_NAME_BYTES},
    secrets, usernames,
};

/// The outcome of the slow work on a password, which happens off the hub's thread.
pub enum PasswordOutcome {
    Hashed { username: String, hash: String },
    Right { account: AccountId, attempts: [AttemptKind; 2] },
    Wrong,
}

const TAKEN: &str = "That username is taken.";
const WRONG: &str = "The username or the password is wrong.";
pub const EXPIRED: &str = "Your sign-in has expired. Sign in again.";

impl Hub {
    pub(super) fn sign_up(&mut self, id: ClientId, typed: &str, password: String) -> Handled {
        let username = usernames::checked(typed).map_err(refused)?;
        if !PASSWORD_LENGTHS.contains(&password.chars().count()) {
            let (least, most) = PASSWORD_LENGTHS.into_inner();
            return Err(refused(format!("A password has {least} to {most} characters.")));
        }
        if self.database.find_account(&username)?.is_some() {
            return Err(refused(TAKEN));
        }
        let attempts = [AttemptKind::SignUp(self.client(id).address)];
        self.work_on_password(id, &attempts, "sign-ups from this address", move || PasswordOutcome::Hashed {
            username,
            hash: secrets::hash_password(&password),
        })
    }

    pub(super) fn sign_in(&mut self, id: ClientId, typed: &str, password: String) -> Handled {
        // An unknown name fails at once and counts against nobody. Names are no secret: signing up tells
        // whether one is taken.
        let Some(Credentials { account, password_hash }) = self.database.find_account(typed)? else {
            return Err(refused(WRONG));
        };
        let address = self.client(id).address;
        let attempts = [AttemptKind::AnyPassword(address), AttemptKind::PasswordForAccount(address, account)];
        self.work_on_password(id, &attempts, "failed sign-ins", move || {
            if secrets::password_matches(&password, &password_hash) {
                PasswordOutcome::Right { account, attempts }
            } else {
                PasswordOutcome::Wrong
            }
        })
    }

    /// Runs `work` on another thread, which sends the outcome back to the hub as an input.
    fn work_on_password(
        &mut self,
        id: ClientId,
        attempts: &[AttemptKind],
        attempts_name: &str,
        work: impl FnOnce() -> PasswordOutcome + Send + 'static,
    ) -> Handled {
        let is_double_click = self.client(id).password_check.is_some();
        if is_double_click {
            return Ok(());
        }
        if !self.database.begin_attempt(attempts)? {
            let minutes = ATTEMPT_WINDOW.as_secs() / 60;
            return Err(refused(format!("Too many {attempts_name}. Try again in {minutes} minutes.")));
        }
        let turns = self.hashing_turns.clone();
        let hub = self.to_self.clone();
        self.client(id).password_check = Some(tokio::spawn(async move {
            let turn = turns.acquire_owned().await;
            // Aborting this task does not stop the work, so the work must be what holds the turn.
            let working = tokio::task::spawn_blocking(move || {
                let _turn = turn;
                work()
            });
            let outcome = working.await.unwrap_or(PasswordOutcome::Wrong);
            _ = hub.send(HubInput::PasswordChecked(id, outcome));
        }));
        Ok(())
    }

    pub(super) fn finish_signing_in(&mut self, id: ClientId, outcome: PasswordOutcome) -> Handled {
        self.note_request(id);
        self.client(id).password_check = None;
        let account = match outcome {
            PasswordOutcome::Hashed { username, hash } => {
                self.database.add_account(&username, &hash)?.ok_or(refused(TAKEN))?
            }
            PasswordOutcome::Right { account, attempts } => {
                self.database.forgive_attempt(&attempts)?;
                account
            }
            PasswordOutcome::Wrong => return Err(refused(WRONG)),
        };
        let token = secrets::new_token();
        let sign_in =
            self.database.add_token(account, secrets::hash_token(&token), self.settings.sign_in_lasts)?;
        self.send(id, &Reply::SignedIn { token });
        self.come_online(id, sign_in)
    }

    pub(super) fn resume(&mut self, id: ClientId, token: &str) -> Handled {
        if let Some(sign_in) = self.database.find_token(&secrets::hash_token(token))? {
            return self.come_online(id, sign_in);
        }
        self.send(id, &Reply::SignedOut);
        Err(refused(EXPIRED))
    }

    pub(super) fn expire_sign_ins(&mut self) -> database::Result<()> {
        for token in self.database.remove_expired_tokens()? {
            self.end_sign_in(&token)?;
        }
        Ok(())
    }

    pub(super) fn sign_out(&mut self, id: ClientId) -> Handled {
        if let Some(account) = self.account_of(id) {
            let token = self.player(account).token.clone();
            self.forget_player(id);
            self.client(id).seat = None;
            self.database.remove_token(&token.hash)?;
            self.end_sign_in(&token)?;
        }
        self.send(id, &Reply::SignedOut);
        Ok(())
    }

    /// Ends a sign-in whose owner signed out while they had no connection.
    pub(super) fn revoke(&mut self, token: &str) -> Handled {
        if let Some(token) = self.database.remove_token(&secrets::hash_token(token))? {
            self.end_sign_in(&token)?;
        }
        Ok(())
    }

    /// If a window is using the token, its own server tells it at the review.
    fn end_sign_in(&mut self, token: &StoredToken) -> database::Result<()> {
        if self.database.sign_out_of_seat(token)? {
            self.quit_lobby(token.account, "has signed out")?;
            self.tell_onlookers(&[token.account])?;
            self.spread(News::Account(token.account));
        }
        Ok(())
    }

    pub(super) fn set_pieces(&mut self, account: AccountId, favourites: &[String; 2]) -> Handled {
        if favourites.iter().any(|name| name.len() > MAX_PIECE_SET_NAME_BYTES) {
            let why = format!("A piece set's name has at most {MAX_PIECE_SET_NAME_BYTES} characters.");
            return Err(refused(why));
        }
        self.database.set_favourites(account, favourites)?;
        Ok(self.send_account(account)?)
    }

    pub(super) fn send_account(&mut self, id: AccountId) -> database::Result<()> {
        let mut account = self.database.account(id)?;
        account.statistics = self.database.statistics(id)?;
        let has_past_games = !account.statistics.is_empty();
        self.tell(id, &Reply::Account(account));
        if has_past_games {
            self.tell(id, &Reply::HasPastGames);
        }
        Ok(())
    }
}
