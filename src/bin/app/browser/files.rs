//! Text in and out: downloads, chosen files and the clipboard.

use gloo_timers::callback::Timeout;
use leptos::{prelude::*, task::spawn_local};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, BlobPropertyBag, HtmlElement, HtmlInputElement, Url};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = ["navigator", "clipboard"], js_name = writeText)]
    async fn write_text(text: &str) -> Result<(), JsValue>;
}

/// Whether the browser allowed it.
pub async fn copy(text: &str) -> bool {
    write_text(text).await.is_ok()
}

pub fn download(name: &str, media_type: &str, text: &str) {
    let save = || {
        let options = BlobPropertyBag::new();
        options.set_type(media_type);
        let blob = Blob::new_with_str_sequence_and_options(&js_sys::Array::of1(&text.into()), &options)?;
        let (address, anchor) = (Url::create_object_url_with_blob(&blob)?, document().create_element("a")?);
        anchor.set_attribute("href", &address)?;
        anchor.set_attribute("download", name)?;
        anchor.unchecked_into::<HtmlElement>().click();
        Timeout::new(60_000, move || _ = Url::revoke_object_url(&address)).forget();
        Ok::<_, JsValue>(())
    };
    save().unwrap_throw();
}

/// Reads the file that was just chosen, unless its size rules it out.
pub fn read_chosen(
    event: &web_sys::Event,
    check_size: fn(usize) -> Result<(), String>,
    then: Callback<Result<String, String>>,
) {
    let input: HtmlInputElement = event_target(event);
    let Some(file) = input.files().and_then(|files| files.get(0)) else { return };
    // Without this, choosing the same file again would do nothing.
    input.set_value("");
    let read = async move {
        check_size(file.size() as usize)?;
        JsFuture::from(file.text())
            .await
            .ok()
            .and_then(|text| text.as_string())
            .ok_or("The file could not be read.".to_string())
    };
    spawn_local(async move { _ = then.try_run(read.await) });
}
