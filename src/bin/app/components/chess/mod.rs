//! A chess game on screen, whoever referees it: the board, the players, the move list and the buttons.

mod board;
mod moves;
pub mod pieces;

use guess_four::games::chess::{Act, Colour, Move, Placement, Scoresheet, Square, find_move, pgn};
use leptos::prelude::*;

use super::{
    alert, announcer,
    fields::{self, Button, Typing, button},
    icon, on_change, outcome, when,
};
use crate::browser::{self, files};

#[derive(Clone, Copy)]
pub struct ChessTable {
    pub sheet: Signal<Scoresheet>,
    /// Per side, whether it can be played from here now.
    pub mine: Signal<[bool; 2]>,
    /// Ends the sentence about a move that is typed in turn while `mine` forbids it.
    pub why_not_live: &'static str,
    /// The side that sits at the bottom.
    pub home: Signal<Colour>,
    pub sets: Signal<[&'static str; 2]>,
    pub highlight: Signal<Option<u32>>,
    pub act: Callback<(Colour, Act)>,
}

impl ChessTable {
    /// `talk` goes above the move list, and `extras` below everything.
    pub fn view(self, talk: AnyView, extras: AnyView) -> AnyView {
        let ChessTable { sheet, mine, home, sets, act, .. } = self;
        let (flipped, looking_at) = (RwSignal::new(false), RwSignal::new(None::<usize>));
        let length = Memo::new(move |_| sheet.read().plies.len());
        let game = Memo::new(move |_| (sheet.read().played.seed, length.get()));
        on_change(game, move || looking_at.set(None));
        let shown = Memo::new(move |_| looking_at.get().unwrap_or(usize::MAX).min(length.get()));
        let can_move = move || mine.get()[sheet.read().turn() as usize] && shown.get() == length.get();
        let play = Callback::new(move |played: Move| {
            act.run(sheet.with(|sheet| (sheet.turn(), sheet.move_act(played))))
        });
        let bottom = Memo::new(move |_| if flipped.get() { home.get().other() } else { home.get() });
        let board = board::Board {
            fen: Memo::new(move |_| sheet.read().fen_at(shown.get()).into()),
            legal: Memo::new(move |_| if can_move() { sheet.read().legal.clone() } else { Vec::new() }),
            last: Memo::new(move |_| {
                sheet.read().plies.get(shown.get().wrapping_sub(1)).map(|ply| ply.played)
            }),
            check: Memo::new(move |_| {
                let sheet = sheet.read();
                sheet
                    .plies
                    .get(shown.get().wrapping_sub(1))
                    .map_or(sheet.check && length.get() == 0, |ply| ply.san.ends_with(['+', '#']))
            }),
            bottom,
            home,
            sets,
            play,
        };
        let ending = move || {
            sheet
                .read()
                .played
                .line
                .ending
                .filter(|_| sheet.read().is_set_up())
                .map(|ending| (ending.result().into(), format!("{} {}", ending.words(), ending.result())))
        };
        let save_pgn = move || {
            let text =
                pgn::write(&sheet.read(), &browser::local_time(browser::now())[..10].replace('-', "."));
            files::download("game.pgn", "application/x-chess-pgn", &text);
        };
        view! {
            <div class="columns chess">
                <div class="board-column">
                    {pieces::drawings()}
                    {move || self.player(bottom.get().other(), shown)}
                    {board.view()}
                    {move || self.player(bottom.get(), shown)}
                </div>
                <div class="side">
                    {outcome(Signal::derive(ending))}
                    {announcer(Signal::derive(move || moves::spoken(&sheet.read(), shown.get())))}
                    {self.typed_move(play)}
                    {self.offers()}
                    {talk}
                    {moves::list(sheet, shown, looking_at, self.highlight)}
                    <div class="row">
                        {button("Flip board", move || flipped.set(!flipped.get())).icon(icon::FLIP).view()}
                        {button("Export game", save_pgn).view()}
                        {super::copy_button("Copy FEN", Callback::new(move |()| board.fen.get()))}
                    </div>
                    {extras}
                </div>
            </div>
        }
        .into_any()
    }

