//! The worker that checks a teacher's lesson, as the main thread holds it. Dropping it ends that worker.

use guess_four::{authoring::Finding, runtime::BUILD};
use js_sys::Promise;
use wasm_bindgen_futures::JsFuture;
use web_sys::Worker;

use super::{
    crew::{create_worker, load_worker},
    property, why_a_part_is_missing,
};

const GAVE_OUT: &str = "The checker gave out. Try again, and then with fewer threads, messages or faults.";

pub struct Reviewer {
    worker: Worker,
    lesson: String,
}

impl Reviewer {
    /// `lesson` is the author's whole file. An error is for people.
    pub async fn start(lesson: &str) -> Result<Reviewer, String> {
        let binary = load_worker("review_worker", BUILD).await;
        let Ok(worker) = binary.and_then(|binary| create_worker(&binary, "reviewer")) else {
            return Err(why_a_part_is_missing().await);
        };
        let reviewer = Reviewer { worker, lesson: lesson.into() };
        reviewer.next_message().await?;
        Ok(reviewer)
    }

    /// All the findings after one more seed, or `None` if no seed is left.
    pub async fn next(&self) -> Result<Option<Vec<Finding>>, String> {
        _ = self.worker.post_message(&self.lesson.as_str().into());
        serde_json::from_str(&self.next_message().await?).map_err(|_| GAVE_OUT.into())
    }

    async fn next_message(&self) -> Result<String, String> {
        let message = Promise::new(&mut |resolve, reject| {
            self.worker.set_onmessage(Some(&resolve));
            self.worker.set_onerror(Some(&reject));
        });
        let event = JsFuture::from(message).await.map_err(|_| GAVE_OUT)?;
        Ok(property(&event, "data").as_string().unwrap_or_default())
    }
}

impl Drop for Reviewer {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}
