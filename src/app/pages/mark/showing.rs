//! What fills the page. A student's work and the final each have an address, so Back leads to the class.

use guess_four::{check::Contestant, link::Link};
use leptos::{ev, prelude::*};

use crate::{browser, leaving, page::Page};

const ROW: &str = "row";
const FINAL: &str = "final";
/// All that a view in front of the class may add to the address.
const PARAMETERS: [&str; 4] = [ROW, FINAL, "projector", "speed"];

/// Two entrants and their names.
pub type Finalists = [(String, Contestant); 2];

/// The marking goes on behind a student's work or the final.
#[derive(Clone, Copy, PartialEq)]
pub enum Showing {
    Class,
    /// The row at this position.
    Student(usize),
    Final,
}

#[derive(Clone, Copy)]
pub struct Screen {
    pub showing: Memo<Showing>,
    pub finalists: StoredValue<Option<Finalists>>,
    page: Page,
    /// Whether the class is one step Back.
    is_above_class: StoredValue<bool>,
}

impl Screen {
    pub fn new(page: Page) -> Screen {
        // A reload in the middle of a final has lost the finalists.
        page.replace(page.link.get_untracked().without(&[FINAL, "projector"]));
        let finalists = StoredValue::new(None);
        let showing = Memo::new(move |_| match page.get(ROW).parse::<usize>() {
            Ok(number) if number > 0 => Showing::Student(number - 1),
            _ if !page.get(FINAL).is_empty() && finalists.read_value().is_some() => Showing::Final,
            _ => Showing::Class,
        });
        let screen = Screen { showing, finalists, page, is_above_class: StoredValue::new(false) };
        browser::listen(ev::popstate, move |_| screen.follow_the_address());
        screen
    }

    /// The address of the class itself.
    pub fn class_in(link: Link) -> Link {
        link.without(&PARAMETERS)
    }

    pub fn open_student(self, row: usize) {
        self.open(ROW, &(row + 1).to_string());
    }

    pub fn open_final(self, finalists: Finalists) {
        self.finalists.set_value(Some(finalists));
        self.open(FINAL, "1");
    }

    pub fn back(self) {
        if self.is_above_class.get_value() {
            self.is_above_class.set_value(false);
            _ = window().history().and_then(|history| history.back());
        } else {
            self.page.replace(Screen::class_in(self.page.link.get_untracked()));
            browser::focus(".marking .last-opened");
        }
    }

    fn open(self, name: &str, value: &str) {
        let link = self.page.link.get_untracked().with(name, value);
        let state = self.page.first_checksum.get_value().into();
        let pushed = window()
            .history()
            .and_then(|history| history.push_state_with_url(&state, "", Some(&link.to_string())));
        self.is_above_class.set_value(pushed.is_ok());
        self.page.link.set(link);
    }

    /// Building the page anew would cut short the checks that are under way.
    fn follow_the_address(self) {
        let (old, new) =
            (self.page.link.get_untracked(), Link::parse(&location().hash().unwrap_or_default()));
        let class_of = |link: &Link| Screen::class_in(link.clone()).without(&["theme"]);
        if new != old && class_of(&new) == class_of(&old) {
            leaving::stay();
            self.page.link.set(new);
            let is_in_front = self.showing.get_untracked() != Showing::Class;
            self.is_above_class.set_value(is_in_front);
            browser::focus(if is_in_front { "main" } else { ".marking .last-opened" });
        }
    }
}
