//! Memory against the server, with its shared top scores.

use guess_four::{
    choice::Choice,
    games::memory::{Difficulty, Message, Pads},
    online::{OnlineClient, Topic},
};
use leptos::{ev, prelude::*};

use super::connection::{Connection, Problem};
use crate::{
    browser::listen,
    components::pads::MemoryBoard,
    kit::{Button, MenuSetting, Notice, Question, TopScores, When, ask, bring_into_view, options_of},
    page::Page,
};

#[component]
pub fn OnlineMemory(page: Page, connection: Connection) -> impl IntoView {
    let settings = page.settings(super::read);
    let game = connection.memo(|client| client.memory.clone());
    let scores = connection.memo(|client| client.top_scores.clone());
    listen(ev::visibilitychange, move |_| connection.change(|client| client.set_hidden(document().hidden())));
    let on_press = move |press: Message| {
        connection.change(|client| client.tell_memory_host(press));
        Ok(())
    };
    view! {
        <section class="card side">
            <h2>"Memory on this server"</h2>
            <When is=move || connection.username().is_some()>
                <Controls page connection />
                <When is=move || game.read().is_some()>
                    <MemoryBoard
                        game
                        size=move || settings.get().pads
                        top_score=move || scores.read().first().map_or(0, |&(_, score)| score)
                        on_press
                    />
                </When>
                <Problem connection topic=Topic::Memory />
            </When>
            <div data-testid="top-scores">
                <TopScores scores />
            </div>
        </section>
    }
}

#[component]
fn Controls(page: Page, connection: Connection) -> impl IntoView {
    let settings = page.settings(super::read);
    let is_playing = connection.memo(OnlineClient::is_playing_memory);
    let is_interrupted = connection.memo(|client| client.is_memory_interrupted);
    let pads_in_play = connection.memo(|client| Some(client.memory.as_ref()?.played.pads));
    let tell_host = move |message: Message| connection.change(|client| client.tell_memory_host(message));
    let start = move || {
        let settings = settings.get();
        connection.change(|client| client.start_memory(settings.pads, settings.difficulty));
        bring_into_view(".memory");
    };
    let ask_to_start = move || {
        if is_playing.get() {
            let words = "End this game of Memory, and begin another?".into();
            ask(Question { words, yes: "Begin another", no: "Keep playing" }, start);
        } else {
            start();
        }
    };
    let ask_to_quit = move || {
        let words = "End this game, with the score as it stands?".into();
        ask(Question { words, yes: "Yes, quit", no: "Keep playing" }, move || tell_host(Message::Quit));
    };
    let note = move || {
        if is_interrupted.get() {
            Some("The connection was cut, and your game is waiting.".to_string())
        } else if pads_in_play.get().is_some_and(|pads| pads != settings.get().pads) {
            Some("The change applies to the next game.".to_string())
        } else {
            None
        }
    };
    view! {
        <div class="row">
            <Button label="Play Memory" on_press=ask_to_start />
            <When is=is_interrupted>
                <Button
                    label="Go on"
                    class="primary"
                    on_press=move || connection.change(OnlineClient::resume_memory)
                />
            </When>
            <Button label="Quit" enabled=is_playing why_not="No game is running." on_press=ask_to_quit />
            <MenuSetting
                page
                label="Difficulty"
                name="level"
                options={options_of::<Difficulty>()}
                value=move || settings.get().difficulty.word()
                on_change=move || tell_host(Message::Pace {
                    difficulty: settings.get().difficulty,
                })
            />
            <MenuSetting
                page
                label="Pads"
                name="pads"
                options={options_of::<Pads>()}
                value=move || settings.get().pads.word()
            />
        </div>
        <Notice words=note />
    }
}
