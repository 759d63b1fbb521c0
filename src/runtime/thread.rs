//! A worker's loop without the worker: one actor's mailbox and scheduled jobs.
//!
//! A thread has no clock. Whoever hosts it passes the time in, in microseconds, and calls
//! [`Thread::wake`] when [`Thread::next_wake`] says. So the same code runs in a web worker, on the
//! server and on the tests' virtual clock.

use super::{
    Activity, ActorInput, AnyActor, Cause, Command, Envelope, HandlerRun, JobChange, JobLabel, Launch,
    Receipt, Report, Speed, Status, mailbox::Mailbox,
};

const MICROSECONDS_PER_MS: u64 = 1000;

/// Takes each report on its way to the main thread.
pub type ReportSink<'a> = &'a mut dyn FnMut(Report);

/// Feeds one actor its messages and jobs, one at a time.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Thread {
    mailbox: Mailbox,
    /// Oldest first.
    jobs: Vec<ScheduledJob>,
    /// The time that the host last passed in.
    clock: u64,
    speed: Speed,
    paused: bool,
    exited: bool,
    commands_done: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct ScheduledJob {
    label: JobLabel,
    /// Microseconds of game time. It goes below zero while the job is overdue, so that overdue jobs
    /// still run in the order in which they fell due.
    wait: i64,
}

/// What has happened since the last report.
#[derive(Default)]
struct News {
    delivered: Option<u32>,
    receipts: Vec<(u32, Receipt)>,
    runs: Vec<HandlerRun>,
    sent: Vec<Envelope>,
}

impl Thread {
    /// Starts the actor, and makes the first report.
    pub fn start(launch: &Launch, actor: &mut dyn AnyActor, now: u64, sink: ReportSink) -> Thread {
        let mut thread = Thread {
            mailbox: Mailbox::new(launch.game, launch.address, launch.protections),
            jobs: Vec::new(),
            clock: now,
            speed: launch.speed,
            paused: launch.paused,
            exited: false,
            commands_done: 0,
        };
        let mut news = News::default();
        thread.call_handler(actor, ActorInput::Start, Cause::Start, &mut news);
        sink(thread.report(thread.activity(actor), news));
        thread
    }

    /// Carries out one command from the main thread, and reports what came of it.
    pub fn obey(&mut self, command: Command, actor: &mut dyn AnyActor, now: u64, sink: ReportSink) {
        if self.exited {
            return;
        }
        self.advance_clock(now);
        let is_ping = command == Command::Ping;
        let mut news = News::default();
        match command {
            Command::Deliver(envelope) if envelope.game != self.mailbox.game => return,
            Command::Deliver(envelope) => self.deliver(envelope, actor, &mut news),
            Command::Acknowledge { receiver, sequence } => self.mailbox.acknowledge(receiver, sequence),
            Command::TimeOut => self.resend(&mut news),
            Command::Pause => self.paused = true,
            Command::Resume => self.paused = false,
            Command::SetSpeed(speed) => self.speed = speed,
            Command::SetProtections { protections, undelivered } => {
                self.mailbox.set_protections(protections, undelivered)
            }
            Command::RunNextJob => self.run_next_job(actor, sink, &mut news),
            Command::RunJob { older_jobs } => self.run_job(older_jobs as usize, actor, sink, &mut news),
            Command::Skip(milliseconds) => self.shorten_waits(u64::from(milliseconds) * MICROSECONDS_PER_MS),
            Command::Ping => {
                // Pings come once a second at any speed, so they also time the wait for acknowledgements.
                if !self.paused && self.mailbox.tick() {
                    self.resend(&mut news);
                }
            }
            Command::Stop => self.exit(),
            Command::Vanish => return self.exit(),
            Command::Restart => {
                self.jobs.clear();
                self.call_handler(actor, ActorInput::Start, Cause::Start, &mut news);
            }
        }
        if !is_ping {
            self.commands_done += 1;
        }
        sink(self.report(self.activity(actor), news));
    }

    /// Runs one job if it is due.
    pub fn wake(&mut self, actor: &mut dyn AnyActor, now: u64, sink: ReportSink) {
        self.advance_clock(now);
        if self.next_wake() == Some(now) {
            self.fire(actor, sink);
        }
    }

    /// Runs the next job as if its time had come.
    pub fn fire(&mut self, actor: &mut dyn AnyActor, sink: ReportSink) {
        let mut news = News::default();
        self.run_next_job(actor, sink, &mut news);
        sink(self.report(self.activity(actor), news));
    }

    /// The host's time at which the next job is due, unless there is none or the clock is paused.
    pub fn next_wake(&self) -> Option<u64> {
        if self.paused {
            return None;
        }
        let wait = self.jobs[self.next_job()?].wait.max(0) as u64;
        match percent_of_normal(self.speed) {
            Some(percent) => Some(self.clock + (wait * 100).div_ceil(percent)),
            None => Some(self.clock),
        }
    }

    pub fn has_exited(&self) -> bool {
        self.exited
    }

