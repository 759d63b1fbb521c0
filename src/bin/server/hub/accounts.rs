//! Signing up, in and out.

use std::time::Instant;

use guess_four::{
    online::{Account, PASSWORD_LENGTHS, Reply, USERNAME_LENGTHS},
    text::narrowed,
};

use super::{ClientId, Failure, Handled, Hub, Input};
use crate::{
    limits::{ATTEMPT_WINDOW, Attempt},
    secrets,
    store::{self, AccountId},
};

/// The outcome of the slow work on a password, which happens off the hub's thread.
pub enum Checked {
    New { username: String, hash: String },
    Right(AccountId, [Attempt; 2]),
    Wrong,
}

const TAKEN: &str = "That username is taken.";
const WRONG: &str = "The username or the password is wrong.";
const EXPIRED: &str = "Your sign-in has expired. Sign in again.";

impl Hub {
    pub(super) fn sign_up(&mut self, id: ClientId, username: &str, password: String) -> Handled {
        let username = tidied(username);
        if !USERNAME_LENGTHS.contains(&username.chars().count())
            || !username.chars().all(|letter| letter.is_alphanumeric() || "_-. ".contains(letter))
        {
            let (least, most) = USERNAME_LENGTHS.into_inner();
            return Err(Failure::Refused(format!(
                "A username has {least} to {most} letters, digits, spaces, dots, hyphens or underscores."
            )));
        }
        if !PASSWORD_LENGTHS.contains(&password.chars().count()) {
            let (least, most) = PASSWORD_LENGTHS.into_inner();
            return Err(Failure::Refused(format!("A password has {least} to {most} characters.")));
        }
        if self.store.find_account(&folded(&username))?.is_some() {
            return Err(TAKEN.into());
        }
        let address = self.client(id).address;
        self.check_password(id, &[Attempt::SignUp(address)], "sign-ups from this address", move || {
            Checked::New { username, hash: secrets::hash_password(&password) }
        })
    }

    pub(super) fn sign_in(&mut self, id: ClientId, username: &str, password: String) -> Handled {
        // An unknown name fails at once and counts against nobody. Names are no secret: signing up tells
        // whether one is taken.
        let (account, hash) = self.store.find_account(&folded(username))?.ok_or(WRONG)?;
        let address = self.client(id).address;
        let attempts = [Attempt::Password(address), Attempt::PasswordFor(address, account)];
        self.check_password(id, &attempts.clone(), "failed sign-ins", move || {
            if secrets::password_matches(&password, &hash) {
                Checked::Right(account, attempts)
            } else {
                Checked::Wrong
            }
        })
    }

    fn check_password(
        &mut self,
        id: ClientId,
        attempts: &[Attempt],
        kind: &str,
        work: impl FnOnce() -> Checked + Send + 'static,
    ) -> Handled {
        if self.client(id).password_check.is_some() {
            // A double click.
            return Ok(());
        }
        if let Some(refused) = attempts.iter().position(|attempt| !self.attempts.begin(attempt.clone())) {
            attempts[..refused].iter().for_each(|attempt| self.attempts.forgive(attempt));
            return Err(Failure::Refused(format!(
                "Too many {kind}. Try again in {} minutes.",
                ATTEMPT_WINDOW.as_secs() / 60
            )));
        }
        let (hashing, hub) = (self.hashing.clone(), self.to_self.clone());
        self.client(id).password_check = Some(tokio::spawn(async move {
            let turn = hashing.acquire_owned().await;
            // The work cannot be aborted, so it is what gives the turn back.
            let checked = tokio::task::spawn_blocking(move || {
                let _turn = turn;
                work()
            })
            .await;
            _ = hub.send(Input::Checked(id, checked.unwrap_or(Checked::Wrong)));
        }));
        Ok(())
    }

