//! The run on show, taken step by step on real workers.
//!
//! The page asks a simulation what may happen next, because it needs the answer at once. The same relay and
//! the same actors then take each step here, in threads of their own.

use guess_four::{
    lessons::Setup,
    runtime::{Action, RelayInput, Schedule},
};
use leptos::prelude::*;

use super::Learner;
use crate::{kit::Alert, session::Session};

#[component]
pub(super) fn Mirror(learner: Learner) -> impl IntoView {
    let session = Session::new();
    let run =
        learner.memo(|study| (study.on_show().run().setup.clone(), study.on_show().steps_shown().to_vec()));
    Effect::new(move |earlier: Option<(std::sync::Arc<Setup>, Vec<Action>)>| {
        let (setup, steps) = run.get();
        let same_threads =
            earlier.filter(|(earlier_setup, _)| *earlier_setup == setup && untrack(|| session.is_running()));
        match same_threads.and_then(|(_, taken)| steps.strip_prefix(&taken[..]).map(<[Action]>::to_vec)) {
            Some(new_steps) => {
                for step in new_steps {
                    session.press(RelayInput::Replay(step));
                }
            }
            // A step cannot be taken back, so new workers take the others again.
            None => session.start(Box::new((*setup).clone()), Setup::relay_options(Schedule(steps.clone()))),
        }
        (setup, steps)
    });
    view! { <Alert words=move || session.failure() /> }
}
