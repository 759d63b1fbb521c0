//! The checker's worker, which is the page's own. `checker.js` starts it and watches over it.

use guess_four::{
    check::{MAX_SILENCE_MS, Program, Request, StageStatus, Verdict},
    choice::Choice,
    course::Exercise,
    runtime::BUILD,
};
use serde::{Deserialize, de::DeserializeOwned};
use wasm_bindgen::prelude::*;

use crate::host::words_of;

#[wasm_bindgen(js_namespace = ["host", "checker"])]
extern "C" {
    #[wasm_bindgen(catch, js_name = ask)]
    fn begin(build: &str, request: &str, languages: Vec<String>, max_silence_ms: u32) -> Result<(), JsValue>;
    #[wasm_bindgen(catch)]
    async fn next() -> Result<JsValue, JsValue>;
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Message {
    News(String),
    Reply(String),
}

/// The reply, or `None` if the worker got stuck and was ended. An error is never the program's fault.
pub async fn ask<T: DeserializeOwned>(
    request: &Request,
    on_news: &mut dyn FnMut(&str),
) -> Result<Option<T>, String> {
    let json = serde_json::to_string(request).expect("plain data always serialises");
    let languages = request.languages().iter().map(|language| language.word().into()).collect();
    begin(BUILD, &json, languages, MAX_SILENCE_MS).map_err(words_of)?;
    let mixed = |_| "The checker’s files are from different builds. Unpack or build them anew.".to_string();
    let mut reply = None;
    while let Some(message) = next().await.map_err(words_of)?.as_string() {
        match serde_json::from_str(&message).map_err(mixed)? {
            Message::News(news) => on_news(&news),
            Message::Reply(json) => reply = Some(serde_json::from_str(&json).map_err(mixed)?),
        }
    }
    Ok(reply)
}

/// Every status that it gives has a verdict.
pub async fn check(
    exercise: &Exercise,
    program: &Program,
    stages: &[String],
    on_progress: &mut dyn FnMut(&[StageStatus]),
) -> Result<Vec<StageStatus>, String> {
    let mut latest: Vec<StageStatus> = stages.iter().map(|stage| StageStatus::waiting(stage)).collect();
    let mut on_news = |news: &str| {
        if let Ok(statuses) = serde_json::from_str(news) {
            latest = statuses;
            on_progress(&latest);
        }
    };
    let exercise = Box::new(exercise.clone());
    let request = Request::Check { exercise, program: program.clone(), stages: stages.into() };
    let mut statuses = ask(&request, &mut on_news).await?.unwrap_or(latest);
    for status in &mut statuses {
        status.verdict.get_or_insert_with(Verdict::stuck);
    }
    on_progress(&statuses);
    Ok(statuses)
}
