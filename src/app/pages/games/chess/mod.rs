//! The chess page.

mod beginning;
mod favourites;
mod importer;
mod replay;

use guess_four::{
    choice::Choice,
    games::{
        AnyTranscript,
        chess::{Act, ChessSettings, Colour, Contender, Level, Message, Move, Scoresheet},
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
};
use crate::{
    components::{
        chess::{ChessGame, ChessTable},
        screen::GameScreen,
    },
    current_game::CurrentGame,
    kit::{Alert, MenuSetting, When, options_of, remark},
    page::Page,
};

pub const HEIGHTS: [u32; 2] = [980, 720];

pub fn read(reader: &mut Reader) -> ChessSettings {
    ChessSettings::read(reader)
}

pub fn page(page: Page) -> AnyView {
    let game = CurrentGame::new(page);
    let session = game.session;
    let is_resumed = resume_with_its_draw_offer(game);
    let beginner = Beginner::new(game, page.settings(read), is_resumed);

    let shown = session.shown::<Scoresheet>();
    let preview = move || Scoresheet::new(beginner.settings.get().new_game(Seed(0), beginner.first_line()));
    let sheet = Memo::new(move |_| shown.get().unwrap_or_else(preview));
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
        on_branch: Some(Callback::new(move |plies| beginner.branch(&sheet.get_untracked().played, plies))),
    };
    let replay_link = move || {
        let played = shown.get()?.played;
        // A person's moves fit only the replies that this seed gave.
        Some(if game.is_shared_as_a_run() {
            played.link().with("seed", &played.seed.to_string())
        } else {
            played.link()
        })
    };
    view! {
        <GameScreen
            game
            lede="Chess: a referee checks every move, from a person or a worker."
            on_start=move || beginner.start()
            replay_link
            settings=view! { <Fields beginner /> }.into_any()
        >
            <Alert words=move || beginner.problem() />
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

#[component]
fn Fields(beginner: Beginner) -> impl IntoView {
    let page = beginner.game.page;
    let settings = beginner.settings;
    let on_change = move || beginner.hand_over();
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
        <When is=move || settings.get().contenders.contains(&Contender::Computer)>
            <MenuSetting
                page
                label="Level"
                name="level"
                options={options_of::<Level>()}
                value=move || settings.get().level.word()
                on_change
            />
        </When>
    }
}
