//! The file that is open. A template or a copy becomes one of the teacher's files at the first key.

use guess_four::{
    authoring::{Template, copy_of, setting_of},
    lessons::lesson_named,
    versions::Version,
};
use leptos::{ev, prelude::*};

use super::source::Source;
use crate::{
    browser::{self, listen, storage::Store},
    lazy::{Loaded, wasm_split},
    leaving,
    page::Page,
    programs::{self, Spawned, spawn},
    versions::Versions,
    writings,
};

#[derive(Clone, Copy)]
pub struct Draft {
    page: Page,
    pub source: RwSignal<Source>,
    pub text: RwSignal<String>,
    /// What the text was when it was last opened or saved.
    known_text: StoredValue<String>,
    /// How many times another text has been put in the editor.
    pub openings: RwSignal<u32>,
    /// Tells of each change in what is saved, by this tab or another.
    pub saving: Trigger,
    pub trouble: RwSignal<Option<String>>,
    pub versions: Versions,
    loading: StoredValue<Option<Spawned>, LocalStorage>,
}

impl Draft {
    pub fn new(page: Page) -> Draft {
        let draft = Draft {
            page,
            source: RwSignal::new(Source::Template(Template::Nothing)),
            text: RwSignal::default(),
            known_text: StoredValue::default(),
            openings: RwSignal::new(0),
            saving: Trigger::new(),
            trouble: RwSignal::new(None),
            versions: Versions::open(Store::Device, "write".into(), "file"),
            loading: StoredValue::new_local(None),
        };
        Effect::watch(move || draft.text.track(), move |_, _, _| draft.keep(), false);
        listen(ev::storage, move |_| draft.follow_other_tab());
        let loss = move || {
            let words = "This browser has not saved your file. Leave, and lose it?";
            draft.is_at_risk().then(|| words.to_string())
        };
        leaving::guard(page, Signal::derive(loss));
        draft
    }

    pub fn is_at_risk(self) -> bool {
        self.saving.track();
        writings::are_at_risk() || !self.versions.unstored().is_empty()
    }

    /// Without a source, it opens what was last open, or else a template.
    pub fn open(self, source: Option<Source>) {
        let source = source.or_else(|| writings::last().map(Source::Writing));
        let source = source.unwrap_or(Source::Template(Template::Python));
        match source {
            Source::Writing(ref id) => {
                let text = writings::text_of(id).unwrap_or_default();
                self.show(source, text);
            }
            Source::Template(template) => self.show(source, template.text().into()),
            Source::Lesson { name, .. } => self.loading.set_value(Some(spawn(async move {
                match text_of_lesson(name).await {
                    Ok(text) => self.show(source, text),
                    Err(_) => self.trouble.set(Some(browser::why_a_part_is_missing().await)),
                }
            }))),
            Source::Exercise(listing) => self.loading.set_value(Some(spawn(async move {
                match programs::exercises::load(listing).await {
                    Ok(exercise) => self.show(source, copy_of(&exercise.text)),
                    Err(why) => self.trouble.set(Some(format!("The exercise is not here. {why}"))),
                }
            }))),
        }
    }

    /// A file from the disk takes the place of the one of its name, which becomes an earlier version.
    pub fn adopt(self, text: &str) {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let name = setting_of(&text, "name");
        let mut namesakes = writings::all();
        namesakes.retain(|(_, other)| name.is_some() && setting_of(other, "name") == name);
        namesakes.sort_by_key(|(id, _)| Some(id) == self.id().as_ref());
        self.put(namesakes.pop().map_or_else(new_id, |(id, _)| id), text);
    }

    /// Puts a text in one of the teacher's files, and opens that.
    pub fn put(self, id: String, text: String) {
        let earlier = writings::text_of(&id).filter(|earlier| *earlier != text);
        self.put_aside(id.clone(), earlier, move || {
            writings::keep(&id, &text);
            self.show(Source::Writing(id.clone()), text.clone());
        });
    }

    /// It stays among the earlier versions.
    pub fn delete(self) {
        let Some(id) = self.id() else { return };
        self.put_aside(id.clone(), writings::text_of(&id), move || {
            writings::delete(&id);
            self.open(None);
        });
    }

    pub fn id(self) -> Option<String> {
        match self.source.get() {
            Source::Writing(id) => Some(id),
            _ => None,
        }
    }

    pub fn version(self) -> Version {
        version_of(&self.id().unwrap_or_default(), &self.text.read())
    }

    fn put_aside(self, id: String, text: Option<String>, go_ahead: impl Fn() + Send + Sync + 'static) {
        let work = text.iter().filter(|text| !text.trim().is_empty()).map(|text| version_of(&id, text));
        let before = writings::text_of(&id);
        self.versions.replace(work.collect(), move || {
            // The editor stays usable while a question is open.
            if let Some(newer) = writings::text_of(&id).filter(|now| Some(now) != before.as_ref()) {
                self.versions.put_aside(&version_of(&id, &newer));
            }
            go_ahead();
        });
    }

    fn show(self, source: Source, text: String) {
        self.loading.set_value(None);
        self.trouble.set(None);
        self.known_text.set_value(text.clone());
        self.text.set(text);
        self.set_source(source);
        *self.openings.write() += 1;
        self.saving.notify();
    }

    fn set_source(self, source: Source) {
        let mut link = self.page.link.get_untracked().without(&["draft", "from"]);
        if let Source::Writing(id) = &source {
            writings::note_as_last(id);
            link.set("draft", id);
        } else {
            link.set("from", source.word());
        }
        self.page.replace(link);
        self.source.set(source);
    }

    fn keep(self) {
        let text = self.text.get_untracked();
        if text == *self.known_text.read_value() {
            return;
        }
        let id = untrack(|| self.id());
        let is_new = id.is_none();
        let id = id.unwrap_or_else(new_id);
        writings::keep(&id, &text);
        self.known_text.set_value(text);
        if is_new {
            self.set_source(Source::Writing(id));
        }
        self.saving.notify();
    }

    /// Two tabs are two windows on one text, so neither can overwrite the other's work with older.
    fn follow_other_tab(self) {
        if let Some(text) = self.id().and_then(|id| writings::text_of(&id))
            && text != *self.known_text.read_value()
        {
            self.known_text.set_value(text.clone());
            self.text.set(text);
        }
        self.saving.notify();
    }
}

/// The time, so that ids sort by age.
#[wasm_split(lessons, fallible)]
fn text_of_lesson(name: &'static str) -> Loaded<String> {
    Ok(lesson_named(name).map(|lesson| lesson.text.clone()).unwrap_or_default())
}

fn new_id() -> String {
    let mut id = browser::now();
    while writings::text_of(&id.to_string()).is_some() {
        id += 1;
    }
    id.to_string()
}

/// Its kind is the id of the file that it goes back to.
fn version_of(id: &str, text: &str) -> Version {
    Version::new(id, &writings::label_of(text), text)
}
