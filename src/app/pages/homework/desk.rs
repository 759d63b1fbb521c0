//! One student's progress on the open assignment, kept on this device and in the course.

use guess_four::{
    check::{Program, StageStatus},
    homework::{
        Assignment, Work, Workbook,
        scorm::{Opening, Resumed},
    },
    lessons::{Attempt, Lesson},
    seed::Seed,
};
use leptos::{ev, prelude::*};

use crate::{
    browser::{self, frame, listen, now, storage::Store},
    kit::on_change,
    page::Page,
    programs::saved::version_of,
    versions::Versions,
};

/// What carries the work to a course. The desk knows no more of it, so a link downloads none of that code.
#[derive(Clone, Copy)]
pub struct Courier {
    pub send: Callback<()>,
    /// For typing, which would be too often.
    pub send_soon: Callback<()>,
    pub has_lost_some: Signal<bool>,
    pub has_brought_all: Signal<bool>,
}

#[derive(Clone, Copy)]
pub struct Desk {
    pub assignment: StoredValue<Assignment>,
    pub progress: RwSignal<Workbook>,
    pub percent: Memo<u8>,
    /// Set in a package.
    pub courier: StoredValue<Option<Courier>>,
    /// Whether a course says who the student is.
    pub is_in_course: bool,
    /// Whether the latest change is stored on this device.
    pub is_kept: RwSignal<bool>,
    /// Whether the latest change is in a file that was downloaded or opened.
    pub is_handed_in: RwSignal<bool>,
    /// What is still to be said of the course's copy.
    pub resumed: RwSignal<Resumed>,
    /// The work of an earlier attempt in the course.
    pub set_aside: StoredValue<Option<Work>>,
    /// Counts the times that other work was put in place of this, so that the task on show is built anew.
    pub replacements: RwSignal<u32>,
    /// The seed that the link gives everyone, if it gives one.
    fixed_seed: Option<Seed>,
    /// `None` where nothing may be kept.
    key: StoredValue<Option<String>>,
    /// Each exercise's earlier programs.
    shelves: StoredValue<Vec<(String, Versions)>>,
}

fn stored_under(key: &str) -> Option<Workbook> {
    Workbook::from_text(&Store::Device.get(key)?)
}

/// Outside a course, work belongs to whoever has this browser and this seed.
fn open_under_the_link(assignment: &Assignment, fixed_seed: Option<Seed>) -> Opening {
    let seed = fixed_seed.map(|seed| seed.to_string()).unwrap_or_default();
    let key_for = |assignment_key| format!("homework:{assignment_key}:seed:{seed}");
    let key = (!frame::is_preview()).then(|| key_for(assignment.key()));
    // Version 1 is copied and not moved, since several links may have shared it.
    let of_version_1 = || stored_under(&key_for(assignment.key_of_version_1()?));
    let stored = key.as_deref().and_then(|key| stored_under(key).or_else(of_version_1));
    let workbook = stored.unwrap_or_else(|| Workbook::new(blank_work(fixed_seed), assignment));
    Opening { workbook, key, resumed: Resumed::default(), set_aside: None }
}

impl Desk {
    pub fn open(page: Page, assignment: Assignment, in_course: Option<Opening>) -> Desk {
        let fixed_seed = page.common.read_untracked().seed;
        let is_in_course = in_course.is_some();
        let Opening { workbook, key, resumed, set_aside } =
            in_course.unwrap_or_else(|| open_under_the_link(&assignment, fixed_seed));

        let mut shelves = Vec::new();
        for exercise in assignment.tasks.exercises() {
            let store = if key.is_some() { Store::Device } else { Store::Memory };
            let name = format!("{}:{exercise}", key.as_deref().unwrap_or("homework"));
            let versions = Versions::open(store, name, "program");
            for draft in resumed.displaced.iter().filter(|draft| draft.exercise == exercise) {
                versions.put_aside(&version_of(&draft.program));
            }
            shelves.push((exercise, versions));
        }

        let progress = RwSignal::new(workbook.revised(&assignment));
        let assignment = StoredValue::new(assignment);
        let percent = Memo::new(move |_| progress.read().percent(&assignment.read_value()));
        let desk = Desk {
            assignment,
            progress,
            percent,
            courier: StoredValue::new(None),
            is_in_course,
            is_kept: RwSignal::new(true),
            is_handed_in: RwSignal::new(true),
            resumed: RwSignal::new(resumed),
            set_aside: StoredValue::new(set_aside),
            replacements: RwSignal::new(0),
            fixed_seed,
            key: StoredValue::new(key),
            shelves: StoredValue::new(shelves),
        };
        desk.keep();
        listen(ev::storage, move |_| _ = desk.follow_other_tab());
        on_change(percent, move || frame::tell("grade", &[("percent", percent.get_untracked().into())]));
        desk
    }