    fn deliver(&mut self, envelope: Envelope, actor: &mut dyn AnyActor, news: &mut News) {
        let number = envelope.number;
        let accepted = self.mailbox.accept(envelope);
        news.delivered = Some(number);
        if let Some(receipt) = accepted.receipt {
            news.receipts.push((number, receipt));
        }
        for ready in accepted.ready {
            let input = ActorInput::Receive(ready.from, &ready.payload);
            self.call_handler(actor, input, Cause::Message(ready.number), news);
        }
    }

    fn resend(&mut self, news: &mut News) {
        let copies = self.mailbox.resend();
        let messages_sent = copies.len() as u32;
        news.runs.push(HandlerRun { cause: Cause::Timeout, messages_sent, remarks: Vec::new() });
        news.sent.extend(copies);
    }

    /// The place of the job that is due first. Of two that are due together, the older goes first.
    fn next_job(&self) -> Option<usize> {
        (0..self.jobs.len()).min_by_key(|&place| self.jobs[place].wait)
    }

    fn run_next_job(&mut self, actor: &mut dyn AnyActor, sink: ReportSink, news: &mut News) {
        if let Some(place) = self.next_job() {
            self.run_job(place, actor, sink, news);
        }
    }

    fn run_job(&mut self, place: usize, actor: &mut dyn AnyActor, sink: ReportSink, news: &mut News) {
        if place >= self.jobs.len() {
            return;
        }
        let job = self.jobs.remove(place);
        // A job may take long, so the page is told before it begins.
        sink(self.report(Activity::Thinking, News::default()));
        let cause = Cause::Job { label: job.label.to_string(), older_jobs: place as u32 };
        self.call_handler(actor, ActorInput::Run(job.label), cause, news);
    }

    /// Calls one of the actor's handlers, then does what that asked for.
    fn call_handler(&mut self, actor: &mut dyn AnyActor, input: ActorInput, cause: Cause, news: &mut News) {
        let Ok(output) = actor.handle(input) else {
            let Cause::Message(number) = cause else { panic!("an actor cannot read its own job's label") };
            news.receipts.push((number, Receipt::Undecodable));
            return;
        };
        for change in output.job_changes {
            match change {
                JobChange::Schedule { job, wait_ms } => {
                    let wait = u64::from(wait_ms) * MICROSECONDS_PER_MS;
                    self.jobs.push(ScheduledJob { label: job, wait: wait as i64 });
                }
                JobChange::Cancel(label) => self.jobs.retain(|job| job.label != label),
                JobChange::CancelAll => self.jobs.clear(),
            }
        }
        let messages_sent = output.sent.len() as u32;
        news.runs.push(HandlerRun { cause, messages_sent, remarks: output.remarks });
        for (to, payload) in output.sent {
            news.sent.push(self.mailbox.seal(to, payload));
        }
    }

    fn advance_clock(&mut self, now: u64) {
        if !self.paused
            && let Some(percent) = percent_of_normal(self.speed)
        {
            self.shorten_waits(now.saturating_sub(self.clock) * percent / 100);
        }
        self.clock = now;
    }

    fn shorten_waits(&mut self, microseconds: u64) {
        for job in &mut self.jobs {
            job.wait -= microseconds as i64;
        }
    }

    fn exit(&mut self) {
        self.exited = true;
        self.jobs.clear();
    }

    fn activity(&self, actor: &dyn AnyActor) -> Activity {
        if self.exited {
            Activity::Stopped
        } else if self.jobs.is_empty() {
            Activity::Waiting(actor.waiting_for().into())
        } else {
            Activity::Sleeping
        }
    }

    fn report(&self, activity: Activity, news: News) -> Report {
        let status = Status {
            activity,
            jobs: self.jobs_soonest_first(),
            early: self.mailbox.early(),
            unacknowledged: self.mailbox.unacknowledged(),
        };
        Report {
            game: self.mailbox.game,
            from: self.mailbox.address,
            commands_done: self.commands_done,
            delivered: news.delivered,
            receipts: news.receipts,
            runs: news.runs,
            sent: news.sent,
            status,
        }
    }

    /// Each job's label, and its wait in milliseconds.
    fn jobs_soonest_first(&self) -> Vec<(String, u32)> {
        let mut sorted: Vec<(String, u32)> = Vec::new();
        for job in &self.jobs {
            let wait_ms = (job.wait.max(0) as u64 / MICROSECONDS_PER_MS) as u32;
            let place = sorted.partition_point(|&(_, other_ms)| other_ms <= wait_ms);
            sorted.insert(place, (job.label.to_string(), wait_ms));
        }
        sorted
    }
}

/// How fast game time passes, or `None` at top speed, where nothing waits.
fn percent_of_normal(speed: Speed) -> Option<u64> {
    match speed {
        Speed::Half => Some(50),
        Speed::Normal => Some(100),
        Speed::Double => Some(200),
        Speed::Quadruple => Some(400),
        Speed::Max => None,
    }
}
