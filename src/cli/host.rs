//! What Node.js does for this program. `main.js` is the other end.

use serde::Serialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    /// It adds no line end.
    pub fn print(text: &str);
    /// A line for people, apart from the output.
    pub fn warn(text: &str);
    /// In UTC, as ISO 8601 writes it.
    pub fn now() -> String;
    /// The path of a file that came with this program.
    pub fn shipped(name: &str) -> String;
    /// The same for all paths to one file.
    pub fn resolved(path: &str) -> String;
    #[wasm_bindgen(js_name = nameOf)]
    pub fn name_of(path: &str) -> String;
    #[wasm_bindgen(js_name = isFile)]
    pub fn is_file(path: &str) -> bool;
    #[wasm_bindgen(js_name = isFolder)]
    pub fn is_folder(path: &str) -> bool;
    #[wasm_bindgen(catch, js_name = filesIn)]
    fn paths_in(folder: &str) -> Result<Vec<String>, JsValue>;
    #[wasm_bindgen(catch, js_name = sizeOf)]
    fn size_of_file(path: &str) -> Result<f64, JsValue>;
    #[wasm_bindgen(catch, js_name = read)]
    fn read_whole(path: &str) -> Result<Vec<u8>, JsValue>;
}

/// A student's words are in it, so the characters that would give a terminal orders are left out.
pub fn print_line(line: &str) {
    print(&(printable(line) + "\n"));
}

pub fn print_json(value: &impl Serialize) {
    print(&(serde_json::to_string_pretty(value).expect("plain data always serialises") + "\n"));
}

pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Their paths from the folder on, at any depth.
pub fn files_in(folder: &str) -> Result<Vec<String>, String> {
    paths_in(folder).map_err(|error| format!("{folder}: {}.", words_of(error)))
}

/// `check_size` refuses a file before it is read.
pub fn read(path: &str, check_size: fn(usize) -> Result<(), String>) -> Result<Vec<u8>, String> {
    if !is_file(path) {
        return Err("There is no such file.".into());
    }
    let unreadable = |error| format!("It could not be read: {}.", words_of(error));
    check_size(size_of_file(path).map_err(unreadable)? as usize)?;
    read_whole(path).map_err(unreadable)
}

pub fn words_of(error: JsValue) -> String {
    error.unchecked_into::<js_sys::Error>().message().into()
}
