//! A row of tabs.

use leptos::prelude::*;

use crate::browser;

#[component]
pub fn Tabs(
    label: &'static str,
    names: Vec<&'static str>,
    #[prop(into)] chosen: Signal<usize>,
    #[prop(into)] on_choose: Callback<usize>,
) -> impl IntoView {
    let count = names.len();
    let take_key = move |event: web_sys::KeyboardEvent| {
        let shift = match event.key().as_str() {
            "ArrowLeft" => count - 1,
            "ArrowRight" => 1,
            _ => return,
        };
        event.prevent_default();
        on_choose.run((chosen.get_untracked() + shift) % count);
        browser::focus(".tabs:focus-within [aria-selected=true]");
    };
    let tab = move |(index, name): (usize, &'static str)| {
        let is_chosen = move || (chosen.get() == index).to_string();
        view! {
            <button role="tab" aria-selected=is_chosen on:click=move |_| on_choose.run(index)>
                {name}
            </button>
        }
    };
    view! {
        <div class="tabs" role="tablist" aria-label=label on:keydown=take_key>
            {names.into_iter().enumerate().map(tab).collect_view()}
        </div>
    }
}

/// What a tab shows. It is hidden and not taken away, so the reader keeps their place in it.
#[component]
pub fn TabPanel(
    label: &'static str,
    #[prop(into)] is_shown: Signal<bool>,
    content: AnyView,
) -> impl IntoView {
    view! {
        <div class="pane-page" role="tabpanel" aria-label=label tabindex="0" hidden=move || !is_shown.get()>
            {content}
        </div>
    }
}
