//! How a link carries a run.

use super::Link;
use crate::runtime::{Experiment, PRESENT, Relay, Trace};

impl Link {
    /// This link, which starts the traced game from its beginning, with whatever else it takes to reach
    /// the same point. `position` is where the timeline stands, if it has been moved back.
    pub fn with_schedule(mut self, relay: &Relay, trace: &Trace, position: Option<usize>) -> Link {
        // Such a game's steps do not begin where the link does.
        if trace.begins_in_mid_game() {
            return self.without(&["schedule"]);
        }
        // An experiment that has struck is in the schedule now. One of the game's own is not the relay's.
        let has_struck = relay.experiment.is_none();
        if has_struck && self.get("experiment").and_then(Experiment::parse).is_some() {
            self.set("experiment", "");
        }
        self.set("schedule", &trace.schedule_to(position.unwrap_or(PRESENT)).to_string());
        // From there on the clocks would decide, and a race could go another way.
        self.set("paused", if !relay.over || position.is_some() { "1" } else { "" });
        self.set("autostart", "1");
        self
    }
}
