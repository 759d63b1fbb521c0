//! A double tap is one choice. Its second half would land on whatever had moved under the finger.

use leptos::prelude::*;
use web_sys::MouseEvent;

use crate::browser;

const DOUBLE_TAP_MS: f64 = 450.0;

/// Listens to clicks on their way down, and stops the second of a pair that began on a choice or repair.
pub fn second_taps() -> impl Fn(MouseEvent) {
    let chosen_at = StoredValue::new(f64::MIN);
    move |event| {
        // A mouse counts its clicks, and not every browser counts taps.
        let is_touch = browser::property(&event, "pointerType") == "touch";
        let is_soon = event.time_stamp() - chosen_at.get_value() < DOUBLE_TAP_MS;
        if is_soon && (is_touch || event.detail() > 1) {
            event.prevent_default();
            event.stop_propagation();
        } else if browser::is_within(&event, ":is(.offers, .repairs) button") {
            chosen_at.set_value(event.time_stamp());
        }
    }
}
