//! Checks students' programs, or marks a class's files, from the command line.
//!
//! It is compiled to WebAssembly, and `main.js` runs it, so that it needs only Node.js.

mod authoring;
mod checker;
mod exercise;
mod host;
mod kit;
mod marking;
mod programs;
mod tasks;

use serde::Deserialize;
use wasm_bindgen::prelude::*;

/// `options.js` explains each, and refuses those that do not go together.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Arguments {
    files: Vec<String>,
    exercise: Option<String>,
    stage: Vec<String>,
    tasks: Option<String>,
    json: bool,
    csv: bool,
    gradescope: bool,
    moodle: bool,
    canvas: bool,
    maximum: Option<String>,
    worksheet: Option<String>,
}

/// Returns whether every file passes everything, or why the check could not be made.
#[wasm_bindgen]
pub async fn run(arguments: String) -> Result<bool, String> {
    let arguments: Arguments = serde_json::from_str(&arguments).map_err(|error| error.to_string())?;
    obey(arguments).await.map_err(|why| host::printable(&why))
}

async fn obey(mut arguments: Arguments) -> Result<bool, String> {
    if arguments.files.is_empty() && kit::is_here() {
        arguments.files.push(kit::work_folder());
    }
    if arguments.files.is_empty() {
        return Err("Name a program to check, or files to mark. --help lists the options.".into());
    }
    let is_export = arguments.csv || arguments.moodle || arguments.canvas;
    if arguments.gradescope || (kit::is_own_work(&arguments.files) && !is_export && !arguments.json) {
        return kit::mark_one_student(&arguments).await;
    }
    let is_marking = is_export
        || arguments.tasks.is_some()
        || arguments.files.iter().any(|path| marking::is_for_marking(path));
    if !is_marking && arguments.files.iter().all(|path| authoring::is_a_manuscript(path)) {
        return authoring::check_each(&arguments).await;
    }
    if is_marking { marking::mark(&arguments).await } else { programs::check_each(&arguments).await }
}

fn main() {}
