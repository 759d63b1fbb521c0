//! The ways to give an assignment out, and a look at it as a student.

use guess_four::{
    homework::{Assignment, scorm},
    text::{counted, escaped},
};
use leptos::{prelude::*, task::spawn_local};

use super::{Draft, edition, kit::KitOffer};
use crate::{
    browser::{self, files},
    kit::{Alert, Button, Copyable, Rows, When, bring_into_view, key_of, remark},
    page::Page,
    pages::homework::HEIGHTS,
};

const ABOUT_THE_PACKAGE: &str = "The package sends grades to Moodle, Canvas or Blackboard. A student can \
                                 forge a score that their own browser sends, so have work that counts for \
                                 much handed in, and mark it here.";

#[component]
pub fn Giving(page: Page, draft: Draft, is_previewing: RwSignal<bool>) -> impl IntoView {
    let problem = Memo::new(move |_| draft.assignment.read().problem());
    let is_ready = Signal::derive(move || problem.read().is_none());
    let why_not = Signal::derive(move || problem.get().unwrap_or_default());
    let summary = move || {
        let tasks = counted(draft.tasks.read().iter().count() as u64, "task");
        problem.get().unwrap_or(format!("{tasks}. Each student’s lessons differ from a neighbour’s."))
    };
    let toggle_preview = move || {
        is_previewing.set(!is_previewing.get_untracked());
        bring_into_view(".assign .preview");
    };
    view! {
        // Whatever is pressed or selected here may take the assignment to students.
        <section
            class="card side"
            on:focusin=move |_| draft.note_given()
            on:pointerdown=move |_| draft.note_given()
        >
            <h3>"3. Give it out"</h3>
            <p role="status">{summary}</p>
            <Identity draft />
            <div class="row">
                <PackageButton draft is_ready why_not />
                <Button
                    label="Preview as a student"
                    enabled=is_ready
                    why_not
                    pressed=is_previewing
                    on_press=toggle_preview
                />
            </div>
            <p class="muted">{ABOUT_THE_PACKAGE}</p>
            <KitOffer draft is_ready why_not />
            <When is=is_ready>
                <Addresses page draft />
            </When>
        </section>
    }
}

/// Only the teacher knows whether a change mends an assignment or makes another of it.
#[component]
fn Identity(draft: Draft) -> impl IntoView {
    let is_retitled = move || {
        draft.given_as.read().as_ref().is_some_and(|heading| heading != draft.assignment.read().heading())
    };
    let words = move || {
        let heading = draft.given_as.get().unwrap_or_default();
        if is_retitled() {
            format!("This is still “{heading}” under another title, so students’ work on that counts here.")
        } else {
            "You can correct it, or add a task: students keep their work.".into()
        }
    };
    let make_new = move || {
        draft.make_new();
        draft.note_given();
        remark("It is a new assignment, which students begin afresh. Give out its new link or package.");
    };
    view! {
        <When is=move || !draft.tasks.read().is_empty()>
            <p class=move || if is_retitled() { "notice" } else { "muted" } data-testid="identity">
                {words}
                " "
                <Button label="Make it a new assignment" class="link" on_press=make_new />
            </p>
        </When>
    }
}

#[component]
fn PackageButton(draft: Draft, is_ready: Signal<bool>, why_not: Signal<String>) -> impl IntoView {
    let is_packing = RwSignal::new(false);
    let trouble = RwSignal::new(None::<String>);
    let download = move || {
        if is_packing.get_untracked() {
            remark("The package is being made.");
            return;
        }
        is_packing.set(true);
        trouble.set(None);
        let assignment = draft.assignment.get_untracked();
        spawn_local(async move {
            match edition::assemble(assignment.can_use_python()).await {
                Some(edition) => {
                    let name = assignment.file_name("scorm", "zip");
                    files::download_bytes(&name, "application/zip", &scorm::package(&assignment, &edition));
                }
                None => {
                    let words = "The site’s files or Python could not be loaded, so no package was made. \
                        Check the connection, reload this page and try again.";
                    trouble.try_set(Some(words.into()));
                }
            }
            is_packing.try_set(false);
        });
    };
    view! {
        <Button label="Download SCORM package" class="primary" enabled=is_ready why_not on_press=download />
        <span role="status">{move || is_packing.get().then_some("Packing…")}</span>
        <Alert words=trouble />
    }
}

#[component]
fn Addresses(page: Page, draft: Draft) -> impl IntoView {
    let link = Signal::derive(move || {
        format!("{}{}", browser::site_address(), draft.assignment.read().link("homework"))
    });
    let frame = Signal::derive(move || snippet(&draft.assignment.read()));
    let is_on_disk = !browser::site_address().starts_with("http");
    let disk_note = "This copy is on your disk, where students cannot reach it. Use the package, or put the \
        address of a published copy into the link.";
    view! {
        <Copyable label="Students’ link" button="Copy link" hook="assignment-link" text=link />
        <Copyable label="Frame for a course page" button="Copy frame" hook="snippet" text=frame />
        {is_on_disk.then(|| view! { <p class="notice">{disk_note}</p> })}
        <p class="muted">
            "With a link or a frame, students hand in a file. Keep "
            <a href=move || {
                page.leading_to(draft.assignment.read().link("mark"))
            }>"the link to mark this assignment"</a> "."
        </p>
    }
}

fn snippet(assignment: &Assignment) -> String {
    let link = assignment.link("homework").with("embed", "1");
    let address = escaped(&format!("{}{link}", browser::site_address()));
    let title = escaped(assignment.heading());
    let [_, height] = HEIGHTS;
    format!(
        "<iframe src=\"{address}\" title=\"{title}\" width=\"100%\" height=\"{height}\" style=\"border:0\" \
         allow=\"clipboard-write\" loading=\"lazy\"></iframe>"
    )
}

/// It follows the address, which changes only once the typing has paused.
#[component]
pub fn Preview(page: Page, draft: Draft) -> impl IntoView {
    let address = move || {
        page.link.track();
        let link = draft.assignment.read_untracked().link("homework").with("embed", "1");
        let site = browser::site_address();
        // The query tells the page to keep nothing, and browsers refuse a frame with its parent's address.
        format!(
            "{}?preview{}",
            site.split('?').next().unwrap_or_default(),
            link.with("theme", &page.get("theme"))
        )
    };
    let frame = move |_| view! { <iframe title="Preview" src=address() /> }.into_any();
    view! {
        <section class="preview side">
            <h2>"As a student sees it"</h2>
            <Rows keys=Signal::derive(move || vec![key_of(address())]) row=frame />
        </section>
    }
}
