//! What a page has to say: errors, notes and results.

use leptos::{html, prelude::*};

use super::scrolling::scroll_page_to;
use crate::browser::frame;

/// An error, present only while there is one. Put it beside its cause. It scrolls itself into sight.
#[component]
pub fn Alert(#[prop(into)] words: Signal<Option<String>>) -> impl IntoView {
    let words = Memo::new(move |_| words.get().filter(|words| !words.is_empty()));
    let paragraph = NodeRef::<html::P>::new();
    Effect::new(move || {
        if words.read().is_some() {
            request_animation_frame(move || {
                if let Some(paragraph) = paragraph.try_get_untracked().flatten() {
                    scroll_page_to(&paragraph);
                }
            });
        }
    });
    move || {
        let words = words.get()?;
        Some(view! {
            <p class="alert" role="alert" node_ref=paragraph>
                {words}
            </p>
        })
    }
}

/// News that is no error, which screen readers speak.
#[component]
pub fn Notice(
    #[prop(into)] words: Signal<Option<String>>,
    /// Keeps a line free while there is nothing to say, so that a live board below it never moves.
    #[prop(optional)]
    steady: bool,
    /// Its `data-testid`.
    #[prop(optional)]
    hook: Option<&'static str>,
) -> impl IntoView {
    let words = Memo::new(move |_| words.get().filter(|words| !words.is_empty()));
    let paragraph = move || {
        let words = words.get()?;
        Some(view! {
            <p class="notice" data-testid=hook>
                {words}
            </p>
        })
    };
    view! {
        <div role="status" class=steady.then_some("steady")>
            {paragraph}
        </div>
    }
}

/// Floats its children over the foot of the page, so that news with buttons pushes no board about.
///
/// Put it last in its column.
#[component]
pub fn Overlay(children: Children) -> impl IntoView {
    view! {
        <div class="overlay">
            <div>{children()}</div>
        </div>
    }
}

/// In a frame, warns that what is stored there is easily lost. It belongs beside a way to export.
#[component]
pub fn StorageNote() -> impl IntoView {
    let words = "In a frame, the browser keeps what is saved apart from the site’s own pages, \
                 and Safari soon forgets it. Export what you want to keep.";
    frame::is_framed().then(|| view! { <p class="muted">{words}</p> })
}

/// Spoken by screen readers, and not shown.
#[component]
pub fn Announcer(#[prop(into)] words: Signal<String>) -> impl IntoView {
    let words = Memo::new(move |_| words.get());
    view! {
        <p class="unseen" aria-live="polite">
            {move || words.get()}
        </p>
    }
}

/// How a game ended.
#[derive(Clone, PartialEq)]
pub struct Ending {
    /// As the `outcome` hook gives it.
    pub result: String,
    pub words: String,
}

thread_local! {
    static ANNOUNCED: ArcRwSignal<Option<String>> = ArcRwSignal::default();
}

/// What the banner of the game on show says, for a view that hides the board.
pub fn announced_outcome() -> Option<String> {
    ANNOUNCED.with(Get::get)
}

/// The banner of a finished game.
#[component]
pub fn Outcome(#[prop(into)] ending: Signal<Option<Ending>>) -> impl IntoView {
    let ending = Memo::new(move |_| ending.get());
    let announce = |words| ANNOUNCED.with(|announced| announced.set(words));
    Effect::new(move || announce(ending.get().map(|ending| ending.words)));
    on_cleanup(move || announce(None));
    let banner = move || {
        let Ending { result, words } = ending.get()?;
        Some(view! {
            <p class="outcome" data-testid="outcome" data-result=result>
                {words}
            </p>
        })
    };
    view! {
        <div role="status" class="outcome-slot">
            {banner}
        </div>
    }
}
