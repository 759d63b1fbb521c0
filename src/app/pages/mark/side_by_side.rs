//! A student's program beside one that it is like, with the lines that they share marked.

use guess_four::{
    check::Program,
    course::plain_name,
    homework::marking::{Likeness, Source, Starter},
};
use leptos::prelude::*;

use super::Marker;
use crate::{
    browser::files::ChosenFile,
    kit::{Alert, FileInput, Menu, MenuOption},
};

const ABOUT: &str = "Marked lines are in both, but for names, comments and layout, and are not the \
    starter’s. That is a reason to look, and no proof: short programs for one problem can be alike by \
    chance.";
const NOT_ON_THE_SITE: &str = "It is in this project’s repository, which anyone can read. This site has none \
    of its text, so some of the shared lines go unmarked until you open it here.";

#[component]
pub fn SideBySide(marker: Marker, likenesses: Vec<Likeness>) -> impl IntoView {
    let option = |(place, likeness): (usize, &Likeness)| {
        let label = format!(
            "{}: {}, {}%",
            plain_name(&likeness.exercise),
            name_of(&likeness.source),
            likeness.percent
        );
        MenuOption::new(place.to_string(), label)
    };
    let options: Vec<MenuOption> = likenesses.iter().enumerate().map(option).collect();
    let chosen = RwSignal::new(0);
    let pair = move || {
        let likeness = likenesses.get(chosen.get())?.clone();
        Some(untrack(|| pair(marker, likeness)))
    };
    view! {
        <section class="card side" data-testid="side-by-side">
            <div class="row">
                <h2>"Side by side"</h2>
                <Menu
                    label="Compare with"
                    options
                    value=Signal::derive(move || chosen.get().to_string())
                    on_choose=move |text: String| chosen.set(text.parse().unwrap_or(0))
                />
            </div>
            <p class="muted">{ABOUT}</p>
            {pair}
        </section>
    }
}

fn name_of(source: &Source) -> String {
    match source {
        Source::Classmate { student, .. } => student.clone(),
        Source::Published(published) => published.path.into(),
    }
}

fn pair(marker: Marker, Likeness { exercise, upload, source, .. }: Likeness) -> Option<AnyView> {
    let scheme = &marker.sheet.read().scheme;
    let starter = Starter::of(scheme, scheme.exercise(&exercise)?);
    let own = upload.program_for(&exercise)?.clone();
    let other = RwSignal::new(match &source {
        Source::Classmate { upload, .. } => upload.program_for(&exercise).cloned(),
        Source::Published(_) => None,
    });
    let problem = RwSignal::new(None);
    let language = own.language;
    let on_files = move |mut files: Vec<ChosenFile>| {
        let program = files.remove(0).bytes.and_then(|bytes| Program::from_bytes(language, &bytes));
        problem.set(program.map(|program| other.set(Some(program))).err());
    };
    let panes = move || {
        let (own_name, other_name) = (format!("This student: {}", upload.name()), name_of(&source));
        let (own_lines, right) = match (&*other.read(), &source) {
            (Some(other), _) => {
                (starter.lines_shared(&own, other), listing(other, starter.lines_shared(other, &own)))
            }
            (None, Source::Published(published)) => {
                let opener = view! {
                    <p>{NOT_ON_THE_SITE}</p>
                    <FileInput
                        label="Open that file"
                        check_size=Program::check_size
                        on_files
                        multiple=false
                    />
                    <Alert words=problem />
                };
                (starter.lines_published(&own, published), opener.into_any())
            }
            (None, Source::Classmate { .. }) => return None,
        };
        Some([pane(own_name, listing(&own, own_lines)), pane(other_name, right)])
    };
    Some(view! { <div class="pair programs">{panes}</div> }.into_any())
}

fn pane(name: String, content: AnyView) -> AnyView {
    view! {
        <div class="side" role="group" tabindex="0" aria-label=name.clone()>
            <h3 dir="auto">{name.clone()}</h3>
            {content}
        </div>
    }
    .into_any()
}

fn listing(program: &Program, is_shared: Vec<bool>) -> AnyView {
    let line = |(text, is_shared): (&str, bool)| {
        if is_shared && !text.trim().is_empty() {
            view! {
                <li>
                    <mark>{text.to_string()}</mark>
                </li>
            }
            .into_any()
        } else {
            view! { <li>{text.to_string()}</li> }.into_any()
        }
    };
    view! { <ol class="listing">{program.source.lines().zip(is_shared).map(line).collect_view()}</ol> }
        .into_any()
}
