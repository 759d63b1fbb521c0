//! An assignment's title, instructions, language and starters.

use guess_four::{check::Language, choice::Choice};
use leptos::prelude::*;

use super::{Draft, draft::Starter};
use crate::{
    kit::{Alert, Button, Menu, MenuOption, Notice, Rows, TextArea, TextField, When, key_of, options_of},
    programs,
};

#[component]
pub fn Wording(draft: Draft) -> impl IntoView {
    let has_stages = Signal::derive(move || !draft.tasks.read().exercises().is_empty());
    view! {
        <section class="card side wording">
            <h3>"2. Say what to do"</h3>
            <TextField label="Title" value=draft.title />
            <TextArea
                label="Instructions"
                value=draft.instructions
                rows=4
                placeholder="Plain text. An address becomes a link, as does [the notes](https://…)."
            />
            <When is=has_stages>
                <ProgramFields draft />
            </When>
        </section>
    }
}

#[component]
fn ProgramFields(draft: Draft) -> impl IntoView {
    let mut languages = vec![MenuOption::new("", "The student’s choice")];
    languages.extend(options_of::<Language>());
    let keys = move || {
        let Some(language) = draft.language.get() else { return Vec::new() };
        let exercises = draft.tasks.read().exercises();
        exercises.iter().map(|exercise| key_of((exercise, language, exercises.len() == 1))).collect()
    };
    let row = move |index: usize| match (draft.tasks.read().exercises().get(index), draft.language.get()) {
        (Some(exercise), Some(language)) => {
            view! { <StarterField draft exercise=exercise.clone() language /> }.into_any()
        }
        _ => ().into_any(),
    };
    let put_aside = move || {
        let starters = draft.starters.read();
        let is_aside = |starter: &&Starter| {
            Some(starter.language) != draft.language.get() && !starter.source.trim().is_empty()
        };
        let label = starters.iter().find(is_aside)?.language.label();
        Some(format!(
            "Your starter in {label} is not given out. It is back if you choose {label} before you leave."
        ))
    };
    view! {
        <Menu
            label="Language"
            options=languages
            value=Signal::derive(move || draft.language.get().map_or("", Choice::word).to_string())
            on_choose=move |word: String| draft.language.set(Language::from_word(&word))
        />
        <Notice words=put_aside />
        <Rows keys=Signal::derive(keys) row />
    }
}

#[component]
fn StarterField(draft: Draft, exercise: String, language: Language) -> impl IntoView {
    let is_alone = draft.tasks.read_untracked().exercises().len() == 1;
    let called = draft.catalogue.read_untracked().label(&exercise);
    let label = if is_alone { "Starter".into() } else { format!("Starter for {called}") };
    let exercise = StoredValue::new(exercise);
    let is_own =
        move |starter: &Starter| starter.exercise == *exercise.read_value() && starter.language == language;
    let earlier = draft.starters.get_untracked().into_iter().find(is_own);
    let value = RwSignal::new(earlier.map(|starter| starter.source).unwrap_or_default());
    let keep = move |source: &String| {
        let mut starters = draft.starters.write();
        starters.retain(|starter| !is_own(starter));
        starters.push(Starter { exercise: exercise.get_value(), language, source: source.clone() });
    };
    Effect::watch(move || value.get(), move |source, _, _| keep(source), false);

    let trouble = RwSignal::new(None);
    let loading = StoredValue::new_local(None);
    let copy_usual_starter = move || {
        loading.set_value(Some(programs::spawn(async move {
            let usual =
                programs::exercises::set_in(&draft.assignment.get_untracked(), &exercise.get_value()).await;
            trouble.set(usual.as_ref().err().cloned());
            if let Ok(usual) = usual
                && value.read_untracked().trim().is_empty()
            {
                value.set(usual.starter(language).into());
            }
        })));
    };
    view! {
        <div class="starter side">
            <TextArea label value rows=6 placeholder="Leave it empty for the usual starter." />
            <Button
                label="Begin from the usual starter"
                class="link"
                enabled=Signal::derive(move || value.read().trim().is_empty())
                why_not="Empty the box first, so that your own starter is not lost."
                on_press=copy_usual_starter
            />
            <Alert words=trouble />
        </div>
    }
}
