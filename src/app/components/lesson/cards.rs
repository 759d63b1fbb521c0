//! Each thread's variables and program.

use guess_four::lessons::{
    Card, LineState, ShownLine, ShownVariable, Study,
    script::{WordKind, kind_of, split},
};
use leptos::prelude::*;

use super::Learner;
use crate::kit::{Rows, key_of};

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
            <p class="muted key">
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

#[component]
fn ThreadBox(seat: usize, card: Card) -> impl IntoView {
    let variable = |ShownVariable { name, value, has_changed }: ShownVariable| {
        view! {
            <li class=has_changed.then_some("changed")>
                <code>{name} " = " <b>{value}</b></code>
            </li>
        }
    };
    view! {
        <section
            class=format!("thread-box seat-{seat}")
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
