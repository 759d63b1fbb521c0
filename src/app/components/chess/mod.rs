//! A chess game on screen, whoever referees it: the board, the players, the move list and the buttons.

mod board;
mod board_state;
mod moves;
mod offers;
pub mod pieces;
mod players;
mod promotion;
mod square;
mod typed_move;

use guess_four::games::chess::{Act, Colour, Move, Scoresheet, pgn, spoken_move};
use leptos::prelude::*;

use self::{
    board::Board,
    moves::MoveList,
    offers::Offers,
    pieces::{PieceDrawings, PieceSets},
    players::PlayerBar,
    typed_move::TypedMove,
};
use crate::{
    browser::{self, files},
    kit::{Announcer, Button, CopyButton, Ending, Outcome, Styles, icon, on_change},
};

/// What a page tells the table of its game.
#[derive(Clone, Copy)]
pub struct ChessGame {
    pub sheet: Signal<Scoresheet>,
    /// Changes with each new game, and is 0 before the first.
    pub number: Signal<u32>,
    pub sets: Signal<PieceSets>,
    /// Why nothing can be played just now, in words that follow the name of a move.
    pub obstacle: Signal<Option<&'static str>>,
    /// A move that has been sent, and that the referee has not confirmed.
    pub unconfirmed: Signal<Option<Move>>,
    /// The number of the move that the inspector points at.
    pub highlight: Signal<Option<u32>>,
    /// Sends a side's wish to the referee, or says why it cannot.
    pub on_act: Callback<(Colour, Act), Result<(), String>>,
    /// Begins a new game after so many plies of this one, where the page can.
    pub on_branch: Option<Callback<usize>>,
}

/// The game as this reader is looking at it, which the parts of the table share.
#[derive(Clone, Copy)]
struct Viewpoint {
    game: ChessGame,
    /// `None` follows the latest position.
    looking_at: RwSignal<Option<usize>>,
    /// The number of plies on the board.
    shown: Memo<usize>,
    bottom: Memo<Colour>,
}

impl Viewpoint {
    fn fen(self) -> String {
        self.game.sheet.read().fen_at(self.shown.get()).into()
    }

    /// Why no move can be made on the board as it is shown, in words that follow the name of a move.
    fn why_no_move(self) -> Option<&'static str> {
        self.game.obstacle.get().or(self.game.sheet.read().why_no_move_at(self.shown.get()))
    }

    fn can_branch(self) -> bool {
        self.game.on_branch.is_some() && self.game.sheet.read().can_branch_at(self.shown.get())
    }

    /// A whole sentence about a move that cannot be played, with the way on if there is one.
    fn refusal(self, subject: &str, why: &str) -> String {
        let advice =
            if self.can_branch() { " Press “Play from here” to go on from this position." } else { "" };
        format!("{subject} {why}.{advice}")
    }

    fn play(self, played: Move) -> Result<(), String> {
        let wish = self.game.sheet.with_untracked(|sheet| (sheet.turn(), sheet.move_act(played)));
        self.game.on_act.run(wish)
    }

    /// Runs `reset` whenever one game gives way to another.
    fn on_next_game(self, reset: impl Fn() + 'static) {
        Effect::new(move |earlier: Option<u32>| {
            let number = self.game.number.get();
            if earlier.is_some_and(|earlier| earlier != 0 && earlier != number) {
                reset();
            }
            number
        });
    }
}

/// Its children go below everything else.
#[component]
pub fn ChessTable(
    game: ChessGame,
    /// When the game was played, for its PGN. Without it, that is today.
    #[prop(optional, into)]
    time: Signal<Option<u64>>,
    /// Goes above the move list.
    #[prop(optional)]
    talk: Option<AnyView>,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let sheet = game.sheet;
    let is_flipped = RwSignal::new(false);
    let looking_at = RwSignal::new(None::<usize>);
    let length = Memo::new(move |_| sheet.read().plies.len());
    let shown = Memo::new(move |_| looking_at.get().map_or(length.get(), |plies| plies.min(length.get())));
    let bottom = Memo::new(move |_| {
        let home = sheet.read().played.home();
        if is_flipped.get() { home.other() } else { home }
    });
    let viewpoint = Viewpoint { game, looking_at, shown, bottom };
    on_change(length, move || looking_at.set(None));
    viewpoint.on_next_game(move || {
        is_flipped.set(false);
        looking_at.set(None);
    });

    let ending = move || {
        let ending = sheet.read().ending()?;
        Some(Ending {
            result: ending.result().into(),
            words: format!("{} {}", ending.words(), ending.result()),
        })
    };
    let export = move || {
        let date = browser::local_date(time.get().unwrap_or_else(browser::now)).replace('-', ".");
        files::download("game.pgn", "application/x-chess-pgn", &pgn::write(&sheet.read(), &date));
    };
    view! {
        <Styles css=include_str!("../../../../style/chess.css") />
        <div class="columns chess">
            <div class="board-column">
                <PieceDrawings />
                <PlayerBar viewpoint side=move || bottom.get().other() />
                <Board viewpoint />
                <PlayerBar viewpoint side=bottom />
            </div>
            <div class="side">
                <Outcome ending />
                <Announcer words=move || spoken_move(&sheet.read(), shown.get()) />
                <TypedMove viewpoint />
                <Offers game />
                {talk}
                <MoveList viewpoint />
                <div class="row">
                    <Button
                        label="Flip board"
                        icon=icon::FLIP
                        on_press=move || is_flipped.set(!is_flipped.get())
                    />
                    <Button label="Export game" on_press=export />
                    <CopyButton label="Copy FEN" text=move || viewpoint.fen() />
                </div>
                {children.map(|children| children())}
            </div>
        </div>
    }
}
