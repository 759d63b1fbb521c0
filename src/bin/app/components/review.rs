//! The review of a person's guesses after a game.

use guess_four::{
    code::{Clue, Rules},
    review::{Analysis, Grade, Task},
    text::{decimal, grouped},
};
use leptos::prelude::*;

use super::{alert, charts::folding_table, codes::tiles, fields::button, when};
use crate::session::Session;

pub fn review(title: String, rules: Rules, clues: Vec<Clue>) -> AnyView {
    let (session, goal, clues) = (Session::new(), clues.len(), StoredValue::new(clues));
    let begin = move || session.run(Analysis::new(rules, clues.get_value(), Task::Review));
    begin();
    let grades = session
        .memo(|table| table.game::<Analysis>().map(|analysis| analysis.grades.clone()).unwrap_or_default());
    let progress = move || {
        view! {
            <div class="row">
                <progress aria-label="Review" max=goal.to_string() value=move || grades.read().len().to_string() />
                {button("Cancel", move || session.clear()).view()}
            </div>
        }
        .into_any()
    };
    let headings = ["Guess", "Codes left", "Skill", "Luck", "Comment"];
    view! {
        <section class="card review" data-testid="review">
            <h2>{title.clone()}</h2>
            {when(move || session.is_running(), progress)}
            {when(move || !session.is_running() && grades.read().len() < goal, move || button("Review", begin).view())}
            {alert(Signal::derive(move || session.failure()))}
            {move || folding_table(&title, &headings, grades.get().into_iter().map(cells).collect())}
            <p class="muted">
                "Skill compares the information that a guess could expect with the best guess’s. Luck is the bits it gained beyond that. Counts are exact."
            </p>
        </section>
    }
    .into_any()
}

fn cells(grade: Grade) -> Vec<AnyView> {
    let about = if grade.sampled { "≈" } else { "" };
    let remarks = [
        grade.ruled_out.then(|| "Earlier answers had ruled it out.".to_string()),
        Some(grade.better.map_or("As good as any.".into(), |better| format!("Better: {better}."))),
        grade.sampled.then(|| "Graded from a sample.".to_string()),
    ];
    let words = [
        format!("{} → {}", grouped(grade.before.into()), grouped(grade.after.into())),
        format!("{about}{}%", grade.skill),
        format!("{about}{}{}", if grade.luck >= 0.05 { "+" } else { "" }, decimal(grade.luck, 1)),
        remarks.into_iter().flatten().collect::<Vec<_>>().join(" "),
    ];
    [tiles(grade.clue.guess)].into_iter().chain(words.map(IntoAny::into_any)).collect()
}
