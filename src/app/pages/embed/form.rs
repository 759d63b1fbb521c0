//! The builder's form: the game, the experiment, and how the frame is shown.

use guess_four::{
    choice::Choice,
    games::{GameKind, page_options},
    link::{Control, Link, Theme},
    runtime::{ExperimentKind, Speed},
};
use leptos::prelude::*;

use super::{
    fields::{LinkMenu, LinkSwitch, LinkText, ProtectionSwitch},
    game::GameFields,
};
use crate::kit::{Button, Form, Menu, MenuOption, Switch, TextField, Typing, options_of, remark};

/// The parameters that mean the same in every game, and so stay when another is chosen.
const SHARED: [&str; 11] = [
    "embed",
    "seed",
    "speed",
    "theme",
    "autostart",
    "paused",
    "inspect",
    "projector",
    "explain",
    "controls",
    "resend",
];

#[component]
pub fn FrameForm(link: RwSignal<Link>) -> impl IntoView {
    let kind = Memo::new(move |_| {
        GameKind::all().find(|kind| kind.page() == link.read().page).unwrap_or(GameKind::GuessFour)
    });
    // Text boxes keep what was typed in them, so a link that comes from elsewhere needs new ones.
    let replacements = RwSignal::new(0);
    let replace = move |new: Link| {
        link.set(new);
        *replacements.write() += 1;
    };
    let choose_game = move |word: String| {
        let mut new = Link::to(GameKind::from_word(&word).unwrap_or(GameKind::GuessFour).page());
        for name in SHARED {
            new.set(name, link.read().get(name).unwrap_or_default());
        }
        replace(new);
    };
    let settings = move || {
        replacements.track();
        let kind = kind.get_untracked();
        untrack(|| {
            view! {
                <GameFields link kind />
                <ExperimentFields link kind />
            }
        })
    };
    view! {
        <div class="card side">
            <Menu
                label="Game"
                options={options_of::<GameKind>()}
                value=move || kind.get().word()
                on_choose=choose_game
            />
            {settings}
            <ViewFields link />
            <PastedLink on_link=replace />
        </div>
    }
}

#[component]
fn ExperimentFields(link: RwSignal<Link>, kind: GameKind) -> impl IntoView {
    let asked = link.read().get("experiment").unwrap_or_default().to_string();
    let (word, number) = asked.split_once(':').unwrap_or((&asked, ""));
    let word = RwSignal::new(word.to_string());
    let number = RwSignal::new(number.to_string());
    let experiment = move || match (word.get(), number.read().trim()) {
        (word, number) if word.is_empty() || number.is_empty() => word,
        (word, number) => format!("{word}:{number}"),
    };
    Effect::watch(experiment, move |experiment, _, _| link.write().set("experiment", experiment), false);

    let own = kind.protection();
    let mut options = vec![MenuOption::new("", "None")];
    options.extend(options_of::<ExperimentKind>());
    options.extend(
        own.and_then(|own| own.experiment).map(|word| MenuOption::new(word, "No lockstep, fast opener")),
    );
    view! {
        <fieldset class="side">
            <legend>"Faults and protections"</legend>
            <div class="form">
                <Menu
                    label="Experiment"
                    options
                    value=word
                    on_choose=move |chosen: String| word.set(chosen)
                />
                <TextField
                    label="At message number"
                    typing=Typing::Digits
                    value=number
                    placeholder="the first"
                />
            </div>
            <div class="row">
                <ProtectionSwitch link label="Deduplication" word="deduplication" />
                <ProtectionSwitch link label="Ordering" word="ordering" />
                {own.map(|own| view! { <ProtectionSwitch link label=own.label word=own.word /> })}
                <LinkSwitch link label="Resend" name="resend" />
            </div>
            <div class="form whole">
                <LinkText link label="Schedule" name="schedule" placeholder="as “Copy link” writes it" />
            </div>
        </fieldset>
    }
}

#[component]
fn ViewFields(link: RwSignal<Link>) -> impl IntoView {
    let controls = || Control::all().filter(|control| control.canonical() == *control);
    let is_shown = move |control: Control| page_options(&mut link.read().reader()).shows(control);
    let control_switch = move |control: Control| {
        let on_turn = move |is_on: bool| {
            let stays = |each: &Control| if *each == control { is_on } else { is_shown(*each) };
            let words: Vec<&str> = controls().filter(stays).map(Control::word).collect();
            let list = match words.len() {
                0 => "none".into(),
                count if count == controls().count() => String::new(),
                _ => words.join(","),
            };
            link.write().set("controls", &list);
        };
        view! { <Switch label=control.label() checked=move || is_shown(control) on_turn /> }
    };
    view! {
        <fieldset class="side">
            <legend>"How it shows"</legend>
            <div class="form">
                <LinkMenu link label="Speed" name="speed" options={options_of::<Speed>()} />
                <LinkMenu link label="Theme" name="theme" options={options_of::<Theme>()} />
            </div>
            <div class="row">
                <LinkSwitch link label="Begin at once" name="autostart" />
                <LinkSwitch link label="Begin paused" name="paused" />
                <LinkSwitch link label="Open the inspector" name="inspect" />
                <LinkSwitch link label="Projector view" name="projector" />
                <LinkSwitch link label="Hide explanations" name="explain" value="0" />
            </div>
        </fieldset>
        <fieldset class="row">
            <legend>"Controls to show"</legend>
            {controls().map(control_switch).collect_view()}
        </fieldset>
    }
}

/// Fills the whole form from a demonstration that was set up on a game's own page.
#[component]
fn PastedLink(#[prop(into)] on_link: Callback<Link>) -> impl IntoView {
    let typed = RwSignal::new(String::new());
    let take = move || {
        let link =
            typed.read().trim().split_once('#').map(|(_, fragment)| Link::parse(&format!("#{fragment}")));
        match link.filter(|link| GameKind::all().any(|kind| kind.page() == link.page)) {
            Some(link) => on_link.run(link.with("embed", "1")),
            None => remark("Paste what “Copy link” gave you on a game’s page."),
        }
    };
    view! {
        <Form class="entry" on_submit=take>
            <TextField label="From a link" value=typed />
            <Button label="Fill in" on_press=take />
        </Form>
    }
}
