//! Memory, with the same host actor and the same thread loop as the page's worker has.
//!
//! The host lives on its player's server. The game is stored at each level, so any server can take it up.

use std::time::Duration;

use guess_four::{
    games::{
        Game,
        memory::{Client, Difficulty, Host, Message, Pads, Transcript},
    },
    online::Reply,
    runtime::{
        Address, Command, Envelope, Erased, Judge, Launch, Outbox, Payload, Protections, Report, Speed,
        Thread,
    },
    seed::Seed,
};

use super::{Handled, Hub, refused};
use crate::{
    database::{self, AccountId, News},
    secrets,
};

const HOST: Address = Address::worker(0);
const INTERRUPTED_GAME_WAITS: Duration = Duration::from_secs(60 * 60);

/// One player's game of Memory.
pub struct MemorySession {
    thread: Thread,
    host: Erased<Host>,
    messages_delivered: u32,
    /// Follows the game as the player's page does, so that it can be taken up after a cut.
    judge: Client,
}

impl MemorySession {
    fn start(judge: Client, now: u64, reports: &mut Vec<Report>) -> MemorySession {
        let mut host = Erased(Host::new(judge.to_transcript().brief()));
        let launch = Launch {
            game: 0,
            address: HOST,
            speed: Speed::Normal,
            paused: false,
            protections: Protections::default(),
            role: Payload::of(&()),
        };
        let thread = Thread::start(&launch, &mut host, now, &mut |report| reports.push(report));
        MemorySession { thread, host, messages_delivered: 0, judge }
    }

    fn deliver(&mut self, message: Message, now: u64, reports: &mut Vec<Report>) {
        self.judge.request(message, &mut Outbox::default());
        let envelope = Envelope {
            game: 0,
            number: 0,
            from: Address::MAIN,
            to: HOST,
            sequence: self.messages_delivered,
            payload: Payload::of(&message),
        };
        self.messages_delivered += 1;
        self.thread.obey(Command::Deliver(envelope), &mut self.host, now, &mut |report| reports.push(report));
    }
}

impl Hub {
    pub(super) fn start_memory(&mut self, account: AccountId, pads: Pads, difficulty: Difficulty) -> Handled {
        self.host_memory(account, Client::new(Seed(secrets::random()), pads, difficulty))
    }

    pub(super) fn resume_memory(&mut self, account: AccountId) -> Handled {
        let interrupted = self.database.memory_game(account)?.filter(|_| !self.memory.contains_key(&account));
        let Some(mut transcript) = interrupted else {
            return Err(refused("The server no longer has that game. Its score so far has counted."));
        };
        // With the old sequence, cutting the connection would earn a second look at it.
        transcript.seed = Seed(secrets::random());
        self.host_memory(account, Client::from_transcript(transcript))
    }

    pub(super) fn tell_host(&mut self, account: AccountId, message: Message) -> database::Result<()> {
        let now = self.now();
        let mut reports = Vec::new();
        if let Some(session) = self.memory.get_mut(&account) {
            session.deliver(message, now, &mut reports);
            if matches!(message, Message::Pace { .. }) {
                self.save_memory(account)?;
            }
        } else if message == Message::Quit {
            self.database.remove_memory_game(account)?;
        }
        self.pass_on(account, reports)
    }

    pub(super) fn pause_memory(&mut self, account: AccountId, paused: bool) {
        let now = self.now();
        let command = if paused { Command::Pause } else { Command::Resume };
        if let Some(session) = self.memory.get_mut(&account) {
            session.thread.obey(command, &mut session.host, now, &mut drop);
        }
    }

    pub(super) fn offer_interrupted_memory(&mut self, account: AccountId) -> database::Result<()> {
        if let Some(transcript) = self.database.memory_game(account)? {
            self.tell(account, &Reply::MemoryInterrupted(Transcript { seed: Seed(0), ..transcript }));
        }
        Ok(())
    }

    pub(super) fn forget_old_memory(&mut self) -> database::Result<()> {
        let too_old = self.ago(INTERRUPTED_GAME_WAITS)?;
        self.database.remove_memory_games_left_before(too_old)
    }

    pub(super) fn review_top_scores(&mut self) -> database::Result<()> {
        let scores = self.database.top_scores()?;
        if scores != self.top_scores {
            self.top_scores = scores.clone();
            self.tell_everyone(&Reply::TopScores(scores));
        }
        Ok(())
    }

    pub(super) fn until_next_flash(&self) -> Option<Duration> {
        let due = self.memory.values().filter_map(|session| session.thread.next_wake()).min()?;
        Some(Duration::from_micros(due.saturating_sub(self.now())))
    }

    pub(super) fn wake_memory(&mut self) -> database::Result<()> {
        let now = self.now();
        let mut woken = Vec::new();
        for (&account, session) in &mut self.memory {
            session.thread.wake(&mut session.host, now, &mut |report| woken.push((account, report)));
        }
        for (account, report) in woken {
            self.pass_on(account, vec![report])?;
        }
        Ok(())
    }

    fn host_memory(&mut self, account: AccountId, judge: Client) -> Handled {
        let mut reports = Vec::new();
        let session = MemorySession::start(judge, self.now(), &mut reports);
        self.memory.insert(account, session);
        self.save_memory(account)?;
        Ok(self.pass_on(account, reports)?)
    }

    /// Sends the player what the host has sent.
    fn pass_on(&mut self, account: AccountId, reports: Vec<Report>) -> database::Result<()> {
        for envelope in reports.into_iter().flat_map(|report| report.sent) {
            let message: Message = envelope.payload.read().expect("the host sends only Memory's messages");
            if let Some(session) = self.memory.get_mut(&account) {
                session.judge.receive(HOST, message, &mut Outbox::default());
            }
            self.tell(account, &Reply::Memory(message));
            match message {
                // A score is stored with each level, so that leaving in mid-game loses none of it.
                Message::Verdict { score, .. } => {
                    self.save_memory(account)?;
                    if self.database.add_score(account, score)? {
                        self.spread(News::TopScores);
                    }
                }
                Message::Over { .. } => {
                    self.memory.remove(&account);
                    self.database.remove_memory_game(account)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn save_memory(&mut self, account: AccountId) -> database::Result<()> {
        match self.memory.get(&account) {
            Some(session) => self.database.save_memory_game(account, &session.judge.to_transcript()),
            None => Ok(()),
        }
    }

    /// The hosts' clock, in microseconds.
    fn now(&self) -> u64 {
        self.started.elapsed().as_micros() as u64
    }
}
