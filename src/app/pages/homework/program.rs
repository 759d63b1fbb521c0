//! The task of writing a program, which earns all the stages that are set of one exercise.

use guess_four::{
    check::{Language, Program},
    choice::Choice,
    course::Exercise,
};
use leptos::prelude::*;

use super::{Checks, Desk};
use crate::{
    components::{
        version_list::VersionList,
        workbench::{Bench, Tab, Workbench},
    },
    kit::{Alert, Button, Menu, Notice, options_of, remark},
    page::Page,
    programs::{
        self,
        saved::{program_of, version_of},
    },
};

#[component]
pub fn ProgramTask(page: Page, desk: Desk, checks: Checks, name: String) -> impl IntoView {
    let name = StoredValue::new(name);
    let loaded = RwSignal::new(None);
    let loading = StoredValue::new_local(None);
    let load = move || {
        loaded.set(None);
        loading.set_value(Some(programs::spawn(async move {
            let exercise = programs::exercises::set_in(&desk.assignment.get_value(), &name.get_value()).await;
            loaded.set(Some(exercise));
        })));
    };
    load();
    move || match loaded.get() {
        Some(Ok(exercise)) => untrack(|| view! { <OpenProgram page desk checks exercise /> }.into_any()),
        Some(Err(why)) => view! {
            <div class="row">
                <Alert words=Some(format!("The exercise is not here. {why}")) />
                <Button label="Try again" on_press=load />
            </div>
        }
        .into_any(),
        None => view! {
            <p class="on-its-way muted" role="status">
                "Loading…"
            </p>
        }
        .into_any(),
    }
}

#[component]
fn OpenProgram(page: Page, desk: Desk, checks: Checks, exercise: Exercise) -> impl IntoView {
    let fixed_language = desk.assignment.read_value().language;
    let stages = desk.assignment.read_value().stages(&exercise.name);
    let name = StoredValue::new(exercise.name.clone());
    let stored = StoredValue::new(exercise.clone());
    let starter = move |language| desk.assignment.read_value().first_program(&stored.read_value(), language);
    let written = move || {
        desk.assignment.read_value().program_in(&desk.progress.read().work, &name.read_value()).cloned()
    };
    let first_language = exercise.first_language(Language::Python);
    let kept = Memo::new(move |_| written().unwrap_or_else(|| starter(first_language)));
    let language = Signal::derive(move || kept.read().language);
    let source = editable_source(desk, name, kept);

    let Some(versions) = desk.versions(&exercise.name) else { return ().into_any() };
    // The teacher has changed the language since this was written.
    if let Some(stranded) = desk.progress.read_untracked().work.programs.get(&exercise.name)
        && untrack(written).is_none()
    {
        versions.put_aside(&version_of(stranded));
    }
    let on_open = Callback::new(move |program: Program| {
        if let Some(set) = fixed_language.filter(|&set| set != program.language) {
            return remark(format!("This assignment is in {}.", set.label()));
        }
        let current = kept.get_untracked();
        let is_work = current != program && current != starter(current.language);
        let work = Vec::from_iter(is_work.then(|| version_of(&current)));
        // While a question is open, the student may type on, or open another task.
        let (name, asked_about) = (name.get_value(), desk.program(&name.read_value()));
        versions.replace(work, move || {
            if let Some(typed) = desk.program(&name).filter(|typed| Some(typed) != asked_about.as_ref()) {
                versions.put_aside(&version_of(&typed));
            }
            desk.note_program(&name, program.clone());
        });
    });
    let choose_language = move |word: String| {
        if let Some(chosen) = Language::from_word(&word) {
            on_open.run(starter(chosen));
        }
    };
    let title = exercise.title.clone();
    let begins_with_handout = !exercise.is_guess_four() && untrack(written).is_none();
    let mut bench = Bench::new(page, exercise, stages, language, source);
    bench.checking = checks.of(&name.read_value()).unwrap_or(bench.checking);
    if begins_with_handout {
        bench.tab.set(Tab::Handout);
    }
    let checked = Memo::new(move |_| {
        written()?;
        desk.progress.read().checked(&name.read_value()).cloned()
    });
    let passed = Signal::derive(move || checked.get().unwrap_or_default().passed);
    let failed = Signal::derive(move || checked.get().unwrap_or_default().failed);
    let unearned = move || {
        let statuses = bench.checking.statuses.read();
        let mut verdicts = statuses.iter().filter_map(|status| status.verdict.as_ref());
        let words = "A program that only chooses guesses earns no stage. Write the handlers yourself.";
        verdicts.any(|verdict| verdict.is_pass() && !verdict.is_earned()).then(|| words.to_string())
    };
    let language_menu = move || {
        let value = Signal::derive(move || language.get().word().to_string());
        view! { <Menu label="Language" options={options_of::<Language>()} value on_choose=choose_language /> }
    };
    view! {
        <h2 class="task-title">
            {title} " " <span class="muted">"One “Check” tries every stage."</span>
        </h2>
        <Notice words=Signal::derive(unearned) />
        <VersionList
            versions
            current=Signal::derive(move || version_of(&kept.read()))
            on_restore=move |version| on_open.run(program_of(version))
        />
        <Workbench bench on_open passed failed>
            {fixed_language.is_none().then(language_menu)}
            <Button label="Starter" on_press=move || on_open.run(starter(language.get_untracked())) />
        </Workbench>
    }
    .into_any()
}

/// The editor's text. Typing is kept, and a program from a file or another tab shows.
fn editable_source(desk: Desk, exercise: StoredValue<String>, kept: Memo<Program>) -> RwSignal<String> {
    let source = RwSignal::new(kept.get_untracked().source);
    Effect::watch(
        move || source.get(),
        move |typed, _, _| {
            let program = kept.get_untracked();
            if *typed != program.source {
                desk.note_program(&exercise.get_value(), Program { source: typed.clone(), ..program });
            }
        },
        false,
    );
    Effect::new(move || {
        let text = kept.get().source;
        if *source.read_untracked() != text {
            source.set(text);
        }
    });
    source
}
