//! The builder of iframe snippets.

mod checks;
mod fields;
mod form;
mod game;

use std::time::Duration;

use guess_four::{
    games::{GameKind, page_options},
    link::{Link, Reader},
    text::escaped,
};
use leptos::prelude::*;

use self::form::FrameForm;
use super::Route;
use crate::{
    browser::{self, storage::Store},
    kit::{Alert, CopyButton, Rows, When, key_of},
    page::Page,
};

const COURSE_COLUMN_WIDTH: u32 = 800;
const DRAFT_KEY: &str = "builder";
/// The preview follows after this long, so that typing does not reload it at every key.
const PREVIEW_DELAY: Duration = Duration::from_millis(250);
const ON_DISK: &str =
    "This copy is on your disk. Upload it to the course site, and put its address there into the snippet.";

/// The builder has no parameters of its own.
pub fn read(_reader: &mut Reader) {}

pub fn page(_page: Page) -> AnyView {
    // The draft is the frame's own link, which this tab keeps through a reload or a visit elsewhere.
    let kept = Store::Tab.get(DRAFT_KEY).map(|text| Link::parse(&text));
    let link = RwSignal::new(kept.unwrap_or(Link::to(GameKind::GuessFour.page()).with("embed", "1")));
    Effect::new(move || _ = Store::Tab.set(DRAFT_KEY, &link.read().to_string()));

    let problems = checks::problems(link);
    let snippet = Memo::new(move |_| snippet(&link.read()));
    let is_on_disk = !browser::site_address().starts_with("http");
    view! {
        <div class="sheet wide">
            <h1 class="lede">"Embed a game in a course page."</h1>
            <div class="builder">
                <FrameForm link />
                <div class="side">
                    <Alert words=move || Some(problems.get().join(" ")) />
                    <label class="field stacked">
                        <span>"Snippet"</span>
                        <textarea readonly rows="3" data-testid="snippet" prop:value=move || snippet.get() />
                    </label>
                    <div class="row">
                        <CopyButton label="Copy snippet" text=move || snippet.get() />
                    </div>
                    <When is=is_on_disk>
                        <p class="notice">{ON_DISK}</p>
                    </When>
                    <Preview link />
                </div>
            </div>
        </div>
    }
    .into_any()
}

fn route_of(link: &Link) -> &'static Route {
    super::route(&link.page).unwrap_or(super::front_page())
}

fn height_of(link: &Link) -> u32 {
    route_of(link).height(COURSE_COLUMN_WIDTH, page_options(&mut link.reader()).inspect)
}

fn snippet(link: &Link) -> String {
    let address = escaped(&format!("{}{link}", browser::site_address()));
    let title = route_of(link).title;
    let extras = r#"allow="clipboard-write; fullscreen" loading="lazy""#;
    let size = format!(r#"width="100%" height="{}" style="border:0""#, height_of(link));
    format!(r#"<iframe src="{address}" title="{title}" {size} {extras}></iframe>"#)
}

#[component]
fn Preview(link: RwSignal<Link>) -> impl IntoView {
    let previewed = RwSignal::new(link.get_untracked());
    Effect::new(move || {
        let wanted = link.get();
        let follow = move || {
            if link.try_get_untracked().as_ref() == Some(&wanted) {
                previewed.set(wanted);
            }
        };
        set_timeout(follow, PREVIEW_DELAY);
    });
    // Each link gets a new frame, because a new address in the old one would add to the history behind Back.
    let frame = move |_: usize| {
        let link = previewed.read();
        let site = browser::site_address();
        // The query tells the page inside that nothing counts, and lets it frame its own address.
        let address = format!("{}?preview{}", site.split('?').next().unwrap_or_default(), *link);
        view! { <iframe title="Preview" src=address height=height_of(&link).to_string() /> }.into_any()
    };
    view! { <Rows keys=move || vec![key_of(previewed.read().to_string())] row=frame /> }
}
