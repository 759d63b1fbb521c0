//! Typing a guess: a text box, an on-screen keypad with notes, and Suggest.

use guess_four::{
    code::{Clue, Code, Rules},
    review::{Analysis, Task},
    text::counted,
};
use leptos::{ev, prelude::*};

use super::{
    alert,
    codes::SYMBOLS,
    fields::{self, Button, Typing, button},
    icon, on_change, when,
};
use crate::{
    browser::{self, listen},
    session::Session,
};

const DOUBLE_CLICK_MS: f64 = 700.0;

#[derive(Clone, Copy)]
pub struct Keypad {
    pub rules: Signal<Rules>,
    pub clues: Signal<Vec<Clue>>,
    /// Changes with each new game, which clears the notes.
    pub game: Signal<u32>,
    /// Takes the guess, or says why not now.
    pub submit: Callback<Code, Result<(), String>>,
    pub assisted: Callback<()>,
}

impl Keypad {
    pub fn view(self) -> AnyView {
        let (text, problem, last_taken) =
            (RwSignal::new(String::new()), RwSignal::new(None), StoredValue::new(f64::MIN));
        let (noting, crossed) = (RwSignal::new(false), RwSignal::new(0u16));
        Effect::new(move || {
            self.game.track();
            crossed.set(0);
            problem.set(None);
        });
        let submit = Callback::new(move |()| {
            if text.read().is_empty() && browser::milliseconds() - last_taken.get_value() < DOUBLE_CLICK_MS {
                return;
            }
            let taken = self
                .rules
                .get()
                .parse(&text.get())
                .map_err(|error| error.to_string())
                .and_then(|guess| self.submit.run(guess));
            if taken.is_ok() {
                text.set(String::new());
                last_taken.set_value(browser::milliseconds());
            }
            problem.set(taken.err());
        });
        listen(ev::keydown, move |event| {
            if !browser::is_typing(&event) && event.key().parse::<u8>().is_ok() {
                event.prevent_default();
                text.update(|text| text.push_str(&event.key()));
                browser::focus(".entry input");
            }
        });
        let key = move |digit: u8| {
            let is_crossed = move || crossed.get() >> digit & 1 == 1;
            let cross = move || crossed.update(|crossed| *crossed ^= 1 << digit);
            view! {
                <button
                    class=move || format!("key d{digit}{}", if is_crossed() { " crossed" } else { "" })
                    data-symbol=SYMBOLS[usize::from(digit)]
                    aria-label=move || format!("{digit}{}", if is_crossed() { ", crossed out" } else { "" })
                    on:click=move |_| if noting.get() { cross() } else { text.update(|text| text.push(char::from(b'0' + digit))) }
                    on:contextmenu=move |event| {
                        event.prevent_default();
                        cross();
                    }
                >
                    {digit.to_string()}
                </button>
            }
        };
        let digits = Memo::new(move |_| self.rules.get().digits);
        let (suggest, suggestion) = self.suggester(text);
        let line = view! {
            {fields::text("Guess", Typing::Digits, text)}
            {button("Erase", move || text.update(|text| _ = text.pop())).class("bare").icon(icon::ERASE).view()}
            {Button::new("Submit", submit).class("primary").view()}
        };
        view! {
            <div class="keypad">
                {fields::form("entry", submit, line.into_any())}
                <div class="keys" role="group" aria-label="Keypad">{move || (0..digits.get()).map(key).collect_view()}</div>
                <div class="row">{button("Cross out", move || noting.set(!noting.get())).pressed(move || noting.get()).view()} {suggest}</div>
                {alert(problem.into())}
                {suggestion}
            </div>
        }
        .into_any()
    }

    /// The buttons, and what they have to say.
    fn suggester(self, text: RwSignal<String>) -> (AnyView, AnyView) {
        let session = Session::new();
        let advice = session.memo(|table| table.game::<Analysis>()?.advice);
        let clues = Memo::new(move |_| (self.clues.get(), self.game.get()));
        // Suggest may itself begin the game, and that change must not cancel it.
        let asked_about = StoredValue::new(None);
        on_change(clues, move || _ = (asked_about.get_value() != Some(clues.get())).then(|| session.clear()));
        Effect::new(move || advice.get().into_iter().for_each(|advice| text.set(advice.guess.to_string())));
        let suggest = move || {
            self.assisted.run(());
            asked_about.set_value(Some(clues.get()));
            session.run(Analysis::new(self.rules.get(), self.clues.get(), Task::Suggest));
        };
        let words = move || match advice.get() {
            Some(advice) => {
                let basis = if advice.sampled { ", the best of a sample" } else { "" };
                format!(
                    "Suggested: {}{basis}. {} still possible.",
                    advice.guess,
                    counted(advice.codes.into(), "code")
                )
            }
            None if session.is_running() => "Weighing guesses…".into(),
            None => session.failure().unwrap_or_default(),
        };
        let buttons = view! {
            {button("Suggest", suggest).view()}
            {when(move || session.is_running(), move || button("Cancel", move || session.clear()).view())}
        };
        (buttons.into_any(), view! { <p class="suggestion muted" role="status">{words}</p> }.into_any())
    }
}
