//! A game of chess from the history.

use guess_four::games::chess::{ChessTranscript, Colour, Contender, Scoresheet};
use leptos::prelude::*;

use super::favourites::StoredFavourites;
use crate::{
    components::chess::{ChessGame, ChessTable},
    kit::Alert,
    pages::games::Played,
    session::Session,
};

pub fn replay(mut played: ChessTranscript) -> AnyView {
    let mut time = None;
    if let Some(record) = use_context::<Played>() {
        played.name_the_person(&record.player);
        time = Some(record.time);
    }
    // A referee turns the moves into positions. With people in both seats, no engine wakes up.
    let session = Session::new();
    let waiting = Scoresheet::new(ChessTranscript { contenders: [Contender::Human; 2], ..played });
    session.run(waiting.clone());
    let live = session.live::<Scoresheet>();
    let sheet = Memo::new(move |_| {
        let mut sheet = live.get().unwrap_or_else(|| waiting.clone());
        // The table offers nothing to press for a side that is not a person's.
        sheet.played.contenders = [Contender::Computer; 2];
        sheet
    });
    let game = ChessGame {
        sheet: sheet.into(),
        number: 1.into(),
        sets: untrack(|| StoredFavourites::new().sets(Colour::White)).into(),
        obstacle: Some("cannot be played in a replay").into(),
        unconfirmed: None.into(),
        highlight: None.into(),
        on_act: Callback::new(|_| Err("This is a replay.".into())),
        on_branch: None,
    };
    view! {
        <ChessTable game time>
            <Alert words=move || session.failure() />
        </ChessTable>
    }
    .into_any()
}
