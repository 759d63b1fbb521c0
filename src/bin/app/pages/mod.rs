mod chess;
mod duel;
mod embed;
mod history;
mod housie;
mod lab;
mod mastermind;
mod memory;
mod online;

use guess_four::link::Reader;
use leptos::prelude::*;

use crate::page::Page;

type View = fn(Page) -> AnyView;

const fn later(view: View) -> Option<View> {
    if crate::HAS_EVERY_PAGE { Some(view) } else { None }
}

pub struct Route {
    pub path: &'static str,
    pub title: &'static str,
    /// `None` in the build that has the front page alone.
    pub view: Option<View>,
    /// Reads the page's own parameters, so that the bad ones can be named.
    pub check: fn(&mut Reader),
    /// What it asks of a host page, in a narrow frame and in a wide one.
    heights: [u32; 2],
}

impl Route {
    pub fn height(&self, width: u32, has_inspector: bool) -> u32 {
        // The inspector stands beside the game where there is room, and otherwise below it.
        let inspector = if width >= 1000 { 120 } else { 600 };
        self.heights[usize::from(width >= 700)] + if has_inspector { inspector } else { 0 }
    }
}

pub static ROUTES: [Route; 9] = [
    Route {
        path: "",
        title: "Guess Four",
        view: Some(duel::page),
        check: |reader| _ = duel::read(reader),
        heights: [640, 620],
    },
    Route {
        path: "mastermind",
        title: "Mastermind",
        view: later(mastermind::page),
        check: |reader| _ = mastermind::read(reader),
        heights: [860, 720],
    },
    Route {
        path: "housie",
        title: "Housie",
        view: later(housie::page),
        check: |reader| _ = housie::read(reader),
        heights: [860, 600],
    },
    Route {
        path: "memory",
        title: "Memory",
        view: later(memory::page),
        check: |reader| _ = memory::read(reader),
        heights: [800, 640],
    },
    Route {
        path: "chess",
        title: "Chess",
        view: later(chess::page),
        check: |reader| _ = chess::read(reader),
        heights: [980, 720],
    },
    Route {
        path: "online",
        title: "Online",
        view: later(online::page),
        check: |reader| _ = online::read(reader),
        heights: [980, 720],
    },
    Route {
        path: "lab",
        title: "Lab",
        view: later(lab::page),
        check: |reader| _ = guess_four::lab::Settings::read(reader),
        heights: [900, 760],
    },
    Route {
        path: "history",
        title: "History",
        view: later(history::page),
        check: |reader| _ = history::read(reader),
        heights: [900, 760],
    },
    Route { path: "embed", title: "Embed", view: later(embed::page), check: |_| {}, heights: [900, 760] },
];
