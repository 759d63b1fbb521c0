//! Memory's board, for a game against a worker, against the server, or from the history.

use guess_four::{
    games::memory::{Client, MISTAKES_ALLOWED, Pads, Phase},
    text::grouped,
};
use leptos::{ev, prelude::*};

use super::{announcer, charts::figure, codes::SYMBOLS, fields, outcome};
use crate::browser::{self, listen, storage::preference, tone};

/// A pentatonic scale, so that any sequence sounds well.
const HERTZ: [f32; 9] = [262.0, 330.0, 392.0, 523.0, 294.0, 440.0, 587.0, 659.0, 784.0];

pub fn pads(
    game: Signal<Option<Client>>,
    size: Signal<Pads>,
    top_score: Signal<u32>,
    press: Callback<u8>,
) -> AnyView {
    let phase = Memo::new(move |_| game.read().as_ref().map(|game| game.phase));
    let flash = Memo::new(move |_| {
        game.read().as_ref().and_then(|game| Some((game.lit?, game.current.flashes.len())))
    });
    let count = Memo::new(move |_| game.read().as_ref().map_or(size.get(), |game| game.played.pads).count());
    let number = move |look: fn(&Client) -> u32| {
        Signal::derive(move || grouped(game.read().as_ref().map_or(0, look).into()))
    };

    let (muted, touched) = (preference("muted"), RwSignal::new(None::<u8>));
    let sound = move |pad: u8| {
        _ = muted.read_untracked().is_empty().then(|| tone::play(HERTZ[usize::from(pad) % 9], 0.22))
    };
    Effect::new(move || flash.get().into_iter().for_each(|(pad, _)| sound(pad)));
    let touch = move |pad: u8| {
        if game.read().as_ref().is_some_and(|game| game.press(pad).is_some()) {
            sound(pad);
            touched.set(Some(pad));
            set_timeout(move || _ = touched.try_set(None), std::time::Duration::from_millis(160));
            press.run(pad);
        }
    };
    listen(ev::keydown, move |event| {
        // A menu keeps the focus after a change of difficulty, and the digits must still play.
        let for_the_game =
            !event.repeat() && (!browser::is_typing(&event) || browser::is_within(&event, "select"));
        if let (true, Ok(key @ 1..=9)) = (for_the_game, event.key().parse::<u8>()) {
            event.prevent_default();
            touch(key - 1);
        }
    });
    let pad = move |index: u8| {
        view! {
            <button
                class=move || format!("pad p{index}{}", if touched.get() == Some(index) { " touched" } else { "" })
                data-testid="pad"
                data-index=index.to_string()
                data-lit=move || flash.get().is_some_and(|flash| flash.0 == index).to_string()
                aria-label=format!("Pad {}", index + 1)
                on:click=move |_| touch(index)
            >
                <span class="lamp">{SYMBOLS[usize::from(index)]}</span> <kbd>{(index + 1).to_string()}</kbd>
            </button>
        }
    };
    let words = move || {
        let game = game.read();
        let Some(Client { phase, current, played, .. }) = game.as_ref() else {
            return "Ready when you are.".into();
        };
        match phase {
            Phase::Starting | Phase::Watch => format!("Level {}: watch.", played.level()),
            Phase::Repeat { .. } => {
                format!("Now repeat it: {} of {}.", current.presses.len(), current.flashes.len())
            }
            Phase::Judged { passed: true } => "Right! Watch the next one.".into(),
            Phase::Judged { passed: false } => "A mistake. Watch it again.".into(),
            Phase::Over => format!("You reached level {}.", played.level()),
        }
    };
    let hook = move || match phase.get() {
        None | Some(Phase::Over) => None,
        Some(Phase::Repeat { .. }) => Some("repeat".to_string()),
        _ => Some("watch".to_string()),
    };
    let ending = move || {
        let score = game.read().as_ref().filter(|game| game.phase == Phase::Over)?.score;
        Some((score.to_string(), format!("Game over, with {} points.", grouped(score.into()))))
    };
    view! {
        <div class="memory">
            <div class="figures">
                {figure("Score", Some("score"), number(|game| game.score))}
                {figure(&format!("Mistakes of {MISTAKES_ALLOWED}"), Some("mistakes"), number(|game| game.mistakes.into()))}
                {figure("Top score", Some("top-score"), Signal::derive(move || grouped(top_score.get().into())))}
            </div>
            <p class="phase" data-testid="phase" data-phase=hook>{words}</p>
            {announcer(Signal::derive(move || flash.get().map_or_else(|| if phase.get() == Some(Phase::Watch) { String::new() } else { words() }, |flash| (flash.0 + 1).to_string())))}
            <div class=move || format!("pads of-{}", count.get())>{move || (0..count.get()).map(pad).collect_view()}</div>
            {outcome(Signal::derive(ending))}
            {fields::switch("Mute", Signal::derive(move || !muted.read().is_empty()), Callback::new(move |on| muted.set(if on { "1" } else { "" }.into())))}
        </div>
    }
    .into_any()
}