    pub(super) fn finish_signing_in(&mut self, id: ClientId, checked: Checked) -> Handled {
        self.client(id).password_check = None;
        let account = match checked {
            Checked::New { username, hash } => {
                self.store.add_account(&username, &folded(&username), &hash)?.ok_or(TAKEN)?
            }
            Checked::Right(account, attempts) => {
                attempts.iter().for_each(|attempt| self.attempts.forgive(attempt));
                account
            }
            Checked::Wrong => return Err(WRONG.into()),
        };
        let token = secrets::new_token();
        let hash = secrets::hash_token(&token);
        self.store.add_token(&hash, account, self.settings.sign_in_lasts)?;
        self.send(id, &Reply::SignedIn { token });
        self.enter(id, account, hash)
    }

    pub(super) fn resume(&mut self, id: ClientId, token: &str) -> Handled {
        let hash = secrets::hash_token(token);
        if let Some(account) = self.store.token_holder(&hash)? {
            return self.enter(id, account, hash);
        }
        self.send(id, &Reply::SignedOut);
        Err(EXPIRED.into())
    }

    pub(super) fn expire_sign_ins(&mut self) -> store::Result<()> {
        for token in self.store.remove_expired_tokens()? {
            let holder = self.online.get(&token.0).copied();
            if let Some(id) = holder.filter(|id| self.clients[id].account.as_ref() == Some(&token)) {
                self.leave(id)?;
                self.send(id, &Reply::SignedOut);
                self.send(id, &Reply::Refused { why: EXPIRED.into() });
            }
        }
        Ok(())
    }

    pub(super) fn sign_out(&mut self, id: ClientId) -> Handled {
        if let Some((_, hash)) = self.client(id).account.clone() {
            self.store.remove_token(&hash)?;
        }
        self.leave(id)?;
        self.send(id, &Reply::SignedOut);
        Ok(())
    }

    pub(super) fn set_pieces(&mut self, account: AccountId, favourites: &[String; 2]) -> Handled {
        if favourites.iter().any(|name| name.len() > 32) {
            return Err("A piece set's name has at most 32 characters.".into());
        }
        self.store.set_favourites(account, favourites)?;
        Ok(self.send_account(account)?)
    }

    pub(super) fn send_account(&mut self, id: AccountId) -> store::Result<()> {
        self.tell(
            id,
            &Reply::Account(Account { statistics: self.store.statistics(id)?, ..self.store.account(id)? }),
        );
        Ok(())
    }

    fn enter(&mut self, id: ClientId, account: AccountId, token_hash: Vec<u8>) -> Handled {
        if self.online.get(&account) == Some(&id) {
            self.client(id).account = Some((account, token_hash));
            return Ok(self.send_account(account)?);
        }
        self.leave(id)?;
        if let Some(&earlier) = self.online.get(&account) {
            self.dismiss(earlier, "This account has signed in from another window.".into(), false)?;
        }
        tracing::info!(client = id, account, "signed in");
        self.client(id).account = Some((account, token_hash));
        self.online.insert(account, id);
        self.came_or_went.insert(account, Instant::now());
        self.send_account(account)?;
        self.send_lobby(account)?;
        self.announce_presence(account)?;
        self.store.latest_game(account)?.map_or(Ok(()), |game| self.sync(account, game, 0))
    }

    pub(super) fn leave(&mut self, id: ClientId) -> store::Result<()> {
        let Some((account, _)) = self.clients.get_mut(&id).and_then(|client| client.account.take()) else {
            return Ok(());
        };
        self.online.remove(&account);
        self.came_or_went.insert(account, Instant::now());
        self.memory.remove(&account);
        self.quit_lobby(account)?;
        self.announce_presence(account)
    }
}

fn tidied(username: &str) -> String {
    username.chars().map(narrowed).collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Going through upper case also joins pairs such as ß and ss.
pub fn folded(username: &str) -> String {
    tidied(username).to_lowercase().to_uppercase().to_lowercase()
}
