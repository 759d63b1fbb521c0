//! The player's name: from the link, or else as this device last had it.

use guess_four::{
    games::GameTranscript,
    link::{MAX_NAME_CHARACTERS, player_name},
};
use leptos::prelude::*;

use crate::{
    browser::{composed, frame, storage::Store},
    current_game::CurrentGame,
    kit::{Alert, TextField, Typing},
    page::Page,
};

/// The name as it is typed. It outlives its [`NameField`].
#[derive(Clone, Copy)]
pub struct PlayerName(RwSignal<String>);

impl PlayerName {
    pub fn new(page: Page) -> PlayerName {
        let linked = page.link.read_untracked().reader().player_name();
        PlayerName(RwSignal::new(linked.or_else(|| Store::Device.get("name")).unwrap_or_default()))
    }

    /// A name that the page's games follow, so that one typed after Start is stored too.
    pub fn of(game: CurrentGame) -> PlayerName {
        let name = PlayerName::new(game.page);
        Effect::new(move |earlier: Option<()>| {
            name.0.track();
            if earlier.is_some() {
                if let Some(player) = name.take() {
                    game.rename(&player);
                }
            } else if let Some(resumed) = game.record.get_untracked()
                && resumed.game.has_person()
                && let Some(typed) = player_name(&name.0.get_untracked())
                && typed != resumed.player
            {
                // A game that was begun before there was a name must not blank the one given since.
                if resumed.player.is_empty() { game.rename(&typed) } else { name.0.set(resumed.player) }
            }
        });
        name
    }

    /// The name as it would be stored. It is empty while it is too long.
    pub fn tidied(self) -> String {
        player_name(&composed(&self.0.get())).unwrap_or_default()
    }

    /// The tidied name, which this device then remembers. `None` if it is too long, as the field is saying.
    pub fn take(self) -> Option<String> {
        let name = player_name(&composed(&self.0.get_untracked()))?;
        if !frame::is_preview() {
            Store::Device.set("name", &name);
        }
        Some(name)
    }
}

/// The field labelled “Name”.
#[component]
pub fn NameField(name: PlayerName) -> impl IntoView {
    let problem = move || {
        let is_too_long = player_name(&name.0.get()).is_none();
        is_too_long.then(|| format!("A name has at most {MAX_NAME_CHARACTERS} characters."))
    };
    view! {
        <TextField label="Name" typing=Typing::Name value=name.0 />
        <Alert words=problem />
    }
}
