//! The checker's worker, as the main thread holds it. `js/checker.js` starts it and watches over it.

use guess_four::{
    check::{MAX_SILENCE_MS, Request},
    choice::Choice,
    runtime::BUILD,
};
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "js/checker.js")]
extern "C" {
    type Checker;
    #[wasm_bindgen(constructor)]
    fn new(build: &str, max_silence_ms: u32) -> Checker;
    #[wasm_bindgen(catch, method)]
    async fn ask(
        checker: &Checker,
        request: &str,
        languages: Vec<String>,
        on_news: &Closure<dyn Fn(String)>,
    ) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method)]
    fn release(checker: &Checker);
}

/// Dropping it stops whatever it is doing, at once.
pub struct CheckWorker(Checker);

impl CheckWorker {
    pub fn new() -> CheckWorker {
        CheckWorker(Checker::new(BUILD, MAX_SILENCE_MS))
    }

    /// The reply, or `None` if the worker got stuck and was ended. An error is never the program's fault.
    pub async fn ask<T: DeserializeOwned>(
        &self,
        request: &Request,
        on_news: impl Fn(String) + 'static,
    ) -> Result<Option<T>, String> {
        Ok(self.ask_for_json(request, on_news).await?.and_then(|json| serde_json::from_str(&json).ok()))
    }

    /// The same, with the reply still unread.
    pub async fn ask_for_json(
        &self,
        request: &Request,
        on_news: impl Fn(String) + 'static,
    ) -> Result<Option<String>, String> {
        let json = serde_json::to_string(request).expect("plain data always serialises");
        let languages = request.languages().iter().map(|language| language.word().into()).collect();
        let reply = self.0.ask(&json, languages, &Closure::new(on_news)).await;
        let reply = reply.map_err(|why| why.as_string().unwrap_or_default())?;
        Ok(reply.as_string())
    }
}

impl Drop for CheckWorker {
    fn drop(&mut self) {
        self.0.release();
    }
}
