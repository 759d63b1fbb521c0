//! Every page of the site, and the table that leads from an address to one.

mod assign;
mod code;
mod embed;
pub mod games;
mod history;
mod homework;
mod lab;
mod learn;
mod mark;
mod online;
mod route;
mod write;

pub use games::GAME_ROUTES;
use guess_four::link::Reader;
pub use route::{PageCode, Route};

use crate::lazy::{Loaded, wasm_split};

/// For a page that has no heights of its own.
const USUAL_HEIGHTS: [u32; 2] = [900, 760];

/// Each page is a module with the name of its address, whose code is in the part named after `in`.
/// The module has `fn page(Page) -> AnyView`, and `fn read(&mut Reader)` for its own parameters.
///
/// Read each `$(…)+` as "for every page".
macro_rules! declare_pages {
    ($($name:ident in $part:ident: $title:literal, $heights:expr;)+) => {
        static ROUTES: &[Route] = &[$({
            #[wasm_split($part, fallible)]
            fn $name() -> Loaded<PageCode> {
                Ok(PageCode { view: $name::page, check: |reader| _ = $name::read(reader) })
            }
            Route { path: stringify!($name), title: $title, load: || Box::pin($name()), heights: $heights }
        },)+];

        /// Reads the parameters of any page, without downloading that page.
        fn check(path: &str, reader: &mut Reader) {
            match path {
                $(stringify!($name) => _ = $name::read(reader),)+
                _ => games::check(path, reader),
            }
        }
    };
}

declare_pages! {
    learn in learn: "Learn", learn::HEIGHTS;
    code in programs: "Code", code::HEIGHTS;
    assign in teaching: "For teachers", USUAL_HEIGHTS;
    homework in homework: "Homework", homework::HEIGHTS;
    write in writing: "Write", USUAL_HEIGHTS;
    mark in marking: "Mark", USUAL_HEIGHTS;
    online in records: "Online", [980, 720];
    lab in lab: "Lab", USUAL_HEIGHTS;
    history in records: "History", USUAL_HEIGHTS;
    embed in teaching: "Embed", USUAL_HEIGHTS;
}

/// The page whose address has `path` after `#/`, if there is one.
pub fn route(path: &str) -> Option<&'static Route> {
    GAME_ROUTES.iter().chain(ROUTES).find(|route| route.path == path)
}

pub fn front_page() -> &'static Route {
    &GAME_ROUTES[0]
}
