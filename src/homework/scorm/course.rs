//! A conversation with a course system, in the words of SCORM 1.2's run-time.

use super::{
    STANDARD_ROOM, SuspendData,
    suspend_data::{DOT, MOST_ROOM},
    values::{FULL_MARKS, in_spoken_order, time_span, whole_percent},
};
use crate::homework::Workbook;

const STUDENT_ID: &str = "cmi.core.student_id";
const STUDENT_NAME: &str = "cmi.core.student_name";
const CREDIT: &str = "cmi.core.credit";
const MODE: &str = "cmi.core.lesson_mode";
const ENTRY: &str = "cmi.core.entry";
const SCORE: &str = "cmi.core.score.raw";
const LOWEST_SCORE: &str = "cmi.core.score.min";
const HIGHEST_SCORE: &str = "cmi.core.score.max";
const STATUS: &str = "cmi.core.lesson_status";
const EXIT: &str = "cmi.core.exit";
const SESSION_TIME: &str = "cmi.core.session_time";
const SUSPEND_DATA: &str = "cmi.suspend_data";

/// Older news is sent again only after a failure. The student may have gone on at another computer since, and
/// a tab that was left open must not write over that.
const RECENT_SECONDS: u64 = 300;

/// The object named `API` that a course system offers to the pages that it launches.
pub trait Api {
    /// Calls a function such as `LMSCommit`. Every answer is text, and `None` means that the call threw.
    fn call(&self, function: &str, arguments: &[&str]) -> Option<String>;
}

/// One student's visit to the package.
pub struct Course {
    api: Box<dyn Api>,
    pub student_id: String,
    pub student_name: String,
    /// False in a preview or a review. Moodle stores what it is sent even then, so nothing may be sent.
    pub gives_credit: bool,
    /// What the last visit left, on any computer, and then what this one has sent.
    pub suspend_data: SuspendData,
    /// The highest score of this attempt. There is none until the student has done something.
    pub best_percent: Option<u8>,
    pub(super) is_new_attempt: bool,
    /// The longest text that the course is not known to refuse.
    room: usize,
    /// How long the page had been open when it last sent work or a score that the course did not have.
    news_at: Option<u64>,
    is_padded: bool,
    has_failed: bool,
    is_finished: bool,
}

impl Course {
    /// `None` if the course refuses to talk.
    pub fn connect(api: Box<dyn Api>) -> Option<Course> {
        let get = |name| api.call("LMSGetValue", &[name]).unwrap_or_default();
        let is_new_visit = succeeds(&*api, "LMSInitialize", &[""]);
        let student_id = get(STUDENT_ID);
        // After a reload of the frame alone, the first visit may still be open. It then still answers.
        if !is_new_visit && student_id.is_empty() {
            return None;
        }
        let suspend_data = SuspendData::read(&get(SUSPEND_DATA));
        let best_percent = whole_percent(&get(SCORE));
        let entry = get(ENTRY);
        let seems_new = entry == "ab-initio" || (entry != "resume" && best_percent.is_none());
        Some(Course {
            student_id,
            student_name: in_spoken_order(&get(STUDENT_NAME)),
            gives_credit: get(CREDIT) != "no-credit" && !["browse", "review"].contains(&&*get(MODE)),
            // Moodle still says "ab-initio" after a reload of the frame, but it then has the work.
            is_new_attempt: seems_new && suspend_data.workbook().is_none(),
            room: suspend_data.notes.cut_at.unwrap_or(MOST_ROOM),
            suspend_data,
            best_percent,
            news_at: None,
            is_padded: false,
            has_failed: false,
            is_finished: false,
            api,
        })
    }

