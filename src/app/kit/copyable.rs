//! Text to be copied, such as a link.

use leptos::prelude::*;

use super::{CopyButton, Styles};

#[component]
pub fn Copyable(
    label: &'static str,
    button: &'static str,
    /// The `data-testid` of its box.
    hook: &'static str,
    text: Signal<String>,
) -> impl IntoView {
    view! {
        <div class="copyable">
            <Styles css=include_str!("../../../style/copyable.css") />
            <label class="field stacked">
                <span>{label}</span>
                <input type="text" readonly data-testid=hook prop:value=move || text.get() />
            </label>
            <CopyButton label=button text=move || text.get_untracked() />
        </div>
    }
}
