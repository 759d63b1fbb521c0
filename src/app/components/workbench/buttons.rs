//! The buttons above and below the editor.

use guess_four::{
    check::{Language, Program},
    choice::Choice,
    course::plain_name,
    solver::Strategy,
};
use leptos::prelude::*;

use super::Bench;
use crate::{
    browser::files::{self, ChosenFile},
    kit::{Alert, Button, FileInput, Menu, MenuOption, When, icon},
};

#[component]
pub fn FileButtons(bench: Bench, on_open: Option<Callback<Program>>) -> impl IntoView {
    let download = move || {
        let exercise = bench.exercise.read_value();
        let stem = if exercise.is_guess_four() { "player" } else { plain_name(&exercise.name) };
        let name = format!("{stem}.{}", bench.language.get().extension());
        files::download(&name, "text/plain", &bench.source.read());
    };
    let problem = RwSignal::new(None);
    let opener = on_open.map(|on_open| {
        let on_files = move |mut files: Vec<ChosenFile>| {
            let ChosenFile { name, bytes } = files.remove(0);
            // A file that names no language, such as a .txt, is taken to be in the editor's.
            let language = Language::of_file(&name).unwrap_or(bench.language.get());
            let program = bytes.and_then(|bytes| Program::from_bytes(language, &bytes));
            problem.set(program.as_ref().err().cloned());
            if let Ok(program) = program {
                on_open.run(program);
            }
        };
        view! { <FileInput label="Open a program" check_size=Program::check_size on_files multiple=false /> }
    });
    view! {
        {opener}
        <Button label="Download" on_press=download />
        <Alert words=problem />
    }
}

#[component]
pub fn RunButtons(bench: Bench) -> impl IntoView {
    let opponents = move || {
        let mut options = vec![MenuOption::new("", "Itself")];
        options.extend(
            Strategy::offered(&[])
                .into_iter()
                .map(|strategy| MenuOption::new(strategy.word(), strategy.label())),
        );
        view! {
            <Menu
                label="Against"
                options
                value=move || bench.opponent.get().map_or("", Strategy::word)
                on_choose=move |word: String| bench.opponent.set(Strategy::from_word(&word))
            />
        }
    };
    let is_busy =
        Memo::new(move |_| bench.checking.is_running.get() || bench.playing.opening.read().is_some());
    let stop = move || {
        if bench.checking.is_running.get() {
            bench.checking.stop();
        } else {
            bench.playing.clear();
        }
    };
    view! {
        <div class="row running">
            <Button label="Check" class="primary check" on_press=move || bench.check() />
            <Button label="Run" icon=icon::PLAY on_press=move || bench.run() />
            {bench.exercise.read_value().is_guess_four().then(opponents)}
            <Button label="Stop" enabled=is_busy why_not="Nothing is running." on_press=stop />
            <When is=move || bench.last_failure().is_some()>
                <Button label="Retry the failing run" on_press=move || bench.retry() />
            </When>
        </div>
        <Alert words=bench.trouble />
    }
}
