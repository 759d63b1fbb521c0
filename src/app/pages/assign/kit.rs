//! “Download a kit”. Like the SCORM package, it is made of files that are also there offline.

use guess_four::{
    homework::{
        Assignment,
        kit::{CHECKER_FILES, Kit},
        scorm::OutlineLine,
    },
    runtime::BUILD,
};
use js_sys::Uint8Array;
use leptos::{prelude::*, task::spawn_local};
use wasm_bindgen::prelude::*;

use super::{Draft, edition};
use crate::{
    browser::{self, files, python},
    kit::{Alert, Button, remark},
    programs::exercises,
};

const ABOUT: &str = "A kit is for students’ own editors, Gradescope and GitHub. It has the starters and this \
                     checker, and needs only Node.js.";
const NOT_LOADED: &str = "The checker’s files or Python could not be loaded, so no kit was made. Check the \
                          connection, reload this page and try again.";

#[wasm_bindgen(raw_module = "js/files.js")]
extern "C" {
    #[wasm_bindgen(catch, js_name = readChecked)]
    async fn read_checked(name: &str, address: &str) -> Result<JsValue, JsValue>;
}

#[component]
pub fn KitOffer(draft: Draft, is_ready: Signal<bool>, why_not: Signal<String>) -> impl IntoView {
    let is_packing = RwSignal::new(false);
    let trouble = RwSignal::new(None::<String>);
    let download = move || {
        if is_packing.get_untracked() {
            return remark("The kit is being made.");
        }
        is_packing.set(true);
        trouble.set(None);
        let assignment = draft.assignment.get_untracked();
        spawn_local(async move {
            let name = assignment.file_name("kit", "zip");
            match zip_of(assignment).await {
                Some(zip) => files::download_bytes(&name, "application/zip", &zip),
                None => _ = trouble.try_set(Some(NOT_LOADED.into())),
            }
            is_packing.try_set(false);
        });
    };
    view! {
        <div class="row">
            <Button label="Download a kit" enabled=is_ready why_not on_press=download />
            <span role="status">{move || is_packing.get().then_some("Packing…")}</span>
        </div>
        <Alert words=trouble />
        <p class="muted">{ABOUT}</p>
    }
}

/// `None` if a file could not be loaded.
async fn zip_of(assignment: Assignment) -> Option<Vec<u8>> {
    let mut exercises = Vec::new();
    for name in assignment.tasks.exercises() {
        exercises.push(exercises::set_in(&assignment, &name).await.ok()?);
    }
    // A path on the teacher's disk is of no use to students, and none of their business.
    let site = Some(browser::site_address()).filter(|site| site.starts_with("http")).unwrap_or_default();
    let kit = Kit { assignment, exercises, site };
    Some(kit.zip(checker_files(kit.needs_python()).await?))
}

/// By their addresses.
async fn checker_files(with_python: bool) -> Option<Vec<(String, Vec<u8>)>> {
    let mut lacking = CHECKER_FILES.to_vec();
    let mut files = Vec::new();
    for line in edition::outline().await?.lines() {
        let OutlineLine::Slot { name, address } = OutlineLine::read(line) else { continue };
        let file = if with_python && python::is_its_file(name) {
            python::read_file(name).await
        } else if CHECKER_FILES.contains(&name) || name.starts_with("course-") {
            read_checked(name, &format!("{address}?v={BUILD}")).await
        } else {
            continue;
        };
        // A response gives its bytes as a blob does.
        let buffer = file.ok()?.unchecked_into::<web_sys::Blob>().array_buffer();
        let buffer = wasm_bindgen_futures::JsFuture::from(buffer).await.ok()?;
        files.push((address.to_string(), Uint8Array::new(&buffer).to_vec()));
        lacking.retain(|each| *each != name);
    }
    lacking.is_empty().then_some(files)
}
