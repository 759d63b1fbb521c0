//! A run of programs: its nodes as a cluster, its steps as a space-time diagram, and the faults at hand.

mod cluster;
mod controls;
mod diagram;
mod ending;
mod geometry;
mod levers;
mod moment;
mod nodes;
mod panels;
mod queue;
mod sheet;
mod step;
mod variables;

use guess_four::{
    check::{Frame, Opening},
    course::Exercise,
};
use leptos::prelude::*;

use self::{
    cluster::Cluster,
    controls::StepTimeline,
    diagram::Diagram,
    ending::{EndingNote, RetrialNote},
    levers::Levers,
    moment::{Excerpt, MessageDetails, Output, StepSentence},
    nodes::Nodes,
    panels::Panels,
};
pub use self::{controls::PlayTools, moment::Tally};
use crate::{
    kit::{Alert, Styles},
    page::Page,
    programs::Playing,
};

/// Its children stand beside the timeline.
#[component]
pub fn Playground(
    page: Page,
    playing: Playing,
    exercise: StoredValue<Exercise>,
    /// Those of Guess Four's left and right player.
    names: Signal<[String; 2]>,
    children: Children,
) -> impl IntoView {
    let nodes = Memo::new(move |_| playing.nodes());
    let has_board = exercise.read_value().is_guess_four();
    let body = move || {
        if nodes.read().is_empty() {
            let words = move || playing.trouble.read().is_none().then_some("Starting the nodes…");
            return view! {
                <p class="muted" role="status">
                    {words}
                </p>
            }
            .into_any();
        }
        // A game is watched on its board, and a failing run on its nodes.
        let is_game = matches!(*playing.opening.read_untracked(), Some(Opening::Match { .. }));
        let nodes = StoredValue::new(nodes.get());
        let board = move || {
            view! {
                <div class="game">
                    <Panels playing names />
                </div>
            }
        };
        view! {
            <div class="run-body">
                <div class="run-state" tabindex="0" role="group" aria-label="The nodes">
                    {(has_board && is_game).then(board)}
                    <Cluster playing nodes exercise />
                    <Nodes playing nodes can_fail=!has_board />
                    <Output playing />
                    <MessageDetails playing />
                    {(has_board && !is_game).then(board)}
                </div>
                <Diagram playing nodes />
            </div>
            <Excerpt playing />
        }
        .into_any()
    };
    view! {
        <Styles css=include_str!("../../../../style/playground.css") />
        <div class="run">
            <Alert words=playing.trouble />
            <div class="run-controls">{children()} <StepTimeline playing /></div>
            <RetrialNote playing />
            <EndingNote playing exercise />
            <StepSentence playing />
            {body}
            <div class="run-foot">
                <Levers page playing />
            </div>
        </div>
    }
}

/// The nodes on the smaller side of the partition, if there is one.
fn cut_off(frame: &Frame) -> Vec<String> {
    if 2 * frame.partition.len() <= frame.nodes.len() {
        return frame.partition.clone();
    }
    frame.nodes.iter().map(|node| node.name.clone()).filter(|name| !frame.partition.contains(name)).collect()
}

/// A node's place in the list of all.
fn place_of(nodes: &[String], name: &str) -> Option<usize> {
    nodes.iter().position(|node| node == name)
}
