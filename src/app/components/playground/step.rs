//! One step of the space-time diagram: what a node met, and what it reported.

use guess_four::{
    check::{Frame, Row, RowSort},
    runtime::{Arrow, Fate},
};
use leptos::prelude::*;

use super::{cut_off, place_of, sheet::Sheet};
use crate::components::space_time::{self, Lane, Tip, on_lane, paint};

#[component]
pub fn StepRow(sheet: Sheet, index: usize, frame: Frame) -> impl IntoView {
    let has_happened = Memo::new(move |_| index < sheet.shown.get());
    let is_current = Memo::new(move |_| index + 1 == sheet.shown.get());
    let is_surprise = !frame.step.surprises.is_empty();
    let class = move || {
        let classes = [
            (is_surprise, "surprise"),
            (is_current.get(), "current"),
            (!has_happened.get(), "future"),
            (sheet.evidence.read().contains(&index), "evidence"),
        ];
        classes.iter().filter(|(applies, _)| *applies).map(|(_, class)| *class).collect::<Vec<_>>().join(" ")
    };
    let mut output = Some(frame.step.output.clone()).filter(|output| !output.is_empty());
    let mut events = Vec::new();
    let node = frame.step.node.clone().unwrap_or_default();
    if frame.rows.first().is_none_or(|row| matches!(row.sort, RowSort::Report | RowSort::Error)) {
        let place = place_of(&sheet.nodes.read_value(), &node);
        events.push(
            view! {
                <div class="event start" style=on_lane(place)>
                    <i aria-hidden="true" />
                    <p>{format!("{node} starts")} {output.take().map(printed)}</p>
                </div>
            }
            .into_any(),
        );
    }
    for row in &frame.rows {
        events.push(event(sheet, index, row, output.take(), has_happened));
    }
    let spoken = format!(". {} {}", frame.step.sentence, frame.step.handler.clone().unwrap_or_default());
    view! {
        <li
            class=class
            style=format!("grid-row:{};{}", index - sheet.first.get() + 1, lanes(&frame))
            title=frame.step.sentence.clone()
            data-testid="step"
            on:click=move |_| sheet.playing.go_to(index + 1)
        >
            <button
                aria-current=move || is_current.get().then_some("step")
                tabindex=move || (!is_current.get()).then_some("-1")
            >
                {(index + 1).to_string()}
                <span class="unseen">{spoken}</span>
            </button>
            {events}
        </li>
    }
}

fn printed(output: String) -> AnyView {
    view! { <samp>{output}</samp> }.into_any()
}

fn lanes(frame: &Frame) -> String {
    let lanes: Vec<Lane> =
        frame.nodes.iter().map(|node| if node.is_up { Lane::Up } else { Lane::Down }).collect();
    let cut_off = cut_off(frame);
    let places: Vec<usize> =
        (0..lanes.len()).filter(|&place| cut_off.contains(&frame.nodes[place].name)).collect();
    paint(&lanes, &places)
}

fn event(sheet: Sheet, index: usize, row: &Row, output: Option<String>, has_happened: Memo<bool>) -> AnyView {
    let Row { sort, arrow } = row;
    let (class, node, words) = describe(*sort, arrow);
    let detail =
        (!arrow.detail.is_empty() && *sort != RowSort::Partition).then(|| format!(" {}", arrow.detail));
    let is_message = *sort == RowSort::Message;
    let has_hook = arrow.fate == Fate::Delivered && (is_message || arrow.from != arrow.to);
    let broke_a_rule = arrow.broke_a_rule;
    // The column is narrow, and the whole of each note stands elsewhere on the page.
    let note = arrow.note.clone().map(|note| {
        let gist =
            if broke_a_rule { "✗ breaks a rule" } else { note.split(':').next().unwrap_or_default() }
                .to_string();
        view! {
            <span
                class=if broke_a_rule { "remark-line broken" } else { "remark-line" }
                data-testid=move || (broke_a_rule && has_happened.get()).then_some("violation")
            >
                <span aria-hidden="true">{gist}</span>
                <span class="unseen">{note}</span>
            </span>
        }
    });
    view! {
        <div
            class=format!("event {class} {}", arrow.fate.word())
            style=on_lane(place_of(&sheet.nodes.read_value(), node))
            data-testid=has_hook.then_some("message")
            data-sort=class
            data-number=arrow.number.to_string()
            data-from=arrow.from.clone()
            data-to=arrow.to.clone()
            data-kind=arrow.kind.clone()
            data-clock=arrow.clock_json()
        >
            {is_message.then(|| line(sheet, index, arrow))}
            <i aria-hidden="true" />
            <p>
                <b>{words}</b>
                <span class="detail">{detail}</span>
                {note}
                {output.map(printed)}
            </p>
        </div>
    }
    .into_any()
}

/// A row's class, the node on whose lane it stands, and the words before its detail.
fn describe(sort: RowSort, arrow: &Arrow) -> (&'static str, &str, String) {
    let Arrow { number, from, to, kind, .. } = arrow;
    match sort {
        RowSort::Message => ("message", to, format!("#{number} {kind}")),
        RowSort::Request => ("request", to, format!("request {kind}")),
        // Guess Four's reports have no kind of their own.
        RowSort::Report if kind == "report" => ("report", from, "reports turn".into()),
        RowSort::Report => ("report", from, format!("reports {kind}")),
        RowSort::Error => ("error", from, format!("{from} fails")),
        RowSort::Timer => ("timer", from, "timer".into()),
        RowSort::Crash => ("crash", from, format!("{from} crashes")),
        RowSort::Restart => ("restart", from, format!("{from} restarts")),
        RowSort::Partition => ("partition", from, "partition".into()),
        RowSort::Heal => ("heal", from, "it heals".into()),
    }
}

fn line(sheet: Sheet, index: usize, arrow: &Arrow) -> AnyView {
    let nodes = sheet.nodes.read_value();
    let ends = [&arrow.from, &arrow.to].map(|name| place_of(&nodes, name).unwrap_or(0));
    let tip = match arrow.fate {
        Fate::Delivered => Tip::Arrived,
        Fate::Dropped => Tip::Dropped,
        Fate::Delayed => Tip::Delayed,
    };
    let sent = sending_step(&sheet.playing.frames.read(), arrow).unwrap_or(index).min(index);
    space_time::line(nodes.len(), ends, [sent, index].map(|step| step.saturating_sub(sheet.first.get())), tip)
}

/// An arrow knows how many rows there were when it was sent. A start adds none, so the sender counts too.
fn sending_step(frames: &[Frame], arrow: &Arrow) -> Option<usize> {
    let sent_at = arrow.sent_at?;
    let mut rows = 0;
    frames.iter().position(|frame| {
        rows += frame.rows.len();
        rows >= sent_at && frame.step.node.as_ref() == Some(&arrow.from)
    })
}
