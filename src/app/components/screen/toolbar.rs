//! The controls of a game, in groups by what they are for. Each shows only if the link's `controls` allows.

use guess_four::{
    choice::Choice,
    link::{Control, Link},
    runtime::{RelayInput, Speed},
};
use leptos::{prelude::*, task::spawn_local};

use super::{
    playfield::load_the_inspector,
    projector::{BoardButton, ProjectorButton},
};
use crate::{
    browser,
    kit::{Button, CopyButton, MenuSetting, bring_into_view, icon, options_of},
    page::Page,
    session::Session,
};

const NOT_RUNNING: &str = "Nothing is running at the moment.";

/// A row of controls: first the page's main button, then [`PaceTools`], then [`ViewTools`].
#[component]
pub fn Toolbar(children: Children) -> impl IntoView {
    view! { <div class="toolbar">{children()}</div> }
}

#[component]
pub(super) fn StartButton(page: Page, on_start: Callback<()>) -> impl IntoView {
    let start = move || {
        on_start.run(());
        focus_pause(page);
    };
    shows(page, Control::Start).then(|| view! { <Button label="Start" class="primary" on_press=start /> })
}

/// Pause, Next move, Step and Speed.
#[component]
pub fn PaceTools(page: Page, session: Session) -> impl IntoView {
    let is_running = Memo::new(move |_| session.is_running());
    let stepper = move |label: &'static str, icon: icon::Shape, input: RelayInput| {
        let on_press = move || session.press(input.clone());
        view! { <Button label class="tool" icon enabled=is_running why_not=NOT_RUNNING on_press /> }
    };
    view! {
        <div class="tools" role="group" aria-label="Pace">
            {shows(page, Control::Pause).then(|| view! { <PauseButton session is_running /> })}
            {shows(page, Control::Next).then(|| stepper("Next move", icon::NEXT, RelayInput::NextMove))}
            {shows(page, Control::Step).then(|| stepper("Step", icon::STEP, RelayInput::Step))}
            {shows(page, Control::Speed).then(|| view! { <SpeedMenu page session /> })}
        </div>
    }
}

/// The buttons for the inspector and the projector view, and Copy link.
#[component]
pub fn ViewTools(
    page: Page,
    /// Asked for the link at each press of Copy link.
    #[prop(into)]
    link: Callback<(), Link>,
    /// What to say after “Copied”.
    #[prop(optional)]
    caveat: Signal<String>,
) -> impl IntoView {
    let address = move || format!("{}{}", browser::site_address(), link.run(()));
    view! {
        <div class="tools apart" role="group" aria-label="Look and share">
            <BoardButton page />
            {shows(page, Control::Inspect)
                .then(|| {
                    view! {
                        <InspectorButton page />
                        <ProjectorButton page />
                    }
                })}
            {shows(page, Control::Link)
                .then(|| view! { <CopyButton label="Copy link" text=address caveat /> })}
        </div>
    }
}

fn shows(page: Page, control: Control) -> bool {
    page.common.read_untracked().shows(control)
}

#[component]
fn PauseButton(session: Session, is_running: Memo<bool>) -> impl IntoView {
    let is_paused = session.memo(|table| table.relay.paused);
    let toggle = move || {
        session.press(if is_paused.get_untracked() { RelayInput::Resume } else { RelayInput::Pause });
    };
    view! {
        <Button
            label=move || if is_paused.get() { "Resume" } else { "Pause" }
            class="tool pause"
            icon=move || if is_paused.get() { icon::PLAY } else { icon::PAUSE }
            enabled=is_running
            why_not=NOT_RUNNING
            on_press=toggle
        />
    }
}

#[component]
fn SpeedMenu(page: Page, session: Session) -> impl IntoView {
    view! {
        <MenuSetting
            page
            label="Speed"
            name="speed"
            options={options_of::<Speed>()}
            value=move || page.common.read().speed.word()
            on_change=move || session.input(RelayInput::SetSpeed(page.common.read_untracked().speed))
        />
    }
}

#[component]
fn InspectorButton(page: Page) -> impl IntoView {
    let is_open = move || page.common.read().inspect;
    let toggle = move || {
        page.set("inspect", if is_open() { "0" } else { "1" });
        focus_pause(page);
        spawn_local(async {
            if load_the_inspector().await.is_ok() {
                bring_into_view(".inspector");
            }
        });
    };
    view! {
        <Button label="Inspector" class="tool inspecting" icon=icon::LANES pressed=is_open on_press=toggle />
    }
}

/// A presenter's next Space should pause the game, and not press the same button again.
fn focus_pause(page: Page) {
    if page.common.read_untracked().inspect {
        browser::focus(".toolbar .pause");
    }
}
