//! The box in which a program is typed, with its mistakes beneath it.

use guess_four::{
    check::{Language, Program, ProgramError},
    choice::Choice,
};
use leptos::prelude::*;

use crate::{
    browser,
    components::code_box::{CodeBox, Cursor, LineButton},
    kit::{PythonNote, When},
};

#[component]
pub fn Editor(
    language: Signal<Language>,
    source: RwSignal<String>,
    error: Memo<Option<ProgramError>>,
    /// The lines that ran in the step on show, and the handler that they began in.
    ran: Memo<(Vec<u32>, String)>,
    is_read_only: bool,
) -> impl IntoView {
    let cursor = Cursor::default();
    // A program that cannot be changed is on the students' page inside Write, which has a button of its own.
    let way_out = if is_read_only { ".students-page .check" } else { ".workbench .check" };
    let grammar = Signal::derive(move || language.get().word());
    let faulty_line = Signal::derive(move || error.read().as_ref()?.line);
    let hints = Memo::new(move |_| {
        Program::new(language.get(), &source.read()).map(|program| program.hints()).unwrap_or_default()
    });
    let is_python = Memo::new(move |_| language.get() == Language::Python);
    Effect::new(move || {
        if is_python.get() {
            browser::python::fetch();
        }
    });
    view! {
        <CodeBox cursor grammar source faulty_line ran is_read_only way_out />
        <div role="alert" class="mistakes" hidden=move || error.read().is_none()>
            {move || {
                error
                    .get()
                    .map(|mistake| view! { <Mistake mistake cursor class="alert" hook="program-error" /> })
            }}
        </div>
        {move || {
            hints
                .get()
                .into_iter()
                .map(|mistake| view! { <Mistake mistake cursor class="notice" hook="program-hint" /> })
                .collect_view()
        }}
        <When is={!is_read_only}>
            <p class="muted" id="editor-keys">
                "Tab indents, and Esc leaves the editor. "
                <When is=is_python>
                    <PythonNote />
                </When>
            </p>
        </When>
    }
}

#[component]
fn Mistake(mistake: ProgramError, cursor: Cursor, class: &'static str, hook: &'static str) -> impl IntoView {
    let way_there = mistake.line.map(|line| {
        view! {
            <LineButton cursor line />
            ": "
        }
    });
    view! {
        <p class=class data-testid=hook data-line=mistake.line.map(|line| line.to_string())>
            {way_there}
            {mistake.message}
        </p>
    }
}
