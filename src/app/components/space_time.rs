//! The parts of a space-time diagram, which the exercises and the lessons share.
//!
//! Each node has a lane, and time runs down. The lines keep to the lanes and the words stand beside them, so
//! that no line can strike through a label.

use leptos::prelude::*;

use super::node_colour::{accent, colour};
use crate::kit::Styles;

/// How a lane is painted beside one row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lane {
    Up,
    /// It handles nothing until something that it waits for has happened.
    Blocked,
    Down,
}

/// Where a message's line ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tip {
    Arrived,
    Dropped,
    Delayed,
    /// It is still on its way.
    Waiting,
}

/// Its children are the rows, in an `<ol class="steps">`.
#[component]
pub fn SpaceTime(names: Vec<String>, children: Children) -> impl IntoView {
    let heading = |(place, name): (usize, &String)| view! { <b style=accent(place)>{name.clone()}</b> };
    view! {
        <Styles css=include_str!("../../../style/space-time.css") />
        <div class="space-time" style=format!("--lanes:{}", names.len())>
            <div class="lane-names" aria-hidden="true">
                {names.iter().enumerate().map(heading).collect_view()}
            </div>
            <svg class="arrowheads" aria-hidden="true" inner_html=arrowheads(names.len()) />
            <div class="scroller" tabindex="0" role="group" aria-label="The steps of the run">
                {children()}
            </div>
        </div>
    }
}

/// A style that puts an event on a node's lane.
pub fn on_lane(place: Option<usize>) -> String {
    place.map(|place| format!("--lane:{place};{}", accent(place))).unwrap_or_default()
}

/// A style that paints the lanes behind a row. Those at the places `cut_off` are hatched.
pub fn paint(lanes: &[Lane], cut_off: &[usize]) -> String {
    let mut layers = Vec::new();
    for (place, lane) in lanes.iter().enumerate() {
        let ink = format!("color-mix(in srgb,{} 45%,transparent)", colour(place));
        let solid = format!("linear-gradient({ink},{ink})");
        let (paint, width) = match lane {
            Lane::Up => (solid.as_str(), 2),
            Lane::Blocked => (solid.as_str(), 8),
            Lane::Down => ("var(--dotted)", 2),
        };
        let left = format!("var(--gutter) + {place} * var(--lane-width)");
        let middle = format!("{left} + (var(--lane-width) - {width}px) / 2");
        layers.push(format!("{paint} calc({middle}) 0/{width}px 100% no-repeat"));
        if cut_off.contains(&place) {
            layers.push(format!("var(--hatched) calc({left}) 0/var(--lane-width) 100% no-repeat"));
        }
    }
    format!("--paint:{}", layers.join(","))
}

/// A message's line, in its sender's colour. It slants from the row that sent it to the row that it is in,
/// counted from 0. One that will not arrive stops short.
pub fn line(lanes: usize, [from, to]: [usize; 2], [top, bottom]: [usize; 2], tip: Tip) -> AnyView {
    let [start, receiver] = [from, to].map(|place| (100 * place + 50) / lanes);
    let short = (start + 3 * receiver) / 4;
    let (end, marker) = match tip {
        Tip::Arrived | Tip::Waiting => (receiver, from.to_string()),
        Tip::Dropped => (short, "dropped".into()),
        Tip::Delayed => (short, "delayed".into()),
    };
    view! {
        <svg aria-hidden="true" style=format!("grid-row:{}/{};{}", top + 1, bottom + 1, accent(from))>
            <line
                x1=format!("{start}%")
                y1="0"
                x2=format!("{end}%")
                y2=if top == bottom { "0" } else { "100%" }
                marker-end=format!("url(#tip-{marker})")
            />
        </svg>
    }
    .into_any()
}

/// A head in each node's colour, which stops short of the dot on its lane, and signs for what did not arrive.
fn arrowheads(count: usize) -> String {
    let marker = |id: &str, more: &str, path: &str| {
        let size = r#"viewBox="-5 -5 10 10" markerWidth="7" markerHeight="7""#;
        format!(r#"<marker id="tip-{id}" {size} {more}><path d="{path}"/></marker>"#)
    };
    let mut markers = marker("dropped", r#"class="sign""#, "M-4-4L4 4M4-4L-4 4");
    markers += &marker("delayed", r#"class="sign""#, "M-1-4V4M3-4V4");
    for place in 0..count {
        let more = format!(r#"orient="auto" refX="7" style="--accent:{}""#, colour(place));
        markers += &marker(&place.to_string(), &more, "M-4-3L4 0L-4 3z");
    }
    markers
}
