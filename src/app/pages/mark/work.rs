//! The work of marking: laying out a row for each student, and then filling in the marks.

use std::cell::Cell;

use futures_util::future::join;
use gloo_timers::callback::Timeout;
use guess_four::homework::{
    Assignment,
    marking::{Check, Class, Findings, Mark, Scheme, Sheet, Submission, Verdicts, compare},
};
use leptos::prelude::*;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;

use super::{
    marker::{Arrival, Marker},
    showing::Screen,
};
use crate::{
    browser,
    kit::remark,
    lazy::{Loaded, wasm_split},
    programs::{self, exercises},
};

/// Lessons are replayed on the main thread, which must be let go of this often to draw the page.
const LONGEST_STRETCH_MS: f64 = 50.0;

/// The code that compares programs and replays lessons, which is downloaded once there are files.
#[derive(Clone, Copy)]
struct Tools {
    compare: fn(&Scheme, &[Submission]) -> Vec<Findings>,
    mark: fn(&Scheme, &Submission, &Verdicts) -> Result<Mark, Box<Check>>,
}

#[wasm_split(marks, fallible)]
fn load_tools() -> Loaded<Tools> {
    Ok(Tools { compare, mark: Mark::of })
}

impl Marker {
    /// Marks whatever has no mark yet.
    pub fn start(self) {
        self.is_running.set(true);
        self.is_laid_out.set(false);
        self.running.set_value(Some(programs::spawn(async move {
            if let Err(why) = self.mark_all().await {
                self.trouble.set(Some(why));
            }
            self.is_running.set(false);
        })));
    }

    /// The checks under way are dropped, which ends their workers. The stages that they finished are kept.
    pub fn stop(self) {
        self.running.set_value(None);
        self.is_running.set(false);
    }

    async fn mark_all(self) -> Result<(), String> {
        self.shelf.open(&untrack(|| self.shelf_name())).await;
        let arrivals = std::mem::take(&mut *self.arrivals.write_value());
        for arrival in arrivals {
            self.take_in(arrival);
        }
        let class = self.shelf.book.read_untracked().class.clone();
        if class.uploads.is_empty() {
            return Ok(());
        }
        self.shelf.label(&Screen::class_in(self.page.link.get_untracked()));

        let scheme = scheme_of(self.assignment.get_untracked()).await?;
        let Ok(tools) = load_tools().await else { return Err(browser::why_a_part_is_missing().await) };
        self.lay_out(tools, scheme, &class);
        // A check keeps one core busy, in a worker of its own. Two at once also bound the memory.
        let next = Cell::new(0);
        join(self.mark_the_rest(tools, &next), self.mark_the_rest(tools, &next)).await;
        Ok(())
    }

    fn lay_out(self, tools: Tools, scheme: Scheme, class: &Class) {
        let submissions = class.submissions(&scheme);
        let findings = (tools.compare)(&scheme, &submissions);
        let mut sheet = Sheet::new(scheme, submissions, findings);
        sheet.take_marks_of(&self.sheet.read_untracked());
        let book = self.shelf.book.read_untracked();
        for row in &mut sheet.rows {
            row.by_hand = book.by_hand.get(&row.submission.key).cloned().unwrap_or_default();
        }
        self.sheet.set(sheet);
        self.is_laid_out.set(true);
    }

    fn take_in(self, Arrival { book, moved_from }: Arrival) {
        let count_before = untrack(|| self.file_count());
        let joined = self.shelf.book.write().join(book);
        match joined {
            Ok(entries) => self.shelf.keep(&entries, moved_from.as_deref()),
            Err(why) => return self.trouble.set(Some(why)),
        }
        if untrack(|| self.file_count()) == count_before {
            remark("Those files are here already.");
        }
    }

    /// The rows before `next` are marked, or being marked.
    async fn mark_the_rest(self, tools: Tools, next: &Cell<usize>) {
        let mut stretch_began = browser::milliseconds();
        while next.get() < self.sheet.read_untracked().rows.len() {
            let position = next.replace(next.get() + 1);
            while let Some(check) = self.mark_or_ask(tools, position) {
                // The row stays unmarked, so that no student gets a zero for it.
                if let Err(why) = self.make(check).await {
                    let student = self.sheet.read_untracked().rows[position].submission.student.clone();
                    self.trouble.set(Some(format!("{student} was not marked. {why}")));
                    break;
                }
                stretch_began = browser::milliseconds();
            }
            if browser::milliseconds() - stretch_began > LONGEST_STRETCH_MS {
                let_the_page_draw().await;
                stretch_began = browser::milliseconds();
            }
        }
    }

    /// Gives a row its mark, unless a check must come first.
    fn mark_or_ask(self, tools: Tools, position: usize) -> Option<Check> {
        let sheet = self.sheet.read_untracked();
        let row = sheet.rows.get(position).filter(|row| row.mark.is_none())?;
        let marked = (tools.mark)(&sheet.scheme, &row.submission, &self.shelf.book.read_untracked().verdicts);
        drop(sheet);
        match marked {
            Ok(mark) => self.sheet.write().rows[position].mark = Some(mark),
            Err(check) => return Some(*check),
        }
        None
    }

    async fn make(self, check: Check) -> Result<(), String> {
        let own = check.clone();
        let note = move |statuses: &[_]| {
            let news = self.shelf.book.write_untracked().verdicts.note(&own, statuses);
            if let Some(entry) = news {
                self.shelf.keep(&[entry], None);
            }
        };
        note(&programs::check(&check.exercise, &check.program, &check.stages, note.clone()).await?);
        Ok(())
    }
}

async fn scheme_of(assignment: Assignment) -> Result<Scheme, String> {
    if assignment.tasks.is_empty() {
        return Err(
            "These files cannot say what they are to be marked by. Paste the assignment’s link.".into()
        );
    }
    if let Some(why) = assignment.lack_of_a_file() {
        return Err(why);
    }
    let mut exercises = Vec::new();
    for name in assignment.tasks.exercises() {
        exercises.push(exercises::set_in(&assignment, &name).await?);
    }
    Ok(Scheme::new(assignment, exercises))
}

async fn let_the_page_draw() {
    let pause = js_sys::Promise::new(&mut |resolve, _| {
        Timeout::new(0, move || _ = resolve.call0(&JsValue::NULL)).forget();
    });
    _ = JsFuture::from(pause).await;
}
