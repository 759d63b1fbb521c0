//! The same program with the front page alone, so that a first visit downloads nothing else.
//! At the first link to another page it hands over to `main.rs`.

mod browser;
mod components;
mod page;
mod pages;
mod reactive;
mod session;
mod shell;
mod sitting;

const HAS_EVERY_PAGE: bool = false;

fn main() {
    shell::mount();
}
