//! Finds the course system that launched this page.

use std::cell::RefCell;

use guess_four::homework::scorm::{ASSIGNMENT_ATTRIBUTE, Api, Course};
use js_sys::{Array, Function, Object};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use crate::browser::property;

/// The standard's own search gives up after 7.
const MOST_FRAMES: usize = 20;
const MOST_OPENERS: usize = 3;

#[wasm_bindgen]
extern "C" {
    /// The standard asks for text, but some systems answer with numbers and booleans.
    #[wasm_bindgen(js_name = String)]
    fn as_text(value: &JsValue) -> String;
}

thread_local! {
    /// A course is greeted once for each launch, however often the page is built.
    static COURSE: RefCell<Option<Course>> =
        RefCell::new(if is_package() { connect() } else { None });
}

/// Looks at the course, if this page was launched by one.
pub fn with_course<T>(look: impl FnOnce(&mut Course) -> T) -> Option<T> {
    COURSE.with_borrow_mut(|course| course.as_mut().map(look))
}

struct WindowApi(JsValue);

impl Api for WindowApi {
    fn call(&self, function: &str, arguments: &[&str]) -> Option<String> {
        let function: Function = property(&self.0, function).unchecked_into();
        let arguments: Array = arguments.iter().map(|&argument| JsValue::from(argument)).collect();
        let answer = js_sys::Reflect::apply(&function, &self.0, &arguments).ok()?;
        Some(if answer.is_null_or_undefined() { String::new() } else { as_text(&answer) })
    }
}

/// Whether this page is a SCORM package, and so is expected to send a grade.
pub fn is_package() -> bool {
    document().document_element().is_some_and(|root| root.has_attribute(ASSIGNMENT_ATTRIBUTE))
}

fn connect() -> Option<Course> {
    Course::connect(Box::new(WindowApi(find_api()?)))
}

/// Looks in each frame around this page, and then around the windows that opened them.
fn find_api() -> Option<JsValue> {
    let mut frames = frames_from(window().into());
    for _ in 0..=MOST_OPENERS {
        // A window of another origin refuses to be read, which counts as having nothing.
        let mut apis = frames.iter().map(|frame| property(frame, "API"));
        if let Some(api) = apis.find(|api| property(api, "LMSInitialize").is_function()) {
            return Some(api);
        }
        let opener = frames.iter().map(|frame| property(frame, "opener")).find(JsValue::is_object)?;
        frames = frames_from(opener);
    }
    None
}

/// A window, its parent, and so on to the top.
fn frames_from(first: JsValue) -> Vec<JsValue> {
    let mut frames = vec![first];
    while frames.len() < MOST_FRAMES {
        let frame = &frames[frames.len() - 1];
        let parent = property(frame, "parent");
        if !parent.is_object() || Object::is(&parent, frame) {
            break;
        }
        frames.push(parent);
    }
    frames
}
