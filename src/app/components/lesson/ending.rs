//! What a lesson ends with: the idea's name, and where it is met again.

use guess_four::{lessons::Lesson, link::Link};
use leptos::prelude::*;

use super::prose::prose;
use crate::page::Page;

#[component]
pub fn TheIdea(page: Page, lesson: &'static Lesson) -> impl IntoView {
    let idea = &lesson.idea;
    let sighting = |(place, words): &(String, String)| {
        view! {
            <dt>{place.clone()}</dt>
            <dd>{prose(words)}</dd>
        }
    };
    // In a frame or an assignment, the way on is the teacher's to choose.
    let is_free = page.link.read_untracked().page == "learn" && !page.common.read_untracked().embed;
    let next = lesson.next().map(|next| {
        let link = Link::to("learn")
            .with("lesson", &next.name)
            .with("projector", &untrack(|| page.get("projector")));
        view! {
            <a class="button onward" href=page.leading_to(link)>
                {format!("Next: {}", next.title)}
            </a>
        }
    });
    let in_code = lesson.exercise.as_ref().map(|exercise| {
        let stage = lesson.stage.as_deref().unwrap_or_default();
        view! {
            <a href=page
                .leading_to(
                    Link::to("code").with("exercise", exercise).with("stage", stage),
                )>"Meet it in a program of your own"</a>
        }
    });
    view! {
        <section class="card side idea" data-testid="idea" aria-label="The idea">
            <h2>"The idea: " {idea.name.clone()}</h2>
            <p>{prose(&idea.meaning)}</p>
            <dl>{idea.sightings.iter().map(sighting).collect_view()}</dl>
            {is_free.then(|| view! { <div class="row">{next} {in_code}</div> })}
        </section>
    }
}
