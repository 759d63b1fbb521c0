//! Write: a teacher's own exercise or lesson, with the students' page beside it.

mod checks;
mod draft;
mod files;
mod findings;
mod giving;
mod panes;
mod preview;
mod reading;
mod source;
mod typing;

use guess_four::{link::Reader, text::listed};
use leptos::prelude::*;

use self::{
    checks::Checks,
    draft::Draft,
    files::FileButtons,
    panes::{Panes, TABS, Tab},
    reading::Reading,
    source::Source,
    typing::Typing,
};
use crate::{
    components::code_box::Cursor,
    kit::{StorageNote, Styles, Tabs},
    page::Page,
    writings,
};

/// The id of one of the teacher's files, and what a new one begins as.
pub fn read(reader: &mut Reader) -> (Option<String>, Option<Source>) {
    let beginnings = Source::beginnings();
    let words: Vec<&str> = beginnings.iter().map(Source::word).collect();
    let named =
        |text: &str| beginnings.iter().find(|source| source.word().eq_ignore_ascii_case(text)).cloned();
    (reader.link().get("draft").map(String::from), reader.read("from", &listed(&words, "or"), named))
}

pub fn page(page: Page) -> AnyView {
    let draft = Draft::new(page);
    let (id, beginning) = read(&mut page.link.read_untracked().reader());
    let is_elsewhere = id.as_ref().is_some_and(|id| writings::text_of(id).is_none());
    draft.open(id.filter(|_| !is_elsewhere).map(Source::Writing).or(beginning));
    if is_elsewhere {
        let words = "That file is not in this browser. To move one, use Download where it is, and Open here.";
        draft.trouble.set(Some(words.into()));
    }
    let reading = Reading::of(draft);
    let checks = Checks::new();
    let cursor = Cursor::default();
    let tab = RwSignal::new(Tab::Preview);
    view! {
        <Styles css=include_str!("../../../../style/workbench.css") />
        <Styles css=include_str!("../../../../style/handout.css") />
        <Styles css=include_str!("../../../../style/write.css") />
        <div class="stage write">
            <div class="workbench">
                <section class="writing" aria-label="Your file">
                    <h1 class="lede">"Write your own exercise or lesson"</h1>
                    <FileButtons draft />
                    <Typing draft reading checks cursor tab />
                </section>
                <Tabs
                    label="Beside the file"
                    names={TABS.iter().map(|(_, name)| *name).collect()}
                    chosen=move || tab.get() as usize
                    on_choose=move |index: usize| tab.set(TABS[index].0)
                />
                <Panes page draft reading checks cursor tab />
            </div>
            <StorageNote />
        </div>
    }
    .into_any()
}
