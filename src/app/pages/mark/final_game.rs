//! The tournament's final, live, in the projector view.

use guess_four::{
    check::{Deal, Opening},
    course::Exercise,
    games::guess_four::Side,
};
use leptos::prelude::*;

use super::showing::Finalists;
use crate::{
    browser,
    components::{
        playground::{PlayTools, Playground},
        screen::{BoardButton, Toolbar},
    },
    kit::{Button, bring_into_view},
    page::Page,
    programs::Playing,
};

#[component]
pub fn Final(page: Page, finalists: Finalists, #[prop(into)] on_back: Callback<()>) -> impl IntoView {
    let playing = Playing::new(page);
    let exercise = StoredValue::new(Exercise::guess_four().clone());
    let names = finalists.clone().map(|(name, _)| name);
    let contestants = StoredValue::new(finalists.map(|(_, contestant)| contestant));
    // Opening is worth a lot, so it changes sides from game to game.
    let next_opener = StoredValue::new(Side::Left);
    let play = move || {
        let opener = next_opener.get_value();
        next_opener.set_value(opener.other());
        let deal = Deal { opener, ..Deal::drawn(browser::random_seed()) };
        playing.open(Opening::Match { contestants: contestants.get_value(), deal });
    };
    Effect::new(move || {
        untrack(|| {
            page.set("projector", "1");
            play();
        });
    });
    bring_into_view(".final-game h1");
    browser::focus("main");
    view! {
        <div class="stage final-game">
            <h1 class="lede">{format!("The final: {} against {}", names[0], names[1])}</h1>
            <Playground page playing exercise names=Signal::stored(names.clone())>
                <Toolbar>
                    <Button label="Play again" class="primary" on_press=play />
                    <PlayTools page playing />
                    <BoardButton page begins_on_the_board=true />
                    <Button label="Back to the class" on_press=on_back />
                </Toolbar>
            </Playground>
        </div>
    }
}
