//! The course's files, which are fetched one at a time.

use guess_four::{
    course::{Exercise, GUESS_FOUR, Listing},
    homework::Assignment,
    runtime::BUILD,
};
use wasm_bindgen::prelude::*;

use crate::browser;

#[wasm_bindgen(raw_module = "js/files.js")]
extern "C" {
    #[wasm_bindgen(catch, js_name = readFile)]
    async fn read_file(name: &str, address: &str) -> Result<JsValue, JsValue>;
}

#[wasm_bindgen]
extern "C" {
    type Response;
    #[wasm_bindgen(catch, method)]
    async fn text(response: &Response) -> Result<JsValue, JsValue>;
}

/// The error is for people.
pub async fn load(listing: &Listing) -> Result<Exercise, String> {
    if listing.name == GUESS_FOUR {
        return Ok(Exercise::guess_four().clone());
    }
    // A network's sign-in page can answer in place of any file, and is no exercise.
    if let Some(text) = text_of(&listing.file()).await
        && let Ok(exercise) = Exercise::parse(&text)
    {
        return Ok(exercise);
    }
    Err(browser::why_a_part_is_missing().await)
}

/// One of an assignment's exercises.
pub async fn set_in(assignment: &Assignment, name: &str) -> Result<Exercise, String> {
    if let Some(own) = assignment.catalogue.own_exercise(name) {
        return Ok(own.clone());
    }
    load(Listing::named(name).ok_or("Its file did not come with the link.")?).await
}

async fn text_of(file: &str) -> Option<String> {
    let response: Response = read_file(file, &format!("{file}?v={BUILD}")).await.ok()?.unchecked_into();
    response.text().await.ok()?.as_string()
}
