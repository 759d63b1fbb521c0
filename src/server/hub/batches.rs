//! The hub's loop: gather inputs, take the locks that they need, handle them, commit, and reply.

use std::{
    collections::BTreeSet,
    time::{Duration, Instant},
};

use guess_four::online::Request;

use super::{Hub, HubInput, accounts::PasswordOutcome, requests};
use crate::{
    database::{self, Access, DatabaseError, News, Time},
    limits::ATTEMPT_WINDOW,
};

const MAX_INPUTS_IN_BATCH: usize = 512;
/// Other servers may be waiting for its locks, so what is left then goes in the next one.
const LONGEST_TRANSACTION: Duration = Duration::from_millis(50);
const HEARTBEAT_EVERY: Duration = Duration::from_secs(1);
const TIDY_EVERY: Duration = Duration::from_secs(10);

impl Hub {
    /// Runs until it is told to quit, or SQLite fails.
    pub fn run(mut self) -> database::Result<()> {
        while !self.is_quitting {
            self.gather_inputs();
            self.hand_players_on();
            let outcome = if self.database.is_away() { self.handle_in_outage() } else { self.transact() };
            match outcome {
                Ok(()) => {}
                Err(error) if self.database.is_shared() => self.begin_outage(&error),
                Err(error) => return Err(error),
            }
            self.send_unsent();
        }
        Ok(())
    }

    /// Waits for one, but not past the next flash of Memory or the next chore.
    fn gather_inputs(&mut self) {
        if self.batch.is_empty() {
            let patience = self.until_next_flash().unwrap_or(Duration::MAX);
            let until_heartbeat = HEARTBEAT_EVERY.saturating_sub(self.last_heartbeat.elapsed());
            self.batch.extend(self.inputs.recv_timeout(patience.min(until_heartbeat)));
        }
        let room = MAX_INPUTS_IN_BATCH.saturating_sub(self.batch.len());
        self.batch.extend(self.inputs.try_iter().take(room));

        if self.last_heartbeat.elapsed() >= HEARTBEAT_EVERY {
            self.last_heartbeat = Instant::now();
            if self.database.is_shared() {
                self.batch.push_back(HubInput::Heartbeat);
                self.review_a_few_unasked();
            }
        }
        if self.last_tidied.elapsed() >= self.tidy_interval() {
            self.last_tidied = Instant::now();
            self.batch.push_back(HubInput::Tidy);
        }
    }

    /// When the server is closing, its goodbyes must not wait for a lock.
    fn hand_players_on(&mut self) {
        if let Some(&HubInput::DismissAll(why)) =
            self.batch.iter().find(|input| matches!(input, HubInput::DismissAll(_)))
        {
            self.dismiss_all(why);
            self.send_unsent();
        }
    }

    fn transact(&mut self) -> database::Result<()> {
        let access = self.batch.iter().map(|input| self.access_for(input)).max().unwrap_or(Access::Read);
        self.database.begin(access)?;
        if self.database.is_shared() {
            survive_bad_row(self.catch_up_with_pool(access))?;
        }
        let began = Instant::now();
        while let Some(input) = self.batch.pop_front() {
            survive_bad_row(self.handle(input))?;
            if began.elapsed() >= LONGEST_TRANSACTION || self.is_quitting {
                break;
            }
        }
        survive_bad_row(self.wake_memory())?;
        self.database.commit()
    }

    fn access_for(&self, input: &HubInput) -> Access {
        match input {
            HubInput::Asked(id, Some(request)) => {
                requests::access_for(request, self.account_of(*id).is_some())
            }
            HubInput::PasswordChecked(_, PasswordOutcome::Wrong) => Access::Read,
            HubInput::News(News::Account(account)) if self.players.contains_key(account) => Access::Games,
            HubInput::Left(id) if self.clients.get(id).is_some_and(|client| client.seat.is_some()) => {
                Access::Everything
            }
            HubInput::PasswordChecked(..) | HubInput::Tidy | HubInput::Listening(_) | HubInput::Quit => {
                Access::Everything
            }
            _ => Access::Read,
        }
    }

