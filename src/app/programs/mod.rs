//! Running students' programs in the browser. The library's `check` decides everything, in a worker.

mod checking;
pub mod exercises;
mod playing;
pub mod saved;
mod spawned;
mod worker;

use std::{cell::RefCell, rc::Rc};

use guess_four::{
    check::{Contestant, PlayedGame, Program, Request, StageStatus, Verdict},
    code::Code,
    course::Exercise,
    seed::Seed,
};

use self::worker::CheckWorker;
pub use self::{
    checking::Checking,
    playing::Playing,
    spawned::{Spawned, spawn},
};

/// Every stage's verdict. An error is never the program's fault.
pub async fn check(
    exercise: &Exercise,
    program: &Program,
    stages: &[String],
    on_progress: impl Fn(&[StageStatus]) + 'static,
) -> Result<Vec<StageStatus>, String> {
    let so_far: Rc<RefCell<Vec<_>>> =
        Rc::new(stages.iter().map(|stage| StageStatus::waiting(stage)).collect::<Vec<_>>().into());
    let latest = so_far.clone();
    let on_news = move |json: String| {
        if let Ok(statuses) = serde_json::from_str::<Vec<StageStatus>>(&json) {
            on_progress(&statuses);
            latest.replace(statuses);
        }
    };
    let request = Request::Check {
        exercise: Box::new(exercise.clone()),
        program: program.clone(),
        stages: stages.into(),
    };
    let mut statuses = CheckWorker::new().ask(&request, on_news).await?.unwrap_or_else(|| so_far.take());
    for status in &mut statuses {
        status.verdict.get_or_insert_with(Verdict::stuck);
    }
    Ok(statuses)
}

/// A game against each secret. `on_progress` is told how many are over.
pub async fn play_alone(
    contestant: &Contestant,
    secrets: &[Code],
    seed: Seed,
    on_progress: impl Fn(usize) + 'static,
) -> Result<Vec<PlayedGame>, String> {
    let request = Request::PlayAlone { contestant: contestant.clone(), secrets: secrets.into(), seed };
    let on_news = move |json: String| on_progress(json.parse().unwrap_or(0));
    let games = CheckWorker::new().ask(&request, on_news).await?;
    Ok(games.unwrap_or_else(|| vec![PlayedGame::stuck(); secrets.len()]))
}
