//! Whether the course's server can be reached. Moodle's player says "true" even when it cannot.

use js_sys::{Array, Function, JSON, Promise, Reflect};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use crate::browser::{self, property};

const PATIENCE_MS: u32 = 15_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Line {
    Open,
    Down,
    /// The server leads this browser to another page, as it does to have someone sign in.
    SignedOut,
    /// The server does not answer this kind of question.
    Unknown,
}

pub fn is_offline() -> bool {
    property(&property(&window(), "navigator"), "onLine") == JsValue::FALSE
}

/// Asks for the headers of this very page, which came from the course.
pub async fn test() -> Line {
    let Ok(response) = ask_for_headers().await else { return Line::Down };
    let is_led_away = property(&response, "type") == "opaqueredirect";
    match property(&response, "status").as_f64().unwrap_or(0.0) as u32 {
        _ if is_led_away => Line::SignedOut,
        200..300 => Line::Open,
        401 => Line::SignedOut,
        500.. => Line::Down,
        _ => Line::Unknown,
    }
}

async fn ask_for_headers() -> Result<JsValue, JsValue> {
    let options = JSON::parse(r#"{"method": "HEAD", "cache": "no-store", "redirect": "manual"}"#)?;
    let signal = call(&property(&window(), "AbortSignal"), "timeout", &Array::of1(&PATIENCE_MS.into()))?;
    Reflect::set(&options, &"signal".into(), &signal)?;
    let promise = call(&window(), "fetch", &Array::of2(&browser::site_address().into(), &options))?;
    JsFuture::from(promise.unchecked_into::<Promise>()).await
}

fn call(object: &JsValue, method: &str, arguments: &Array) -> Result<JsValue, JsValue> {
    Reflect::apply(&property(object, method).unchecked_into::<Function>(), object, arguments)
}
