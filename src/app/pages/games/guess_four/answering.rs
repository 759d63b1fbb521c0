//! Scoring a guess against a secret that a person keeps in their head.

use guess_four::{
    code::{Clue, Code, Feedback},
    games::guess_four::{Duel, Message, check_answers, read_answer},
};
use leptos::prelude::*;

use crate::{
    browser,
    components::{codes::Tiles, keypad::Stroke},
    current_game::CurrentGame,
    kit::{Alert, Button, Form, TextField, Typing, When},
};

/// One guess of the opponent's, with the person's answer as it is typed.
#[derive(Clone, Copy, PartialEq)]
struct TypedAnswer {
    guess: Code,
    exact: RwSignal<String>,
    misplaced: RwSignal<String>,
    /// An earlier answer shows only once it is suspected of being wrong.
    is_shown: RwSignal<bool>,
}

impl TypedAnswer {
    fn new(guess: Code, given: Option<Feedback>) -> TypedAnswer {
        let field =
            |count: Option<u8>| RwSignal::new(count.map(|count| count.to_string()).unwrap_or_default());
        TypedAnswer {
            guess,
            exact: field(given.map(|answer| answer.exact)),
            misplaced: field(given.map(|answer| answer.misplaced)),
            is_shown: RwSignal::new(given.is_none()),
        }
    }

    fn read(&self) -> Result<Clue, String> {
        read_answer(self.guess, &self.exact.get(), &self.misplaced.get())
    }
}

/// The box that the keypad types into. Each box holds one digit.
#[derive(Clone, Copy, PartialEq)]
struct Aim {
    answer: TypedAnswer,
    is_at_exact: bool,
}

impl Aim {
    fn text(self) -> RwSignal<String> {
        if self.is_at_exact { self.answer.exact } else { self.answer.misplaced }
    }

    fn after_typing(self, digit: u8) -> Aim {
        self.text().set(digit.to_string());
        Aim { is_at_exact: false, ..self }
    }

    fn after_erasing(self) -> Aim {
        let erased = Aim { is_at_exact: self.is_at_exact || self.text().read().is_empty(), ..self };
        erased.text().set(String::new());
        erased
    }
}

#[component]
pub fn AnswerForm(
    game: CurrentGame,
    duel: Duel,
    turn: u8,
    guess: Code,
    /// Where the form leaves word of how to type into it from the keypad.
    keys: RwSignal<Option<Callback<Stroke>>>,
) -> impl IntoView {
    let rules = duel.setup.rules;
    let mut typed = Vec::new();
    for clue in duel.clues_of(duel.setup.side_of(turn)) {
        typed.push(TypedAnswer::new(clue.guess, Some(clue.answer)));
    }
    let asked = TypedAnswer::new(guess, None);
    typed.push(asked);
    let aim = RwSignal::new(Aim { answer: asked, is_at_exact: true });
    let rows = typed.iter().map(|&answer| view! { <AnswerRow answer aim /> }).collect_view();

    let try_to_send = move || -> Result<(), String> {
        let clues: Vec<Clue> = typed.iter().map(TypedAnswer::read).collect::<Result<_, _>>()?;
        if let Err(problem) = check_answers(rules, &clues) {
            for position in problem.suspects {
                typed[position].is_shown.set(true);
            }
            return Err(problem.words);
        }
        if let Some(refusal) = game.readiness().refusal() {
            return Err(refusal.into());
        }
        browser::focus(".keypad input");
        game.session
            .request(&Message::Reply { turn, answers: clues.iter().map(|clue| clue.answer).collect() });
        Ok(())
    };
    let problem = RwSignal::new(None);
    let send = Callback::new(move |()| problem.set(try_to_send().err()));
    keys.set(Some(Callback::new(move |stroke| match stroke {
        Stroke::Digit(digit) => aim.set(aim.get().after_typing(digit)),
        Stroke::Erase => aim.set(aim.get().after_erasing()),
        Stroke::Submit => send.run(()),
    })));
    if !is_in_the_middle_of_typing() {
        browser::focus(".question input");
    }
    view! {
        <Form class="question card" on_submit=send>
            <b>"Score this against your secret."</b>
            {rows}
            <Button label="Answer" class="primary" on_press=send />
            <Alert words=problem />
        </Form>
    }
}

#[component]
fn AnswerRow(answer: TypedAnswer, aim: RwSignal<Aim>) -> impl IntoView {
    let field = move |label: &'static str, is_at_exact| {
        let own = Aim { answer, is_at_exact };
        view! {
            <span class=move || (aim.get() == own).then_some("aimed") on:focusin=move |_| aim.set(own)>
                <TextField label typing=Typing::Digits value=own.text() />
            </span>
        }
    };
    view! {
        <When is=answer.is_shown>
            <div class="row" role="group" aria-label=format!("Answer to {}", answer.guess)>
                <Tiles code=answer.guess />
                {field("Exact", true)}
                {field("Misplaced", false)}
            </div>
        </When>
    }
}

/// A guess that is begun on the keypad counts too, though its box does not have the focus.
fn is_in_the_middle_of_typing() -> bool {
    let guess = document().query_selector(".keypad input").ok().flatten();
    let has_text = |field: web_sys::Element| {
        browser::property(&field, "value").as_string().is_some_and(|typed| !typed.is_empty())
    };
    guess.is_some_and(has_text) || document().active_element().is_some_and(has_text)
}
