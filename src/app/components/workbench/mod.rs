//! Where a program is written, checked and run. The Code page, homework and marking all have one.

mod bench;
mod buttons;
mod editor;
mod run_pane;
mod stages;

use guess_four::{check::Program, course::GUESS_FOUR, link::Link};
use leptos::prelude::*;

pub use self::bench::{Bench, LinkedRun, Tab};
use self::{
    buttons::{FileButtons, RunButtons},
    editor::Editor,
    run_pane::RunPane,
    stages::StageList,
};
use crate::{
    components::handout::{Handout, Reference},
    kit::{Styles, TabPanel, Tabs, When},
};

/// What only the Code page adds.
#[derive(Clone)]
pub struct CourseParts {
    /// It stands at the top, above the editor's buttons.
    pub heading: ViewFn,
    pub exercises: ViewFn,
    /// The stage that a link points the student to.
    pub goal: Option<String>,
}

const TABS: [(Tab, &str); 5] = [
    (Tab::Exercises, "Exercises"),
    (Tab::Handout, "Handout"),
    (Tab::Reference, "Reference"),
    (Tab::Stages, "Stages"),
    (Tab::Run, "Run"),
];

/// Its children stand above the editor.
#[component]
pub fn Workbench(
    bench: Bench,
    /// With this, a program can be opened from a file.
    #[prop(optional)]
    on_open: Option<Callback<Program>>,
    #[prop(optional)] course: Option<CourseParts>,
    /// The stages that the text in the editor passed in an earlier check.
    #[prop(optional, into)]
    passed: Signal<Vec<String>>,
    /// Those that it did not pass then.
    #[prop(optional, into)]
    failed: Signal<Vec<String>>,
    children: Children,
) -> impl IntoView {
    let Bench { language, source, tab, .. } = bench;
    let tabs = if course.is_some() { &TABS[..] } else { &TABS[1..] };
    let chosen = move || tabs.iter().position(|(each, _)| *each == tab.get()).unwrap_or(0);
    let error = Memo::new(move |_| bench.error());
    let ran = Memo::new(move |_| bench.lines_that_ran().unwrap_or_default());
    let goal = course.as_ref().and_then(|course| course.goal.clone());
    run_pane::listen_for_the_first_press(bench);
    view! {
        <Styles css=include_str!("../../../../style/workbench.css") />
        <Styles css=include_str!("../../../../style/handout.css") />
        <div class="workbench" data-tab=move || tabs[chosen()].1>
            <section class="writing" aria-label="The program">
                {course.as_ref().map(|course| course.heading.run())}
                <div class="row">{children()} <FileButtons bench on_open /></div>
                <Editor language source error ran is_read_only=bench.is_read_only />
                <RunButtons bench />
            </section>
            <Tabs
                label="Beside the editor"
                names={tabs.iter().map(|(_, name)| *name).collect()}
                chosen
                on_choose=move |index: usize| tab.set(tabs[index].0)
            />
            <Panes bench exercises=course.map(|course| course.exercises) />
            <StageList bench goal passed failed />
        </div>
    }
}

#[component]
fn Panes(bench: Bench, exercises: Option<ViewFn>) -> impl IntoView {
    let Bench { page, exercise, language, tab, .. } = bench;
    // Once it is here, the handout stays, so that the reader keeps their place in it.
    let wants_handout =
        Memo::new(move |before: Option<&bool>| before == Some(&true) || tab.get() == Tab::Handout);
    let handout = view! {
        <When is=wants_handout>
            <Handout exercise />
        </When>
    };
    let lab = (exercises.is_some() && exercise.read_value().name == GUESS_FOUR).then(|| {
        let lab = page.leading_to(Link::to("lab").with("program", "1").with("strategy", "lowest,entropy"));
        view! {
            <p>
                <a href=lab>"Play your saved program against every secret, in the Lab"</a>
            </p>
        }
    });
    let reference = view! {
        <Reference exercise language />
        {lab}
    };
    let reading = move |own: Tab, content: AnyView| {
        view! { <TabPanel label=TABS[own as usize].1 is_shown=move || tab.get() == own content /> }
    };
    view! {
        <div class="pane" hidden=move || tab.get() == Tab::Stages>
            {exercises.map(|exercises| reading(Tab::Exercises, exercises.run()))}
            {reading(Tab::Handout, handout.into_any())}
            {reading(Tab::Reference, reference.into_any())}
            <When is=move || tab.get() == Tab::Run>
                <RunPane bench />
            </When>
        </div>
    }
}
