//! The assignments that a teacher can take as they are.

use guess_four::homework::{READY, Ready, WEEKS};
use leptos::prelude::*;

use super::Draft;
use crate::kit::{Button, Menu, MenuOption, Question, ask};

#[component]
pub fn ReadyOnes(draft: Draft) -> impl IntoView {
    let is_chosen = move |ready: &Ready| *draft.tasks.read() == ready.assignment().tasks;
    let card = |ready: &'static Ready| {
        view! {
            <div>
                <Button
                    label=ready.label
                    pressed=Signal::derive(move || is_chosen(ready))
                    on_press=move || choose(draft, ready)
                />
                <small>{ready.summary}</small>
            </div>
        }
    };
    let week = Memo::new(move |_| WEEKS.iter().position(is_chosen));
    let mut options = vec![MenuOption::new("", "A week of the course…")];
    options.extend(WEEKS.iter().map(|week| MenuOption::new(week.label, week.label)));
    let choose_week = move |label: String| {
        if let Some(week) = WEEKS.iter().find(|week| week.label == label) {
            choose(draft, week);
        }
    };
    view! {
        <div class="ready" role="group" aria-label="Ready assignments">
            {READY.iter().map(card).collect_view()}
            <div>
                <Menu
                    label="Week"
                    options
                    value=move || week.get().map_or("", |index| WEEKS[index].label)
                    on_choose=choose_week
                />
                <small>
                    {move || {
                        week.get().map_or("Twelve weeks, from queues to Raft.", |index| WEEKS[index].summary)
                    }}
                </small>
            </div>
        </div>
    }
}

fn choose(draft: Draft, ready: &'static Ready) {
    let written = draft.assignment.get_untracked();
    let is_unchanged = |ready: &Ready| {
        let ready = ready.assignment();
        (&ready.tasks, &ready.title, &ready.instructions)
            == (&written.tasks, &written.title, &written.instructions)
    };
    if is_unchanged(ready) {
        return;
    }
    let is_blank = written.tasks.is_empty() && written.title.is_empty() && written.instructions.is_empty();
    if is_blank || Ready::all().any(is_unchanged) {
        draft.adopt(ready.assignment());
        return;
    }
    let words = format!("Replace your tasks, title and instructions with those of “{}”?", ready.label);
    ask(Question { words, yes: "Replace", no: "Keep mine" }, move || draft.adopt(ready.assignment()));
}
