//! What a lesson ends with: the idea's name, and the ways on.

use guess_four::{
    lessons::{Cue, LESSONS, Lesson},
    link::Link,
};
use leptos::prelude::*;

use super::{Learner, prose::prose};
use crate::page::Page;

/// The words of a link, and where it leads.
type Way = (String, Link);

/// In a frame or an assignment there are none, since the way on is the teacher's to choose.
pub(super) fn ways_on(page: Page, lesson: &Lesson) -> Vec<Way> {
    let mut ways = Vec::new();
    if page.link.read_untracked().page != "learn" || page.common.read_untracked().embed {
        return ways;
    }
    let learn = Link::to("learn").with("seed", &untrack(|| page.get("seed")));
    if let Some(next) = lesson.next() {
        ways.push((format!("Next: {}", next.title), learn.clone().with("lesson", &next.name)));
    }
    if let Some(exercise) = &lesson.exercise {
        let link =
            Link::to("code").with("exercise", exercise).with("stage", lesson.stage.as_deref().unwrap_or(""));
        ways.push((format!("Write it yourself: the exercise “{exercise}”"), link));
    }
    if lesson.next().is_none() {
        ways.push(("Back to the list".into(), learn));
    }
    ways
}

#[component]
pub(super) fn TheIdea(
    page: Page,
    learner: Learner,
    lesson: StoredValue<Lesson>,
    ways: StoredValue<Vec<Way>>,
) -> impl IntoView {
    let lesson = lesson.get_value();
    let ways = ways.get_value();
    let sighting = |(place, words): &(String, String)| {
        view! {
            <dt>{place.clone()}</dt>
            <dd>{prose(words)}</dd>
        }
    };
    let is_last = !ways.is_empty() && lesson.number() == Some(LESSONS.len());
    let way = move |(place, (words, link)): (usize, Way)| {
        let address = move || page.leading_to(link.clone().with("projector", &page.get("projector")));
        let class = move || if learner.is_marked(&Cue::Link(place)) { "button marked" } else { "button" };
        view! {
            <a class=class href=address>
                {words}
            </a>
        }
    };
    view! {
        <section class="card side idea" data-testid="idea" aria-label="The idea">
            <h2>"The idea: " {lesson.idea.name.clone()}</h2>
            <p>{prose(&lesson.idea.meaning)}</p>
            <dl>{lesson.idea.sightings.iter().map(sighting).collect_view()}</dl>
            {is_last
                .then(|| {
                    view! {
                        <p>
                            <b>"That was the last lesson."</b>
                        </p>
                    }
                })}
            <div class="row">{ways.into_iter().enumerate().map(way).collect_view()}</div>
        </section>
    }
}
