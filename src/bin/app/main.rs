//! The page: Leptos views over the library's games, and the browser's side of the relay.

mod browser;
mod components;
mod page;
mod pages;
mod session;
mod shell;
mod sitting;

use leptos::prelude::*;

fn main() {
    if let Some(splash) = document().get_element_by_id("splash") {
        splash.remove();
    }
    mount_to_body(shell::shell);
}
