//! One student's progress on the open assignment, kept on this device and in the course.

use guess_four::{
    check::{Program, StageStatus},
    homework::{Assignment, Resumed, Work, Workbook, scorm::SuspendData},
    lessons::{Attempt, Lesson},
    seed::Seed,
};
use leptos::{ev, prelude::*};

use super::reporter::{Delivery, Reporter, with_course};
use crate::{
    browser::{self, frame, listen, now, storage::Store},
    kit::on_change,
    leaving,
    page::Page,
    programs::saved::version_of,
    versions::Versions,
};

#[derive(Clone, Copy)]
pub struct Desk {
    pub assignment: StoredValue<Assignment>,
    pub progress: RwSignal<Workbook>,
    pub percent: Memo<u8>,
    pub reporter: Reporter,
    /// Whether a course says who the student is.
    pub is_in_course: bool,
    /// Whether the latest change is stored on this device.
    pub is_kept: RwSignal<bool>,
    /// Whether the latest change is in a file that was downloaded or opened.
    pub is_handed_in: RwSignal<bool>,
    pub resumed: RwSignal<Resumed>,
    /// Counts the times that other work was put in place of this, so that the task on show is built anew.
    pub replacements: RwSignal<u32>,
    /// The seed that the link gives everyone, if it gives one.
    fixed_seed: Option<Seed>,
    /// `None` where nothing may be kept.
    key: StoredValue<Option<String>>,
    /// Each exercise's earlier programs.
    shelves: StoredValue<Vec<(String, Versions)>>,
}

/// Whose work it is: a student whom a course names, or else whoever has this browser and this seed.
fn owner_of(student: Option<&Work>, fixed_seed: Option<Seed>) -> Option<String> {
    match student {
        _ if frame::is_preview() => None,
        // Guests all have the same, empty id, so each would find the work of the one before.
        Some(work) if work.student_id.is_empty() => None,
        Some(work) => Some(format!("student:{}", work.student_id)),
        None => Some(format!("seed:{}", fixed_seed.map(|seed| seed.to_string()).unwrap_or_default())),
    }
}

fn storage_key(assignment_key: &str, owner: &str) -> String {
    format!("homework:{assignment_key}:{owner}")
}

fn stored_under(key: &str) -> Option<Workbook> {
    Workbook::from_text(&Store::Device.get(key)?)
}

/// Version 1 is copied and not moved, since several links may have shared it.
fn stored_work(assignment: &Assignment, owner: &str) -> Option<Workbook> {
    let stored = stored_under(&storage_key(&assignment.key(), owner));
    stored.or_else(|| stored_under(&storage_key(&assignment.key_of_version_1()?, owner)))
}

impl Desk {
    pub fn open(page: Page, assignment: Assignment) -> Desk {
        let fixed_seed = page.common.read_untracked().seed;
        let student = with_course(|course| Work::of_student(&course.student_id, &course.student_name));
        let owner = owner_of(student.as_ref(), fixed_seed);
        let key = owner.as_ref().map(|owner| storage_key(&assignment.key(), owner));
        let is_in_course = student.is_some();
        let mut progress = match owner.and_then(|owner| stored_work(&assignment, &owner)) {
            Some(stored) => stored,
            None => Workbook::new(student.unwrap_or_else(|| blank_work(fixed_seed)), &assignment),
        };
        let from_course = with_course(|course| SuspendData::read(&course.suspend_data)).flatten();
        let resumed =
            from_course.map_or(Resumed::Wholly, |from_course| progress.resume(from_course, &assignment));

        let mut shelves = Vec::new();
        for exercise in assignment.tasks.exercises() {
            let store = if key.is_some() { Store::Device } else { Store::Memory };
            let name = format!("{}:{exercise}", key.as_deref().unwrap_or("homework"));
            shelves.push((exercise, Versions::open(store, name, "program")));
        }

        let progress = RwSignal::new(progress);
        let assignment = StoredValue::new(assignment);
        let percent = Memo::new(move |_| progress.read().percent(&assignment.read_value()));
        let desk = Desk {
            assignment,
            progress,
            percent,
            reporter: Reporter::start(progress, percent),
            is_in_course,
            is_kept: RwSignal::new(true),
            is_handed_in: RwSignal::new(true),
            resumed: RwSignal::new(resumed),
            replacements: RwSignal::new(0),
            fixed_seed,
            key: StoredValue::new(key),
            shelves: StoredValue::new(shelves),
        };
        desk.keep();
        listen(ev::storage, move |_| _ = desk.follow_other_tab());
        on_change(percent, move || frame::tell("grade", &[("percent", percent.get_untracked().into())]));
        leaving::guard(page, Signal::derive(move || desk.loss_on_leaving()));
        desk
    }

