//! The board. It knows no chess: it shows a position, and offers the moves that it is given.

use guess_four::{
    games::chess::{Colour, Move, Placement, Square},
    text::{Named, capitalised},
};
use leptos::{html, prelude::*};
use web_sys::PointerEvent;

use super::pieces::{kind, piece};
use crate::{
    browser,
    components::{fields::button, on_change, when},
};

#[derive(Clone, Copy)]
pub struct Board {
    pub fen: Memo<String>,
    pub legal: Memo<Vec<Move>>,
    pub last: Memo<Option<Move>>,
    pub check: Memo<bool>,
    pub bottom: Memo<Colour>,
    pub home: Signal<Colour>,
    pub sets: Signal<[&'static str; 2]>,
    pub play: Callback<Move>,
}

/// What the person has in hand.
#[derive(Clone, Copy)]
struct Hand {
    selected: RwSignal<Option<Square>>,
    /// The square that the Tab key lands on.
    cursor: RwSignal<Square>,
    /// A move that still needs its promotion piece.
    promoting: RwSignal<Option<Move>>,
    grip: RwSignal<Option<Grip>>,
    pointer: RwSignal<(i32, i32)>,
}

/// How things stood when a drag began.
#[derive(Clone, Copy)]
struct Grip {
    square: Square,
    pointer: (i32, i32),
    was_selected: bool,
}

impl Board {
    pub fn view(self) -> AnyView {
        let hand = Hand {
            selected: RwSignal::new(None),
            cursor: RwSignal::new(Square(52)),
            promoting: RwSignal::new(None),
            grip: RwSignal::new(None),
            pointer: RwSignal::new((0, 0)),
        };
        on_change(self.legal, move || {
            hand.selected.set(None);
            hand.promoting.set(None);
        });
        let (area, placement) =
            (NodeRef::<html::Div>::new(), Memo::new(move |_| Placement::of(&self.fen.read())));
        let square_under = move |event: &PointerEvent| {
            let bounds = area.get()?.get_bounding_client_rect();
            let eighth = |offset: f64| {
                (0.0..bounds.width()).contains(&offset).then(|| (offset * 8.0 / bounds.width()) as u8)
            };
            Some(self.square_at(
                eighth(f64::from(event.client_y()) - bounds.top())? * 8
                    + eighth(f64::from(event.client_x()) - bounds.left())?,
            ))
        };
        let grab = move |event: PointerEvent| {
            let Some(square) = square_under(&event).filter(|_| event.button() == 0) else { return };
            let (was_selected, at) =
                (hand.selected.get() == Some(square), (event.client_x(), event.client_y()));
            self.choose(square, hand);
            hand.pointer.set(at);
            if hand.selected.get() == Some(square) {
                hand.grip.set(Some(Grip { square, pointer: at, was_selected }));
                _ = event_target::<web_sys::Element>(&event).set_pointer_capture(event.pointer_id());
            }
        };
        let release = move |event: PointerEvent| match (
            hand.grip.try_update(Option::take).flatten(),
            square_under(&event),
        ) {
            (Some(grip), Some(to)) if grip.square != to => self.choose(to, hand),
            (Some(grip), _) if grip.was_selected => hand.selected.set(None),
            _ => {}
        };
        let on_key = move |event: web_sys::KeyboardEvent| {
            let Square(place) = self.square_at(hand.cursor.get().0);
            let place = match &event.key()[..] {
                "ArrowLeft" => place - u8::from(place % 8 > 0),
                "ArrowRight" => place + u8::from(place % 8 < 7),
                "ArrowUp" => place.checked_sub(8).unwrap_or(place),
                "ArrowDown" => place + if place < 56 { 8 } else { 0 },
                "Escape" => return hand.selected.set(None),
                _ => return,
            };
            event.prevent_default();
            hand.cursor.set(self.square_at(place));
            browser::focus(".board [tabindex='0']");
        };
        view! {
            <div class="board-frame">
                <div
                    class="board"
                    node_ref=area
                    role="group"
                    aria-label="Board. Arrow keys go from square to square, and Enter picks up or puts down."
                    data-testid="board"
                    data-fen=move || self.fen.get()
                    data-side=move || self.home.get().name().to_string()
                    on:pointerdown=grab
                    on:pointermove=move |event| _ = hand.grip.get().map(|_| hand.pointer.set((event.client_x(), event.client_y())))
                    on:pointerup=release
                    on:pointercancel=move |_| hand.grip.set(None)
                    on:keydown=on_key
                >
                    {(0..64).map(|place| self.square(place, placement, hand)).collect_view()}
                </div>
                {when(move || hand.promoting.get().is_some(), move || self.promotion(hand))}
            </div>
        }
        .into_any()
    }

