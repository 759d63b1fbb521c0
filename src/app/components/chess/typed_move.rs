//! The box in which a move is typed.

use guess_four::games::{GameTranscript, chess::quoted};
use leptos::prelude::*;

use super::Viewpoint;
use crate::kit::{Alert, Button, Form, Notice, TextField, on_change};

#[component]
pub(super) fn TypedMove(viewpoint: Viewpoint) -> impl IntoView {
    let sheet = viewpoint.game.sheet;
    let text = RwSignal::new(String::new());
    let problem = RwSignal::new(None);
    // A move that is typed before the referee has spoken waits for it.
    let is_waiting = RwSignal::new(false);
    Effect::new(move || {
        if is_waiting.get() && sheet.read().is_set_up() {
            is_waiting.set(false);
            let outcome = untrack(|| play(viewpoint, &text.read()));
            if outcome.is_ok() {
                text.set(String::new());
            }
            problem.set(outcome.err());
        }
    });
    on_change(viewpoint.shown, move || problem.set(None));
    // A refusal must not outlast the obstacle that it names.
    on_change(Memo::new(move |_| viewpoint.game.obstacle.get()), move || problem.set(None));
    viewpoint.on_next_game(move || {
        is_waiting.set(false);
        text.set(String::new());
        problem.set(None);
    });
    let submit = move || {
        if text.read().trim().is_empty() {
            problem.set(Some("Type a move, such as e4 or Nf3.".into()));
        } else {
            is_waiting.set(true);
        }
    };
    let waiting_words = move || {
        let is_stuck = is_waiting.get() && !sheet.read().is_set_up();
        is_stuck.then(|| "Your move will be played once the game has begun.".to_string())
    };
    view! {
        <div class="move-entry" hidden=move || !sheet.read().played.has_person()>
            <Form class="entry" on_submit=submit>
                <TextField label="Move" value=text />
                <Button label="Play" on_press=submit />
            </Form>
            <Notice words=waiting_words />
        </div>
        <Alert words=move || problem.get().or(sheet.read().refusal.clone()) />
    }
}

fn play(viewpoint: Viewpoint, typed: &str) -> Result<(), String> {
    let found = match viewpoint.why_no_move() {
        Some(why) => Err(why),
        None => viewpoint.game.sheet.read().typed_move(typed, viewpoint.shown.get()),
    };
    viewpoint.play(found.map_err(|why| viewpoint.refusal(&quoted(typed), why))?)
}
