//! The player's name: from the link, or else as this device last had it.

use guess_four::link::{MAX_NAME_CHARACTERS, player_name};
use leptos::prelude::*;

use super::{
    alert,
    fields::{self, Typing},
};
use crate::{browser::storage::Store, page::Page};

#[derive(Clone, Copy)]
pub struct PlayerName(RwSignal<String>);

impl PlayerName {
    pub fn new(page: Page) -> PlayerName {
        let linked = page.link.read_untracked().reader().player_name();
        PlayerName(RwSignal::new(linked.or_else(|| Store::Device.get("name")).unwrap_or_default()))
    }

    /// `None` if it is too long, which the field is already saying.
    pub fn take(self) -> Option<String> {
        player_name(&self.0.get_untracked()).inspect(|name| _ = Store::Device.set("name", name))
    }

    pub fn view(self) -> AnyView {
        let problem = move || {
            player_name(&self.0.get())
                .is_none()
                .then(|| format!("A name has at most {MAX_NAME_CHARACTERS} characters."))
        };
        view! { {fields::text("Name", Typing::Name, self.0)} {alert(Signal::derive(problem))} }.into_any()
    }
}
