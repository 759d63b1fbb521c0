//! What a race between two workers does without, and so is not in the first download.

use guess_four::games::guess_four::{Duel, LOCKSTEP, Settings};
use leptos::prelude::*;

use super::{
    desk::Desk,
    people::{People, PeopleFields},
    race::RaceSpeeds,
};
use crate::{
    components::inspector::OwnProtection,
    current_game::CurrentGame,
    lazy::{Build, Loaded, build, wasm_split},
    page::Page,
};

#[wasm_split(extras, fallible)]
pub fn people_fields(people: People) -> Loaded<Build> {
    build(move || view! { <PeopleFields people /> }.into_any())
}

#[wasm_split(extras, fallible)]
pub fn desk(
    game: CurrentGame,
    settings: Memo<Settings>,
    live: Memo<Option<Duel>>,
    on_start: Callback<()>,
) -> Loaded<Build> {
    build(move || view! { <Desk game settings live on_start /> }.into_any())
}

#[wasm_split(extras, fallible)]
pub fn race_speeds(page: Page, settings: Memo<Settings>, on_change: Callback<()>) -> Loaded<Build> {
    build(move || view! { <RaceSpeeds page settings on_change /> }.into_any())
}

#[wasm_split(extras, fallible)]
pub fn lockstep_switch(game: CurrentGame, on_change: Callback<()>) -> Loaded<Build> {
    build(move || view! { <OwnProtection game protection=LOCKSTEP on_change /> }.into_any())
}
