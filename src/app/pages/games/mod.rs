//! A page for each game in the library's list, in a module with the name of the game's folder.
//!
//! Such a module has four things:
//!
//! - `fn page(Page) -> AnyView`, the game's page;
//! - `fn read(&mut Reader)`, which reads the page's own parameters and may return anything;
//! - `fn replay(Transcript) -> AnyView`, which shows a game from the history;
//! - `const HEIGHTS`, which the page asks of its host in a narrow frame and in a wide one.

use std::future::ready;

use ::guess_four::{
    games::{self as library, AnyTranscript, Game},
    link::Reader,
};
use leptos::prelude::*;

use super::{PageCode, Route};
use crate::lazy::{Build, Loaded, Loading, build, lazy, wasm_split};

/// When the game that is being replayed ended and whose it was, for a replay that asks with `use_context`.
#[derive(Clone)]
pub struct Played {
    pub time: u64,
    pub player: String,
}

/// Puts a function in its game's part. Chess has one to itself, since its worker is a large download too.
macro_rules! in_the_part_of {
    (chess, $function:item) => {
        #[wasm_split(chess, fallible)]
        $function
    };
    ($folder:ident, $function:item) => {
        #[wasm_split(games, fallible)]
        $function
    };
}

/// Read each `$(…)+` as "for every game".
macro_rules! declare_pages {
    ($($name:ident: $folder:ident::$judge:ident,)+) => {
        $(pub mod $folder;)+

        /// Reads the parameters of the game whose address has `path`.
        pub(super) fn check(path: &str, reader: &mut Reader) {
            $(if path == <library::$folder::$judge>::PAGE {
                _ = $folder::read(reader);
            })+
        }

        /// A finished game, move by move, on its own board.
        pub fn replay(transcript: AnyTranscript) -> AnyView {
            match transcript {
                $(AnyTranscript::$name(each) => {
                    type Transcript = <library::$folder::$judge as Game>::Transcript;
                    in_the_part_of!($folder, fn $folder(transcript: Transcript) -> Loaded<Build> {
                        build(move || $folder::replay(transcript))
                    });
                    lazy(move || $folder(each.clone()))
                })+
            }
        }
    };
}

macro_rules! page_code {
    ($folder:ident) => {
        PageCode { view: $folder::page, check: |reader| _ = $folder::read(reader) }
    };
}

/// The first game is the front page. Its code is in the first download, so most visitors wait for only one.
macro_rules! declare_routes {
    ($first_name:ident: $first:ident::$first_judge:ident, $($name:ident: $folder:ident::$judge:ident,)+) => {
        /// In the order of the list.
        pub static GAME_ROUTES: &[Route] = &[
            route::<library::$first::$first_judge>($first::HEIGHTS, || {
                Box::pin(ready(Ok(page_code!($first))))
            }),
            $({
                in_the_part_of!($folder, fn $folder() -> Loaded<PageCode> {
                    Ok(page_code!($folder))
                });
                route::<library::$folder::$judge>($folder::HEIGHTS, || Box::pin($folder()))
            },)+
        ];
    };
}

const fn route<G: Game>(heights: [u32; 2], load: fn() -> Loading<PageCode>) -> Route {
    Route { path: G::PAGE, title: G::TITLE, load, heights }
}

::guess_four::with_every_game!(declare_pages);
::guess_four::with_every_game!(declare_routes);
