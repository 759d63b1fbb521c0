//! The other things that a teacher comes for.

use guess_four::link::Link;
use leptos::prelude::*;

use super::Draft;
use crate::page::Page;

/// A lecture of 50 minutes, as `docs/teaching.md` describes it.
const LECTURE: [(&str, &str); 7] = [
    ("Two threads and a relay", "#/?seed=5&paused=1&autostart=1&projector=1"),
    ("A long job blocks its queue", "#/learn?lesson=blocked-queue&seed=1&projector=1"),
    ("The lost update", "#/learn?lesson=lost-update&seed=1&projector=1"),
    ("A lost message", "#/learn?lesson=lost-message&seed=1&projector=1"),
    ("A retry makes a duplicate", "#/learn?lesson=retry-duplicate&seed=1&projector=1"),
    ("Two generals", "#/learn?lesson=two-generals&seed=1&projector=1"),
    ("Check a player, live", "#/code"),
];

#[component]
pub fn Doors(page: Page, draft: Draft) -> impl IntoView {
    let step = |(words, address): (&'static str, &str)| {
        view! {
            <li>
                <a href=page.leading_to(Link::parse(address))>{words}</a>
            </li>
        }
    };
    let marking = move || page.leading_to(draft.assignment.read().link("mark"));
    view! {
        <div class="doors">
            <section class="card">
                <h2>"Give a lecture"</h2>
                <details>
                    <summary>"Fifty minutes, as links for the projector"</summary>
                    <ol>{LECTURE.into_iter().map(step).collect_view()}</ol>
                </details>
            </section>
            <section class="card">
                <h2>
                    <a href=page.leading_to(Link::to("write"))>"Write your own"</a>
                </h2>
                <p>"An exercise or a lesson, from a template or a copy of ours."</p>
            </section>
            <section class="card">
                <h2>
                    <a href=page.leading_to(Link::to("embed"))>"Put a game in a course page"</a>
                </h2>
                <p>"Choose its settings, and copy the frame."</p>
            </section>
            <section class="card">
                <h2>
                    <a href=marking>"Mark a class"</a>
                </h2>
                <p>"Drop in the files. Get the grades as CSV, and a tournament."</p>
            </section>
        </div>
    }
}
