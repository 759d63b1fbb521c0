//! Whether an exercise has the programs that it needs.

use super::{Exercise, GUESS_FOUR, Mistake, outline::Item};
use crate::engine::Surprise;

/// `stages` are the items of that list, and `end` is the file's last line.
pub fn check_programs(exercise: &Exercise, stages: &[&Item], end: u32) -> Result<(), Mistake> {
    if exercise.script.is_none() && (exercise.name != GUESS_FOUR || exercise.nodes != ["left", "right"]) {
        let mut message =
            "The rules are missing: add a block “```js rules” or “```python rules”.".to_string();
        if exercise.nodes == ["left", "right"] {
            message.push_str(" To keep Guess Four’s, keep the name “guess-four”.");
        }
        return Err(Mistake::at(end, message));
    }
    if exercise.starters.is_empty() {
        return Err(Mistake::at(
            end,
            "A starter is missing: add a block “```python starter” or “```js starter”.",
        ));
    }
    for (stage, item) in exercise.stages.iter().zip(stages) {
        let has_crashes = stage.faults.has(Surprise::Crash) || stage.faults.has(Surprise::Restart);
        if has_crashes && exercise.is_guess_four() {
            return Err(Mistake::at(item.line, "Guess Four’s built-in rules have no crashes or restarts."));
        }
    }
    Ok(())
}
