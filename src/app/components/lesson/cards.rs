//! Each thread's variables and program.

use guess_four::lessons::{
    Card, Cue, LineState, Press, ShownLine, ShownVariable, Study,
    script::{WordKind, kind_of, split},
};
use leptos::prelude::*;

use super::Learner;
use crate::{
    components::node_colour::accent,
    kit::{Rows, key_of, on_change, reveal},
    reactive::tidy_memo,
};

#[component]
pub(super) fn Cards(learner: Learner) -> impl IntoView {
    let cards = learner.memo(Study::cards);
    let keys = move || cards.read().iter().map(key_of).collect::<Vec<_>>();
    let row = move |seat: usize| {
        cards.read().get(seat).cloned().map(|card| view! { <ThreadBox seat card /> }).into_any()
    };
    view! {
        <div class="thread-boxes">
            <Rows keys row />
            <p class="muted signs">
                <span>"▶ could run next"</span>
                <span>"• just ran"</span>
                <span>"‖ stands still here"</span>
                {move || {
                    cards
                        .read()
                        .iter()
                        .any(|card| card.lines.iter().any(|line| line.is_new))
                        .then(|| view! { <span>"+ the repair"</span> })
                }}
            </p>
        </div>
    }
}

/// A projector has room for one program: the one that the marked choice concerns, or that just ran.
#[component]
pub(super) fn AttendedProgram(learner: Learner) -> impl IntoView {
    let attended = tidy_memo(move || {
        let study = learner.study.read();
        let cards = study.cards();
        let marked = learner.marked.get();
        let chosen = study.on_show().offers().into_iter().find(|offer| {
            offer
                .choices
                .iter()
                .any(|choice| marked == Some(Cue::Press(Press::Choose(choice.action.clone()))))
        });
        let target = chosen.as_ref().and_then(|offer| offer.target);
        let repaired = cards.iter().position(|card| card.lines.iter().any(|line| line.is_new));
        let seat = target.map(|(seat, _)| seat).or(chosen.map(|offer| offer.seat));
        let seat = seat.or(study.on_show().latest_seat()).or(repaired).unwrap_or(0);
        let mut card = cards.into_iter().nth(seat)?;
        // Of the lines that could run next, only the marked choice's keeps its sign.
        for (number, line) in card.lines.iter_mut().enumerate() {
            line.mark = line.mark.filter(|&mark| mark != LineState::Next || target == Some((seat, number)));
        }
        Some((seat, card))
    });
    on_change(attended, || {
        reveal(".attended li:last-child");
        reveal(".attended li:has(.new)");
        reveal(".attended .just-ran");
        reveal(".attended :is(.next, .blocked)");
    });
    move || {
        let (seat, Card { name, lines, .. }) = attended.get()?;
        Some(view! {
            <h3 class="attended-name" style=accent(seat)>
                {format!("{name}’s program")}
            </h3>
            <div class="attended" style=accent(seat) tabindex="0" role="group" aria-label=name>
                <ol class="pseudocode">{lines.into_iter().map(line).collect_view()}</ol>
            </div>
        })
    }
}

#[component]
fn ThreadBox(seat: usize, card: Card) -> impl IntoView {
    let variable = |ShownVariable { name, value, has_changed, is_kept }: ShownVariable| {
        view! {
            <li class=has_changed.then_some("changed")>
                <code>{name} " = " <b>{value}</b></code>
                {is_kept.then(|| view! { <small>"on disk"</small> })}
            </li>
        }
    };
    view! {
        <section
            class="thread-box"
            style=accent(seat)
            data-testid="lesson-thread"
            data-name=card.name.clone()
            aria-label=card.name.clone()
        >
            <header>
                <h2>{card.name.clone()}</h2>
                <span>{card.state.words()}</span>
            </header>
            <ul class="variables">{card.variables.into_iter().map(variable).collect_view()}</ul>
            <ol class="pseudocode">{card.lines.into_iter().map(line).collect_view()}</ol>
        </section>
    }
}

fn line(ShownLine { text, mark, is_new }: ShownLine) -> AnyView {
    let (class, sign, spoken) = match mark {
        Some(LineState::Next) => ("next", "▶", " (could run next)"),
        Some(LineState::JustRan) => ("just-ran", "•", " (just ran)"),
        Some(LineState::Blocked) => ("blocked", "‖", " (stands still here)"),
        None => ("", "", ""),
    };
    let word = |word: &str| {
        let class = match kind_of(word) {
            WordKind::Keyword => "keyword",
            WordKind::Constant => "constant",
            WordKind::Comment => "comment",
            WordKind::Space | WordKind::Thread | WordKind::Name | WordKind::Symbol => {
                return word.to_string().into_any();
            }
        };
        view! { <span class=class>{word.to_string()}</span> }.into_any()
    };
    let indent = text.len() - text.trim_start().len();
    view! {
        <li class=class>
            <i aria-hidden="true">{sign}</i>
            <code style=format!(
                "--indent:{indent}",
            )>{split(text.trim_start()).into_iter().map(word).collect_view()}</code>
            {is_new
                .then(|| {
                    view! {
                        <b class="new" role="img" aria-label="new in this repair">
                            "+"
                        </b>
                    }
                })}
            <span class="unseen">{spoken}</span>
        </li>
    }
    .into_any()
}