    pub fn versions(self, exercise: &str) -> Option<Versions> {
        self.shelves.read_value().iter().find(|(name, _)| name == exercise).map(|&(_, versions)| versions)
    }

    pub fn note_name(self, name: &str) {
        self.change(|progress| progress.note_name(name, now()));
    }

    pub fn note_attempt(self, lesson: &Lesson, attempt: Attempt) {
        self.change(|progress| {
            let repair = attempt.repair.clone().filter(|_| self.assignment.read_value().counts_repairs);
            progress.note_attempt(lesson, attempt, now());
            if let Some(repair) = repair {
                progress.note_repair(lesson, &repair, now());
            }
        });
        self.reporter.send();
    }

    pub fn note_program(self, exercise: &str, program: Program) {
        self.change(|progress| progress.note_program(exercise, program, now()));
        self.reporter.send_soon();
    }

    pub fn note_check(self, exercise: &str, program: &Program, statuses: &[StageStatus]) {
        if self.follow_other_tab() {
            self.progress.write().note_check(exercise, program, statuses, now());
            self.keep();
            self.reporter.send();
        }
    }

    /// Carries on from a hand-in file. Returns the titles of the lessons that could not come along.
    pub fn take_in(self, work: Work) -> Result<Vec<String>, String> {
        let assignment = self.assignment.get_value();
        let before = self.progress.get_untracked().work.programs;
        let mut left_out = Vec::new();
        if self.is_in_course {
            left_out = self.progress.write().take_in(work, &assignment, now())?;
        } else {
            self.progress.write().carry_on_from(work, &assignment, now());
        }
        for (exercise, program) in before {
            let is_replaced = self.progress.read_untracked().work.programs.get(&exercise) != Some(&program);
            if let Some(versions) = self.versions(&exercise).filter(|_| is_replaced) {
                versions.put_aside(&version_of(&program));
            }
        }
        self.resumed.set(Resumed::Wholly);
        *self.replacements.write() += 1;
        self.keep();
        self.reporter.send();
        Ok(left_out)
    }

    pub fn start_again(self) {
        for (_, versions) in self.shelves.get_value() {
            versions.clear();
        }
        self.progress.write().replace(blank_work(self.fixed_seed), &self.assignment.read_value(), now());
        *self.replacements.write() += 1;
        self.keep();
    }

    /// A tab that slept may have missed another's change, and must not write over it.
    fn change(self, change: impl FnOnce(&mut Workbook)) {
        if self.follow_other_tab() {
            change(&mut self.progress.write());
            self.is_handed_in.set(false);
            self.keep();
        }
    }

    fn keep(self) {
        let text = self.progress.read_untracked().to_text();
        self.is_kept.set(self.key.get_value().is_some_and(|key| Store::Device.set(&key, &text)));
    }

    /// The other tab has stored and sent its change already. Returns false if it has begun again.
    fn follow_other_tab(self) -> bool {
        let Some(stored) = self.key.get_value().as_deref().and_then(stored_under) else { return true };
        let own = self.progress.get_untracked();
        let merged = own.clone().merged(stored, &self.assignment.read_value());
        let is_same_sitting = merged.is_same_sitting(&own);
        if merged != own {
            self.progress.set(merged);
        }
        if !is_same_sitting {
            *self.replacements.write() += 1;
        }
        is_same_sitting
    }

    fn loss_on_leaving(self) -> Option<String> {
        let delivery = self.reporter.delivery.get();
        if delivery == Delivery::Failed {
            return Some("Your grade has not reached the course yet. Leave anyway?".into());
        }
        let is_in_the_course = matches!(delivery, Delivery::Sent { .. }) && self.reporter.has_room.get();
        if self.is_kept.get() || self.is_handed_in.get() || is_in_the_course || frame::is_preview() {
            return None;
        }
        Some("Your latest work is kept nowhere until you press “Hand in”. Leave, and lose it?".into())
    }
}

fn blank_work(fixed_seed: Option<Seed>) -> Work {
    Work::new(fixed_seed.unwrap_or_else(browser::random_seed))
}
