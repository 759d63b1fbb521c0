//! Memory, with the same host actor and the same thread loop as the page's worker has.

use std::time::Duration;

use guess_four::{
    actor::{Address, Payload},
    games::memory::{Client, Difficulty, Host, Message, Pads},
    online::Reply,
    seed::Seed,
    thread::Thread,
    wire::{Command, Envelope, Hire, Report, Speed},
};

use super::Hub;
use crate::{
    secrets,
    store::{self, AccountId},
};

const HOST: Address = Address::worker(0);

pub struct Sitting {
    thread: Thread,
    host: Host,
    delivered: u32,
}

impl Hub {
    pub(super) fn start_memory(
        &mut self,
        account: AccountId,
        pads: Pads,
        difficulty: Difficulty,
    ) -> store::Result<()> {
        let (mut host, mut reports) =
            (Host::new(Client::new(Seed(secrets::random()), pads, difficulty).played.brief()), Vec::new());
        let hire = Hire { game: 0, address: HOST, speed: Speed::Normal, role: Payload::of(&()) };
        let thread = Thread::start(&hire, &mut host, self.now(), &mut |report| reports.push(report));
        self.memory.insert(account, Sitting { thread, host, delivered: 0 });
        self.pass_on(account, reports)
    }

    pub(super) fn tell_host(&mut self, account: AccountId, message: Message) -> store::Result<()> {
        let (now, mut reports) = (self.now(), Vec::new());
        if let Some(Sitting { thread, host, delivered }) = self.memory.get_mut(&account) {
            let envelope = Envelope {
                game: 0,
                number: 0,
                from: Address::MAIN,
                to: HOST,
                sequence: *delivered,
                payload: Payload::of(&message),
            };
            *delivered += 1;
            thread.obey(Command::Deliver(envelope), host, now, &mut |report| reports.push(report));
        }
        self.pass_on(account, reports)
    }

    pub(super) fn pause_memory(&mut self, account: AccountId, paused: bool) {
        let now = self.now();
        if let Some(Sitting { thread, host, .. }) = self.memory.get_mut(&account) {
            thread.obey(if paused { Command::Pause } else { Command::Resume }, host, now, &mut drop);
        }
    }

    pub(super) fn until_next_flash(&self) -> Option<Duration> {
        let due = self.memory.values().filter_map(|sitting| sitting.thread.next_wake()).min()?;
        Some(Duration::from_micros(due.saturating_sub(self.now())))
    }

    pub(super) fn wake_memory(&mut self) -> store::Result<()> {
        let (now, mut woken) = (self.now(), Vec::new());
        for (&account, Sitting { thread, host, .. }) in &mut self.memory {
            thread.wake(host, now, &mut |report| woken.push((account, report)));
        }
        woken.into_iter().try_for_each(|(account, report)| self.pass_on(account, vec![report]))
    }

    /// A score is stored with each level, so that leaving in mid-game loses none of it.
    fn pass_on(&mut self, account: AccountId, reports: Vec<Report>) -> store::Result<()> {
        for message in
            reports.into_iter().flat_map(|report| report.sent).filter_map(|envelope| envelope.payload.read())
        {
            self.tell(account, &Reply::Memory(message));
            if let Message::Verdict { score, .. } = message {
                let before = self.store.top_scores()?;
                self.store.add_score(account, score)?;
                if let Some(after) = Some(self.store.top_scores()?).filter(|after| *after != before) {
                    let (reply, everyone) =
                        (Reply::TopScores(after), self.clients.iter().filter(|(_, client)| client.greeted));
                    everyone
                        .map(|(&id, _)| id)
                        .collect::<Vec<_>>()
                        .into_iter()
                        .for_each(|id| self.send(id, &reply));
                }
            }
        }
        Ok(())
    }

    fn now(&self) -> u64 {
        self.started.elapsed().as_micros() as u64
    }
}
