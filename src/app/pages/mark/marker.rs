//! The class's files and their marks, as reactive state.

use guess_four::{
    homework::{
        Assignment,
        marking::{ByHand, Class, Entry, Markbook, Sheet},
    },
    text::counted,
};
use leptos::prelude::*;

use super::shelf::Shelf;
use crate::{
    browser::{self, files::ChosenFile},
    kit::{Question, ask, on_change},
    leaving,
    page::Page,
    programs::Spawned,
};

/// In the address while the assignment is only a guess from the files. It names their shelf, so that they do
/// not mix with another class for which the same was guessed.
pub const ASSUMED: &str = "assumed";

/// Files on their way to the shelf, which may not be open yet.
pub(super) struct Arrival {
    pub book: Markbook,
    /// The shelf that they leave.
    pub moved_from: Option<String>,
}

#[derive(Clone, Copy)]
pub struct Marker {
    pub page: Page,
    pub assignment: Memo<Assignment>,
    pub shelf: Shelf,
    pub sheet: RwSignal<Sheet>,
    /// What went wrong with the marking itself, which is no student's fault.
    pub trouble: RwSignal<Option<String>>,
    pub is_running: RwSignal<bool>,
    /// Whether the sheet has a row for all that has arrived.
    pub is_laid_out: RwSignal<bool>,
    pub(super) arrivals: StoredValue<Vec<Arrival>>,
    pub(super) running: StoredValue<Option<Spawned>, LocalStorage>,
}

impl Marker {
    pub fn new(page: Page) -> Marker {
        let marker = Marker {
            page,
            assignment: page.settings(Assignment::read),
            shelf: Shelf::new(),
            sheet: RwSignal::default(),
            trouble: RwSignal::default(),
            is_running: RwSignal::new(false),
            is_laid_out: RwSignal::new(false),
            arrivals: StoredValue::default(),
            running: StoredValue::new_local(None),
        };
        on_change(Memo::new(move |_| (marker.assignment.get(), marker.shelf_name())), move || {
            marker.sheet.set(Sheet::default());
            marker.start();
        });
        leaving::guard(page, Signal::derive(move || marker.loss_on_leaving()));
        marker
    }

    pub fn file_count(self) -> usize {
        self.shelf.book.read().class.uploads.len()
    }

    pub fn marked(self) -> usize {
        self.sheet.read().rows.iter().filter(|row| row.mark.is_some()).count()
    }

    pub fn is_finished(self) -> bool {
        self.is_laid_out.get() && self.marked() == self.sheet.read().rows.len()
    }

    /// Whether the assignment was taken from the files, for want of one in the link.
    pub fn is_assumed(self) -> bool {
        !self.page.get(ASSUMED).is_empty()
    }

    pub fn add(self, files: Vec<ChosenFile>) {
        let mut class = Class::default();
        let mut refusal = None;
        for file in files {
            refusal = class.add(&file.name, file.bytes).err().or(refusal);
        }
        if self.assignment.read_untracked().tasks.is_empty() && !untrack(|| self.is_assumed()) {
            let link =
                class.likeliest_assignment().unwrap_or_default().put_into(self.page.link.get_untracked());
            self.page.replace(link.with(ASSUMED, &Assignment::new_id(browser::random_seed())));
        }
        self.receive(Markbook { class, ..Markbook::default() }, None);
        self.trouble.set(refusal);
    }

    /// Files that came before their assignment go with it. Those of another assignment stay with that one,
    /// unless the teacher says that its link was the wrong one.
    pub fn set_assignment(self, assignment: &Assignment) {
        let (was_assumed, shelf) = (untrack(|| self.is_assumed()), self.shelf.name());
        let earlier = self.assignment.read_untracked().heading().to_string();
        let book = self.shelf.book.get_untracked();
        self.trouble.set(None);
        self.page.replace(assignment.put_into(self.page.link.get_untracked()).with(ASSUMED, ""));
        if book.class.uploads.is_empty() || shelf == assignment.key() {
            return;
        }
        if was_assumed {
            return self.receive(book, Some(shelf));
        }
        let files = counted(book.class.uploads.len() as u64, "file");
        let words =
            format!("“{earlier}” keeps its {files} and their marks. Mark them for this assignment too?");
        let without_hand_marks =
            Markbook { class: book.class, verdicts: book.verdicts, ..Markbook::default() };
        ask(Question { words, yes: "Mark them", no: "Start empty" }, move || {
            self.receive(without_hand_marks.clone(), None)
        });
    }

    pub fn set_by_hand(self, key: &str, by_hand: ByHand) {
        if let Some(row) = self.sheet.write().rows.iter_mut().find(|row| row.submission.key == key) {
            row.by_hand = by_hand.clone();
        }
        self.shelf.note(Entry::ByHand(key.into(), by_hand));
    }

    /// A watchdog may have left a stage undecided only because this computer was busy or asleep.
    pub fn check_again(self, position: usize) {
        let mut sheet = self.sheet.write();
        let mark = sheet.rows.get_mut(position).and_then(|row| row.mark.take());
        for counted in mark.iter().flat_map(|mark| &mark.programs) {
            if let Some(exercise) = sheet.scheme.exercise(&counted.exercise) {
                let entry = self.shelf.book.write().verdicts.forget(exercise, &counted.program);
                self.shelf.keep(&[entry], None);
            }
        }
        drop(sheet);
        self.start();
    }

    pub fn clear(self) {
        self.stop();
        self.arrivals.write_value().clear();
        self.sheet.set(Sheet::default());
        self.trouble.set(None);
        self.shelf.clear();
        if untrack(|| self.is_assumed()) {
            self.set_assignment(&Assignment::default());
        }
    }

    pub(super) fn shelf_name(self) -> String {
        if self.is_assumed() {
            format!("{ASSUMED} {}", self.page.get(ASSUMED))
        } else {
            self.assignment.read().key()
        }
    }

    fn receive(self, book: Markbook, moved_from: Option<String>) {
        self.arrivals.write_value().push(Arrival { book, moved_from });
        self.start();
    }

    fn loss_on_leaving(self) -> Option<String> {
        let marked = self.marked();
        (self.shelf.has_failed.get() && marked > 0).then(|| {
            format!("This browser could not keep them. Leave, and lose {}?", counted(marked as u64, "mark"))
        })
    }
}
