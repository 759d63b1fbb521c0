//! The site's pages: Leptos views over the library, and the browser's side of the relay.

mod browser;
mod components;
mod current_game;
mod kit;
mod lazy;
mod leaving;
mod page;
mod pages;
mod programs;
mod reactive;
mod session;
mod shell;
mod versions;
mod writings;

fn main() {
    shell::mount();
}