    fn player(self, side: Colour, shown: Memo<usize>) -> AnyView {
        let ChessTable { sheet, sets, .. } = self;
        let captured = Memo::new(move |_| {
            let taken: Vec<char> = sheet
                .read()
                .plies
                .iter()
                .take(shown.get())
                .filter_map(|ply| ply.captured)
                .filter(|&piece| Colour::of(piece) != side)
                .collect();
            "qrbnp"
                .chars()
                .flat_map(|kind| {
                    taken.iter().copied().filter(move |piece| piece.to_ascii_lowercase() == kind)
                })
                .collect::<Vec<_>>()
        });
        let state = move || match &*sheet.read() {
            sheet if sheet.played.line.ending.is_some() || sheet.turn() != side => String::new(),
            sheet => format!("{} to move{}", side.title(), if sheet.check { ", in check" } else { "" }),
        };
        let in_words = move || {
            format!(
                "Captured: {}",
                captured.read().iter().map(|&piece| pieces::kind(piece)).collect::<Vec<_>>().join(", ")
            )
        };
        view! {
            <div class="chess-player">
                <b>{move || sheet.read().played.names[side as usize].clone()}</b>
                <span class="captured" role="img" aria-label=in_words>{move || captured.get().into_iter().map(|piece| pieces::piece(piece, sets.get())).collect_view()}</span>
                <span class="turn">{state}</span>
            </div>
        }
        .into_any()
    }

    fn typed_move(self, play: Callback<Move>) -> AnyView {
        let ChessTable { sheet, mine, why_not_live, .. } = self;
        let (text, problem, waiting) =
            (RwSignal::new(String::new()), RwSignal::new(None), RwSignal::new(false));
        let try_to_play = move || {
            let (typed, sheet) = (text.get_untracked(), sheet.get_untracked());
            let placement = Placement::of(sheet.fen_at(usize::MAX));
            let found = match sheet.played.line.ending {
                Some(_) => Err("cannot be played: the game is over"),
                None if !sheet.played.is_person(placement.turn) => {
                    Err("cannot be played now: it is not your turn")
                }
                None => find_move(&typed, &sheet.legal, |square: Square| placement.piece(square)),
            };
            let is_live = mine.get_untracked()[placement.turn as usize];
            let found = found.and_then(|played| is_live.then_some(played).ok_or(why_not_live));
            problem.set(
                found
                    .err()
                    .map(|why| format!("“{}” {why}.", typed.trim().chars().take(20).collect::<String>())),
            );
            if let Ok(played) = found {
                text.set(String::new());
                play.run(played);
            }
        };
        // A move typed before the referee has spoken waits for it.
        Effect::new(move || {
            if waiting.get() && sheet.read().is_set_up() {
                waiting.set(false);
                try_to_play();
            }
        });
        let submit = Callback::new(move |()| waiting.set(!text.read().trim().is_empty()));
        let line = view! { {fields::text("Move", Typing::Words, text)} {Button::new("Play", submit).view()} };
        let has_seat =
            move || sheet.read().played.contenders.contains(&guess_four::games::chess::Contender::Human);
        let (form, words) = (
            fields::form("entry", submit, line.into_any()),
            Signal::derive(move || problem.get().or(sheet.read().refusal.clone())),
        );
        view! { <div hidden=move || !has_seat()>{form}</div> {alert(words)} }.into_any()
    }

    fn offers(self) -> AnyView {
        let ChessTable { sheet, mine, act, .. } = self;
        // Where both sides are played from here, the one to move speaks.
        let speaker = move || {
            [sheet.read().turn(), sheet.read().turn().other()]
                .into_iter()
                .find(|&side| mine.get()[side as usize])
        };
        let is_on = move || speaker().is_some() && !sheet.read().legal.is_empty();
        let say = move |wish: Act| speaker().into_iter().for_each(|side| act.run((side, wish)));
        let asked = move || sheet.read().offer.map(Colour::other).filter(|&side| mine.get()[side as usize]);
        let reply = move |wish: Act| asked().into_iter().for_each(|side| act.run((side, wish)));
        let news = move || match &*sheet.read() {
            Scoresheet { offer: Some(side), .. } => format!("{} offers a draw.", side.title()),
            Scoresheet { declined: Some(side), .. } => {
                format!("{} has declined the draw.", side.other().title())
            }
            _ => String::new(),
        };
        let choice = move || {
            view! { {button("Accept draw", move || reply(Act::OfferDraw)).view()} {button("Decline", move || reply(Act::DeclineDraw)).view()} }.into_any()
        };
        view! {
            <div class="row">
                {button("Resign", move || say(Act::Resign)).enabled(is_on).view()}
                {button("Offer draw", move || say(Act::OfferDraw)).enabled(move || is_on() && sheet.read().offer.is_none()).view()}
                <span role="status">{news}</span>
                {when(move || asked().is_some(), choice)}
            </div>
        }
        .into_any()
    }
}
