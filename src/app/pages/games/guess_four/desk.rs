//! Where a person guesses. Once the game is over, their review takes its place.

use guess_four::{
    code::Code,
    games::guess_four::{Duel, Prompt, Settings},
    play::Holdup,
    review::{Analysis, AnalystTask},
};
use leptos::prelude::*;

use super::answering::AnswerForm;
use crate::{
    components::{duel::Reviews, keypad::Keypad},
    current_game::CurrentGame,
    kit::{Button, When},
};

#[component]
pub fn Desk(
    game: CurrentGame,
    settings: Memo<Settings>,
    live: Memo<Option<Duel>>,
    on_start: Callback<()>,
) -> impl IntoView {
    let is_over = move || live.read().as_ref().is_some_and(|duel| duel.outcome.is_some());
    view! {
        <When is=move || !is_over()>
            <Guessing game settings live on_start />
        </When>
        <When is=is_over>{live.get_untracked().map(|duel| view! { <Reviews duel /> })}</When>
    }
}

#[component]
fn Guessing(
    game: CurrentGame,
    settings: Memo<Settings>,
    live: Memo<Option<Duel>>,
    on_start: Callback<()>,
) -> impl IntoView {
    let queue = game.guess_queue();
    let holdup = game.session.memo(|table| Holdup::of(&table.relay));
    Effect::new(move || {
        let due = live.get().and_then(|duel| queue.read().due_in_duel(&duel));
        if let Some(choice) = due {
            game.session.request(&choice);
        }
    });
    let on_guess = move |guess: Code| {
        let duel = live.get().ok_or("The game could not begin. See the message above.")?;
        queue.write().add_to_duel(guess, &duel, holdup.get())
    };
    let known = move || match live.get() {
        Some(duel) => {
            let guesser = duel.setup.side_of(duel.persons_turn_from(duel.next_turn()));
            Analysis::new(duel.setup.rules, duel.clues_of(guesser), AnalystTask::Suggest)
        }
        None => Analysis::new(settings.read().rules, Vec::new(), AnalystTask::Suggest),
    };
    let cue = move || live.get().map(|duel| queue.read().duel_cue(&duel, holdup.get()));
    let can_take_back = move || live.get().is_some_and(|duel| queue.read().waiting_for_turn(&duel).is_some());

    let prompt = Memo::new(move |_| live.read().as_ref()?.prompt);
    let keys = RwSignal::new(None);
    let question = move || {
        keys.set(None);
        let Prompt::Answer { turn, guess } = prompt.get()? else { return None };
        let duel = live.get_untracked()?;
        Some(view! { <AnswerForm game duel turn guess keys /> })
    };
    view! {
        <div class="desk">
            {question} <div class="cue">
                <p role="status">{cue}</p>
                <When is=can_take_back>
                    <Button
                        label="Take it back"
                        class="link"
                        on_press=move || _ = queue.write().take_back()
                    />
                </When>
            </div> <Keypad game known on_start on_guess question=keys />
        </div>
    }
}
