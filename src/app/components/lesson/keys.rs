//! The keys that a clicker sends.

use guess_four::lessons::Cue;
use leptos::{ev, prelude::*};
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, KeyboardEvent};

use super::Learner;
use crate::{
    browser::{self, listen},
    kit::{on_change, reveal},
};

#[derive(Clone, Copy)]
pub enum ClickerKey {
    Forward,
    Back,
    /// The one that would blank a slide.
    Third,
}

/// Listens while `is_projected`, for as long as the calling view lives.
pub fn listen_for_a_clicker(is_projected: Signal<bool>, on_key: impl Fn(ClickerKey) + 'static) {
    listen(ev::keydown, move |event| {
        if let Some(key) = clicker_key(&event).filter(|_| is_projected.get_untracked()) {
            event.prevent_default();
            if !event.repeat() {
                on_key(key);
            }
        }
    });
}

fn clicker_key(event: &KeyboardEvent) -> Option<ClickerKey> {
    if event.ctrl_key() || event.meta_key() || event.alt_key() || browser::is_within(event, ".confirm") {
        return None;
    }
    match event.key().as_str() {
        "PageDown" | "ArrowRight" => Some(ClickerKey::Forward),
        "PageUp" | "ArrowLeft" => Some(ClickerKey::Back),
        "." | "b" | "B" | "ArrowDown" => Some(ClickerKey::Third),
        _ => None,
    }
}

pub fn follow_the_marked_link() {
    if let Ok(Some(link)) = document().query_selector("a.marked") {
        link.unchecked_into::<HtmlElement>().click();
    }
}

pub(super) fn follow_the_clicker(learner: Learner) {
    let Learner { study, clicker, marked, .. } = learner;
    listen_for_a_clicker(learner.is_projected, move |key| match (key, marked.get_untracked()) {
        (ClickerKey::Forward, Some(Cue::Link(_))) => follow_the_marked_link(),
        (ClickerKey::Forward, _) => _ = clicker.write().forward(&mut study.write()),
        (ClickerKey::Back, _) => clicker.write().back(&mut study.write()),
        (ClickerKey::Third, _) => clicker.write().mark_next(&study.read()),
    });
    on_change(marked, || reveal(".deciding .marked"));
}
