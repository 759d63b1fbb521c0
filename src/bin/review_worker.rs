//! The worker that checks a teacher's lesson, which may take long.
//! `src/app/browser/reviewer.rs` is the page's end.

use guess_four::{
    authoring::Finding,
    lessons::{Lesson, Review},
};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    type Scope;
    #[wasm_bindgen(method, setter)]
    fn set_onmessage(scope: &Scope, listener: &JsValue);
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(text: &str);

    type Message;
    #[wasm_bindgen(method, getter)]
    fn data(message: &Message) -> String;
}

/// Each message has the lesson's text. Its reply is the findings after one more seed, or null at the end.
fn main() {
    let mut review = None;
    let listener = Closure::<dyn FnMut(Message)>::new(move |message: Message| {
        if review.is_none() {
            review = Lesson::read(&message.data()).ok().map(|lesson| Review::of(&lesson));
        }
        let findings = review.as_mut().and_then(Finding::next_of);
        post_message(&serde_json::to_string(&findings).expect("plain data always serialises"));
    });
    js_sys::global().unchecked_into::<Scope>().set_onmessage(&listener.into_js_value());
    post_message("ready");
}
