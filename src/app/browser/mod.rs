//! Everything that talks to the browser other than through a view.

pub mod crew;
pub mod files;
pub mod frame;
pub mod history;
pub mod presses;
pub mod python;
pub mod reviewer;
pub mod socket;
pub mod storage;
pub mod tone;

use guess_four::seed::Seed;
use js_sys::Date;
use leptos::{ev::EventDescriptor, prelude::*};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "js/files.js")]
extern "C" {
    #[wasm_bindgen(js_name = isSingleFile)]
    pub fn is_single_file() -> bool;
}

#[wasm_bindgen(raw_module = "js/parts.js")]
extern "C" {
    #[wasm_bindgen(js_name = whyAPartIsMissing)]
    async fn words_for_a_missing_part() -> JsValue;
}

#[wasm_bindgen(raw_module = "js/offline.js")]
extern "C" {
    #[wasm_bindgen(js_name = loadBeforePrecache)]
    pub fn load_before_precache(worker: &str, build: &str);
}

#[wasm_bindgen(raw_module = "js/crash.js")]
extern "C" {
    #[wasm_bindgen(js_name = showCrash)]
    fn show_crash(details: &str);
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    pub fn milliseconds() -> f64;
}

/// From now on, a panic shows a message where it would have frozen the page.
pub fn show_panics() {
    std::panic::set_hook(Box::new(|panic| show_crash(&panic.to_string())));
}

pub async fn why_a_part_is_missing() -> String {
    words_for_a_missing_part().await.as_string().unwrap_or_default()
}

/// The optional server marks the copy of the page that it serves itself.
pub fn is_sent_by_a_server() -> bool {
    matches!(document().query_selector("meta[name=guess-four-server]"), Ok(Some(_)))
}

/// Whether a server sent this page, or the person has named one before.
pub fn knows_a_server() -> bool {
    is_sent_by_a_server() || storage::Store::Device.get("server").is_some()
}

pub fn random_seed() -> Seed {
    let Ok(number) = getrandom::u64() else { panic!("the browser gave no random number") };
    Seed(number)
}

/// Milliseconds since 1970.
pub fn now() -> u64 {
    Date::now() as u64
}

/// `2026-12-25`, in the reader's time zone.
pub fn local_date(time: u64) -> String {
    let date = Date::new(&(time as f64).into());
    format!("{:04}-{:02}-{:02}", date.get_full_year(), date.get_month() + 1, date.get_date())
}

/// `2026-12-25 14:05`, in the reader's time zone.
pub fn local_time(time: u64) -> String {
    let date = Date::new(&(time as f64).into());
    format!("{} {:02}:{:02}", local_date(time), date.get_hours(), date.get_minutes())
}

/// This page's address without its fragment.
pub fn site_address() -> String {
    location().href().unwrap_or_default().split('#').next().unwrap_or_default().into()
}

/// Sets or clears a class of the document's root, which the style sheets look for.
pub fn set_root_class(class: &str, is_set: bool) {
    if let Some(root) = document().document_element() {
        _ = root.class_list().toggle_with_force(class, is_set);
    }
}

pub fn property(object: &JsValue, name: &str) -> JsValue {
    js_sys::Reflect::get(object, &name.into()).unwrap_or_default()
}

/// Listens on the window for as long as the calling view lives.
pub fn listen<E: EventDescriptor<EventType: JsCast> + 'static>(
    event: E,
    listener: impl Fn(E::EventType) + 'static,
) {
    let handle = window_event_listener(event, listener);
    on_cleanup(move || handle.remove());
}

/// Moves the focus once the view has caught up, but never into a frame that the reader is not using.
pub fn focus(selector: &'static str) {
    request_animation_frame(move || {
        if document().has_focus() != Ok(true) {
            return;
        }
        if let Ok(Some(element)) = document().query_selector(selector) {
            // In a frame, scrolling to it would scroll the host page too.
            let options = web_sys::FocusOptions::new();
            options.set_prevent_scroll(frame::is_framed());
            _ = element.unchecked_into::<web_sys::HtmlElement>().focus_with_options(&options);
        }
    });
}

/// Text with each accent joined to its letter, as most keyboards type it and some do not.
pub fn composed(text: &str) -> String {
    js_sys::JsString::from(text).normalize("NFC").into()
}

/// Whether a key is meant for a field rather than for the page's shortcuts.
pub fn is_typing(event: &web_sys::KeyboardEvent) -> bool {
    event.ctrl_key()
        || event.meta_key()
        || event.alt_key()
        || event.default_prevented()
        || is_within(event, "input:not([type=checkbox]),select,textarea,[contenteditable]")
}

/// Whether an event happened on or inside an element that matches.
pub fn is_within(event: &web_sys::Event, selector: &str) -> bool {
    closest(event, selector).is_some()
}

/// The nearest element that matches, from where an event happened outwards.
pub fn closest(event: &web_sys::Event, selector: &str) -> Option<web_sys::Element> {
    event.target()?.dyn_into::<web_sys::Element>().ok()?.closest(selector).ok()?
}

pub fn viewport_width() -> f64 {
    window().inner_width().unwrap_or_default().as_f64().unwrap_or(0.0)
}

pub fn viewport_height() -> f64 {
    window().inner_height().unwrap_or_default().as_f64().unwrap_or(0.0)
}
