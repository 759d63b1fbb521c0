//! The box in which a program or a teacher's file is typed. `src/editor` has the editor itself.

use guess_four::runtime::BUILD;
use leptos::{html, prelude::*, task::spawn_local};
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

use crate::{
    browser,
    kit::{Button, TextArea, When},
};

/// The grammar of an exercise's or a lesson's file. The others are the languages' words.
pub const COURSE_FILE: &str = "course";

#[wasm_bindgen(raw_module = "js/editor.js")]
extern "C" {
    #[wasm_bindgen(catch, js_name = loadEditor)]
    async fn load_editor(build: &str) -> Result<JsValue, JsValue>;
}

#[wasm_bindgen]
extern "C" {
    type EditorModule;
    #[wasm_bindgen(method, js_name = openEditor)]
    fn open(
        module: &EditorModule,
        parent: &HtmlElement,
        grammar: &str,
        is_read_only: bool,
        on_input: &Closure<dyn Fn(String)>,
    ) -> ProgramEditor;

    type ProgramEditor;
    #[wasm_bindgen(method)]
    fn show(editor: &ProgramEditor, grammar: &str, text: &str);
    #[wasm_bindgen(method)]
    fn mark(editor: &ProgramEditor, line: u32);
    #[wasm_bindgen(method, js_name = markRun)]
    fn mark_run(editor: &ProgramEditor, lines: &[u32], handler: &str);
    #[wasm_bindgen(method, js_name = goTo)]
    fn go_to(editor: &ProgramEditor, line: u32);
    #[wasm_bindgen(method)]
    fn rewind(editor: &ProgramEditor);
}

/// The editor, with the listener that must live as long.
type Loaded = (ProgramEditor, Closure<dyn Fn(String)>);

/// Lets other views move the cursor of a box.
#[derive(Clone, Copy, Default)]
pub struct Cursor(RwSignal<Option<Loaded>, LocalStorage>);

impl Cursor {
    /// Goes to the top, and leaves the focus where it is.
    pub fn rewind(self) {
        if let Some(Some((editor, _))) = self.0.try_read_untracked().as_deref() {
            editor.rewind();
        }
    }
}

#[component]
pub fn CodeBox(
    cursor: Cursor,
    #[prop(into)] grammar: Signal<&'static str>,
    source: RwSignal<String>,
    #[prop(into)] faulty_line: Signal<Option<u32>>,
    /// The lines that ran in the step on show, and the handler that they began in.
    #[prop(optional, into)]
    ran: Signal<(Vec<u32>, String)>,
    #[prop(optional)] is_read_only: bool,
    /// Selects what Escape moves the focus to. Tab indents here, so the keyboard needs another way out.
    way_out: &'static str,
) -> impl IntoView {
    let parent = NodeRef::<html::Div>::new();
    let Cursor(loaded) = cursor;
    let has_failed = RwSignal::new(false);
    parent.on_load(move |parent| {
        spawn_local(async move {
            match load_editor(BUILD).await {
                _ if has_failed.is_disposed() => {}
                Ok(module) => {
                    let on_input = Closure::new(move |text| _ = source.try_set(text));
                    let module: EditorModule = module.unchecked_into();
                    let editor = module.open(&parent, grammar.get_untracked(), is_read_only, &on_input);
                    loaded.set(Some((editor, on_input)));
                }
                Err(_) => has_failed.set(true),
            }
        });
    });
    Effect::new(move || {
        if let Some((editor, _)) = &*loaded.read() {
            editor.show(grammar.get(), &source.get());
            editor.mark(faulty_line.get().unwrap_or(0));
            let (lines, handler) = ran.get();
            editor.mark_run(&lines, &handler);
        }
    });
    let leave = move |event: web_sys::KeyboardEvent| {
        if event.key() == "Escape" {
            browser::focus(way_out);
        }
    };
    let label = if grammar.get_untracked() == COURSE_FILE { "The file" } else { "Program" };
    view! {
        <div class="editor" node_ref=parent hidden=move || has_failed.get() on:keydown=leave />
        <When is=move || has_failed.get() && !is_read_only>
            <TextArea label value=source rows=20 />
            <p class="notice">
                "The editor could not be loaded, so this is a plain box. Reload to try again."
            </p>
        </When>
    }
}

#[component]
pub fn LineButton(cursor: Cursor, line: u32) -> impl IntoView {
    let go = move || {
        if let Some((editor, _)) = &*cursor.0.read() {
            editor.go_to(line);
        }
    };
    view! { <Button label=format!("Line {line}") class="link" on_press=go /> }
}
