//! One lesson, as a learner works through it. The library's [`Study`] decides, and this shows it.

mod cards;
mod choices;
mod deciding;
mod ending;
mod keys;
mod learner;
mod mirror;
mod picture;
mod prose;
mod repairs;
mod taps;

use std::time::Duration;

use guess_four::lessons::{Attempt, Clicker, Lesson, Owed, Purpose, Study, has_reached_the_idea};
use leptos::prelude::*;

pub use self::keys::{ClickerKey, follow_the_marked_link, listen_for_a_clicker};
use self::{
    cards::Cards,
    deciding::Deciding,
    ending::{TheIdea, ways_on},
    learner::Learner,
    mirror::Mirror,
    picture::Picture,
    prose::prose,
};
use crate::{
    browser::{frame, storage::Store},
    kit::{Styles, When, on_change},
    page::Page,
};

const SOLUTION_STEP: Duration = Duration::from_millis(900);

/// The terms of a lesson that is set as homework. It has no solution to show.
#[derive(Clone, Copy)]
pub struct Homework {
    /// Whether marks go to the first repair that is picked.
    pub counts_repair: bool,
    /// That repair's name, once there is one.
    pub first_repair: Signal<Option<String>>,
}

/// It lays itself out by its own width.
#[component]
pub fn LessonPlayer(
    page: Page,
    lesson: Lesson,
    /// Where the learner left off.
    attempt: Attempt,
    /// Told whenever the learner's own run or repair changes.
    on_change: Callback<Attempt>,
    #[prop(optional)] homework: Option<Homework>,
    /// Whether it fills a projector's screen, and follows a clicker.
    #[prop(optional, into)]
    is_projected: Signal<bool>,
) -> impl IntoView {
    let purpose = match homework {
        Some(_) => Purpose::Homework,
        None => Purpose::Practice { owed: owed(&lesson).seeds },
    };
    let ways = StoredValue::new(ways_on(page, &lesson));
    let clicker = Clicker::new(ways.read_value().len());
    let learner = Learner::new(Study::new(&lesson, &attempt, purpose), clicker, is_projected);
    let lesson = StoredValue::new(lesson);
    let attempt = learner.memo(Study::attempt);
    Effect::watch(move || attempt.get(), move |attempt, _, _| on_change.run(attempt.clone()), false);
    note_when_solved(learner, lesson, homework.is_some());
    keys::follow_the_clicker(learner);
    StoredValue::new_local(gloo_timers::callback::Interval::new(
        SOLUTION_STEP.as_millis() as u32,
        move || learner.play_on(),
    ));

    let story = learner.memo(|study| study.puzzle().story.clone());
    let is_at_the_start = learner.memo(|study| !study.can_undo() && study.exhibit().is_none());
    let has_idea = learner.memo(has_reached_the_idea);
    let shows_idea = move || has_idea.get() && (!is_projected.get() || learner.clicker.read().shows_idea);
    view! {
        <Styles css=include_str!("../../../../style/lesson.css") />
        <Styles css=include_str!("../../../../style/lesson-hall.css") />
        <div class=move || if is_projected.get() { "lesson hall" } else { "lesson" }>
            <Mirror learner />
            <div class="lesson-floor" on:click:capture=taps::second_taps()>
                <When is=move || !is_projected.get() || is_at_the_start.get()>
                    <p class="story">{move || prose(&story.read())}</p>
                </When>
                <GoalBox learner />
                <Deciding learner homework />
                <When is=shows_idea>
                    <TheIdea page learner lesson ways />
                </When>
                <Picture learner />
                <Cards learner />
            </div>
        </div>
    }
}

fn owed(lesson: &Lesson) -> Owed {
    Owed::read(Store::Device.get(&lesson.owed_key()).as_deref())
}

/// Tells a host page. Until homework is solved, Learn must also know to show nothing that solves it.
fn note_when_solved(learner: Learner, lesson: StoredValue<Lesson>, is_homework: bool) {
    let is_solved = learner.memo(Study::is_solved);
    on_change(is_solved, move || {
        let lesson = lesson.read_value();
        if is_solved.get() {
            frame::tell("solved", &[("lesson", lesson.name.as_str().into())]);
        }
        if is_homework && !frame::is_preview() {
            let seed = learner.study.read().attempt().seed;
            Store::Device.set(&lesson.owed_key(), &owed(&lesson).updated(seed, is_solved.get()));
        }
    });
}

#[component]
fn GoalBox(learner: Learner) -> impl IntoView {
    let goal = learner.memo(|study| study.puzzle().goal.clone());
    let powers = learner.memo(|study| study.puzzle().setup.faults.words());
    let is_met = learner.memo(Study::is_goal_met);
    let standing = learner.memo(|study| match (study.shows_example(), study.is_goal_met()) {
        (false, false) => "Goal",
        (false, true) => "✓ Solved",
        (true, false) => "Another version",
        (true, true) => "Shown, not solved",
    });
    view! {
        <div class="goal" data-testid="goal" data-met=move || is_met.get().to_string()>
            <b role="status">{move || standing.get()}</b>
            <p>
                {move || prose(&goal.read())} " "
                <small>{move || powers.get().map(|powers| format!("You may {powers}."))}</small>
            </p>
        </div>
    }
}
