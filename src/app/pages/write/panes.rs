//! The tabs beside the editor.

use guess_four::authoring::setting_of;
use leptos::prelude::*;

use super::{
    checks::Checks,
    draft::Draft,
    findings::Findings,
    giving::Giving,
    preview::{Preview, Viewpoint},
    reading::Reading,
};
use crate::{
    components::{code_box::Cursor, handout::Manual},
    kit::{TabPanel, When},
    page::Page,
};

/// What stands beside the editor.
#[derive(Clone, Copy, PartialEq)]
pub enum Tab {
    Preview,
    Checks,
    Giving,
    Guide,
}

pub const TABS: [(Tab, &str); 4] = [
    (Tab::Preview, "Students’ page"),
    (Tab::Checks, "Checks"),
    (Tab::Giving, "Give it out"),
    (Tab::Guide, "Guide"),
];

#[component]
pub fn Panes(
    page: Page,
    draft: Draft,
    reading: Reading,
    checks: Checks,
    cursor: Cursor,
    tab: RwSignal<Tab>,
) -> impl IntoView {
    let viewpoint = Viewpoint::new();
    let start_afresh = move |_: &u32, _: Option<&u32>, _| {
        checks.clear();
        viewpoint.reset();
        request_animation_frame(move || cursor.rewind());
    };
    Effect::watch(move || draft.openings.get(), start_afresh, false);
    let on_show_run = Callback::new(move |(program, statuses)| {
        tab.set(Tab::Preview);
        viewpoint.show_run(program, statuses);
    });
    let pane = move |own: Tab, content: AnyView| {
        view! { <TabPanel label=TABS[own as usize].1 is_shown=move || tab.get() == own content /> }
    };
    let giving = view! {
        <When is=move || tab.get() == Tab::Giving>
            <Giving page reading checks />
        </When>
    };
    let preview = view! { <Preview page reading viewpoint openings=draft.openings.into() /> };
    let panes = [
        pane(Tab::Preview, preview.into_any()),
        pane(Tab::Checks, view! { <Findings draft checks cursor on_show_run /> }.into_any()),
        pane(Tab::Giving, giving.into_any()),
        pane(Tab::Guide, view! { <Guide draft /> }.into_any()),
    ];
    view! { <div class="pane">{Vec::from(panes)}</div> }
}

/// The manual for the kind of file that is open.
#[component]
fn Guide(draft: Draft) -> impl IntoView {
    let is_lesson = Memo::new(move |_| setting_of(&draft.text.read(), "kind").is_some());
    let lessons = include_str!("../../../../docs/lessons.md");
    let for_authors = &lessons[lessons.find("## Adding a lesson").unwrap_or(0)..];
    view! {
        <div class="guide">
            <When is=is_lesson>
                <h2 class="unseen">"Lessons"</h2>
                <Manual markdown=for_authors />
            </When>
            <When is=move || !is_lesson.get()>
                <Manual markdown=include_str!("../../../../docs/authoring.md") />
                <Manual markdown=include_str!("../../../../docs/exercises.md") />
            </When>
        </div>
    }
}
