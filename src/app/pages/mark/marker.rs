//! The class's files and their marks, and the work of filling those in.

use guess_four::{
    course::Exercise,
    homework::{
        Assignment,
        marking::{Class, Mark, spreadsheet},
    },
    text::counted,
};
use leptos::prelude::*;

use crate::{
    browser::files::{self, ChosenFile},
    kit::{on_change, remark},
    leaving,
    page::Page,
    programs::{self, Spawned},
};

/// A check keeps one core busy, in a worker of its own. This also bounds the memory.
const CHECKS_AT_ONCE: usize = 2;

#[derive(Clone, Copy)]
pub struct Marker {
    pub assignment: Memo<Assignment>,
    pub class: RwSignal<Class>,
    /// One for each submission.
    pub marks: RwSignal<Vec<Option<Mark>>>,
    /// What went wrong with the marking itself, which is no student's fault.
    pub trouble: RwSignal<Option<String>>,
    /// Whether the assignment was taken from the files, for want of one in the link.
    pub is_assumed: RwSignal<bool>,
    page: Page,
    /// The submissions before this position are marked, or being marked.
    next: StoredValue<usize>,
    loops: StoredValue<Vec<Spawned>, LocalStorage>,
    running_loops: RwSignal<usize>,
    is_downloaded: RwSignal<bool>,
}

impl Marker {
    pub fn new(page: Page) -> Marker {
        let marker = Marker {
            assignment: page.settings(Assignment::read),
            class: RwSignal::default(),
            marks: RwSignal::default(),
            trouble: RwSignal::default(),
            is_assumed: RwSignal::new(false),
            page,
            next: StoredValue::new(0),
            loops: StoredValue::new_local(Vec::new()),
            running_loops: RwSignal::new(0),
            is_downloaded: RwSignal::new(false),
        };
        on_change(marker.assignment, move || {
            marker.stop();
            marker.marks.write().fill(None);
            marker.carry_on();
        });
        leaving::guard(page, Signal::derive(move || marker.loss_on_leaving()));
        marker
    }

    pub fn count(self) -> usize {
        self.marks.read().len()
    }

    pub fn marked(self) -> usize {
        self.marks.read().iter().flatten().count()
    }

    pub fn is_running(self) -> bool {
        self.running_loops.get() > 0
    }

    /// The files that are here are marked again for it.
    pub fn set_assignment(self, assignment: &Assignment) {
        self.is_assumed.set(false);
        self.page.replace(assignment.put_into(self.page.link.get_untracked()));
    }

    pub fn add(self, files: Vec<ChosenFile>) {
        let mut refusal = None;
        for file in files {
            refusal = self.class.write().add(&file.name, file.bytes).err().or(refusal);
        }
        let count = self.class.read_untracked().submissions.len();
        if count == self.marks.read_untracked().len() && refusal.is_none() {
            remark("Those files are here already.");
        }
        self.marks.write().resize(count, None);
        if self.assignment.read_untracked().tasks.is_empty() {
            let likeliest = self.class.read_untracked().likeliest_assignment();
            self.set_assignment(&likeliest);
            self.is_assumed.set(true);
        } else {
            self.carry_on();
        }
        self.trouble.set(refusal);
    }

    pub fn clear(self) {
        self.stop();
        self.marks.set(Vec::new());
        self.class.set(Class::default());
        if self.is_assumed.get_untracked() {
            self.set_assignment(&Assignment::default());
        }
    }

    /// The checks under way are dropped, which ends their workers.
    pub fn stop(self) {
        self.loops.set_value(Vec::new());
        self.running_loops.set(0);
        self.next.set_value(0);
    }

    /// Marks whatever has no mark yet.
    pub fn carry_on(self) {
        if self.running_loops.get_untracked() == 0 {
            self.stop();
        }
        self.trouble.set(None);
        while self.running_loops.get_untracked() < CHECKS_AT_ONCE {
            *self.running_loops.write() += 1;
            let running = programs::spawn(async move {
                self.mark_the_rest().await;
                *self.running_loops.write() -= 1;
            });
            self.loops.write_value().push(running);
        }
    }

    pub fn download(self) {
        let assignment = self.assignment.read_untracked();
        let text =
            spreadsheet(&assignment, &self.class.read_untracked().submissions, &self.marks.read_untracked());
        files::download(&assignment.file_name("marks", "csv"), "text/csv", &text);
        self.is_downloaded.set(true);
    }

    async fn mark_the_rest(self) {
        while let Some(index) = self.take_next() {
            let assignment = self.assignment.get_untracked();
            let submission = self.class.read_untracked().submissions[index].clone();
            let checked = match submission.program_to_check(&assignment) {
                Some(program) => {
                    programs::check(
                        Exercise::guess_four(),
                        program,
                        &assignment.stages(guess_four::course::GUESS_FOUR),
                        |_| (),
                    )
                    .await
                }
                None => Ok(Vec::new()),
            };
            match checked {
                Ok(statuses) => {
                    self.marks.write()[index] = Some(Mark::new(&assignment, &submission, statuses));
                    self.is_downloaded.set(false);
                }
                // The row stays unmarked, so that no student gets a zero for it.
                Err(why) => self.trouble.set(Some(format!("{} was not marked. {why}", submission.file))),
            }
        }
    }

    fn take_next(self) -> Option<usize> {
        let marks = self.marks.read_untracked();
        let index = (self.next.get_value()..marks.len()).find(|&index| marks[index].is_none())?;
        self.next.set_value(index + 1);
        Some(index)
    }

    fn loss_on_leaving(self) -> Option<String> {
        let marked = self.marked();
        if marked == 0 {
            return None;
        }
        let marks = counted(marked as u64, "mark");
        let reminder = if self.is_downloaded.get() { "" } else { " that you have not downloaded" };
        Some(format!("This page keeps nothing. Leave, and lose {marks}{reminder}?"))
    }
}
