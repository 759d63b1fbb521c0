//! The bar at the top, which leads to every page.

use guess_four::link::Link;
use leptos::{ev, html, prelude::*};

use super::{
    offline::{Offline, OfflineCopy, OfflineStatus},
    theme::{ThemeButton, ThemeChoice},
};
use crate::{
    browser::{self, listen},
    kit::{Icon, icon},
    page::Page,
    pages::{self, GAME_ROUTES},
};

/// A page under the name that leads to it.
#[derive(Clone, Copy)]
struct Destination {
    label: &'static str,
    path: &'static str,
}

/// Those of these pages that the site has.
fn destinations(paths: &[&str]) -> Vec<Destination> {
    let routes = paths.iter().filter_map(|path| pages::route(path));
    routes.map(|route| Destination { label: route.title, path: route.path }).collect()
}

/// They stand in the bar where it is wide, and under “More” where it is not.
fn main_destinations(page: Page) -> Vec<Destination> {
    let mut all = destinations(&["learn", "code", "assign"]);
    if browser::knows_a_server() || page.link.read_untracked().get("server").is_some() {
        all.extend(destinations(&["online"]));
    }
    all.extend(destinations(&["history"]));
    all
}

#[component]
pub fn Masthead(page: Page, theme: ThemeChoice, offline: Offline) -> impl IntoView {
    let other_games: Vec<&str> = GAME_ROUTES.iter().map(|route| route.path).skip(1).collect();
    let games = destinations(&other_games);
    let is_front_page = page.link.read_untracked().page.is_empty();
    view! {
        <header class="masthead">
            <a
                class="brand"
                href=move || page.leading_to(Link::default())
                aria-current=is_front_page.then_some("page")
            >
                "Guess Four"
            </a>
            <nav aria-label="Site">
                <div class="in-the-bar">
                    <Links page to=main_destinations(page) />
                </div>
                <Dropdown label="Games">
                    <Links page to=games />
                </Dropdown>
                <Dropdown label="More">
                    <div class="folded">
                        <Links page to=main_destinations(page) />
                    </div>
                    <Links page to=destinations(&["write", "lab", "embed"]) />
                    <OfflineCopy />
                    <OfflineStatus offline />
                </Dropdown>
            </nav>
            <ThemeButton page theme />
        </header>
    }
}

#[component]
fn Links(page: Page, to: Vec<Destination>) -> impl IntoView {
    let link = move |Destination { label, path }| {
        let is_here = page.link.read_untracked().page == path;
        view! {
            <a href=move || page.leading_to(Link::to(path)) aria-current=is_here.then_some("page")>
                {label}
            </a>
        }
    };
    to.into_iter().map(link).collect_view()
}

/// A button that unfolds its children. Escape closes it, and so does a press or the focus going elsewhere.
#[component]
fn Dropdown(label: &'static str, children: Children) -> impl IntoView {
    let is_open = RwSignal::new(false);
    let whole = NodeRef::<html::Div>::new();
    let opener = NodeRef::<html::Button>::new();
    let close_if_outside = move |event: &web_sys::Event| {
        let pressed = browser::closest(event, ".dropdown");
        if is_open.get_untracked() && pressed != whole.get_untracked().map(Into::into) {
            is_open.set(false);
        }
    };
    listen(ev::pointerdown, move |event| close_if_outside(&event));
    listen(ev::focusin, move |event| close_if_outside(&event));
    listen(ev::keydown, move |event| {
        if event.key() == "Escape" && is_open.get_untracked() {
            is_open.set(false);
            if let Some(opener) = opener.get_untracked() {
                _ = opener.focus();
            }
        }
    });
    // A link to the page that is open changes no address, and would seem to do nothing.
    let close_after_link = move |event: web_sys::MouseEvent| {
        if browser::is_within(&event, "a[aria-current]") {
            is_open.set(false);
        }
    };
    view! {
        <div class="dropdown" node_ref=whole>
            <button
                class="quiet"
                node_ref=opener
                aria-expanded=move || is_open.get().to_string()
                on:click=move |_| is_open.set(!is_open.get_untracked())
            >
                {label}
                <Icon shape=icon::UNFOLD />
            </button>
            <div class="unfolded" hidden=move || !is_open.get() on:click=close_after_link>
                {children()}
            </div>
        </div>
    }
}
