//! The editor, with the file's mistake and the button that checks it.

use guess_four::course::Mistake;
use leptos::prelude::*;

use super::{checks::Checks, draft::Draft, panes::Tab, reading::Reading};
use crate::{
    components::code_box::{COURSE_FILE, CodeBox, Cursor, LineButton},
    kit::{Button, When, bring_into_view, remark},
};

#[component]
pub fn Typing(
    draft: Draft,
    reading: Reading,
    checks: Checks,
    cursor: Cursor,
    tab: RwSignal<Tab>,
) -> impl IntoView {
    let mistake = Memo::new(move |_| reading.mistake());
    let faulty_line = Signal::derive(move || {
        let failed =
            || Some(checks.failures().first().filter(|_| checks.are_about(&draft.text.read()))?.line);
        mistake.read().as_ref().map(|mistake| mistake.line).or_else(failed)
    });
    let words = move |Mistake { line, message }| {
        view! {
            <p class="alert" data-testid="mistake" data-line=line.to_string()>
                <LineButton cursor line />
                ": "
                {message}
            </p>
        }
        .into_any()
    };
    let run = move || match reading.now() {
        Ok(manuscript) => {
            checks.start(manuscript);
            tab.set(Tab::Checks);
            bring_into_view(".write > .workbench > .pane");
        }
        Err(mistake) => remark(mistake.to_string()),
    };
    let saving = move || match draft.id() {
        Some(_) if draft.is_at_risk() => "",
        Some(_) => "Saved in this browser. ",
        None => "It is saved once you change it. ",
    };
    view! {
        <CodeBox
            cursor
            grammar=Signal::stored(COURSE_FILE)
            source=draft.text
            faulty_line
            way_out=".workbench .check"
        />
        <div role="status" class="mistakes">
            {move || mistake.get().map(words)}
        </div>
        <div class="row running">
            <Button label="Run the checks" class="primary check" on_press=run />
            <When is=checks.is_running>
                <Button label="Stop the checks" on_press=move || checks.stop() />
            </When>
            <p class="muted" id="editor-keys">
                {saving}
                "Tab indents, and Esc leaves the editor."
            </p>
        </div>
    }
}
