//! The chess page.

mod beginning;
mod favourites;
mod importer;
mod replay;
mod seats;

use guess_four::{
    games::{
        AnyTranscript,
        chess::{Act, ChessSettings, Colour, Message, Move, Scoresheet},
    },
    link::Reader,
    play::Readiness,
    seed::Seed,
};
use leptos::prelude::*;

pub use self::replay::replay;
use self::{
    beginning::Beginner,
    favourites::{PieceChooser, StoredFavourites},
    importer::Importer,
    seats::{HandOverOffer, Seats},
};
use crate::{
    components::{
        chess::{ChessGame, ChessTable},
        screen::GameScreen,
    },
    current_game::CurrentGame,
    kit::{Alert, remark},
    page::Page,
};

pub const HEIGHTS: [u32; 2] = [980, 720];

pub fn read(reader: &mut Reader) -> ChessSettings {
    reader.player_name();
    ChessSettings::read(reader)
}

pub fn page(page: Page) -> AnyView {
    let game = CurrentGame::new(page);
    let session = game.session;
    let is_resumed = resume_with_its_draw_offer(game);
    let beginner = Beginner::new(game, page.settings(read), is_resumed);

    let shown = session.shown::<Scoresheet>();
    let preview = move || Scoresheet::new(beginner.settings.get().new_game(Seed(0), beginner.first_line()));
    let sheet = Memo::new(move |_| {
        let mut sheet = shown.get().unwrap_or_else(preview);
        match &*game.record.read() {
            Some(record) => sheet.played.name_the_person(&record.player),
            None => sheet.played.name_the_person(&beginner.name.tidied()),
        }
        sheet
    });
    let favourites = StoredFavourites::new();
    let last_sent = game.fresh::<Option<Move>>();
    let obstacle = move || session.position.get().map(|_| "cannot be played while the timeline looks back");
    let chess = ChessGame {
        sheet: sheet.into(),
        number: session.games.into(),
        sets: Memo::new(move |_| favourites.sets(sheet.read().played.home())).into(),
        obstacle: Signal::derive(obstacle),
        unconfirmed: Memo::new(move |_| {
            last_sent.get().filter(|_| game.readiness() == Readiness::MoveWaiting)
        })
        .into(),
        highlight: session.highlight.into(),
        on_act: Callback::new(move |(side, act)| send(game, side, act, last_sent)),
        on_branch: Some(Callback::new(move |plies| beginner.branch(sheet.get_untracked().played, plies))),
    };
    let replay_link = move || {
        let sheet = shown.get()?;
        let link = sheet.played.link();
        Some(if !game.is_shared_as_a_run() {
            link
        } else if session.began_in_mid_game() {
            // No steps lead from the start to here.
            link.with("fen", sheet.fen_at(sheet.plies.len()))
        } else {
            // A person's moves fit only the replies that this seed gave.
            link.with("seed", &sheet.played.seed.to_string())
        })
    };
    view! {
        <GameScreen
            game
            lede="Chess: a referee checks every move, from a person or a worker."
            on_start=move || beginner.start()
            replay_link
            settings=view! { <Seats beginner /> }.into_any()
        >
            <Alert words=move || beginner.problem() />
            <HandOverOffer beginner />
            <ChessTable game=chess>
                <Importer beginner />
                <PieceChooser favourites />
            </ChessTable>
        </GameScreen>
    }
    .into_any()
}

/// An offer is no part of a stored game, so it is saved beside it. Returns whether a game was resumed.
fn resume_with_its_draw_offer(game: CurrentGame) -> bool {
    let saved = game.saved();
    let noted_offer = game.note::<Option<Colour>>("draw-offer");
    let offer = game.session.memo(|table| table.game::<Scoresheet>()?.offer);
    Effect::new(move || noted_offer.set(offer.get()));

    let Some(record) = saved else { return false };
    let AnyTranscript::Chess(played) = record.game.clone() else { return false };
    let mut sheet = Scoresheet::new(played);
    sheet.offer = noted_offer.get_untracked();
    game.resume(Box::new(sheet), record);
    true
}

fn send(game: CurrentGame, side: Colour, act: Act, last_sent: RwSignal<Option<Move>>) -> Result<(), String> {
    let message = Message::Act { side, act };
    if let Act::Move { played, .. } = act {
        game.send_move(&message)?;
        last_sent.set(Some(played));
        return Ok(());
    }
    match game.readiness() {
        Readiness::Paused | Readiness::MoveWaiting => remark("Paused: that is waiting for Resume or Step."),
        readiness => {
            if let Some(refusal) = readiness.refusal() {
                return Err(refusal.into());
            }
        }
    }
    game.session.request(&message);
    Ok(())
}
