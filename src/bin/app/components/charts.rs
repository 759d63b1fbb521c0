//! Bar charts and tables.

use guess_four::text::grouped;
use leptos::prelude::*;

pub struct Column {
    pub label: String,
    /// One per series.
    pub values: Vec<u32>,
    pub marked: bool,
}

pub fn bar_chart(title: &str, series: &[String], columns: Vec<Column>) -> AnyView {
    let highest = columns.iter().flat_map(|column| column.values.iter().copied()).max().unwrap_or(0).max(1);
    let values = |column: &Column| {
        column.values.iter().map(|&value| grouped(value.into())).collect::<Vec<_>>().join(" / ")
    };
    let in_words: Vec<String> =
        columns.iter().map(|column| format!("{}: {}", column.label, values(column))).collect();
    let bar = |(index, &value): (usize, &u32)| {
        let style =
            format!("height:{}%;min-height:{}px", u64::from(value) * 100 / u64::from(highest), value.min(2));
        view! { <i class=format!("s{index}") style=style data-value=(value > 0).then(|| grouped(value.into())) /> }
    };
    let column = |(column, words): (&Column, &String)| {
        view! {
            <div class=column.marked.then_some("marked") title=words.clone()>
                <span class="bars">{column.values.iter().enumerate().map(bar).collect_view()}</span>
                <span class="tick">{column.label.clone()}</span>
            </div>
        }
    };
    let key = |(index, name): (usize, &String)| view! { <span class="legend"><i class=format!("s{index}") /> {name.clone()}</span> };
    let crowded = columns.len() * series.len().max(1) > 20;
    view! {
        <figure class=if crowded { "chart crowded" } else { "chart" }>
            <div class="plot" role="img" aria-label=in_words.join("; ")>{columns.iter().zip(&in_words).map(column).collect_view()}</div>
            <figcaption>{title.to_string()} {series.iter().enumerate().map(key).collect_view()}</figcaption>
        </figure>
    }
    .into_any()
}

pub fn table(label: &str, headings: &[&str], rows: Vec<Vec<AnyView>>) -> AnyView {
    table_of_class("table", label, headings, rows)
}

/// A table of many columns, whose rows fold where it is narrow.
pub fn folding_table(label: &str, headings: &[&str], rows: Vec<Vec<AnyView>>) -> AnyView {
    table_of_class("table folding", label, headings, rows)
}

fn table_of_class(class: &'static str, label: &str, headings: &[&str], rows: Vec<Vec<AnyView>>) -> AnyView {
    // A folded row has no heading row to look at, so each cell carries its own.
    let cell = |(cell, heading): (AnyView, &&str)| view! { <td data-heading=heading.to_string()>{cell}</td> };
    let row =
        |cells: Vec<AnyView>| view! { <tr>{cells.into_iter().zip(headings).map(cell).collect_view()}</tr> };
    view! {
        <div class=class tabindex="0" role="group" aria-label=label.to_string()>
            <table>
                <thead><tr>{headings.iter().map(|heading| view! { <th scope="col">{heading.to_string()}</th> }).collect_view()}</tr></thead>
                <tbody>{rows.into_iter().map(row).collect_view()}</tbody>
            </table>
        </div>
    }
    .into_any()
}

/// A large number with its name. `hook` also gives it a test id and a `data-value`.
pub fn figure(name: &str, hook: Option<&'static str>, value: Signal<String>) -> AnyView {
    view! {
        <div class="figure" data-testid=hook data-value=move || hook.map(|_| value.get().replace(',', ""))>
            <span>{name.to_string()}</span> <b>{move || value.get()}</b>
        </div>
    }
    .into_any()
}

pub fn top_scores(scores: Vec<(String, u32)>) -> AnyView {
    if scores.is_empty() {
        return view! { <p class="muted">"No ranked score yet."</p> }.into_any();
    }
    let cells = |(name, score): (String, u32)| {
        vec![
            if name.is_empty() { "No name".into() } else { name }.into_any(),
            grouped(score.into()).into_any(),
        ]
    };
    table("Top scores", &["Name", "Score"], scores.into_iter().map(cells).collect())
}
