//! Lists that scroll by themselves.

use leptos::{html, prelude::*};

/// Scroll positions are rounded, so smaller differences mean nothing.
const SLACK_PIXELS: i32 = 4;

/// A scrolling area that follows its newest content, unless the reader has scrolled away.
///
/// Its content may shrink only by losing rows: the browser then moves the view up, just as a reader would.
pub fn follower(class: &'static str, label: String, length: Signal<usize>, content: AnyView) -> AnyView {
    let area = NodeRef::<html::Div>::new();
    // Where the view's top and bottom edges were when it last showed the end.
    let followed = StoredValue::new(Some([0; 2]));
    let edges = |area: &web_sys::Element| [area.scroll_top(), area.scroll_top() + area.client_height()];
    let note_scroll = move || {
        let Some(area) = area.try_get_untracked().flatten() else { return };
        let [top, bottom] = edges(&area).map(|edge| edge + SLACK_PIXELS);
        followed.set_value(match followed.get_value() {
            _ if bottom >= area.scroll_height() => Some(edges(&area)),
            // Resizing the area moves one edge, and a reader moves both.
            was => was.filter(|was| top >= was[0] || bottom >= was[1]),
        });
    };
    let length = Memo::new(move |_| length.get());
    Effect::new(move |before: Option<usize>| {
        if before > Some(length.get()) {
            followed.set_value(Some([0; 2]));
        }
        request_animation_frame(move || {
            note_scroll();
            if let Some(area) = area.try_get_untracked().flatten().filter(|_| followed.get_value().is_some())
            {
                area.set_scroll_top(area.scroll_height());
                followed.set_value(Some(edges(&area)));
            }
        });
        length.get()
    });
    view! { <div class=class node_ref=area tabindex="0" role="group" aria-label=label on:scroll=move |_| note_scroll()>{content}</div> }.into_any()
}

/// Scrolls one area, and never the page or its host, so that an element inside it shows.
pub fn reveal(selector: &'static str) {
    request_animation_frame(move || {
        let Some(element) = document().query_selector(selector).ok().flatten() else { return };
        let Some(area) = element.closest("[tabindex='0'][role=group]").ok().flatten() else { return };
        let (inner, outer) = (element.get_bounding_client_rect(), area.get_bounding_client_rect());
        let shift = (inner.bottom() - outer.bottom()).max(0.0).min(inner.top() - outer.top());
        area.set_scroll_top(area.scroll_top() + shift as i32);
    });
}
