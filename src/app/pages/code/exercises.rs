//! The course's exercises by week, each with the stages that its saved program has passed.

use guess_four::{
    check::{Language, Program},
    choice::Choice,
    course::{COURSE, Listing},
    link::Link,
};
use leptos::prelude::*;

use crate::{page::Page, programs::saved};

#[component]
pub fn ExerciseList(
    page: Page,
    /// The name of the one that is open.
    #[prop(into)]
    current: String,
    /// Tells of each change in what is saved.
    saving: Trigger,
    /// Runs when the exercise that is open already is chosen.
    #[prop(into)]
    on_stay: Callback<()>,
) -> impl IntoView {
    let entry = move |listing: &'static Listing| {
        let is_current = listing.name == current;
        let passed = passed_by_the_best(listing);
        let count = passed.as_ref().map_or(0, Vec::len);
        let is_begun = Language::all().any(|language| saved::source(listing.name, language).is_some());
        let words = match &passed {
            Some(_) if count == listing.stages.len() => "✓ All passed".into(),
            Some(_) => format!("{count} of {} passed", listing.stages.len()),
            None if is_begun => "Edited, unchecked".into(),
            None => "Not begun".to_string(),
        };
        let pip = |stage: &&str| {
            let is_passed = passed.iter().flatten().any(|name| name == stage);
            view! { <i class=is_passed.then_some("passed") title=stage.to_string() /> }
        };
        let link = Link::to("code").with("exercise", listing.name).with("language", &page.get("language"));
        let stay = move |event: web_sys::MouseEvent| {
            if is_current && !event.ctrl_key() && !event.meta_key() {
                event.prevent_default();
                on_stay.run(());
            }
        };
        view! {
            <li data-testid="exercise" data-name=listing.name data-passed=count.to_string()>
                <a href=page.leading_to(link) aria-current=is_current.then_some("page") on:click=stay>
                    <small>{format!("Week {}", listing.week)}</small>
                    <span>
                        <b>{listing.title}</b>
                        " "
                        <code>{listing.name}</code>
                    </span>
                    <span class="pips" aria-hidden="true">
                        {listing.stages.iter().map(pip).collect_view()}
                    </span>
                    <small>{words}</small>
                </a>
            </li>
        }
    };
    let entries = move || {
        saving.track();
        COURSE.iter().map(&entry).collect_view()
    };
    view! { <ol class="exercises">{entries}</ol> }
}

/// The stages that the saved text has passed, in the language in which it has got furthest.
fn passed_by_the_best(listing: &Listing) -> Option<Vec<String>> {
    let passed = |language| {
        let program = Program { language, source: saved::source(listing.name, language)? };
        let mut stages = saved::passed(listing.name, &program)?;
        stages.retain(|stage| listing.stages.contains(&stage.as_str()));
        Some(stages)
    };
    Language::all().filter_map(passed).max_by_key(Vec::len)
}
