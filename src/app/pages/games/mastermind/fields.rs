//! The settings that choose the rules.

use guess_four::{
    choice::Choice,
    games::mastermind::{ATTEMPTS, DIGITS, LENGTHS, Level, Settings},
};
use leptos::prelude::*;

use crate::{
    kit::{MenuSetting, NumberSetting, SwitchSetting, When, options_of},
    page::Page,
};

#[component]
pub fn RuleFields(page: Page, settings: Memo<Settings>) -> impl IntoView {
    // A link's secret belongs to the rules that it came with.
    let on_change = Callback::new(move |()| {
        if settings.read_untracked().secret.is_none() {
            page.set("secret", "");
        }
    });
    let length = move || u32::from(settings.read().rules.length);
    let digits = move || u32::from(settings.read().rules.digits);
    let attempts = move || u32::from(settings.read().attempts);
    let repeats = move || settings.read().rules.repeats && !settings.read().lacks_repeats;
    let level = move || settings.read().level.word();
    view! {
        <MenuSetting page label="Level" name="level" options={options_of::<Level>()} value=level on_change />
        <When is=move || settings.read().level == Level::Custom>
            <NumberSetting page label="Places" name="length" range=LENGTHS value=length on_change />
            <NumberSetting page label="Digits" name="digits" range=DIGITS value=digits on_change />
            <NumberSetting page label="Attempts" name="attempts" range=ATTEMPTS value=attempts />
            <SwitchSetting page label="Repeats" name="repeats" checked=repeats on_change />
        </When>
        <SwitchSetting page label="Colours" name="colours" checked=move || settings.read().colours />
    }
}
