//! A worker's loop without the worker: one actor, its mailbox and its scheduled jobs. The host
//! passes the time in, in microseconds, and wakes it when [`Thread::next_wake`] says.

use crate::{
    actor::{Hosted, Input, Job, Outbox},
    mailbox::Mailbox,
    wire::{Activity, Command, Envelope, Hire, Receipt, Report, Speed, Status},
};

pub type Sink<'a> = &'a mut dyn FnMut(Report);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Thread {
    mailbox: Mailbox,
    /// With the microseconds of game time left, soonest first.
    jobs: Vec<(Job, u64)>,
    clock: u64,
    speed: Speed,
    paused: bool,
    exited: bool,
    commands_done: u32,
}

impl Thread {
    pub fn start(hire: &Hire, actor: &mut dyn Hosted, now: u64, sink: Sink) -> Thread {
        let mut thread = Thread {
            mailbox: Mailbox::new(hire.game, hire.address),
            jobs: Vec::new(),
            clock: now,
            speed: hire.speed,
            paused: false,
            exited: false,
            commands_done: 0,
        };
        let sent = thread.feed(actor, Input::Start);
        sink(thread.report(thread.activity(actor), sent, None));
        thread
    }

    pub fn obey(&mut self, command: Command, actor: &mut dyn Hosted, now: u64, sink: Sink) {
        if self.exited {
            return;
        }
        self.advance(now);
        let (mut sent, mut receipt, counts) = (Vec::new(), None, command != Command::Ping);
        match command {
            Command::Deliver(envelope) if envelope.game != self.mailbox.game => return,
            Command::Deliver(envelope) => {
                let number = envelope.number;
                match self.mailbox.accept(envelope) {
                    Ok(ready) => {
                        for Envelope { from, payload, .. } in ready {
                            sent.extend(self.feed(actor, Input::Message(from, &payload)));
                        }
                    }
                    Err(why) => receipt = Some((number, why)),
                }
            }
            Command::Pause => self.paused = true,
            Command::Resume => self.paused = false,
            Command::SetSpeed(speed) => self.speed = speed,
            Command::RunNextJob => sent = self.run_first_job(actor, sink),
            Command::Skip(milliseconds) => self.shorten_waits(u64::from(milliseconds) * 1000),
            Command::Ping => {}
            Command::Stop => self.exit(),
            Command::Vanish => return self.exit(),
        }
        self.commands_done += u32::from(counts);
        sink(self.report(self.activity(actor), sent, receipt));
    }

    /// Runs one job if it is due.
    pub fn wake(&mut self, actor: &mut dyn Hosted, now: u64, sink: Sink) {
        self.advance(now);
        if self.next_wake() == Some(now) {
            self.fire(actor, sink);
        }
    }

    /// Runs the next job as if its time had come.
    pub fn fire(&mut self, actor: &mut dyn Hosted, sink: Sink) {
        let sent = self.run_first_job(actor, sink);
        sink(self.report(self.activity(actor), sent, None));
    }

    pub fn next_wake(&self) -> Option<u64> {
        let &(_, left) = self.jobs.first().filter(|_| !self.paused)?;
        Some(self.clock + half_steps(self.speed).map_or(0, |half_steps| (left * 2).div_ceil(half_steps)))
    }

    pub fn has_exited(&self) -> bool {
        self.exited
    }

    fn advance(&mut self, now: u64) {
        if let (false, Some(half_steps)) = (self.paused, half_steps(self.speed)) {
            self.shorten_waits(now.saturating_sub(self.clock) * half_steps / 2);
        }
        self.clock = now;
    }

    fn shorten_waits(&mut self, elapsed: u64) {
        self.jobs.iter_mut().for_each(|(_, left)| *left = left.saturating_sub(elapsed));
    }

    fn run_first_job(&mut self, actor: &mut dyn Hosted, sink: Sink) -> Vec<Envelope> {
        if self.jobs.is_empty() {
            return Vec::new();
        }
        let (job, _) = self.jobs.remove(0);
        sink(self.report(Activity::Thinking, Vec::new(), None));
        self.feed(actor, Input::Job(job))
    }

    fn feed(&mut self, actor: &mut dyn Hosted, input: Input) -> Vec<Envelope> {
        let mut out = Outbox::default();
        actor.handle(input, &mut out);
        if out.cancels_jobs {
            self.jobs.clear();
        }
        for (job, wait_ms) in out.scheduled {
            let wait = u64::from(wait_ms) * 1000;
            self.jobs.insert(self.jobs.partition_point(|&(_, left)| left <= wait), (job, wait));
        }
        out.sent.into_iter().map(|(to, payload)| self.mailbox.seal(to, payload)).collect()
    }

    fn exit(&mut self) {
        self.exited = true;
        self.jobs.clear();
    }

    fn activity(&self, actor: &dyn Hosted) -> Activity {
        match (self.exited, self.jobs.is_empty()) {
            (true, _) => Activity::Stopped,
            (false, true) => Activity::Waiting(actor.awaits().into()),
            (false, false) => Activity::Sleeping,
        }
    }

    fn report(&self, activity: Activity, sent: Vec<Envelope>, receipt: Option<(u32, Receipt)>) -> Report {
        let jobs = self.jobs.iter().map(|&(job, left)| (job.0.into(), (left / 1000) as u32)).collect();
        Report {
            game: self.mailbox.game,
            from: self.mailbox.address,
            commands_done: self.commands_done,
            receipt,
            sent,
            status: Status { activity, jobs, early: self.mailbox.early() },
        }
    }
}

/// Game time per unit of real time, doubled to stay whole. At top speed nothing waits.
fn half_steps(speed: Speed) -> Option<u64> {
    match speed {
        Speed::Half => Some(1),
        Speed::Normal => Some(2),
        Speed::Double => Some(4),
        Speed::Quadruple => Some(8),
        Speed::Max => None,
    }
}