    pub fn versions(self, exercise: &str) -> Option<Versions> {
        self.shelves.read_value().iter().find(|(name, _)| name == exercise).map(|&(_, versions)| versions)
    }

    pub fn program(self, exercise: &str) -> Option<Program> {
        self.progress.read_untracked().work.programs.get(exercise).cloned()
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
        self.send();
    }

    pub fn note_program(self, exercise: &str, program: Program) {
        self.change(|progress| progress.note_program(exercise, program, now()));
        if let Some(courier) = self.courier.get_value() {
            courier.send_soon.run(());
        }
    }

    pub fn note_check(self, exercise: &str, program: &Program, statuses: &[StageStatus]) {
        if self.follow_other_tab() {
            let work = self.progress.get_untracked().work;
            // The starter takes the place of a program in a language that the teacher has since ruled out.
            let is_stranded = self.assignment.read_value().program_in(&work, exercise).is_none();
            if is_stranded && work.programs.contains_key(exercise) {
                self.progress.write().note_program(exercise, program.clone(), now());
            }
            self.progress.write().note_check(exercise, program, statuses, now());
            // A starter joins the work by being checked.
            if self.progress.read_untracked().work != work {
                self.is_handed_in.set(false);
            }
            self.keep();
            self.send();
        }
    }

    /// Carries on from a hand-in file. Returns the titles of the lessons that could not come along.
    pub fn take_in(self, work: Work) -> Result<Vec<String>, String> {
        let assignment = self.assignment.get_value();
        let before = self.progress.get_untracked().work.programs;
        let mut left_out = Vec::new();
        if self.is_in_course {
            left_out = self.progress.write().take_in(work.clone(), &assignment, now())?;
            self.resumed.write().missing.retain(|exercise| !work.programs.contains_key(exercise));
        } else {
            self.progress.write().carry_on_from(work, &assignment, now());
        }
        for (exercise, program) in before {
            let is_replaced = self.progress.read_untracked().work.programs.get(&exercise) != Some(&program);
            if let Some(versions) = self.versions(&exercise).filter(|_| is_replaced) {
                versions.put_aside(&version_of(&program));
            }
        }
        *self.replacements.write() += 1;
        self.keep();
        self.send();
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

    fn send(self) {
        if let Some(courier) = self.courier.get_value() {
            courier.send.run(());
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
        if merged.work != own.work {
            self.is_handed_in.set(false);
        }
        if merged != own {
            self.progress.set(merged);
        }
        if !is_same_sitting {
            *self.replacements.write() += 1;
        }
        is_same_sitting
    }

    pub fn loss_on_leaving(self) -> Option<String> {
        let courier = self.courier.get_value();
        if courier.is_some_and(|courier| courier.has_lost_some.get()) {
            return Some("Your latest work has not reached the course. Leave anyway?".into());
        }
        let is_in_the_course = courier.is_some_and(|courier| courier.has_brought_all.get());
        if self.is_kept.get() || self.is_handed_in.get() || is_in_the_course || frame::is_preview() {
            return None;
        }
        Some("Your latest work is kept nowhere until you press “Hand in”. Leave, and lose it?".into())
    }
}

fn blank_work(fixed_seed: Option<Seed>) -> Work {
    Work::new(fixed_seed.unwrap_or_else(browser::random_seed))
}
