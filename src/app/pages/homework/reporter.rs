//! Sends the progress to the course at every change, and again whenever it may have been lost.

use std::time::Duration;

use guess_four::homework::{Workbook, scorm::Course};
use leptos::{ev, prelude::*};

use super::{
    delivery::Delivery,
    line::{self, Line},
    scorm_api::with_course,
};
use crate::{
    browser::{self, listen},
    programs::{Spawned, spawn},
};

/// A commit blocks the page until the course has answered, so typing is sent at most this often.
const TYPING_WAIT: Duration = Duration::from_secs(3);
const RETRY_WAITS: [Duration; 4] =
    [Duration::from_secs(2), Duration::from_secs(5), Duration::from_secs(10), Duration::from_secs(20)];
/// While all is well and the grade stays the same, the line is tested at most this often.
const SECONDS_BETWEEN_TESTS: u64 = 30;

thread_local! {
    static OPENED_AT: u64 = browser::now();
}

#[derive(Clone, Copy)]
pub struct Reporter {
    pub delivery: RwSignal<Delivery>,
    /// False while the course has no room for all of the work.
    pub has_room: RwSignal<bool>,
    progress: RwSignal<Workbook>,
    percent: Memo<u8>,
    /// Set while there is something to send.
    timer: StoredValue<Option<TimeoutHandle>>,
    failures: StoredValue<usize>,
    testing: StoredValue<Option<Spawned>, LocalStorage>,
    /// When a test last found the line open. Where none ever has, a failed test proves nothing.
    open_at: StoredValue<Option<u64>>,
}

impl Reporter {
    pub fn start(progress: RwSignal<Workbook>, percent: Memo<u8>) -> Reporter {
        let delivery = match with_course(|course| course.gives_credit) {
            Some(true) => Delivery::Starting,
            Some(false) => Delivery::NoCredit,
            None => Delivery::NoCourse,
        };
        let reporter = Reporter {
            delivery: RwSignal::new(delivery),
            has_room: RwSignal::new(true),
            progress,
            percent,
            timer: StoredValue::new(None),
            failures: StoredValue::new(0),
            testing: StoredValue::new_local(None),
            open_at: StoredValue::new(None),
        };
        reporter.send();

        listen(ev::online, move |_| {
            if with_course(|course| !course.is_finished() && course.is_in_doubt(seconds_open())) == Some(true)
            {
                with_course(Course::doubt);
                reporter.send();
            }
        });
        // A phone may end a hidden page without any further event.
        listen(ev::Custom::<web_sys::Event>::new("visibilitychange"), move |_| reporter.send_what_waits());
        listen(ev::pagehide, move |_| _ = reporter.tell_the_course(Course::finish));
        // Back may bring the page out of the browser's cache, after its visit has been finished.
        listen(ev::pageshow, |event| {
            if event.persisted() {
                _ = location().reload();
            }
        });
        reporter
    }

    pub fn send(self) {
        let Some(is_taken) = self.tell_the_course(Course::commit) else { return };
        let sent = Delivery::Sent(best_percent());
        let is_taken = is_taken && !line::is_offline();
        if !is_taken {
            self.fail(Delivery::Failed);
        }
        let is_fresh =
            self.open_at.get_value().is_some_and(|time| seconds_open() < time + SECONDS_BETWEEN_TESTS);
        if self.delivery.get_untracked() != sent || !is_fresh {
            self.if_the_line_is_open(Box::new(move || {
                if is_taken {
                    self.failures.set_value(0);
                    self.show(sent);
                }
            }));
        }
    }

    pub fn send_soon(self) {
        if self.timer.get_value().is_none() {
            self.send_after(TYPING_WAIT);
        }
    }

    /// Ends the visit while the page can still wait for an answer, which a closing page cannot.
    pub fn finish(self) {
        if line::is_offline() {
            return self.fail(Delivery::Failed);
        }
        self.if_the_line_is_open(Box::new(move || match self.tell_the_course(Course::finish) {
            Some(true) => self.show(Delivery::Finished(best_percent())),
            _ => self.fail(Delivery::Failed),
        }));
    }

    /// `None` where nothing may be sent.
    fn tell_the_course(self, tell: fn(&mut Course, &Workbook, u8, u64) -> bool) -> Option<bool> {
        self.stop_the_timer();
        with_course(|course| course.gives_credit).filter(|&gives_credit| gives_credit)?;
        let progress = self.progress.get_untracked();
        let is_taken =
            with_course(|course| tell(course, &progress, self.percent.get_untracked(), seconds_open()))?;
        if is_taken {
            self.has_room.set(with_course(|course| course.suspend_data.holds(&progress))?);
        }
        Some(is_taken)
    }

    fn if_the_line_is_open(self, go_ahead: Box<dyn FnOnce()>) {
        self.testing.set_value(Some(spawn(async move {
            let is_telling = self.open_at.get_value().is_some();
            match line::test().await {
                Line::Down if is_telling => self.fail(Delivery::Failed),
                Line::SignedOut if is_telling => self.fail(Delivery::SignedOut),
                line => {
                    if line == Line::Open {
                        self.open_at.set_value(Some(seconds_open()));
                    }
                    go_ahead();
                }
            }
        })));
    }

    fn fail(self, how: Delivery) {
        with_course(Course::doubt);
        let is_finished = with_course(|course| course.is_finished()) == Some(true);
        self.show(if is_finished { Delivery::Closed } else { how });
        if self.delivery.get_untracked() == Delivery::Failed && self.timer.get_value().is_none() {
            let failures = self.failures.get_value();
            self.send_after(RETRY_WAITS[failures.min(RETRY_WAITS.len() - 1)]);
            self.failures.set_value(failures + 1);
        }
    }

    fn show(self, delivery: Delivery) {
        if self.delivery.get_untracked() != Delivery::SignedOut {
            self.delivery.set(delivery);
        }
    }

    fn send_after(self, wait: Duration) {
        self.timer.set_value(set_timeout_with_handle(move || self.send_what_waits(), wait).ok());
    }

    fn send_what_waits(self) {
        if self.timer.try_get_value().flatten().is_some() {
            self.send();
        }
    }

    fn stop_the_timer(self) {
        if let Some(timer) = self.timer.get_value() {
            timer.clear();
            self.timer.set_value(None);
        }
    }
}

fn best_percent() -> Option<u8> {
    with_course(|course| course.best_percent)?
}

/// By the calendar, which goes on while a laptop sleeps.
fn seconds_open() -> u64 {
    Duration::from_millis(browser::now().saturating_sub(OPENED_AT.with(|time| *time))).as_secs()
}
