use guess_four::{
    record::{Record, check_size, export_csv, export_json, import_json},
    text::counted,
};
use leptos::{prelude::*, task::spawn_local};

use crate::{
    browser::{files, history, local_time},
    components::fields::{self, button},
};

pub fn transfer(problem: RwSignal<Option<String>>, reload: Callback<()>) -> AnyView {
    let news = RwSignal::new(String::new());
    let report = move |outcome: Result<String, String>| {
        problem.try_set(outcome.clone().err());
        news.try_set(outcome.unwrap_or_default());
    };
    let export = move |label, name, media_type, write: fn(&[Record]) -> String| {
        let save = move || async move {
            let stored = history::read(None).await.ok_or("The history could not be read.")?;
            let (count, records) = (stored.len(), stored.into_iter().flatten().collect::<Vec<_>>());
            files::download(name, media_type, &write(&records));
            let left_out = Some(count - records.len())
                .filter(|&count| count > 0)
                .map(|count| format!(" Left out as unreadable: {count}."));
            Ok(format!("Exported {}.{}", counted(records.len() as u64, "game"), left_out.unwrap_or_default()))
        };
        button(label, move || spawn_local(async move { report(save().await) })).view()
    };
    let import = move |text: Result<String, String>| async move {
        let records =
            text.and_then(|text| import_json(&text)).map_err(|why| format!("{why} Nothing was changed."))?;
        let added =
            history::add(&records).await.ok_or("The storage is blocked or full. Nothing was changed.")?;
        reload.try_run(());
        Ok(format!("Added {}; {} here already.", counted(added as u64, "game"), records.len() - added))
    };
    view! {
        <div class="row">
            {export("Export JSON", "guess-four-history.json", "application/json", export_json)}
            {export("Export CSV", "guess-four-history.csv", "text/csv", |records| export_csv(records, local_time))}
            {fields::file("Import JSON", ".json,application/json", check_size, Callback::new(move |text| spawn_local(async move { report(import(text).await) })))}
            <span role="status">{move || news.get()}</span>
        </div>
    }
    .into_any()
}
