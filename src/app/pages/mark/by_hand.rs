//! The teacher's own mark and comment for one student.

use guess_four::{
    homework::marking::{ByHand, MAX_COMMENT_CHARACTERS, Points, Row},
    text::grouped,
};
use leptos::prelude::*;

use super::Marker;
use crate::{
    browser,
    kit::{Alert, Button, TextArea, TextField, When},
};

/// It is kept as it is typed, so that no way of leaving can lose it.
#[component]
pub fn ByHandForm(marker: Marker, row: Memo<Row>) -> impl IntoView {
    let kept = row.read_untracked().by_hand.clone();
    let typed = RwSignal::new(kept.percent.map(|percent| percent.to_string()).unwrap_or_default());
    let comment = RwSignal::new(kept.comment);
    let percent =
        move || (!typed.read().trim().is_empty()).then(|| Points::percent(&typed.read())).transpose();
    let keep = move || {
        let submission = row.read_untracked().submission.clone();
        let by_hand = ByHand {
            percent: untrack(percent).unwrap_or(None),
            comment: comment.read_untracked().chars().take(MAX_COMMENT_CHARACTERS).collect(),
            about: submission.checksum(),
        };
        marker.set_by_hand(&submission.key, by_hand);
    };
    Effect::watch(move || (typed.track(), comment.track()), move |_, _, _| keep(), false);
    let problem = move || {
        if comment.read().chars().count() > MAX_COMMENT_CHARACTERS {
            return Some(format!(
                "Only the first {} characters are kept.",
                grouped(MAX_COMMENT_CHARACTERS as u64)
            ));
        }
        percent().err().map(|why| format!("{why} Until then, the checker’s mark stands."))
    };
    // Each of these buttons goes when it is pressed, so the focus needs another place.
    let withdraw = move || {
        typed.set(String::new());
        browser::focus(".by-hand-mark input");
    };
    let confirm = move || {
        keep();
        browser::focus(".by-hand-mark input");
    };
    view! {
        <section class="card side by-hand-mark">
            <h2>"By hand"</h2>
            <div class="row">
                <TextField label="Mark by hand, in percent" value=typed />
                <When is=move || !typed.read().is_empty()>
                    <Button label="Use the checker’s mark" class="quiet" on_press=withdraw />
                </When>
                <When is=move || row.read().has_outdated_hand_mark()>
                    <Button label="It stands for the new files" on_press=confirm />
                </When>
            </div>
            <TextArea label="Comment" value=comment rows=3 />
            <Alert words=problem />
            <p class="muted">"Both are kept as you type. The student reads the comment in Moodle."</p>
        </section>
    }
}
