//! A trace as SVG, Mermaid and JSON.

use std::fmt::Write;

use super::{Fate, Row, Trace};
use crate::text::escaped;

const TRACE_VERSION: u32 = 1;

impl Trace {
    pub fn mermaid(&self) -> String {
        let mut text = String::from("sequenceDiagram\n");
        for lane in self.lanes() {
            let _ = writeln!(text, "    participant t{} as {}", lane.0, mermaid_text(self.name(lane)));
        }
        for &row in &self.rows {
            let envelope = &self.message(row.number).envelope;
            let arrow = if row.fate == Fate::Delivered { "->>" } else { "--x" };
            let _ = writeln!(
                text,
                "    t{}{arrow}t{}: {}",
                envelope.from.0,
                envelope.to.0,
                mermaid_text(&self.caption(row))
            );
            if let Some(note) = self.note(row) {
                let _ = writeln!(text, "    Note over t{}: {}", envelope.to.0, mermaid_text(&note));
            }
        }
        text
    }

    pub fn svg(&self) -> String {
        const LANE: usize = 260;
        let lanes = self.lanes();
        let x_of = |address| LANE / 2 + LANE * lanes.iter().position(|&lane| lane == address).unwrap_or(0);
        let (width, mut y, mut arrows) = (LANE * lanes.len(), 44, String::new());
        for &row in &self.rows {
            y += 34;
            let envelope = &self.message(row.number).envelope;
            let (from, to) = (x_of(envelope.from), x_of(envelope.to));
            let (end, style) = match row.fate {
                Fate::Delivered => (to, r#"marker-end="url(#head)""#),
                _ => ((from + to) / 2, r#"stroke-dasharray="5 4""#),
            };
            let _ = writeln!(
                arrows,
                r##"<path d="M{from} {y}H{end}" stroke="#222" {style}/><text x="{}" y="{}">{}</text>"##,
                (from + to) / 2,
                y - 6,
                escaped(&self.caption(row)),
            );
            if let Some(note) = self.note(row) {
                y += 16;
                let _ = writeln!(
                    arrows,
                    r##"<text x="{}" y="{y}" fill="#9a3412">{}</text>"##,
                    width / 2,
                    escaped(&note)
                );
            }
        }
        let height = y + 24;
        let lifelines: String = (lanes.iter().map(|&lane| (x_of(lane), escaped(self.name(lane)))))
            .map(|(x, name)| {
                format!(r##"<path d="M{x} 36V{height}" stroke="#ccc"/><text x="{x}" y="26" font-weight="bold">{name}</text>"##)
            })
            .collect();
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13" text-anchor="middle">
<title>Sequence diagram</title>
<marker id="head" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="9" markerHeight="9" orient="auto"><path d="M0 0l8 4-8 4z" fill="#222"/></marker>
<rect width="100%" height="100%" fill="#fff"/>
{lifelines}
{arrows}</svg>
"##
        )
    }

    pub fn json(&self) -> String {
        let quoted = |text: &str| serde_json::to_string(text).unwrap_or_default();
        let row = |&row: &Row| {
            let envelope = &self.message(row.number).envelope;
            let (description, content) = self.explain(row.number);
            format!(
                r#"{{"number":{},"from":{},"to":{},"kind":"{}","fate":"{}","note":{},"content":{content}}}"#,
                row.number,
                quoted(self.name(envelope.from)),
                quoted(self.name(envelope.to)),
                description.kind,
                row.fate.word(),
                self.note(row).map_or("null".into(), |note| quoted(&note)),
            )
        };
        let threads: Vec<String> = self.names.iter().map(|name| quoted(name)).collect();
        let rows: Vec<String> = self.rows.iter().map(row).collect();
        format!(
            "{{\"format\":\"guess-four-trace\",\"version\":{TRACE_VERSION},\"threads\":[{}],\"messages\":[\n{}\n]}}\n",
            threads.join(","),
            rows.join(",\n"),
        )
    }

    fn caption(&self, row: Row) -> String {
        format!("{}. {}", row.number, self.explain(row.number).0.label())
    }
}

/// Mermaid reads `#` and `;` as syntax, and has its own entities for them.
fn mermaid_text(text: &str) -> String {
    let entity = |character: char| match character {
        '#' | ';' | '<' | '>' | '\n' => format!("#{};", character as u32),
        _ => character.to_string(),
    };
    text.chars().map(entity).collect()
}
