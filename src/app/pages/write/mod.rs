//! Write: a teacher's own exercise or lesson, with the students' page beside it.

mod checks;
mod draft;
mod files;
mod findings;
mod giving;
mod preview;
mod reading;

use guess_four::{authoring::setting_of, course::Mistake, link::Reader, text::listed};
use leptos::prelude::*;

use self::{
    checks::Checks,
    draft::{Draft, Source},
    files::FileButtons,
    findings::Findings,
    giving::Giving,
    preview::{Preview, Viewpoint},
    reading::Reading,
};
use crate::{
    components::{
        code_box::{COURSE_FILE, CodeBox, Cursor, LineButton},
        handout::Manual,
    },
    kit::{Button, StorageNote, Styles, Tabs, When, bring_into_view, remark},
    page::Page,
    writings,
};

/// What stands beside the editor.
#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Preview,
    Checks,
    Giving,
    Guide,
}

const TABS: [(Tab, &str); 4] = [
    (Tab::Preview, "Students’ page"),
    (Tab::Checks, "Checks"),
    (Tab::Giving, "Give it out"),
    (Tab::Guide, "Guide"),
];

/// The id of one of the teacher's files, and what a new one begins as.
pub fn read(reader: &mut Reader) -> (Option<String>, Option<Source>) {
    let beginnings = Source::beginnings();
    let words: Vec<&str> = beginnings.iter().map(Source::word).collect();
    let named =
        |text: &str| beginnings.iter().find(|source| source.word().eq_ignore_ascii_case(text)).cloned();
    (reader.link().get("draft").map(String::from), reader.read("from", &listed(&words, "or"), named))
}

pub fn page(page: Page) -> AnyView {
    let draft = Draft::new(page);
    let (id, beginning) = read(&mut page.link.read_untracked().reader());
    let is_elsewhere = id.as_ref().is_some_and(|id| writings::text_of(id).is_none());
    draft.open(id.filter(|_| !is_elsewhere).map(Source::Writing).or(beginning));
    if is_elsewhere {
        let words = "That file is not in this browser. To move one, use Download where it is, and Open here.";
        draft.trouble.set(Some(words.into()));
    }
    let reading = Reading::of(draft);
    let checks = Checks::new();
    let cursor = Cursor::default();
    let tab = RwSignal::new(Tab::Preview);
    view! {
        <Styles css=include_str!("../../../../style/workbench.css") />
        <Styles css=include_str!("../../../../style/handout.css") />
        <Styles css=include_str!("../../../../style/write.css") />
        <div class="stage write">
            <div class="workbench">
                <section class="writing" aria-label="Your file">
                    <h1 class="lede">"Write your own exercise or lesson"</h1>
                    <FileButtons draft />
                    <Typing draft reading checks cursor tab />
                </section>
                <Tabs
                    label="Beside the file"
                    names={TABS.iter().map(|(_, name)| *name).collect()}
                    chosen=move || tab.get() as usize
                    on_choose=move |index: usize| tab.set(TABS[index].0)
                />
                <Panes page draft reading checks cursor tab />
            </div>
            <StorageNote />
        </div>
    }
    .into_any()
}

#[component]
fn Typing(
    draft: Draft,
    reading: Reading,
    checks: Checks,
    cursor: Cursor,
    tab: RwSignal<Tab>,
) -> impl IntoView {
    let mistake = Memo::new(move |_| reading.mistake());
    let faulty_line = Signal::derive(move || {
        let failed =
            || Some(checks.failures().first().filter(|_| checks.are_about(&draft.text.read()))?.line);
        mistake.read().as_ref().map(|mistake| mistake.line).or_else(failed)
    });
    let words = move |Mistake { line, message }| {
        view! {
            <p class="alert" data-testid="mistake" data-line=line.to_string()>
                <LineButton cursor line />
                ": "
                {message}
            </p>
        }
        .into_any()
    };
    let run = move || match reading.now() {
        Ok(manuscript) => {
            checks.start(manuscript);
            tab.set(Tab::Checks);
            bring_into_view(".write > .workbench > .pane");
        }
        Err(mistake) => remark(mistake.to_string()),
    };
    let saving = move || match draft.id() {
        Some(_) if draft.is_at_risk() => "",
        Some(_) => "Saved in this browser. ",
        None => "It is saved once you change it. ",
    };
    view! {
        <CodeBox cursor grammar=Signal::stored(COURSE_FILE) source=draft.text faulty_line />
        <div role="status" class="mistakes">
            {move || mistake.get().map(words)}
        </div>
        <div class="row running">
            <Button label="Run the checks" class="primary check" on_press=run />
            <When is=checks.is_running>
                <Button label="Stop the checks" on_press=move || checks.stop() />
            </When>
            <p class="muted" id="editor-keys">
                {saving}
                "Tab indents, and Esc leaves the editor."
            </p>
        </div>
    }
}

#[component]
fn Panes(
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
    };
    Effect::watch(move || draft.openings.get(), start_afresh, false);
    let on_show_run = Callback::new(move |(program, statuses)| {
        tab.set(Tab::Preview);
        viewpoint.show_run(program, statuses);
    });
    let pane = move |own: Tab, content: AnyView| {
        view! {
            <div
                class="pane-page"
                role="tabpanel"
                aria-label=TABS[own as usize].1
                tabindex="0"
                hidden=move || tab.get() != own
            >
                {content}
            </div>
        }
    };
    let giving = view! {
        <When is=move || tab.get() == Tab::Giving>
            <Giving page reading checks />
        </When>
    };
    let is_lesson = Memo::new(move |_| setting_of(&draft.text.read(), "kind").is_some());
    let guide = view! {
        <div class="guide">
            <When is=is_lesson>
                <Manual markdown=lessons_manual() />
            </When>
            <When is=move || !is_lesson.get()>
                <Manual markdown=include_str!("../../../../docs/authoring.md") />
                <Manual markdown=include_str!("../../../../docs/exercises.md") />
            </When>
        </div>
    };
    view! {
        <div class="pane">
            {pane(
                Tab::Preview,
                view! { <Preview page reading viewpoint openings=draft.openings.into() /> }.into_any(),
            )} {pane(Tab::Checks, view! { <Findings draft checks cursor on_show_run /> }.into_any())}
            {pane(Tab::Giving, giving.into_any())} {pane(Tab::Guide, guide.into_any())}
        </div>
    }
}

/// The part for authors, less one “#”, so that its heading stands first.
fn lessons_manual() -> &'static str {
    let page = include_str!("../../../../docs/lessons.md");
    &page[page.find("## Adding a lesson").map_or(0, |place| place + 1)..]
}
