//! An exercise's handout and the reference. Whatever a file says is shown as text, and never as HTML.

mod picture;
mod reference;

use guess_four::course::{Block, Exercise, Span, blocks_of, handout};
use leptos::prelude::*;

pub use self::reference::Reference;
use crate::{
    kit::Table,
    lazy::{Build, Loaded, build, lazy, wasm_split},
};

#[component]
pub fn Handout(exercise: StoredValue<Exercise>) -> impl IntoView {
    lazy(move || article(exercise))
}

/// The Markdown parser is large, and so has a part to itself.
#[wasm_split(handouts, fallible)]
fn article(exercise: StoredValue<Exercise>) -> Loaded<Build> {
    build(move || {
        let exercise = exercise.read_value();
        view! {
            <article class="handout" data-testid="handout">
                <h2>{exercise.title.clone()}</h2>
                {blocks(&handout(&exercise))}
            </article>
        }
        .into_any()
    })
}

/// A page of the manual.
#[component]
pub fn Manual(markdown: &'static str) -> impl IntoView {
    lazy(move || manual(markdown))
}

#[wasm_split(handouts, fallible)]
fn manual(markdown: &'static str) -> Loaded<Build> {
    build(move || view! { <article class="handout">{blocks(&blocks_of(markdown, &[]))}</article> }.into_any())
}

fn blocks(all: &[Block]) -> Vec<AnyView> {
    all.iter().map(block).collect()
}

fn block(block: &Block) -> AnyView {
    match block {
        Block::Heading { level: 1, spans: words } => view! { <h2>{spans(words)}</h2> }.into_any(),
        Block::Heading { level: 2, spans: words } => view! { <h3>{spans(words)}</h3> }.into_any(),
        Block::Heading { spans: words, .. } => view! { <h4>{spans(words)}</h4> }.into_any(),
        Block::Paragraph(words) => view! { <p>{spans(words)}</p> }.into_any(),
        Block::List { first_number, items } => {
            let items = items.iter().map(|item| view! { <li>{blocks(item)}</li> }.into_any()).collect_view();
            if let Some(number) = first_number {
                view! { <ol start=number.to_string()>{items}</ol> }.into_any()
            } else {
                view! { <ul>{items}</ul> }.into_any()
            }
        }
        Block::Quote(inner) => view! { <blockquote>{blocks(inner)}</blockquote> }.into_any(),
        Block::Code { text, .. } => view! { <pre>{text.clone()}</pre> }.into_any(),
        Block::Table(rows) => table(rows),
        Block::Picture(sketch) => picture::draw(sketch),
    }
}

fn table(rows: &[Vec<Vec<Span>>]) -> AnyView {
    let Some((head, body)) = rows.split_first() else { return ().into_any() };
    let headings: Vec<String> =
        head.iter().map(|cell| cell.iter().map(|span| span.text.as_str()).collect()).collect();
    let rows = body.iter().map(|row| row.iter().map(|cell| spans(cell).into_any()).collect()).collect();
    view! { <Table label=headings.join(", ") headings rows /> }.into_any()
}

fn spans(all: &[Span]) -> Vec<AnyView> {
    all.iter().map(span).collect()
}

fn span(span: &Span) -> AnyView {
    let mut shown = span.text.clone().into_any();
    if span.is_code {
        shown = view! { <code>{shown}</code> }.into_any();
    }
    if span.is_emphasised {
        shown = view! { <i>{shown}</i> }.into_any();
    }
    if span.is_strong {
        shown = view! { <b>{shown}</b> }.into_any();
    }
    if let Some(address) = span.link.clone() {
        // A course's frame must not be led away from the work in it.
        shown = view! {
            <a href=address target="_blank" rel="noreferrer">
                {shown}
            </a>
        }
        .into_any();
    }
    shown
}
