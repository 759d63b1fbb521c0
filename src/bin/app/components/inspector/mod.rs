//! The inspector: a view of the relay's trace, the same for every game.

mod diagram;
mod experiments;
mod threads;

use guess_four::{relay::Input, trace::Trace};
use leptos::{ev, prelude::*};

use super::fields::button;
use crate::{
    browser::{self, files, listen},
    session::Session,
};

pub fn inspector(session: Session, own_experiments: Option<Callback<(), AnyView>>) -> AnyView {
    let length = session.memo(|table| table.trace.rows.len());
    let position = move || session.position.get().unwrap_or(length.get());
    let go_to =
        move |position: usize| session.position.set((position < length.get_untracked()).then_some(position));
    listen(ev::keydown, move |event| {
        // A clicker sends Page Up and Page Down to whatever was used last. With Ctrl, they switch tabs.
        let is_ours = (event.key().starts_with("Page") && !event.ctrl_key())
            || (event.key() == " " && browser::is_within(&event, ".timeline"));
        if browser::is_typing(&event) && !is_ours {
            return;
        }
        match &event.key()[..] {
            "ArrowRight" | "PageDown" if session.position.get().is_some() => go_to(position() + 1),
            "ArrowRight" | "PageDown" => session.press(Input::Step),
            "ArrowLeft" | "PageUp" => go_to(position().saturating_sub(1)),
            " " if !browser::is_within(&event, "button,summary,[type=checkbox]") => {
                session.press(if session.with(|table| table.relay.paused) == Some(true) {
                    Input::Resume
                } else {
                    Input::Pause
                });
            }
            _ => return,
        }
        event.prevent_default();
    });
    let export = move |label, file, media_type, write: fn(&Trace) -> String| {
        let save = move || _ = session.with(|table| files::download(file, media_type, &write(&table.trace)));
        button(label, save).enabled(move || length.get() > 0).view()
    };
    // After a click, as against a key, a presenter's next Space should pause and not press the button again.
    let release_focus = |event: web_sys::MouseEvent| {
        if event.detail() > 0 && browser::is_within(&event, "button,[type=checkbox]") {
            browser::focus(".message-details");
        }
    };
    view! {
        <section class="inspector" aria-label="Inspector" on:click=release_focus>
            {threads::threads(session)}
            {experiments::stall(session)}
            {diagram::diagram(session)}
            <div class="timeline">
                <input
                    type="range"
                    aria-label="Timeline"
                    min="0"
                    max=move || length.get().to_string()
                    prop:value=move || position().to_string()
                    on:input=move |event| go_to(event_target_value(&event).parse().unwrap_or(0))
                />
                <span>{move || format!("{} / {}", position(), length.get())}</span>
                {button("Present", move || session.position.set(None)).enabled(move || session.position.get().is_some()).view()}
            </div>
            <div class="inspector-tools" role="group" aria-label="Experiments">
                {experiments::buttons(session)} {own_experiments.map(|view| view.run(()))}
            </div>
            <div class="inspector-tools">
                {export("Export SVG", "guess-four-diagram.svg", "image/svg+xml", Trace::svg)}
                {export("Export Mermaid", "guess-four-diagram.mmd", "text/plain", Trace::mermaid)}
                {export("Export JSON", "guess-four-trace.json", "application/json", Trace::json)}
            </div>
        </section>
    }
    .into_any()
}
