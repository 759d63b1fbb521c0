//! Each game's own settings, in the builder's form.

use std::ops::RangeInclusive;

use guess_four::{
    choice::Choice,
    code::Rules,
    games::{
        GameKind, chess,
        guess_four::{Contender, Side},
        mastermind, memory,
    },
    link::Link,
    solver::Strategy,
};
use leptos::prelude::*;

use super::fields::{LinkMenu, LinkSwitch, LinkText};
use crate::kit::{MenuOption, Switch, When, on_change, options_of};

const NO_SECRETS: &str =
    "A link cannot hide a secret: anyone can read a seed or a secret in it, and such games are unranked.";

#[component]
pub fn GameFields(link: RwSignal<Link>, kind: GameKind) -> impl IntoView {
    let menu = move |label, name, options| view! { <LinkMenu link label name options /> }.into_any();
    let text = move |label, name| view! { <LinkText link label name /> }.into_any();
    let switch = move |label, name| view! { <LinkSwitch link label name /> }.into_any();
    let contenders = || {
        let offered = Strategy::offered(&[]).into_iter().map(Contender::from).chain([Contender::Human]);
        Vec::from_iter(offered.map(|each| MenuOption::new(each.word(), each.label())))
    };
    // A game that is not named here can be embedded too, with the fields that all games share.
    let own = match kind.word() {
        "guess-four" => vec![
            menu("Left strategy", "left", contenders()),
            menu("Right strategy", "right", contenders()),
            text("Left secret", "left-secret"),
            text("Right secret", "right-secret"),
            menu("Opener", "opens", options_of::<Side>()),
            switch("Repeats", "repeats"),
            switch("Secret in the head", "in-head"),
        ],
        "mastermind" => vec![
            menu("Level", "level", options_of::<mastermind::Level>()),
            view! { <CustomRules link /> }.into_any(),
            text("Secret", "secret"),
            switch("Colours", "colours"),
        ],
        "housie" => vec![text("Players", "players")],
        "memory" => vec![
            menu("Difficulty", "level", options_of::<memory::Difficulty>()),
            menu("Pads", "pads", options_of::<memory::Pads>()),
        ],
        "chess" => vec![
            menu("White", "white", options_of::<chess::Contender>()),
            menu("Black", "black", options_of::<chess::Contender>()),
            menu("Level", "level", options_of::<chess::Level>()),
            text("FEN", "fen"),
        ],
        _ => Vec::new(),
    };
    view! {
        <div class="form">{own} {text("Seed", "seed")}</div>
        <p class="muted">{NO_SECRETS}</p>
    }
}

/// Mastermind's. No other level reads them, so they leave the link with the level “Custom”.
#[component]
fn CustomRules(link: RwSignal<Link>) -> impl IntoView {
    let is_custom =
        Memo::new(move |_| link.read().reader().choice("level") == Some(mastermind::Level::Custom));
    on_change(is_custom, move || {
        if !is_custom.get() {
            link.set(link.get().without(&["length", "digits", "attempts", "repeats"]));
        }
    });
    let numbers = |range: RangeInclusive<u32>| {
        Vec::from_iter(range.map(|number| MenuOption::new(number.to_string(), number.to_string())))
    };
    let has_repeats = move || link.read().reader().flag("repeats").unwrap_or(Rules::FOUR_OF_SIX.repeats);
    let on_turn = move |is_on: bool| link.write().set("repeats", if is_on { "1" } else { "0" });
    view! {
        <When is=is_custom>
            <LinkMenu link label="Places" name="length" options=numbers(mastermind::LENGTHS) />
            <LinkMenu link label="Digits" name="digits" options=numbers(mastermind::DIGITS) />
            <LinkMenu link label="Attempts" name="attempts" options=numbers(mastermind::ATTEMPTS) />
            <Switch label="Repeats" checked=has_repeats on_turn />
        </When>
    }
}
