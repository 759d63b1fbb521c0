//! Lists that scroll by themselves.

use leptos::{html, prelude::*};
use wasm_bindgen::prelude::*;
use web_sys::ResizeObserver;

/// Scroll positions are rounded, so smaller differences mean nothing.
const SLACK_PIXELS: i32 = 4;

/// A scrolling area that follows its newest content, unless the reader has scrolled away.
///
/// Its content may shrink only by losing rows: the browser then moves the view up, just as a reader would.
pub fn follower(class: &'static str, label: String, length: Signal<usize>, content: AnyView) -> AnyView {
    follower_while(true.into(), class, label, length, content)
}

pub fn follower_while(
    wanted: Signal<bool>,
    class: &'static str,
    label: String,
    length: Signal<usize>,
    content: AnyView,
) -> AnyView {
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
    let follow = move || {
        note_scroll();
        if let Some(area) = area.try_get_untracked().flatten()
            && followed.get_value().is_some()
            && wanted.get_untracked()
        {
            area.set_scroll_top(area.scroll_height());
            followed.set_value(Some(edges(&area)));
        }
    };
    let watcher = StoredValue::new_local(None);
    area.on_load(move |area| _ = watcher.try_set_value(SizeWatcher::new(&area, follow)));
    let length = Memo::new(move |_| length.get());
    Effect::new(move |before: Option<usize>| {
        if before > Some(length.get()) {
            followed.set_value(Some([0; 2]));
        }
        request_animation_frame(follow);
        length.get()
    });
    view! { <div class=class node_ref=area tabindex="0" role="group" aria-label=label on:scroll=move |_| note_scroll()>{content}</div> }.into_any()
}

/// Reports each change in an element's size, until it is dropped.
struct SizeWatcher {
    observer: ResizeObserver,
    _listener: Closure<dyn Fn()>,
}

impl SizeWatcher {
    fn new(element: &web_sys::Element, listener: impl Fn() + 'static) -> Option<SizeWatcher> {
        let listener = Closure::new(listener);
        let observer = ResizeObserver::new(listener.as_ref().unchecked_ref()).ok()?;
        observer.observe(element);
        Some(SizeWatcher { observer, _listener: listener })
    }
}

impl Drop for SizeWatcher {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}

/// Scrolls one area, and never the page or its host, so that an element inside it shows.
pub fn reveal(selector: &'static str) {
    scroll_within("[tabindex='0'][role=group]", selector);
}

/// Scrolls the page, and never its host, so that an element shows.
pub fn bring_into_view(selector: &'static str) {
    scroll_within("main", selector);
}

fn scroll_within(area: &'static str, selector: &'static str) {
    request_animation_frame(move || {
        let Some(element) = document().query_selector(selector).ok().flatten() else { return };
        let Some(area) = element.closest(area).ok().flatten() else { return };
        let (inner, outer) = (element.get_bounding_client_rect(), area.get_bounding_client_rect());
        let shift = (inner.bottom() - outer.bottom()).max(0.0).min(inner.top() - outer.top());
        area.set_scroll_top(area.scroll_top() + shift as i32);
    });
}
