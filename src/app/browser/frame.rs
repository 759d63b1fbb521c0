//! Messages to and from the page that embeds this one.

use js_sys::{Object, Reflect};
use leptos::{ev, prelude::*};
use wasm_bindgen::JsValue;

use super::{listen, property};

fn host() -> Option<web_sys::Window> {
    window().parent().ok().flatten().filter(|parent| !Object::is(parent, &window()))
}

pub fn is_framed() -> bool {
    host().is_some()
}

/// Any host may embed the site, and no message holds anything private, so the target origin is open.
fn post(fields: &[(&str, JsValue)]) {
    let message = Object::new();
    for (name, value) in fields {
        _ = Reflect::set(&message, &(*name).into(), value);
    }
    if let Some(host) = host() {
        _ = host.post_message(&message, "*");
    }
}

/// Posts one of the messages in `docs/addresses.md` to the host, if there is one.
pub fn tell(kind: &str, fields: &[(&str, JsValue)]) {
    post(&[&[("source", "guess-four".into()), ("type", kind.into())], fields].concat());
}

/// Asks in our words, and in those that Canvas understands. Moodle has no such message.
pub fn ask_for_height(height: u32) {
    tell("resize", &[("height", height.into())]);
    post(&[("subject", "lti.frameResize".into()), ("height", height.into())]);
}

/// Passes on the type of each well-formed message from the parent.
pub fn obey(listener: impl Fn(&str) + 'static) {
    listen(ev::message, move |event| {
        let from_host = host().is_some_and(|host| Object::is(&host, &property(&event, "source")));
        if from_host
            && property(&event.data(), "target") == "guess-four"
            && let Some(kind) = property(&event.data(), "type").as_string()
        {
            listener(&kind);
        }
    });
}

/// Whether this is the builder's preview, where nothing that is played counts or is stored.
pub fn is_preview() -> bool {
    is_framed() && location().search().is_ok_and(|query| query == "?preview")
}

/// Tells apart the frames of one page, which share their session storage. Empty outside a frame.
pub fn position() -> String {
    let Some(host) = host() else { return String::new() };
    let is_this =
        |&index: &u32| Reflect::get_u32(&host, index).is_ok_and(|frame| Object::is(&frame, &window()));
    (0..host.length()).find(is_this).map(|index| index.to_string()).unwrap_or_default()
}
