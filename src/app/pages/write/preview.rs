//! The tab “Students’ page”: the very views that a student gets. Nothing that is done in them is kept.

use std::sync::Arc;

use guess_four::{
    authoring::{OwnFile, Trial},
    check::StageStatus,
    course::{Exercise, Role},
    lessons::{Attempt, Lesson},
    seed::Seed,
    text::capitalised,
};
use leptos::{html, prelude::*};

use super::reading::Reading;
use crate::{
    components::{
        lesson::LessonPlayer,
        workbench::{Bench, Tab, Workbench},
    },
    kit::{Button, Menu, MenuOption, Notice, Rows, key_of},
    lazy::{Build, Loaded, build, lazy, wasm_split},
    page::Page,
};

/// What outlasts a change of the file, so that the teacher keeps their place.
#[derive(Clone, Copy)]
pub struct Viewpoint {
    /// The place among the trials of the program on show. Without one, it is the first starter.
    program: RwSignal<Option<usize>>,
    tab: StoredValue<Tab>,
    /// Verdicts on that program, whose failing run is to be opened.
    wanted_run: RwSignal<Option<Vec<StageStatus>>>,
    /// That of the lesson on show.
    seed: RwSignal<u64>,
}

impl Viewpoint {
    pub fn new() -> Viewpoint {
        Viewpoint {
            program: RwSignal::new(None),
            tab: StoredValue::new(Tab::Handout),
            wanted_run: RwSignal::new(None),
            seed: RwSignal::new(0),
        }
    }

    pub fn reset(self) {
        self.program.set(None);
        self.seed.set(0);
        self.tab.set_value(Tab::Handout);
    }

    pub fn show_run(self, program: usize, statuses: Vec<StageStatus>) {
        self.program.set(Some(program));
        self.wanted_run.set(Some(statuses));
    }
}

#[component]
pub fn Preview(page: Page, reading: Reading, viewpoint: Viewpoint, openings: Signal<u32>) -> impl IntoView {
    let news = move || {
        let words = match (reading.manuscript(), reading.last_sound.get()) {
            (Some(_), _) => return None,
            (None, Some(_)) => "The file has a mistake, so this is the page as it was before.",
            (None, None) => {
                "The students’ page shows here once the file is whole. “Guide” has one to begin with."
            }
        };
        Some(words.to_string())
    };
    let keys = Signal::derive(move || {
        let sound = reading.last_sound.get();
        Vec::from_iter(sound.map(|manuscript| key_of((&manuscript.text, openings.get()))))
    });
    let row = move |_| {
        let Some(manuscript) = reading.last_sound.get() else { return ().into_any() };
        match manuscript.file.clone() {
            OwnFile::Exercise(exercise) => {
                view! { <ExercisePage page exercise trials=manuscript.trials.clone() viewpoint /> }.into_any()
            }
            OwnFile::Lesson(lesson) => lazy(move || lesson_page(page, lesson.clone(), viewpoint.seed)),
        }
    };
    view! {
        <Notice words=news hook="stale-page" />
        <Rows keys row />
    }
}

#[wasm_split(lessons, fallible)]
fn lesson_page(page: Page, lesson: Lesson, seed: RwSignal<u64>) -> Loaded<Build> {
    let title = lesson.title.clone();
    let player = move |_| {
        let attempt = Attempt::new(Seed(seed.get()));
        view! { <LessonPlayer page lesson=lesson.clone() attempt on_change=Callback::new(|_| ()) /> }
            .into_any()
    };
    build(move || {
        view! {
            <div class="students-page side">
                <div class="row">
                    <h2>{title}</h2>
                    <span class="muted apart" role="status">
                        {move || format!("Seed {}", seed.get())}
                    </span>
                    <Button
                        label="Previous"
                        class="link"
                        enabled=move || { seed.get() > 0 }
                        why_not="This is the first."
                        on_press=move || *seed.write() -= 1
                    />
                    <Button label="Next seed" class="link" on_press=move || *seed.write() += 1 />
                </div>
                <Rows keys=Signal::derive(move || vec![seed.get()]) row=player />
            </div>
        }
        .into_any()
    })
}

#[component]
fn ExercisePage(
    page: Page,
    exercise: Arc<Exercise>,
    trials: Vec<Trial>,
    viewpoint: Viewpoint,
) -> impl IntoView {
    let option = |(place, trial): (usize, &Trial)| {
        MenuOption::new(place.to_string(), format!("{}, line {}", capitalised(&trial.label()), trial.line))
    };
    let options: Vec<MenuOption> = trials.iter().enumerate().map(option).collect();
    let starter = trials.iter().position(|trial| trial.role == Role::Starter).unwrap_or(0);
    let count = trials.len();
    let chosen =
        Memo::new(move |_| viewpoint.program.get().filter(|&place| place < count).unwrap_or(starter));
    let program = Memo::new(move |_| trials[chosen.get()].program.clone());
    let source = RwSignal::new(program.get_untracked().source);
    let language = Signal::derive(move || program.read().language);
    let mut bench = Bench::new(page, (*exercise).clone(), exercise.stage_names(), language, source);
    bench.is_read_only = true;
    bench.tab.set(viewpoint.tab.get_value());
    Effect::new(move || {
        source.set(program.get().source);
        let Some(statuses) = viewpoint.wanted_run.get() else { return };
        viewpoint.wanted_run.set(None);
        untrack(|| {
            bench.checking.stop();
            bench.checking.show(program.get(), statuses.clone());
            let run_of = |status: &StageStatus| {
                Some((status.stage.clone(), status.verdict.as_ref()?.failing_run()?.clone()))
            };
            if let Some((stage, run)) = statuses.iter().find_map(run_of) {
                bench.show_run(stage, run);
            }
        });
    });
    let whole = NodeRef::<html::Div>::new();
    let follow_tab = move |tab: &Tab, _: Option<&Tab>, _| {
        viewpoint.tab.set_value(*tab);
        if let Some(Ok(Some(pane))) = whole.get_untracked().map(|whole| whole.closest(".pane-page")) {
            pane.set_scroll_top(0);
        }
    };
    Effect::watch(move || bench.tab.get(), follow_tab, false);
    view! {
        <div class="students-page" node_ref=whole>
            <Workbench bench>
                <Menu
                    label="Program to try"
                    options
                    value=move || chosen.get().to_string()
                    on_choose=move |place: String| viewpoint.program.set(place.parse().ok())
                />
                <small>"To change it, edit your file. Students get only the starters."</small>
            </Workbench>
        </div>
    }
}
