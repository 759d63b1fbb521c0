//! Who plays: the menus, and the press that leaves a person's game to two computers.

use guess_four::{
    choice::Choice,
    games::chess::{Colour, Contender, Level},
};
use leptos::prelude::*;

use super::beginning::Beginner;
use crate::{
    components::name::NameField,
    kit::{Button, MenuSetting, When, options_of},
};

#[component]
pub fn Seats(beginner: Beginner) -> impl IntoView {
    let page = beginner.game.page;
    let settings = beginner.settings;
    let has = move |contender: Contender| settings.get().contenders.contains(&contender);
    let on_change = move || {
        if !beginner.waits_for_consent() {
            beginner.hand_over();
        }
    };
    let seat = move |side: Colour| {
        let value = move || settings.get().contenders[side as usize].word();
        view! {
            <MenuSetting
                page
                label=side.label()
                name=side.word()
                options={options_of::<Contender>()}
                value
                on_change
            />
        }
    };
    view! {
        {seat(Colour::White)}
        {seat(Colour::Black)}
        <When is=move || has(Contender::Computer)>
            <MenuSetting
                page
                label="Level"
                name="level"
                options={options_of::<Level>()}
                value=move || settings.get().level.word()
                on_change
            />
        </When>
        <NameField name=beginner.name />
    }
}

#[component]
pub fn HandOverOffer(beginner: Beginner) -> impl IntoView {
    view! {
        <div role="status">
            <When is=move || beginner.waits_for_consent()>
                <p class="notice row">
                    "Both sides are set to Computer, and nothing has changed hands yet."
                    <Button label="Let the computer play both" on_press=move || beginner.hand_over() />
                </p>
            </When>
        </div>
    }
}
