//! Housie's page.

mod caller;
mod tickets;

use guess_four::{
    games::{
        Game,
        housie::{BARRIER, Hall, Message, PLAYERS, Setup, Transcript},
    },
    link::{Link, Reader},
    seed::Seed,
};
use leptos::prelude::*;

use self::{caller::Caller, tickets::Tickets};
use crate::{
    components::{inspector::OwnProtection, screen::GameScreen},
    current_game::CurrentGame,
    kit::{NumberSetting, Timeline},
    page::Page,
};

pub const HEIGHTS: [u32; 2] = [860, 600];
const USUAL_PLAYERS: u32 = 2;

pub fn read(reader: &mut Reader) -> u32 {
    reader.number("players", PLAYERS).unwrap_or(USUAL_PLAYERS)
}

pub fn page(page: Page) -> AnyView {
    let game = CurrentGame::new(page);
    let players = page.settings(read);
    game.resume_saved::<Hall>();
    let live = game.session.live::<Hall>();
    let shown = game.session.shown::<Hall>();
    keep_orders_through_a_reload(game, live);

    let new_hall = move |seed: Seed| {
        let mut hall = Hall::new(Setup::new(seed, players.get() as u8));
        hall.has_barrier = page.common.read().keeps_game_protection();
        hall
    };
    let begin = move |seed: Seed| game.begin(Box::new(untrack(|| new_hall(seed))), String::new());
    // A dealer cannot change its ways in mid-game, so the same tickets are dealt again.
    let deal_again = move || {
        if let Some(hall) = live.get().filter(|hall| hall.winners.is_empty()) {
            begin(hall.played.setup.seed);
        }
    };
    let replay_link = move || {
        let Setup { seed, players, .. } = live.get()?.played.setup;
        Some(Link::to(Hall::PAGE).with("players", &players.to_string()).with("seed", &seed.to_string()))
    };
    let hall = Memo::new(move |_| shown.get().unwrap_or_else(|| new_hall(Seed(0))));
    let fields = view! { <NumberSetting page label="Players" name="players" range=PLAYERS value=players /> };
    view! {
        <GameScreen
            game
            lede="Housie: a dealer broadcasts each number, then waits for every player."
            on_start=move || begin(game.seed())
            replay_link
            settings=fields.into_any()
            settings_wait=move || u32::from(hall.read().played.setup.players) != players.get()
            protections=move || {
                view! { <OwnProtection game protection=BARRIER on_change=deal_again /> }.into_any()
            }
        >
            <div class="columns">
                <Caller game hall />
                <Tickets hall />
            </div>
        </GameScreen>
    }
    .into_any()
}

pub fn replay(transcript: Transcript) -> AnyView {
    let length = transcript.called.len();
    let shown = RwSignal::new(length);
    let hall = Memo::new(move |_| {
        let mut so_far = transcript.clone();
        so_far.called.truncate(shown.get());
        Hall::from_transcript(so_far)
    });
    view! {
        <Timeline shown length />
        <Tickets hall />
    }
    .into_any()
}

/// Auto and the presses of Draw are no part of a transcript, so they are noted, and given to the new dealer.
fn keep_orders_through_a_reload(game: CurrentGame, live: Memo<Option<Hall>>) {
    let auto = game.note::<bool>("auto");
    let draws_owed = game.note::<u8>("draws-owed");
    if auto.get_untracked() {
        game.session.request(&Message::Auto { on: true });
    }
    for _ in 0..draws_owed.get_untracked() {
        game.session.request(&Message::Draw);
    }
    Effect::new(move || {
        if let Some(hall) = live.get() {
            auto.set(hall.auto);
            draws_owed.set(hall.draws_owed);
        }
    });
}
