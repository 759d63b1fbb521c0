//! Puts the one-file edition together for a SCORM package, from files that are also there offline.

use base64::{Engine, prelude::BASE64_STANDARD};
use guess_four::homework::scorm::OutlineLine;
use js_sys::{ArrayBuffer, Uint8Array};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use crate::browser::python;

#[wasm_bindgen(raw_module = "js/files.js")]
extern "C" {
    #[wasm_bindgen(js_name = buildStamp)]
    fn build_stamp() -> Option<String>;
    #[wasm_bindgen(catch, js_name = readFile)]
    async fn read_file(name: &str, address: &str) -> Result<JsValue, JsValue>;
}

#[wasm_bindgen]
extern "C" {
    type Response;
    #[wasm_bindgen(constructor)]
    fn new(body: &ReadableStream) -> Response;
    #[wasm_bindgen(method, getter)]
    fn body(response: &Response) -> ReadableStream;
    #[wasm_bindgen(catch, method)]
    async fn text(response: &Response) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, method, js_name = arrayBuffer)]
    async fn array_buffer(response: &Response) -> Result<JsValue, JsValue>;

    type ReadableStream;
    #[wasm_bindgen(method, js_name = pipeThrough)]
    fn pipe_through(stream: &ReadableStream, transform: &CompressionStream) -> ReadableStream;

    type CompressionStream;
    #[wasm_bindgen(catch, constructor)]
    fn new(format: &str) -> Result<CompressionStream, JsValue>;
}

/// It names every file of the site. `None` if it could not be loaded.
pub async fn outline() -> Option<String> {
    let address = format!("outline-{}.txt", build_stamp().unwrap_or_default());
    let response: Response = read_file("outline.txt", &address).await.ok()?.unchecked_into();
    response.text().await.ok()?.as_string()
}

/// `None` if a file could not be loaded.
pub async fn assemble(with_python: bool) -> Option<String> {
    let outline = outline().await?;
    let mut edition = String::new();
    for line in outline.lines() {
        match OutlineLine::read(line) {
            OutlineLine::Text(text) => edition += text,
            OutlineLine::Slot { name, .. } if !with_python && python::is_its_file(name) => {}
            OutlineLine::Slot { name, address } => {
                edition += &OutlineLine::filled(name, &packed_file(name, address).await?);
            }
        }
        edition.push('\n');
    }
    Some(edition)
}

/// A file gzipped and in Base64, as the one-file edition holds it already.
async fn packed_file(name: &str, address: &str) -> Option<String> {
    if let Some(embedded) = document().get_element_by_id(&format!("file:{name}")) {
        return embedded.text_content();
    }
    let file = if python::is_its_file(name) {
        python::read_file(name).await
    } else {
        read_file(name, address).await
    };
    let response: Response = file.ok()?.unchecked_into();
    let gzipped = Response::new(&response.body().pipe_through(&CompressionStream::new("gzip").ok()?));
    let buffer: ArrayBuffer = gzipped.array_buffer().await.ok()?.unchecked_into();
    Some(BASE64_STANDARD.encode(Uint8Array::new(&buffer).to_vec()))
}
