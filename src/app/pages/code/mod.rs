//! The Code page: the course's exercises, and a student's program for each, saved as it is typed.

mod draft;
mod exercises;

use guess_four::{
    authoring::{FILE, read_linked},
    check::{Language, MAX_PROGRAM_BYTES, Program, StageStatus, pack, unpack},
    choice::Choice,
    course::{COURSE, Exercise, GUESS_FOUR, Listing},
    link::{Link, MAX_LONG_LINK_BYTES, Reader},
    text::listed,
};
use leptos::prelude::*;

use self::{
    draft::{Draft, DraftNews},
    exercises::ExerciseList,
};
use crate::{
    browser,
    components::workbench::{Bench, CourseParts, LinkedRun, Tab, Workbench},
    kit::{Alert, Button, CopyButton, Menu, StorageNote, Styles, bring_into_view, options_of},
    page::Page,
    programs::{self, spawn},
};

pub const HEIGHTS: [u32; 2] = [1200, 760];
/// Far more than any run has.
const MOST_STEPS: u32 = 1_000_000;
const FROM_A_LINK: &str = "This exercise came with a link. Keep that, to come back to your program.";

pub struct Settings {
    /// The course's exercise, for when the link carries no teacher's own.
    listing: &'static Listing,
    own: Option<Exercise>,
    language: Option<Language>,
    stage: Option<String>,
    source: Option<String>,
    run: Option<LinkedRun>,
}

pub fn read(reader: &mut Reader) -> Settings {
    let names: Vec<_> = COURSE.iter().map(|listing| listing.name).collect();
    let listing = reader.read("exercise", &listed(&names, "or"), Listing::named);
    let listing = listing.or(Listing::named(GUESS_FOUR)).expect("Guess Four is in the course");
    let own = read_linked(reader, 1, Exercise::parse_own).pop();
    let stages = match &own {
        Some(own) => own.stage_names(),
        None => listing.stages.iter().map(|name| name.to_string()).collect(),
    };
    let stage_named = |text: &str| stages.iter().find(|name| name.eq_ignore_ascii_case(text)).cloned();
    let whole_program = "what “Copy link” writes. The link may have been cut short";
    let step = reader.number("step", 1..=MOST_STEPS).map(|step| step as usize);
    Settings {
        listing,
        own,
        language: reader.choice("language"),
        stage: reader.read("stage", &listed(&stages, "or"), stage_named),
        source: reader.read("program", whole_program, |text| unpack(text, MAX_PROGRAM_BYTES).ok()),
        run: reader.link().get("run").map(|replay| LinkedRun { replay: replay.into(), step }),
    }
}

pub fn page(page: Page) -> AnyView {
    let Settings { listing, own, .. } = read(&mut page.link.read_untracked().reader());
    let at_hand = own.or_else(|| (listing.name == GUESS_FOUR).then(|| Exercise::guess_four().clone()));
    let loaded = RwSignal::new(at_hand.map(Ok));
    let loading = StoredValue::new_local(None);
    let load = move || {
        loaded.set(None);
        let fetch = async move { loaded.set(Some(programs::exercises::load(listing).await)) };
        loading.set_value(Some(spawn(fetch)));
    };
    if loaded.read_untracked().is_none() {
        load();
    }
    let content = move || match loaded.get() {
        Some(Ok(exercise)) => untrack(|| view! { <OpenExercise page exercise /> }.into_any()),
        Some(Err(why)) => view! {
            {heading(listing.title, listing.week)}
            <div class="row">
                <Alert words=Some(format!("The exercise is not here. {why}")) />
                <Button label="Try again" on_press=load />
            </div>
            <ExerciseList page current=listing.name saving=Trigger::new() on_stay=load />
        }
        .into_any(),
        None => view! {
            {heading(listing.title, listing.week)}
            <p class="muted" role="status">
                "Loading…"
            </p>
        }
        .into_any(),
    };
    view! {
        <Styles css=include_str!("../../../../style/code.css") />
        <div class="stage code-page">{content} <StorageNote /></div>
    }
    .into_any()
}

fn heading(title: &str, week: u8) -> AnyView {
    let (title, week) = (title.to_string(), format!("Week {week}"));
    view! { <h1 class="lede">{title} " " <span class="muted">{week}</span></h1> }.into_any()
}

#[component]
fn OpenExercise(page: Page, exercise: Exercise) -> impl IntoView {
    let Settings { language, stage, source, run, .. } = read(&mut page.link.read().reader());
    let first_tab = if run.is_some() || page.common.read().projector {
        Tab::Run
    } else if source.is_some() || stage.is_some() {
        Tab::Stages
    } else if page.get("exercise").is_empty() && !exercise.is_own() {
        Tab::Exercises
    } else {
        Tab::Handout
    };
    let draft = Draft::open(page, exercise.clone(), language, source);
    let stages = exercise.stage_names();
    let Exercise { name, title, week, .. } = exercise.clone();
    let is_own = exercise.is_own();
    let home = match is_own {
        true => Link::to("code").with(FILE, &pack(&exercise.text)),
        false => Link::to("code").with("exercise", &name),
    };
    let bench = Bench::new(page, exercise, stages, draft.language.into(), draft.source);
    bench.tab.set(first_tab);
    bench.linked_run.set(run);
    // The link's run goes when its program does.
    Effect::watch(move || draft.is_borrowed.get(), move |_, _, _| bench.linked_run.set(None), false);
    let note = move |(program, statuses): (Program, Vec<StageStatus>)| draft.note_check(&program, &statuses);
    bench.checking.on_checked.set_value(Some(Callback::new(note)));

    let show_handout = move || {
        bench.tab.set(Tab::Handout);
        browser::focus("[role=tab][aria-selected=true]");
        bring_into_view(".tabs");
    };
    let course = CourseParts {
        heading: ViewFn::from(move || {
            view! {
                {heading(&title, week)}
                {is_own
                    .then(|| {
                        view! {
                            <p class="muted" data-testid="own-file">
                                {FROM_A_LINK}
                            </p>
                        }
                    })}
                <DraftNews draft />
            }
        }),
        exercises: ViewFn::from(move || {
            view! { <ExerciseList page current=name.clone() saving=draft.saving on_stay=show_handout /> }
        }),
        goal: stage,
    };
    let choose_language =
        move |word: String| draft.show_own(Language::from_word(&word).unwrap_or(Language::Python));
    view! {
        <Workbench
            bench
            course
            passed=Memo::new(move |_| draft.passed())
            on_open=Callback::new(move |program| draft.adopt(program))
        >
            <Menu
                label="Language"
                options={options_of::<Language>()}
                value=move || draft.language.get().word()
                on_choose=choose_language
            />
            <CopyButton label="Copy link" text=move || link_to(page, &home, draft, bench) />
            <Button label="Starter" on_press=move || draft.start_over() />
        </Workbench>
    }
}

/// It has the run on show too, if that is a run of this text and fits in a link.
fn link_to(page: Page, home: &Link, draft: Draft, bench: Bench) -> String {
    let link = home.clone().with("language", draft.language.get().word()).with("stage", &page.get("stage"));
    let program = pack(&draft.source.read());
    let mut address = link.clone().with("program", &program).to_string();
    if let Some(replay) = bench.playing.replay().filter(|_| bench.is_run_current()) {
        // The program comes last, because a link that is cut short there says so.
        let link = link.with("step", &bench.playing.shown().to_string()).with("run", &replay);
        let with_run = link.with("program", &program).to_string();
        if with_run.len() <= MAX_LONG_LINK_BYTES {
            address = with_run;
        }
    }
    browser::site_address() + &address
}
