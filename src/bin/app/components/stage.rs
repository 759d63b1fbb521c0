//! The frame around every game: its controls, its messages to a host page, and the inspector beside it.

use guess_four::{
    link::{Control, Link},
    record::{Mark, Record},
    relay::Input,
    text::{Named, listed},
    wire::Speed,
};
use leptos::prelude::*;

use super::{
    alert, bring_into_view, copy_button,
    fields::{self, Button, button},
    icon,
    inspector::inspector,
    when,
};
use crate::{
    browser::{self, frame, history},
    sitting::Sitting,
};

pub struct Stage {
    pub sitting: Sitting,
    pub lede: &'static str,
    pub start: Callback<()>,
    /// The link that replays this game, when that may be given out.
    pub replay: Callback<(), Option<Link>>,
    /// Shown under the lede.
    pub settings: AnyView,
    /// This game's own experiments.
    pub experiments: Option<Callback<(), AnyView>>,
    pub board: AnyView,
}

impl Stage {
    pub fn view(self) -> AnyView {
        let Stage { sitting, lede, start, replay, settings, experiments, board } = self;
        let Sitting { page, session, .. } = sitting;
        let common = page.common.get_untracked();
        if common.autostart && page.problems.read_untracked().is_empty() && !untrack(|| sitting.is_playing())
        {
            start.run(());
        }
        if common.embed {
            serve_host(sitting, start);
        }
        let inspecting = move || page.common.read().inspect;
        view! {
            <div class="stage">
                <div class="stage-head">
                    <h1 class="lede">{lede}</h1>
                    <div class=if common.shows(Control::Settings) { "settings" } else { "settings locked" }>{settings}</div>
                </div>
                {toolbar(sitting, start, replay)}
                {alert(Signal::derive(move || session.failure()))}
                <div class=move || if inspecting() { "playfield inspected" } else { "playfield" }>
                    <div class="game">{board} {footnotes(sitting)}</div>
                    {when(inspecting, move || inspector(session, experiments))}
                </div>
            </div>
        }
        .into_any()
    }
}

fn toolbar(sitting: Sitting, start: Callback<()>, replay: Callback<(), Option<Link>>) -> AnyView {
    let Sitting { page, session, .. } = sitting;
    let (running, paused) =
        (session.memo(|table| !table.relay.over), session.memo(|table| table.relay.paused));
    let common = page.common.get_untracked();
    let tool = |button: Button| button.class("tool").enabled(move || running.get());
    // A presenter's next Space should pause the game, not press the same button again.
    let focus_pause =
        move || _ = page.common.read_untracked().inspect.then(|| browser::focus(".toolbar .pause"));
    let begin = button("Start", move || {
        start.run(());
        focus_pause();
    });
    let pause = tool(button("", move || {
        session.press(if paused.get_untracked() { Input::Resume } else { Input::Pause })
    }))
    .class("tool pause")
    .label(Signal::derive(move || if paused.get() { "Resume" } else { "Pause" }.into()))
    .icon(Signal::derive(move || if paused.get() { icon::PLAY } else { icon::PAUSE }));
    let speeds = Speed::all().map(|speed| {
        (speed.name().into(), if speed == Speed::Max { "Max".into() } else { format!("{}×", speed.name()) })
    });
    let set_speed = Callback::new(move |speed: String| {
        page.set("speed", &speed);
        session.input(Input::SetSpeed(page.common.read_untracked().speed));
    });
    let inspecting = move || page.common.read().inspect;
    let link = Callback::new(move |()| {
        let link = replay.run(()).unwrap_or_else(|| page.public().game());
        let link = ["experiment", "speed", "inspect"]
            .into_iter()
            .fold(link, |link, name| link.with(name, &page.get(name)));
        format!("{}{link}", browser::site_address())
    });
    let controls = [
        (Control::Start, begin.class("primary").view()),
        (Control::Pause, pause.view()),
        (
            Control::Next,
            tool(button("Next move", move || session.press(Input::NextMove))).icon(icon::NEXT).view(),
        ),
        (Control::Step, tool(button("Step", move || session.press(Input::Step))).icon(icon::STEP).view()),
        (
            Control::Speed,
            fields::menu(
                "Speed",
                speeds.collect(),
                Signal::derive(move || page.common.read().speed.name().into()),
                set_speed,
            ),
        ),
        (
            Control::Inspect,
            button("Inspector", move || {
                page.set("inspect", if inspecting() { "0" } else { "1" });
                focus_pause();
                bring_into_view(".inspector");
            })
            .class("tool apart")
            .icon(icon::LANES)
            .pressed(inspecting)
            .view(),
        ),
        (Control::Link, copy_button("Copy link", link)),
    ];
    let shown = controls.into_iter().filter(|(control, _)| common.shows(*control)).map(|(_, view)| view);
    view! { <div class="toolbar">{shown.collect_view()}</div> }.into_any()
}

fn footnotes(sitting: Sitting) -> AnyView {
    let Sitting { page, record, not_saving, .. } = sitting;
    // Nobody ranks a game between workers, so only an experiment is worth a word there.
    let matters = |record: &&Record| record.game.has_person() || record.marks.contains(&Mark::Experiment);
    let words = move || {
        let marks: Vec<&str> = record
            .read()
            .iter()
            .filter(matters)
            .flat_map(|record| &record.marks)
            .map(|mark| mark.words())
            .collect();
        let unranked = (!marks.is_empty()).then(|| format!("Unranked: {}. ", listed(&marks, "and")));
        unranked.unwrap_or_default() + if not_saving.get() { history::NOT_SAVING } else { "" }
    };
    let can_forget = move || page.has_secrets() && !page.common.read().embed;
    view! {
        <p class="footnote">
            <span role="status">{words}</span>
            {when(can_forget, move || button("Forget the link’s seed and secrets", move || page.forget_secrets()).class("link").view())}
        </p>
    }
    .into_any()
}

fn serve_host(Sitting { session, .. }: Sitting, start: Callback<()>) {
    frame::obey(move |kind| match kind {
        "start" => start.run(()),
        "pause" => session.press(Input::Pause),
        "resume" => session.press(Input::Resume),
        "step" => session.press(Input::Step),
        _ => {}
    });
    let standing =
        session.memo(move |table| (session.games.get(), table.progress().moves, table.progress().result));
    Effect::new(move |told: Option<(u32, usize)>| {
        let (game, moves, result) = standing.get();
        let told = told.filter(|told| told.0 == game).map_or(0, |told| told.1);
        (told + 1..=moves).for_each(|number| frame::tell("move", &[("number", (number as u32).into())]));
        result.into_iter().for_each(|result| frame::tell("outcome", &[("result", result.into())]));
        (game, moves)
    });
}