    /// From a place on screen to a square. It is its own inverse.
    fn square_at(self, place: u8) -> Square {
        Square(if self.bottom.get() == Colour::White { place } else { 63 - place })
    }

    fn move_to(self, square: Square, hand: Hand) -> Option<Move> {
        self.legal
            .read()
            .iter()
            .copied()
            .find(|legal| (Some(legal.from), legal.to) == (hand.selected.get(), square))
    }

    fn choose(self, square: Square, hand: Hand) {
        let chosen = self.move_to(square, hand);
        hand.cursor.set(square);
        hand.selected
            .set(Some(square).filter(|_| self.legal.read().iter().any(|legal| legal.from == square)));
        hand.promoting.set(chosen.filter(|chosen| chosen.promotion.is_some()));
        chosen
            .filter(|chosen| chosen.promotion.is_none())
            .into_iter()
            .for_each(|chosen| self.play.run(chosen));
    }

    fn square(self, place: u8, placement: Memo<Placement>, hand: Hand) -> AnyView {
        let square = move || self.square_at(place);
        let occupant = Memo::new(move |_| placement.read().piece(square()));
        let states = Memo::new(move |_| {
            let is_king_in_check =
                self.check.get() && occupant.get() == Some(['K', 'k'][placement.read().turn as usize]);
            let states = [
                (hand.selected.get() == Some(square()), "selected"),
                (self.move_to(square(), hand).is_some(), "reachable"),
                (self.last.get().is_some_and(|last| [last.from, last.to].contains(&square())), "last-played"),
                (is_king_in_check, "check"),
            ];
            states.into_iter().filter(|(applies, _)| *applies).map(|(_, state)| state).collect::<Vec<_>>()
        });
        let class = move || {
            let is_movable = self.legal.read().iter().any(|legal| legal.from == square());
            format!(
                "square {} {}{}",
                ["light", "dark"][usize::from(place / 8 + place) % 2],
                states.read().join(" "),
                if is_movable { " movable" } else { "" }
            )
        };
        let label = move || {
            let occupant = occupant
                .get()
                .map_or("empty".into(), |letter| format!("{} {}", Colour::of(letter).name(), kind(letter)));
            [square().to_string(), occupant]
                .into_iter()
                .chain(states.get().into_iter().map(String::from))
                .collect::<Vec<_>>()
                .join(", ")
        };
        let drag = move || {
            let (from, to) =
                (hand.grip.get().filter(|grip| grip.square == square())?.pointer, hand.pointer.get());
            Some(format!("--drag:{}px {}px;--lift:2", to.0 - from.0, to.1 - from.1))
        };
        view! {
            <button
                class=class
                style=drag
                aria-label=label
                tabindex=move || if hand.cursor.get() == square() { "0" } else { "-1" }
                data-square=move || square().to_string()
                data-file=move || (place >= 56).then(|| square().file().to_string())
                data-rank=move || place.is_multiple_of(8).then(|| square().rank().to_string())
                // Pointers are handled by the board, so this is for keys and screen readers.
                on:click=move |event| _ = (event.detail() == 0).then(|| self.choose(square(), hand))
            >
                {move || occupant.get().map(|letter| piece(letter, self.sets.get()))}
            </button>
        }
        .into_any()
    }

    fn promotion(self, hand: Hand) -> AnyView {
        let finish = move |letter: Option<char>| {
            let chosen = hand.promoting.try_update(Option::take).flatten().filter(|_| letter.is_some());
            chosen.into_iter().for_each(|chosen| self.play.run(Move { promotion: letter, ..chosen }));
            browser::focus(".board [tabindex='0']");
        };
        let is_white = Placement::of(&self.fen.read()).turn == Colour::White;
        let option = |letter: char| {
            let drawn = piece(if is_white { letter.to_ascii_uppercase() } else { letter }, self.sets.get());
            view! { <button on:click=move |_| finish(Some(letter))>{drawn} {capitalised(kind(letter))}</button> }
        };
        browser::focus(".promotion button");
        view! {
            <div class="promotion card" role="group" aria-label="Promote to">
                {"qrbn".chars().map(option).collect_view()} {button("Cancel", move || finish(None)).view()}
            </div>
        }
        .into_any()
    }
}
