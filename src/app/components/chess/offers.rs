//! Resigning, and offering or answering a draw.

use guess_four::games::chess::{Act, Colour};
use leptos::prelude::*;

use super::ChessGame;
use crate::kit::{Button, Question, When, ask, remark};

#[component]
pub(super) fn Offers(game: ChessGame) -> impl IntoView {
    let sheet = game.sheet;
    let people = Memo::new(move |_| {
        let mut sides = Colour::BOTH.to_vec();
        sides.retain(|&side| sheet.read().played.is_person(side));
        sides
    });
    let rows = move || {
        let is_shared = people.read().len() > 1;
        people.get().into_iter().map(|side| view! { <OwnButtons game side is_shared /> }).collect_view()
    };
    let asked = move || sheet.read().offer.map(Colour::other).filter(|side| people.read().contains(side));
    let answer = move |act: Act| {
        if let Some(side) = asked() {
            say(game, side, act);
        }
    };
    let news = move || {
        let sheet = sheet.read();
        match (sheet.offer, sheet.declined) {
            (Some(side), _) => format!("{} offers a draw.", side.title()),
            (None, Some(side)) => format!("{} has declined the draw.", side.other().title()),
            (None, None) => String::new(),
        }
    };
    view! {
        <div class="offers">
            {rows} <div class="row">
                <span role="status">{news}</span>
                <When is=move || asked().is_some()>
                    <Button label="Accept draw" on_press=move || answer(Act::OfferDraw) />
                    <Button label="Decline" on_press=move || answer(Act::DeclineDraw) />
                </When>
            </div>
        </div>
    }
}

/// Where two people share the screen, each button says whose it is.
#[component]
fn OwnButtons(game: ChessGame, side: Colour, is_shared: bool) -> impl IntoView {
    let whose = if is_shared { format!(" as {}", side.title()) } else { String::new() };
    let is_on = move || !game.sheet.read().legal.is_empty() && game.obstacle.get().is_none();
    let why_not = move || match game.obstacle.get() {
        Some(obstacle) => format!("That {obstacle}."),
        None if is_on() => "A draw is on offer already.".into(),
        None => "No game is running.".into(),
    };
    let offer_a_draw = move || {
        if is_shared { say(game, side, Act::OfferDraw) } else { ask_to_offer_a_draw(game, side) }
    };
    view! {
        <div class="row">
            <Button
                label=format!("Resign{whose}")
                enabled=is_on
                why_not
                on_press=move || ask_to_resign(game, side)
            />
            <Button
                label=format!("Offer draw{whose}")
                enabled=move || is_on() && game.sheet.read().offer.is_none()
                why_not
                on_press=offer_a_draw
            />
        </div>
    }
}

fn ask_to_resign(game: ChessGame, side: Colour) {
    let words = format!("Resign as {}? {} then wins.", side.title(), side.other().title());
    say_if_sure(game, side, Act::Resign, Question { words, yes: "Yes, resign", no: "Keep playing" });
}

/// An opponent who is not at this screen may accept at once.
fn ask_to_offer_a_draw(game: ChessGame, side: Colour) {
    let words = format!("Offer a draw? The game is over if {} accepts.", side.other().title());
    say_if_sure(game, side, Act::OfferDraw, Question { words, yes: "Yes, offer it", no: "Keep playing" });
}

fn say_if_sure(game: ChessGame, side: Colour, act: Act, question: Question) {
    let number = game.number.get_untracked();
    ask(question, move || {
        // The game may end, or another begin, while the question is open.
        let is_same_game = game.number.try_get_untracked() == Some(number);
        if is_same_game && game.sheet.read_untracked().played.line.ending.is_none() {
            say(game, side, act);
        } else {
            remark("That game is over already.");
        }
    });
}

fn say(game: ChessGame, side: Colour, act: Act) {
    if let Err(why) = game.on_act.run((side, act)) {
        remark(why);
    }
}
