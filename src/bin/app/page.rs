//! The open page's address, as reactive state. Settings live here, so that every one of them can be linked to.

use guess_four::{
    link::{Common, Link, Reader},
    text::{Named, checksum},
};
use leptos::prelude::*;

use crate::components::fields;

pub const SECRETS: [&str; 4] = ["seed", "secret", "left-secret", "right-secret"];

#[derive(Clone, Copy)]
pub struct Page {
    pub link: RwSignal<Link>,
    pub common: Memo<Common>,
    pub problems: Memo<Vec<String>>,
    /// Set once a person plays. Secrets and seeds then stay in `link` and leave the address.
    discreet: StoredValue<bool>,
    /// Stands for the link that was first opened, through changes of settings and through reloads.
    pub arrival: StoredValue<String>,
}

impl Page {
    /// `check` reads the page's own parameters.
    pub fn new(link: Link, check: fn(&mut Reader)) -> Page {
        let noted =
            window().history().and_then(|history| history.state()).ok().and_then(|state| state.as_string());
        let arrival = noted.unwrap_or_else(|| checksum(&link.game().to_string()));
        let link = RwSignal::new(link);
        let problems = Memo::new(move |_| {
            let link = link.read();
            let mut reader = link.reader();
            Common::read(&mut reader);
            check(&mut reader);
            reader.problems
        });
        Page {
            link,
            common: Memo::new(move |_| Common::read(&mut link.read().reader())),
            problems,
            discreet: StoredValue::new(false),
            arrival: StoredValue::new(arrival),
        }
    }

    pub fn settings<T: PartialEq + Send + Sync + 'static>(self, read: fn(&mut Reader) -> T) -> Memo<T> {
        Memo::new(move |_| read(&mut self.link.read().reader()))
    }

    pub fn get(self, name: &str) -> String {
        self.link.read().get(name).unwrap_or_default().into()
    }

    pub fn set(self, name: &str, value: &str) {
        self.replace(self.link.get_untracked().with(name, value));
    }

    pub fn replace(self, link: Link) {
        self.link.set(link);
        // A sandboxed frame may refuse, and then only the address is out of date.
        _ = window().history().and_then(|history| {
            history.replace_state_with_url(
                &self.arrival.get_value().into(),
                "",
                Some(&self.public().to_string()),
            )
        });
    }

    pub fn keep_secrets(self) {
        self.discreet.set_value(true);
        self.replace(self.link.get_untracked());
    }

    pub fn has_secrets(self) -> bool {
        SECRETS.iter().any(|name| self.link.read().get(name).is_some())
    }

    pub fn forget_secrets(self) {
        self.replace(self.link.get_untracked().without(&SECRETS));
    }

    /// The link as the address bar has it.
    pub fn public(self) -> Link {
        self.link.get_untracked().without(if self.discreet.get_value() { &SECRETS } else { &[] })
    }

    /// A link to another page, in the same theme and frame.
    pub fn leading_to(self, link: Link) -> String {
        link.with("theme", &self.get("theme")).with("embed", &self.get("embed")).to_string()
    }

    /// A menu for a parameter, which shows `value` and calls `changed` after a choice.
    pub fn menu<T: Named>(
        self,
        label: &str,
        name: &'static str,
        value: impl Fn() -> T + Send + Sync + 'static,
        changed: Callback<()>,
    ) -> AnyView {
        let choose = Callback::new(move |value: String| {
            self.set(name, &value);
            changed.run(());
        });
        fields::menu(label, fields::options::<T>(), Signal::derive(move || value().name().into()), choose)
    }

    pub fn number_menu(
        self,
        label: &str,
        name: &'static str,
        range: std::ops::RangeInclusive<u32>,
        value: Signal<u32>,
    ) -> AnyView {
        let options = range.map(|number| (number.to_string(), number.to_string())).collect();
        fields::menu(
            label,
            options,
            Signal::derive(move || value.get().to_string()),
            Callback::new(move |value: String| self.set(name, &value)),
        )
    }

    pub fn switch(self, label: &'static str, name: &'static str, on: Signal<bool>) -> AnyView {
        fields::switch(label, on, Callback::new(move |on| self.set(name, if on { "1" } else { "0" })))
    }
}