    /// Sends the work and the best score. False means that the course refused. True is no receipt, because
    /// Moodle also says so when the line is down.
    pub fn commit(&mut self, workbook: &Workbook, percent: u8, seconds_open: u64) -> bool {
        if !self.gives_credit {
            return false;
        }
        // Some courses let a finished visit begin again.
        if self.is_finished && !succeeds(&*self.api, "LMSInitialize", &[""]) {
            return false;
        }
        self.is_finished = false;
        let before = (self.best_percent, self.suspend_data.clone());
        if percent > 0 || !workbook.work.is_blank() {
            self.best_percent = self.best_percent.max(Some(percent));
        }
        if self.has_failed {
            self.unsettle();
        }
        let status = if self.best_percent == Some(FULL_MARKS) { "completed" } else { "incomplete" };
        let answers = [
            self.best_percent.is_none_or(|best| self.set_score(&best.to_string())),
            self.set(STATUS, status),
            self.set_work(workbook),
            // Without this, some systems begin the next visit with a new, empty attempt.
            self.set(EXIT, "suspend"),
            self.set(SESSION_TIME, &time_span(seconds_open)),
            succeeds(&*self.api, "LMSCommit", &[""]),
        ];
        if self.best_percent.is_some() && (self.best_percent != before.0 || self.suspend_data != before.1) {
            self.news_at = Some(seconds_open);
        }
        self.has_failed = answers.contains(&false);
        !self.has_failed
    }

    /// Has the next commit send everything again, since an earlier one may have been lost.
    pub fn doubt(&mut self) {
        self.has_failed = true;
    }

    /// Whether the course may lack something that it was sent.
    pub fn is_in_doubt(&self, seconds_open: u64) -> bool {
        self.has_failed || self.news_at.is_some_and(|time| seconds_open < time + RECENT_SECONDS)
    }

    /// Sends what is in doubt again, and ends the visit. Brightspace's older player takes the grade only now.
    pub fn finish(&mut self, workbook: &Workbook, percent: u8, seconds_open: u64) -> bool {
        // In a preview, Moodle would store the attempt as completed, with a grade of 0.
        if !self.gives_credit || self.is_finished {
            return false;
        }
        if !self.has_failed && self.is_in_doubt(seconds_open) {
            self.unsettle();
        }
        let is_committed = self.commit(workbook, percent, seconds_open);
        self.is_finished = true;
        succeeds(&*self.api, "LMSFinish", &[""]) && is_committed
    }

    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// Moodle sends only what has changed since the last commit, even if that one was lost. So values that
    /// differ slightly go first. Two commits can arrive in either order, so this score rounds to the true
    /// one.
    fn unsettle(&mut self) {
        self.is_padded = !self.is_padded;
        let Some(best) = self.best_percent else { return };
        self.set_score(&if best == FULL_MARKS { "99.999999".into() } else { format!("{best}.000001") });
        // No status is nearly "completed", so that is risked only after a failure.
        if self.has_failed {
            self.set(STATUS, "incomplete");
        }
        self.api.call("LMSCommit", &[""]);
    }

    fn set_score(&self, score: &str) -> bool {
        // The standard lets a course do without the bounds of a score, so they may be refused.
        self.set(LOWEST_SCORE, "0");
        self.set(HIGHEST_SCORE, "100");
        self.set(SCORE, score)
    }

    /// No course says how much room it gives, so this offers less and less until a text is taken.
    fn set_work(&mut self, workbook: &Workbook) -> bool {
        loop {
            let (data, mut text) = self.suspend_data.followed_by(workbook, self.room);
            if self.is_padded {
                text.push(DOT);
            }
            let is_standard = text.len() <= STANDARD_ROOM;
            let is_given_back = || self.api.call("LMSGetValue", &[SUSPEND_DATA]).as_ref() == Some(&text);
            if self.set(SUSPEND_DATA, &text) && (is_standard || is_given_back()) {
                self.suspend_data = data;
                return true;
            }
            if is_standard || text.len() > self.room {
                return false;
            }
            self.room = text.len() - 1;
        }
    }

    fn set(&self, name: &str, value: &str) -> bool {
        succeeds(&*self.api, "LMSSetValue", &[name, value])
    }
}

fn succeeds(api: &dyn Api, function: &str, arguments: &[&str]) -> bool {
    api.call(function, arguments).is_some_and(|answer| answer == "true")
}
