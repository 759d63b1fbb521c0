//! The switches for what keeps faults from doing harm.

use guess_four::{
    games::page_options,
    link::{GameProtection, Link},
    runtime::{Action, Protections, RelayInput},
};
use leptos::prelude::*;

use crate::{
    current_game::CurrentGame,
    kit::{Switch, on_change, remark},
    page::Page,
    session::Session,
};

const FOR_THE_NEXT_GAME: &str = "That applies to the next game.";

/// What was chosen while the timeline looks back, for “Continue from here” to go on with.
pub type Wish = RwSignal<Option<Protections>>;

/// The mailboxes' protections, which change at once in a running game, and then the game's own.
#[component]
pub fn ProtectionSwitches(
    page: Page,
    session: Session,
    wish: Wish,
    own: Option<Callback<(), AnyView>>,
) -> impl IntoView {
    let in_force = session.memo(move |table| match session.position.get() {
        Some(position) => Some(table.protections_at(position)),
        None => (!table.relay.over).then(|| table.relay.protections()),
    });
    on_change(Memo::new(move |_| session.position.get()), move || wish.set(None));
    let shown = move || wish.get().or(in_force.get()).unwrap_or(page.common.read().protections);
    let set = move |protections: Protections| {
        if session.position.get().is_some() {
            wish.set(Some(protections));
            return remark("That applies when you continue from here.");
        }
        write_into_the_address(page, protections);
        if session.is_running() {
            session.press(RelayInput::Perform(Action::Protect(protections)));
        } else {
            remark(FOR_THE_NEXT_GAME);
        }
    };
    view! {
        <div class="lever-group" role="group" aria-label="Protections">
            <b aria-hidden="true">"Protections"</b>
            <Switch
                label="Deduplication"
                checked=move || shown().deduplication
                on_turn=move |deduplication: bool| set(Protections {
                    deduplication,
                    ..shown()
                })
            />
            <Switch
                label="Ordering"
                checked=move || shown().ordering
                on_turn=move |ordering: bool| set(Protections { ordering, ..shown() })
            />
            <Switch
                label="Resend"
                checked=move || shown().resend
                on_turn=move |resend: bool| set(Protections { resend, ..shown() })
            />
            {own.map(|own| own.run(()))}
        </div>
    }
}

/// Goes on from where the timeline stands, with the protections that the switches show.
pub fn continue_from_here(page: Page, session: Session, wish: Wish) {
    let Some(then) = session.with(|table| table.protections_at(session.moment())) else { return };
    let wanted = wish.get().unwrap_or(then);
    session.continue_from_here((wanted != then).then_some(Action::Protect(wanted)));
    if page.common.get().protections != wanted {
        write_into_the_address(page, wanted);
    }
}

fn write_into_the_address(page: Page, protections: Protections) {
    let link = page.link.get().with_protection("deduplication", protections.deduplication);
    let link = link.with_protection("ordering", protections.ordering);
    keep_inspecting(page, link.with("resend", if protections.resend { "1" } else { "" }));
}

/// The switch for a rule of one game's own protocol. The workers are built with it, so it takes a new game.
#[component]
pub fn OwnProtection(
    game: CurrentGame,
    protection: GameProtection,
    #[prop(into)] on_change: Callback<()>,
) -> impl IntoView {
    let CurrentGame { page, session, .. } = game;
    let in_the_address = move || page.common.read().keeps_game_protection();
    let in_this_game =
        move || Some(page_options(&mut game.started_with.get()?.reader()).keeps_game_protection());
    let write =
        move |is_on: bool| keep_inspecting(page, page.link.get().with_own_protection(protection, is_on));
    let on_turn = move |is_on: bool| {
        session.position.set(None);
        write(is_on);
        if !session.is_running() {
            remark(FOR_THE_NEXT_GAME);
        }
        on_change.run(());
    };
    let follow_the_game = move || {
        if let Some(is_on) = in_this_game().filter(|&is_on| is_on != in_the_address()) {
            write(is_on);
        }
    };
    Effect::watch(move || session.rewinds.get(), move |_, _, _| untrack(follow_the_game), false);
    let checked = move || session.position.get().and(in_this_game()).unwrap_or(in_the_address());
    view! { <Switch label=protection.label checked on_turn /> }
}

/// An experiment may be all that opened the inspector, and a schedule fits only the rules it was made under.
fn keep_inspecting(page: Page, link: Link) {
    page.replace(link.with("inspect", "1").without(&["schedule"]));
}
