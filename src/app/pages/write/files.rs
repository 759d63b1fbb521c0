//! The buttons that choose, open, download and delete a file.

use guess_four::{choice::Choice, course::Exercise, versions::Version};
use leptos::prelude::*;

use super::{draft::Draft, source::Source};
use crate::{
    browser::files,
    components::version_list::VersionList,
    kit::{Alert, Button, Menu, MenuOption, Notice, TextFileInput, Texts},
    writings,
};

#[component]
pub fn FileButtons(draft: Draft) -> impl IntoView {
    let options = Signal::derive(move || {
        draft.saving.track();
        let own =
            |(id, text): (String, String)| MenuOption::new(id, writings::label_of(&text)).under("Your files");
        writings::all()
            .into_iter()
            .map(own)
            .chain(Source::beginnings().iter().map(option_for))
            .collect::<Vec<_>>()
    });
    let choose = move |word: String| {
        let beginning = Source::beginnings().into_iter().find(|source| source.word() == word);
        draft.open(Some(beginning.unwrap_or(Source::Writing(word))));
    };
    let on_texts = move |texts: Texts| match texts {
        Ok(texts) => {
            for (name, text) in texts {
                if text.contains('\0') {
                    return draft.trouble.set(Some(format!("{name} is not plain text. Save it as UTF-8.")));
                }
                draft.adopt(&text);
            }
        }
        Err(why) => draft.trouble.set(Some(why)),
    };
    let download = move || {
        let text = draft.text.get();
        files::download(&writings::file_name_of(&text), "text/markdown", &text);
    };
    let unsaved = move || {
        let words = "Not saving: this browser’s storage is blocked or full. Use Download.";
        draft.is_at_risk().then(|| words.to_string())
    };
    view! {
        <div class="row files">
            <Menu
                label="File"
                options
                value=move || draft.source.read().word().to_string()
                on_choose=choose
            />
            <TextFileInput label="Open" check_size=Exercise::check_size on_texts />
            <Button label="Download" on_press=download />
            <Button
                label="Delete"
                enabled=move || draft.id().is_some()
                why_not="This is not one of your files until you change it."
                on_press=move || draft.delete()
            />
        </div>
        <Alert words=draft.trouble />
        <VersionList
            versions=draft.versions
            current=Signal::derive(move || draft.version())
            on_restore=move |version: Version| draft.put(version.kind, version.text)
        />
        <Notice words=unsaved />
    }
}

fn option_for(source: &Source) -> MenuOption {
    let (group, label) = match source {
        Source::Writing(id) => ("Your files", id.clone()),
        Source::Template(template) => ("Templates", template.label().into()),
        Source::Exercise(listing) => ("Copy an exercise", format!("Copy of “{}”", listing.title)),
        Source::Lesson { title, .. } => ("Copy a lesson", format!("Copy of “{title}”")),
    };
    MenuOption::new(source.word(), label).under(group)
}
