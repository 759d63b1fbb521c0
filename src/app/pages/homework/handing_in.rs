//! The student's name, and the file that carries their work out of the page and back in.

use std::cell::Cell;

use guess_four::{
    choice::Choice,
    homework::{HandIn, MAX_FILE_BYTES, Work},
    text::listed,
};
use leptos::prelude::*;

use super::{Checks, Desk, course_notes::missing_work};
use crate::{
    browser::files::{self, ChosenFile},
    kit::{Alert, Button, FileInput, Notice, Question, TextField, Typing, ask},
    page::Page,
};

const OPEN_LABEL: &str = "Open a hand-in file";

thread_local! {
    /// Work that was opened on a page without tasks, on its way to the page of its own assignment.
    static ARRIVING: Cell<Option<Work>> = const { Cell::new(None) };
}

/// Opening a file, and what there is to say about it.
#[derive(Clone, Copy)]
struct Opener {
    desk: Desk,
    news: RwSignal<Option<String>>,
    trouble: RwSignal<Option<String>>,
}

#[component]
pub fn HandingIn(desk: Desk, checks: Checks) -> impl IntoView {
    let news = RwSignal::new(None);
    let trouble = RwSignal::new(None);
    let opener = Opener { desk, news, trouble };
    if let Some(work) = ARRIVING.take() {
        request_animation_frame(move || opener.ask_to_open(work));
    }
    let on_files = move |files| match hand_in_among(files) {
        Ok(hand_in) => opener.ask_to_open(hand_in.work),
        Err(why) => trouble.set(Some(why)),
    };
    let receipt = RwSignal::new(None);
    Effect::watch(
        move || (desk.is_handed_in.get(), desk.replacements.get()),
        move |&(is_handed_in, replacements), before, _| {
            if !is_handed_in || before.is_some_and(|&(_, earlier)| earlier != replacements) {
                receipt.set(None);
            }
        },
        false,
    );
    let download = move || match download_the_file(desk) {
        Ok(words) => {
            trouble.set(None);
            news.set(None);
            receipt.set(Some(words));
            checks.catch_up();
        }
        Err(why) => trouble.set(Some(why)),
    };
    let start_again = move || {
        let words = "Delete this name, these lessons and these programs from this computer?".into();
        ask(Question { words, yes: "Delete", no: "Keep them" }, move || {
            news.set(None);
            desk.start_again();
        });
    };
    view! {
        <div class="row handing-in">
            <StudentName desk />
            <Button label="Hand in" class=if desk.is_in_course { "" } else { "primary" } on_press=download />
            <FileInput label=OPEN_LABEL check_size on_files multiple=false />
            {(!desk.is_in_course)
                .then(|| view! { <Button label="Start again" class="quiet" on_press=start_again /> })}
        </div>
        <Alert words=trouble />
        <Alert words=checks.trouble />
        <Notice words=news />
        <Notice words=move || Some(format!("{} {}", receipt.get()?, forecast(desk, checks))) />
    }
}

#[component]
fn StudentName(desk: Desk) -> impl IntoView {
    let kept = Memo::new(move |_| desk.progress.read().work.student.clone());
    if desk.is_in_course {
        return view! { <b>{kept.get_untracked()}</b> }.into_any();
    }
    let value = RwSignal::new(kept.get_untracked());
    Effect::new(move || value.set(kept.get()));
    Effect::new(move || {
        let typed = value.get();
        if typed != kept.get_untracked() {
            desk.note_name(&typed);
        }
    });
    view! { <TextField label="Your name" value typing=Typing::Name /> }.into_any()
}

/// Returns what to tell the student.
fn download_the_file(desk: Desk) -> Result<String, String> {
    let hand_in = HandIn::new(&desk.assignment.read_value(), &desk.progress.read_untracked().work);
    if let Some(why) = hand_in.problem() {
        return Err(why);
    }
    let name = hand_in.file_name();
    files::download(&name, "application/json", &hand_in.to_text());
    desk.is_handed_in.set(true);

    let mut words =
        format!("Downloaded {name}. Now upload it where your teacher asked: this page sends it nowhere.");
    if hand_in.work.student.is_empty() {
        words += " It has no name in it.";
    }
    Ok(words)
}

/// What marking will make of the file that was just downloaded.
fn forecast(desk: Desk, checks: Checks) -> String {
    let missing = missing_work(desk);
    if !missing.is_empty() {
        format!("It lacks {}, so marking may give it less.", listed(&missing, "and"))
    } else if checks.is_busy() {
        "Its grade shows here once your latest changes have been checked.".into()
    } else if desk.progress.read().unchecked(&desk.assignment.read_value()).is_empty() {
        format!("Marking will give it {}%.", desk.percent.get())
    } else {
        "Your latest changes are in it but have not been checked, so marking may give another grade.".into()
    }
}

impl Opener {
    fn ask_to_open(self, work: Work) {
        let Some(progress) = self.desk.progress.try_get_untracked() else { return };
        self.trouble.set(None);
        let own = progress.work;
        if own.is_blank() || (own.lessons == work.lessons && own.programs == work.programs) {
            self.open(work);
            return;
        }
        let words = "Replace the work on this page with the work in that file?".into();
        ask(Question { words, yes: "Replace", no: "Keep this" }, move || self.open(work.clone()));
    }

    /// A file holds no verdicts, so its programs are checked again.
    fn open(self, work: Work) {
        if let Some(set) = self.desk.assignment.read_value().language
            && work.programs.values().any(|program| program.language != set)
        {
            self.trouble.set(Some(format!("That file has a program that is not in {}.", set.label())));
            return;
        }
        match self.desk.take_in(work) {
            Ok(left_out) if left_out.is_empty() => self.news.set(Some("The file is open.".into())),
            Ok(left_out) => self.news.set(Some(format!(
                "The file is open, but not all of its lessons. The course deals you other names and numbers \
                 than the link did, so solve these again here: {}.",
                listed(&left_out, "and")
            ))),
            Err(why) => self.trouble.set(Some(why)),
        }
    }
}

/// Opens a file on a page that has no tasks, by going to the assignment that the file names.
#[component]
pub fn OpenElsewhere(page: Page) -> impl IntoView {
    let trouble = RwSignal::new(None);
    let on_files = move |files| match hand_in_among(files) {
        Ok(hand_in) if hand_in.assignment.tasks.is_empty() => {
            trouble.set(Some("That file names no tasks either.".into()));
        }
        Ok(hand_in) if hand_in.assignment.lack_of_a_file().is_some() => {
            let words =
                "That file is for your teacher’s own tasks. Follow the assignment’s link, and open it there.";
            trouble.set(Some(words.into()));
        }
        Ok(hand_in) => {
            ARRIVING.set(Some(hand_in.work));
            _ = location().set_hash(&page.leading_to(hand_in.assignment.link("homework")));
        }
        Err(why) => trouble.set(Some(why)),
    };
    view! {
        <div class="row">
            <FileInput label=OPEN_LABEL check_size on_files multiple=false />
        </div>
        <Alert words=trouble />
    }
}

fn check_size(bytes: usize) -> Result<(), String> {
    if bytes > MAX_FILE_BYTES { Err("That file is too large to be a hand-in file.".into()) } else { Ok(()) }
}

fn hand_in_among(mut files: Vec<ChosenFile>) -> Result<HandIn, String> {
    HandIn::from_bytes(&files.remove(0).bytes?)
}
