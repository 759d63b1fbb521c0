//! A package in a course: attempts, scores, and the room for work.

mod attempts;
mod fake;
mod room;
mod scores;

use guess_four::homework::Assignment;

use self::fake::{Activity, Room};

fn assignment(query: &str) -> Assignment {
    Assignment::from_text(&format!("#/homework?{query}")).unwrap()
}

fn moodle() -> Activity {
    Activity::new(Room::Refuses(64_000))
}
