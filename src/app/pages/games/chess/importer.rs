//! Bringing in games and positions, pasted or from files.

use guess_four::{
    games::chess::{Entry, Reading, Source, pgn},
    text::counted,
};
use leptos::prelude::*;

use super::beginning::Beginner;
use crate::{
    kit::{Alert, Button, Menu, MenuOption, Notice, TextArea, TextFileInput, Texts, on_change},
    session::Session,
};

const SEAT_CHANGED: &str = "A person now has the computer’s seat, so that nothing moves unasked. \
                            Choose Computer above to hand it back.";

#[component]
pub fn Importer(beginner: Beginner) -> impl IntoView {
    let reader = Session::new();
    let text = RwSignal::new(String::new());
    let problem = beginner.game.fresh::<Option<String>>();
    let news = beginner.game.fresh::<Option<String>>();
    let chosen = RwSignal::new(0);
    let reading = reader.memo(|table| table.game::<Reading>()?.read.clone());
    let entries = Memo::new(move |_| reading.get().and_then(Result::ok).unwrap_or_default());

    let load = move |index: usize| {
        let Some(entry) = entries.read().get(index).cloned() else { return };
        let replaces_nothing = entry.line.is_err() || beginner.is_leafing();
        let import = move || {
            chosen.set(index);
            let outcome = beginner.import(&entry);
            news.set((outcome == Ok(true)).then(|| SEAT_CHANGED.into()));
            problem.set(outcome.err());
        };
        if replaces_nothing { import() } else { beginner.game.make_way(import) }
    };
    on_change(reading, move || match reading.get() {
        Some(Ok(_)) => {
            beginner.stop_leafing();
            load(0);
        }
        Some(Err(why)) => problem.set(Some(why)),
        None => {}
    });
    let read = move |source: Result<Source, String>| {
        problem.set(None);
        match source.and_then(|source| pgn::check_size(source.size()).map(|()| source)) {
            Ok(source) => reader.run(Reading { source, read: None }),
            Err(why) => problem.set(Some(why)),
        }
    };
    let picker = move || {
        let entries = entries.read();
        let label = counted(entries.len() as u64, "game");
        let options: Vec<_> = entries.iter().enumerate().map(option).collect();
        let on_choose = move |index: String| load(index.parse().unwrap_or(0));
        (entries.len() > 1)
            .then(|| view! { <Menu label options value=move || chosen.get().to_string() on_choose /> })
    };
    view! {
        <div class="card side">
            <TextArea label="PGN" value=text placeholder="Paste a game, or a FEN position" />
            <div class="row">
                <Button label="Import" on_press=move || read(Ok(Source::FenOrPgn(text.get()))) />
                <TextFileInput
                    label="Open a file"
                    check_size=pgn::check_size
                    on_texts=move |texts: Texts| read(texts.map(Source::Files))
                />
                {picker}
            </div>
            <Alert words=move || problem.get().or_else(|| reader.failure()) />
            <Notice words=news />
        </div>
    }
}

fn option((index, entry): (usize, &Entry)) -> MenuOption {
    MenuOption::new(index.to_string(), format!("{}. {}", index + 1, entry.title()))
}
