//! Buttons.

use leptos::{prelude::*, task::spawn_local};

use super::{
    Icon,
    icon::{self, Shape},
    remark,
};
use crate::browser::files;

/// A button that never ignores a press: it acts, or it says why it cannot.
///
/// One that is not enabled stays focusable, so that the keyboard never loses its place.
#[component]
pub fn Button(
    #[prop(into)] label: Signal<String>,
    #[prop(into)] on_press: Callback<()>,
    /// Such as `primary`, `quiet`, `link` or `chip`.
    #[prop(optional)]
    class: &'static str,
    #[prop(optional, into)] icon: Option<Signal<Shape>>,
    #[prop(into, default = true.into())] enabled: Signal<bool>,
    /// What a press is told while the button is not enabled.
    #[prop(into, default = "That is not possible just now.".into())]
    why_not: Signal<String>,
    /// Makes it a button that stays down, and says whether it is down.
    #[prop(optional, into)]
    pressed: Option<Signal<bool>>,
    /// Its `data-testid`.
    #[prop(optional)]
    hook: Option<&'static str>,
) -> impl IntoView {
    let press = move |_| {
        if enabled.get_untracked() {
            on_press.run(());
        } else {
            remark(why_not.get_untracked());
        }
    };
    view! {
        <button
            class=class
            data-testid=hook
            aria-disabled=move || (!enabled.get()).then(|| "true".to_string())
            aria-pressed=move || pressed.map(|pressed| pressed.get().to_string())
            on:click=press
        >
            {icon.map(|shape| view! { <Icon shape /> })}
            <span>{move || label.get()}</span>
        </button>
    }
}

/// Copies text. Where the clipboard is off limits, as in many frames, it shows the text to copy by hand.
#[component]
pub fn CopyButton(
    label: &'static str,
    /// Asked for the text at each press.
    #[prop(into)]
    text: Callback<(), String>,
    /// What to say after “Copied”, such as what the text lacks.
    #[prop(optional)]
    caveat: Signal<String>,
) -> impl IntoView {
    let by_hand = RwSignal::new(None::<String>);
    let copy = move || {
        let text = text.run(());
        let words = format!("Copied{}", caveat.get_untracked());
        spawn_local(async move {
            if files::copy(&text).await {
                by_hand.try_set(None);
                remark(words);
            } else if by_hand.try_get_untracked().flatten().as_ref() == Some(&text) {
                // A second press puts the box away again.
                by_hand.set(None);
            } else {
                by_hand.try_set(Some(text));
            }
        });
    };
    let fallback = move || {
        let text = by_hand.get()?;
        Some(view! { <input class="by-hand" readonly aria-label="Text to copy" prop:value=text /> })
    };
    view! {
        <Button label class="tool" icon=icon::COPY on_press=copy />
        {fallback}
    }
}