    /// Reads what other servers have done to the seats and games that this batch is about. No request
    /// therefore rests on the news having come.
    fn catch_up_with_pool(&mut self, access: Access) -> database::Result<()> {
        let mut askers = Vec::new();
        let mut games = BTreeSet::new();
        let mut games_in_the_news = Vec::new();
        for input in &self.batch {
            match input {
                HubInput::Asked(id, Some(request)) if requests::access_for(request, true) > Access::Read => {
                    let Some(account) = self.account_of(*id) else { continue };
                    askers.push(account);
                    if let Request::Play { game, .. }
                    | Request::Chat { game, .. }
                    | Request::Claim { game }
                    | Request::Sync { game, .. } = request
                    {
                        games.insert(*game);
                    }
                }
                HubInput::News(News::Game(game)) => games_in_the_news.push(*game),
                _ => {}
            }
        }
        match access {
            Access::Read => {}
            Access::Games => self.database.lock_games(&games)?,
            Access::Everything => self.remove_dead_servers()?,
        }
        self.fresh_games.clear();
        self.check_seats(&askers)?;
        games.extend(games_in_the_news);
        self.refresh_games(games)
    }

    pub(super) fn handle(&mut self, input: HubInput) -> database::Result<()> {
        match input {
            HubInput::Joined(id, address, replies) => self.admit(id, address, replies),
            HubInput::Asked(id, request) if self.is_listening_to(id) => {
                let handled = self.answer(id, request);
                self.report(id, handled)?;
            }
            HubInput::PasswordChecked(id, outcome) if self.is_listening_to(id) => {
                let handled = self.finish_signing_in(id, outcome);
                self.report(id, handled)?;
            }
            HubInput::Left(id) => {
                if let Some(seat) = self.remove(id) {
                    self.vacate(seat)?;
                }
            }
            HubInput::News(News::Account(account)) => self.review(account)?,
            HubInput::News(News::Game(game)) => self.refresh_games([game])?,
            HubInput::News(News::TopScores) => self.review_top_scores()?,
            HubInput::Heartbeat => self.look_for_dead_servers()?,
            HubInput::Tidy => self.tidy()?,
            HubInput::Listening(address) => self.set_address(address)?,
            HubInput::DescribePool(answer) => _ = answer.send(self.describe_pool()?),
            HubInput::DismissAll(why) => self.dismiss_all(why),
            HubInput::Quit => self.leave_pool()?,
            HubInput::Asked(..) | HubInput::PasswordChecked(..) | HubInput::Reconnected(_) => {}
        }
        Ok(())
    }

    /// Tells the pool that something has changed. This server looks into it before its next input.
    pub(super) fn spread(&mut self, news: News) {
        self.database.announce(news);
        self.batch.push_front(HubInput::News(news));
    }

    /// The time that was this long ago.
    pub(super) fn ago(&mut self, duration: Duration) -> database::Result<Time> {
        Ok(self.database.now()? - duration.as_millis() as Time)
    }

    fn tidy_interval(&self) -> Duration {
        TIDY_EVERY.min(self.settings.idle_timeout()).min(self.settings.absence_allowed()).max(HEARTBEAT_EVERY)
    }

    fn tidy(&mut self) -> database::Result<()> {
        self.dismiss_idle();
        self.forget_unwatched_games();
        let window_start = self.ago(ATTEMPT_WINDOW)?;
        self.database.forget_attempts_before(window_start)?;
        self.forget_old_memory()?;
        self.expire_challenges()?;
        self.expire_sign_ins()
    }
}

/// One bad row costs one request, and not the whole transaction.
pub(super) fn survive_bad_row(outcome: database::Result<()>) -> database::Result<()> {
    match outcome {
        Err(DatabaseError::BadRow(error)) => {
            tracing::error!(error, "a row of the database cannot be read");
            Ok(())
        }
        _ => outcome,
    }
}
