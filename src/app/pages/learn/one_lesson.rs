//! One lesson under its heading, with the learner's runs kept on this device.

use guess_four::{
    lessons::{Attempt, Lesson, is_same_deal},
    seed::Seed,
};
use leptos::prelude::*;

use super::{NOT_KEPT, can_keep, numbered_title, stored, within_learn};
use crate::{
    browser::{self, frame, storage::Store},
    components::{
        lesson::LessonPlayer,
        screen::{ProjectorButton, follow_projector},
    },
    kit::{Button, Notice, Question, When, ask},
    page::Page,
};

/// For a link that names none, so that such a link shows everyone the same lesson.
const USUAL_SEED: Seed = Seed(0);
/// A seed that is drawn stays short enough to read out.
const DRAWN_SEEDS: u64 = 100_000;
/// Many seeds deal the same, and a lesson may have only one deal.
const DRAWS: usize = 20;

#[component]
pub fn OneLesson(page: Page, lesson: Lesson) -> impl IntoView {
    document().set_title(&format!("{} · Guess Four", lesson.title));
    follow_projector(page);
    let is_projected = Memo::new(move |_| page.common.read().projector);
    let first = first_attempt(page, &lesson);
    let seed = first.seed;
    let title = numbered_title(&lesson);
    let own = StoredValue::new(lesson.clone());

    let is_kept = RwSignal::new(can_keep());
    let has_unkept_run = StoredValue::new(false);
    let on_change = Callback::new(move |attempt: Attempt| {
        // A lecture is not the lecturer's own progress, and does not replace it.
        if !frame::is_preview() && !is_projected.get_untracked() {
            let lesson = own.read_value();
            let record = stored(&lesson).updated(lesson.outcome(&attempt), &attempt);
            is_kept.set(record.is_some_and(|text| Store::Device.set(&lesson.storage_key(), &text)));
            has_unkept_run.set_value(!is_kept.get_untracked() && !attempt.choices.0.is_empty());
        }
    });
    let deal_again = move || {
        let go = move || {
            // Back then finds this version, and its run, by the seed in its address.
            page.set("seed", &seed.to_string());
            let other = another_seed(&own.read_value(), seed);
            _ = location().set_hash(&page.public().with("seed", &other.to_string()).to_string());
        };
        if !has_unkept_run.get_value() {
            return go();
        }
        let words = "This browser keeps nothing, so your run would be lost. Deal another version?".into();
        ask(Question { words, yes: "Deal another", no: "Keep this one" }, go);
    };
    let is_embedded = page.common.read_untracked().embed;
    view! {
        <div class="stage">
            <div class="row lesson-head">
                <h1 class="lede">{title}</h1>
                <When is=!is_embedded>
                    <a class="apart" href=move || within_learn(page, "")>
                        "All lessons"
                    </a>
                    <When is=move || !is_projected.get()>
                        <Button label="Another version" class="link" on_press=deal_again />
                    </When>
                </When>
                <ProjectorButton page />
            </div>
            <Notice words=move || (!is_kept.get() && !is_projected.get()).then(|| NOT_KEPT.to_string()) />
            <LessonPlayer page lesson attempt=first on_change is_projected />
            <When is=is_projected>
                <p class="clicker-keys">
                    <span>
                        <b>"Page Down"</b>
                        " does what is marked"
                    </span>
                    <span>
                        <b>"Page Up"</b>
                        " goes back"
                    </span>
                    <span>
                        <b>"B"</b>
                        " or "
                        <b>"."</b>
                        " marks the next"
                    </span>
                </p>
            </When>
        </div>
    }
}

/// Where the learner left off under the link's seed, or under any if it names none. A lecture begins fresh.
fn first_attempt(page: Page, lesson: &Lesson) -> Attempt {
    let options = page.common.get_untracked();
    let fresh = Attempt::new(options.seed.unwrap_or(USUAL_SEED));
    let stored = stored(lesson);
    let kept = stored.attempts().into_iter().find(|kept| options.seed.is_none_or(|seed| seed == kept.seed));
    kept.filter(|_| !options.projector).cloned().unwrap_or(fresh)
}

fn another_seed(lesson: &Lesson, seed: Seed) -> Seed {
    let present = lesson.puzzle(seed);
    let draw = || Seed(browser::random_seed().0 % DRAWN_SEEDS);
    (0..DRAWS)
        .map(|_| draw())
        .find(|&other| !is_same_deal(&present, &lesson.puzzle(other)))
        .unwrap_or_else(draw)
}
