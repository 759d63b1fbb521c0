//! Labelled form fields, and buttons.

use guess_four::text::{Named, capitalised};
use leptos::prelude::*;

use super::icon::Icon;
use crate::browser::files;

/// Each option's value and its words.
pub type Options = Vec<(String, String)>;

pub fn options<T: Named>() -> Options {
    T::all().map(|choice| (choice.name().into(), capitalised(choice.name()))).collect()
}

pub fn menu(label: &str, options: Options, value: Signal<String>, choose: Callback<String>) -> AnyView {
    grouped_menu(label, vec![("", options)], value, choose)
}

pub fn grouped_menu(
    label: &str,
    groups: Vec<(&'static str, Options)>,
    value: Signal<String>,
    choose: Callback<String>,
) -> AnyView {
    let option = move |(own, words): (String, String)| view! { <option value=own.clone() prop:selected=move || *value.read() == own>{words}</option> };
    let group = move |(title, options): (&'static str, Options)| {
        let options = options.into_iter().map(option).collect_view();
        if title.is_empty() {
            options.into_any()
        } else {
            view! { <optgroup label=title>{options}</optgroup> }.into_any()
        }
    };
    view! {
        <label class="field">
            <span>{label.to_string()}</span>
            <select aria-label=label.to_string() on:change=move |event| choose.run(event_target_value(&event))>
                {groups.into_iter().map(group).collect_view()}
            </select>
        </label>
    }
    .into_any()
}

pub fn switch(label: &'static str, on: Signal<bool>, turn: Callback<bool>) -> AnyView {
    view! {
        <label class="switch">
            <input type="checkbox" prop:checked=move || on.get() on:change=move |event| turn.run(event_target_checked(&event)) />
            {label}
        </label>
    }
    .into_any()
}

#[derive(Clone, Copy, PartialEq)]
pub enum Typing {
    Words,
    Digits,
    Name,
    Username,
    Password,
}

pub fn text(label: &str, typing: Typing, value: RwSignal<String>) -> AnyView {
    view! {
        <label class="field">
            <span>{label.to_string()}</span>
            <input
                type=if typing == Typing::Password { "password" } else { "text" }
                inputmode=(typing == Typing::Digits).then_some("numeric")
                autocomplete=["off", "off", "nickname", "username", "current-password"][typing as usize]
                autocapitalize="off"
                spellcheck="false"
                prop:value=move || value.get()
                on:input=move |event| value.set(event_target_value(&event))
            />
        </label>
    }
    .into_any()
}

/// Enter in any of its fields runs `submit`. It is no real form, because a sandboxed frame may not submit one.
pub fn form(class: &'static str, submit: Callback<()>, content: AnyView) -> AnyView {
    let on_key = move |event: web_sys::KeyboardEvent| {
        if event.key() == "Enter" && !event.is_composing() && crate::browser::is_within(&event, "input") {
            event.prevent_default();
            submit.run(());
        }
    };
    view! { <div class=class on:keydown=on_key>{content}</div> }.into_any()
}

pub fn file(
    label: &'static str,
    accept: &'static str,
    check_size: fn(usize) -> Result<(), String>,
    then: Callback<Result<String, String>>,
) -> AnyView {
    view! {
        <label class="button">
            {label} <input class="unseen" type="file" accept=accept on:change=move |event| files::read_chosen(&event, check_size, then) />
        </label>
    }
    .into_any()
}

pub struct Button {
    label: Signal<String>,
    class: &'static str,
    icon: Option<Signal<Icon>>,
    enabled: Signal<bool>,
    pressed: Option<Signal<bool>>,
    click: Callback<()>,
}

pub fn button(label: &str, click: impl Fn() + Send + Sync + 'static) -> Button {
    Button::new(label, Callback::new(move |()| click()))
}

impl Button {
    pub fn new(label: &str, click: Callback<()>) -> Button {
        Button {
            label: label.to_string().into(),
            class: "",
            icon: None,
            enabled: true.into(),
            pressed: None,
            click,
        }
    }

    pub fn class(self, class: &'static str) -> Button {
        Button { class, ..self }
    }

    pub fn label(self, label: Signal<String>) -> Button {
        Button { label, ..self }
    }

    pub fn icon(self, icon: impl Into<Signal<Icon>>) -> Button {
        Button { icon: Some(icon.into()), ..self }
    }

    pub fn enabled(self, enabled: impl Fn() -> bool + Send + Sync + 'static) -> Button {
        Button { enabled: Signal::derive(enabled), ..self }
    }

    pub fn pressed(self, pressed: impl Fn() -> bool + Send + Sync + 'static) -> Button {
        Button { pressed: Some(Signal::derive(pressed)), ..self }
    }

    /// A button that is not enabled stays focusable, so that the keyboard never loses its place.
    pub fn view(self) -> AnyView {
        let Button { label, class, icon, enabled, pressed, click } = self;
        view! {
            <button
                class=class
                title=move || icon.map(|_| label.get())
                aria-disabled=move || (!enabled.get()).then(|| "true".to_string())
                aria-pressed=move || pressed.map(|pressed| pressed.get().to_string())
                on:click=move |_| _ = enabled.get_untracked().then(|| click.run(()))
            >
                {move || icon.map(|icon| icon.get().view())}
                <span>{move || label.get()}</span>
            </button>
        }
        .into_any()
    }
}
