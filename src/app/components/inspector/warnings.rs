//! A stall, a broken rule and the result, as they stood at the moment on show.

use leptos::prelude::*;

use crate::{kit::announced_outcome, page::Page, reactive::tidy_memo, session::Session};

#[component]
pub fn Warnings(page: Page, session: Session) -> impl IntoView {
    let explains = tidy_memo(move || page.common.read().explain);
    let stall = session.memo(move |table| {
        let words = table.trace.stall_at(session.moment())?;
        Some(if explains.get() { words } else { "Stalled.".into() })
    });
    let broken_rule = session.memo(move |table| {
        // The relay counts them, which spares an ordinary game the search.
        if table.relay.violations == 0 {
            return None;
        }
        let first = table.trace.violations_at(session.moment()).next()?;
        Some(format!("#{} was the first message to break a rule.", first.envelope.number))
    });
    // The projector view hides the board, and its banner with it.
    let result = move || announced_outcome().filter(|_| page.common.read().projector);
    view! {
        <div class="warnings" role="status">
            {move || {
                result()
                    .map(|words| {
                        view! {
                            <p class="outcome" data-testid="announced">
                                {words}
                            </p>
                        }
                    })
            }}
            {move || {
                stall
                    .get()
                    .map(|words| {
                        view! {
                            <p class="notice" data-testid="stalled">
                                {words}
                            </p>
                        }
                    })
            }}
            {move || {
                broken_rule
                    .get()
                    .map(|words| {
                        view! {
                            <p class="notice broken" data-testid="broken-rule">
                                {words}
                            </p>
                        }
                    })
            }}
        </div>
    }
}
