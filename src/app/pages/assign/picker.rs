//! The list from which a teacher ticks and weighs the tasks.

use guess_four::{
    authoring::OwnFile,
    course::{GUESS_FOUR, plain_name},
    homework::Task,
    lessons::{LESSONS, parts},
    link::Link,
};
use leptos::prelude::*;

use super::Draft;
use crate::{
    kit::{Button, Menu, MenuOption, Switch, When},
    page::Page,
};

/// A link may give more.
const HIGHEST_OFFERED_WEIGHT: u32 = 10;

#[component]
pub fn TaskPicker(page: Page, draft: Draft) -> impl IntoView {
    let lessons = move || {
        let group = |part: &str| {
            let own = LESSONS.iter().filter(|lesson| lesson.part == part);
            let tasks: Vec<Task> = own.map(|lesson| Task::Lesson(lesson.name.clone())).collect();
            view! { <Group draft heading=part.into() tasks is_open=part == parts()[0] /> }
        };
        parts().into_iter().map(group).collect_view()
    };
    let exercises = move || {
        let catalogue = draft.catalogue.get();
        let mut groups = Vec::new();
        for exercise in catalogue.exercises().iter().filter(|each| catalogue.file(each.name).is_none()) {
            let heading = format!("{}: {}", exercise.name, exercise.title);
            let tasks = catalogue.stages_of(exercise.name);
            groups.push(view! { <Group draft heading tasks is_open=exercise.name == GUESS_FOUR /> });
        }
        groups
    };
    view! {
        <section class="card side picker">
            <h3>"1. Choose the tasks"</h3>
            <OwnFiles page draft />
            <h4>"Lessons, in which a student breaks a protocol"</h4>
            <div>{lessons}</div>
            <Switch
                label="A lesson’s repair counts for half, at the first choice"
                checked=draft.counts_repairs
                on_turn=move |is_on| draft.counts_repairs.set(is_on)
            />
            <h4>"Exercises, in which a student writes one"</h4>
            <div>{exercises}</div>
        </section>
    }
}

/// Those that came with the link, and those that were written on this device.
#[component]
fn OwnFiles(page: Page, draft: Draft) -> impl IntoView {
    let group = move |file: &OwnFile| {
        let heading = format!("{}: {}", plain_name(file.name()), file.title());
        let tasks = draft.catalogue.read().tasks_named(file.name()).unwrap_or_default();
        let offer = draft.other_version_of(file).map(|other| {
            let words = format!("Write has another version of “{}”.", file.title());
            view! {
                <p class="notice row" data-testid="other-version">
                    {words}
                    <Button
                        label="Use that one"
                        class="link"
                        on_press=move || draft.use_file(other.clone())
                    />
                </p>
            }
        });
        view! {
            <Group draft heading tasks is_open=false />
            {offer}
        }
        .into_any()
    };
    view! {
        <When is=move || !draft.catalogue.read().files().is_empty()>
            <h4>"Your own, from " <a href=page.leading_to(Link::to("write"))>"Write"</a></h4>
            <div>{move || draft.catalogue.get().files().iter().map(group).collect_view()}</div>
        </When>
    }
}

/// It opens by itself once one of its tasks is set.
#[component]
fn Group(draft: Draft, heading: String, tasks: Vec<Task>, is_open: bool) -> impl IntoView {
    let rows = tasks.iter().map(|task| view! { <TaskRow draft task=task.clone() /> }).collect_view();
    let set = Memo::new(move |_| tasks.iter().filter(|task| draft.tasks.read().weight(task) > 0).count());
    let was_set = Memo::new(move |before: Option<&bool>| set.get() > 0 || before == Some(&true));
    view! {
        <details open=move || is_open || was_set.get()>
            <summary>
                {heading} " " <b>{move || (set.get() > 0).then(|| format!("{} set", set.get()))}</b>
            </summary>
            {rows}
        </details>
    }
}

#[component]
fn TaskRow(draft: Draft, task: Task) -> impl IntoView {
    let catalogue = draft.catalogue.get_untracked();
    let (title, summary) = (catalogue.title(&task), catalogue.summary(&task));
    let task = StoredValue::new(task);
    let weight = Memo::new(move |_| draft.tasks.read().weight(&task.read_value()));
    let is_set = Signal::derive(move || weight.get() > 0);
    let set_weight = move |weight: u32| draft.set_weight(&task.read_value(), weight);
    let weights = move || {
        let mut weights: Vec<u32> = (1..=HIGHEST_OFFERED_WEIGHT).collect();
        if weight.get() > HIGHEST_OFFERED_WEIGHT {
            weights.push(weight.get());
        }
        weights
            .iter()
            .map(|weight| MenuOption::new(weight.to_string(), format!("× {weight}")))
            .collect::<Vec<_>>()
    };
    view! {
        <div class="pick" title=summary>
            <Switch label=title checked=is_set on_turn=move |is_on: bool| set_weight(is_on.into()) />
            <When is=is_set>
                <Menu
                    label=format!("Weight of {}", task.get_value())
                    options=Signal::derive(weights)
                    value=Signal::derive(move || weight.get().to_string())
                    on_choose=move |text: String| set_weight(text.parse().unwrap_or(1))
                />
                <span class="worth">
                    {move || format!("{}%", draft.tasks.read().worth(&task.read_value()))}
                </span>
            </When>
        </div>
    }
}
