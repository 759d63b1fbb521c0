//! A student's programs, one exercise at a time, with the runs that fail them.

use guess_four::{
    check::{Program, StageStatus},
    course::{Exercise, plain_name},
    homework::marking::Row,
};
use leptos::prelude::*;

use super::Marker;
use crate::{
    components::workbench::{Bench, Workbench},
    kit::{Menu, MenuOption},
    lazy::{Build, Loaded, build, lazy, wasm_split},
    page::Page,
};

/// A program, with the verdicts that marking gave it.
#[derive(Clone, PartialEq)]
struct Exhibit {
    file: String,
    exercise: Exercise,
    stages: Vec<String>,
    program: Program,
    statuses: Vec<StageStatus>,
}

#[component]
pub fn Programs(marker: Marker, row: Memo<Row>) -> impl IntoView {
    let exhibits = Memo::new(move |_| exhibits_of(marker, &row.read()));
    let chosen = RwSignal::new(0);
    let shown = Memo::new(move |_| exhibits.with(|all| all.get(chosen.get()).or(all.first()).cloned()));
    let option = |(place, exhibit): (usize, &Exhibit)| {
        MenuOption::new(
            place.to_string(),
            format!("{}: {}", plain_name(&exhibit.exercise.name), exhibit.file),
        )
    };
    let options = Signal::derive(move || exhibits.read().iter().enumerate().map(option).collect::<Vec<_>>());
    let on_choose = move |text: String| chosen.set(text.parse().unwrap_or(0));
    view! {
        <div class="row" hidden=move || shown.read().is_none()>
            <span hidden=move || exhibits.read().len() < 2>
                <Menu label="File" options value=Signal::derive(move || chosen.get().to_string()) on_choose />
            </span>
            <p class="muted">"You may edit and run this copy. That changes no mark."</p>
        </div>
        {move || shown.get().map(|exhibit| lazy(move || workbench(marker.page, exhibit.clone())))}
    }
}

/// For each exercise, the program that counted and then any others that were meant for it.
fn exhibits_of(marker: Marker, row: &Row) -> Vec<Exhibit> {
    let scheme = &marker.sheet.read_untracked().scheme;
    let mut exhibits = Vec::new();
    for exercise in &scheme.exercises {
        let counted = row.mark.as_ref().and_then(|mark| mark.program_for(&exercise.name));
        let first = exhibits.len();
        for candidate in row.submission.candidates(scheme, exercise) {
            let own = counted.filter(|counted| counted.upload == *candidate.upload);
            let exhibit = Exhibit {
                file: candidate.upload.name().into(),
                exercise: exercise.clone(),
                stages: scheme.assignment.stages(&exercise.name),
                program: candidate.program.clone(),
                statuses: own.map(|counted| counted.statuses.clone()).unwrap_or_default(),
            };
            if own.is_some() {
                exhibits.insert(first, exhibit);
            } else if !candidate.is_for_another {
                exhibits.push(exhibit);
            }
        }
    }
    exhibits
}

#[wasm_split(programs, fallible)]
fn workbench(page: Page, exhibit: Exhibit) -> Loaded<Build> {
    build(move || {
        let Exhibit { exercise, stages, program, statuses, .. } = exhibit;
        let (language, source) = (Signal::stored(program.language), RwSignal::new(program.source.clone()));
        let bench = Bench::new(page, exercise, stages, language, source);
        if !statuses.is_empty() {
            bench.checking.show(program, statuses);
        }
        view! { <Workbench bench>""</Workbench> }.into_any()
    })
}
