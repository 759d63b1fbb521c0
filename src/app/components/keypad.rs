//! Typing a guess: a text box, an on-screen keypad with notes, and Suggest.

use guess_four::{code::Code, history::Caveat, play::Readiness, review::Analysis, text::narrowed};
use leptos::{ev, prelude::*};

use super::{codes::SYMBOLS, suggest::Suggest};
use crate::{
    browser::{self, listen},
    current_game::CurrentGame,
    kit::{Alert, Button, Form, TextField, Typing, icon},
};

/// The second click of a double click finds the box empty, and is no mistake to complain about.
const DOUBLE_CLICK_MS: f64 = 700.0;

/// What a key of the keypad or the keyboard asks for.
#[derive(Clone, Copy)]
pub enum Stroke {
    Digit(u8),
    Erase,
    Submit,
}

#[component]
pub fn Keypad(
    game: CurrentGame,
    /// The rules, and all that the person has been told, as Suggest would ask about them.
    #[prop(into)]
    known: Signal<Analysis>,
    /// Runs first when there is no game, since a guess or Suggest may begin one.
    on_start: Callback<()>,
    /// Takes the guess, or says why not now.
    #[prop(into)]
    on_guess: Callback<Code, Result<(), String>>,
    /// While the page asks for something other than a guess, this takes the keys.
    #[prop(optional, into)]
    question: Signal<Option<Callback<Stroke>>>,
) -> impl IntoView {
    let text = RwSignal::new(String::new());
    let problem = game.fresh::<Option<String>>();
    let crossed = game.note::<u16>("crossed-out");
    let is_crossing = RwSignal::new(false);
    let last_taken = StoredValue::new(f64::MIN);

    // A question does not interrupt a guess that is being typed, and a person may turn to either.
    let is_at_guess = RwSignal::new(false);
    Effect::new(move || {
        question.track();
        is_at_guess.set(!text.read_untracked().is_empty());
    });
    listen(ev::focusin, move |event| {
        if browser::is_within(&event, "input") {
            is_at_guess.set(browser::is_within(&event, ".keypad"));
        }
    });
    let asking = move || question.get().filter(|_| !is_at_guess.get());

    let start_if_needed = move || {
        if game.readiness() == Readiness::NoGame {
            on_start.run(());
        }
    };
    let take_guess = move || {
        let guess = known.get().role.rules.parse(&text.get()).map_err(|error| error.to_string())?;
        start_if_needed();
        on_guess.run(guess)?;
        text.set(String::new());
        is_at_guess.set(false);
        last_taken.set_value(browser::milliseconds());
        Ok(())
    };
    let strike = Callback::new(move |stroke| {
        if !matches!(stroke, Stroke::Submit) {
            last_taken.set_value(f64::MIN);
        } else if text.read().is_empty() && browser::milliseconds() - last_taken.get_value() < DOUBLE_CLICK_MS
        {
            return;
        }
        match (stroke, asking()) {
            (Stroke::Submit, _) if !text.read().is_empty() => problem.set(take_guess().err()),
            (_, Some(question)) => question.run(stroke),
            (Stroke::Digit(digit), None) => text.write().push(char::from(b'0' + digit)),
            (Stroke::Erase, None) => _ = text.write().pop(),
            (Stroke::Submit, None) => problem.set(take_guess().err()),
        }
    });
    let submit = Callback::new(move |()| strike.run(Stroke::Submit));
    let mark_as_assisted = move || {
        start_if_needed();
        game.mark(Caveat::Assisted);
    };
    type_from_anywhere(text, Signal::derive(move || asking().is_some()), strike);

    let digits = Memo::new(move |_| known.read().role.rules.digits);
    let key = move |digit| view! { <Key digit strike crossed is_crossing /> };
    view! {
        <div class=move || if asking().is_some() { "keypad answering" } else { "keypad" }>
            <Form class="entry" on_submit=submit>
                <TextField label="Guess" typing=Typing::Digits value=text />
                <Button
                    label="Erase"
                    class="erase"
                    icon=icon::ERASE
                    enabled=move || asking().is_some() || !text.read().is_empty()
                    why_not="There is nothing to erase."
                    on_press=move || strike.run(Stroke::Erase)
                />
                <Button label="Submit" class="primary" on_press=submit />
            </Form>
            <Alert words=problem />
            <div class="keys" role="group" aria-label="Keypad">
                {move || (0..digits.get()).map(key).collect_view()}
            </div>
            <div class="row">
                <Button
                    label="Cross out"
                    pressed=is_crossing
                    on_press=move || is_crossing.set(!is_crossing.get())
                />
                <Suggest known game_number=game.session.games text on_ask=mark_as_assisted />
            </div>
        </div>
    }
}

#[component]
fn Key(
    digit: u8,
    strike: Callback<Stroke>,
    crossed: RwSignal<u16>,
    is_crossing: RwSignal<bool>,
) -> impl IntoView {
    let own_bit = 1 << digit;
    let is_crossed = move || crossed.get() & own_bit != 0;
    let press = move |_| {
        if is_crossing.get() {
            *crossed.write() ^= own_bit;
        } else {
            strike.run(Stroke::Digit(digit));
        }
    };
    let cross_by_right_click = move |event: web_sys::MouseEvent| {
        event.prevent_default();
        *crossed.write() ^= own_bit;
    };
    view! {
        <button
            class=move || format!("key d{digit}{}", if is_crossed() { " crossed" } else { "" })
            data-symbol=SYMBOLS[usize::from(digit)]
            aria-label=move || format!("{digit}{}", if is_crossed() { ", crossed out" } else { "" })
            on:click=press
            on:contextmenu=cross_by_right_click
        >
            {digit.to_string()}
        </button>
    }
}

/// Digits, Backspace and Enter reach their box even while it does not have the focus.
fn type_from_anywhere(text: RwSignal<String>, is_asking: Signal<bool>, strike: Callback<Stroke>) {
    listen(ev::keydown, move |event| {
        if browser::is_typing(&event) {
            return;
        }
        let key: String = event.key().chars().map(narrowed).collect();
        let is_begun = is_asking.get() || !text.read().is_empty();
        if let Ok(digit) = key.parse() {
            strike.run(Stroke::Digit(digit));
            if !is_asking.get() {
                browser::focus(".entry input");
            }
        } else if key == "Backspace" && is_begun {
            strike.run(Stroke::Erase);
        } else if key == "Enter" && is_begun && !browser::is_within(&event, "button,a,summary") {
            strike.run(Stroke::Submit);
        } else {
            return;
        }
        event.prevent_default();
    });
}
