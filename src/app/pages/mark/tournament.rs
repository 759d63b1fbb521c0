//! The class's round-robin, and its table.

use guess_four::{
    check::{Contestant, GameEnd},
    choice::Choice,
    course::GUESS_FOUR,
    homework::{
        marking::Sheet,
        tournament::{self, Entrant, YARDSTICKS},
    },
    seed::Seed,
};
use leptos::prelude::*;

use super::{
    Marker, Screen,
    standings::{Played, Standings},
};
use crate::{
    browser,
    kit::{Alert, Button, Menu, MenuOption, Notice, When},
    programs::{self, Spawned},
};

const DEAL_COUNTS: [usize; 3] = [20, 50, 200];
const ABOUT: &str = "Every program meets every other, and three built-in strategies, on the same secrets in \
                     both seats. It changes no mark.";
const USUAL_DEALS: usize = 50;

#[component]
pub fn Tournament(marker: Marker, screen: Screen) -> impl IntoView {
    let contestants = Memo::new(move |_| contestants_of(&marker.sheet.read()));
    let deals = RwSignal::new(USUAL_DEALS);
    // How many entrants have played, and how many there are.
    let progress = RwSignal::new(None::<(usize, usize)>);
    let played = RwSignal::new(None::<Played>);
    let trouble = RwSignal::new(None);
    let running = StoredValue::new_local(None::<Spawned>);

    let start = move || {
        let contestants = contestants.get_untracked();
        let seed = marker.page.common.read_untracked().seed.unwrap_or_else(browser::random_seed);
        trouble.set(None);
        progress.set(Some((0, contestants.len())));
        running.set_value(Some(programs::spawn(async move {
            match play(contestants, seed, deals.get_untracked(), progress).await {
                Ok(result) => played.set(Some(result)),
                Err(why) => trouble.set(Some(why)),
            }
            progress.set(None);
        })));
    };
    let start_or_stop = move || {
        if progress.get_untracked().is_some() {
            running.set_value(None);
            progress.set(None);
        } else {
            start();
        }
    };
    let is_playing = Signal::derive(move || progress.read().is_some());
    let label =
        move || if is_playing.get() { "Stop the tournament" } else { "Play the tournament" }.to_string();
    let has_programs = move || contestants.read().len() > YARDSTICKS.len();
    let staleness = Memo::new(move |_| played.read().as_ref()?.staleness(&contestants.read(), deals.get()));
    let is_beside_the_point = move || {
        let exercises = marker.assignment.read().tasks.exercises();
        !exercises.is_empty() && !exercises.iter().any(|name| name == GUESS_FOUR)
    };
    let count = move || progress.get().map(|(done, all)| format!("{done} of {all} entrants have played"));
    view! {
        <section class="card side tournament" hidden=is_beside_the_point>
            <h2>"5. A tournament, if you like"</h2>
            <p class="muted">{ABOUT}</p>
            <div class="row">
                <Button
                    label=Signal::derive(label)
                    enabled=Signal::derive(has_programs)
                    why_not="None of these files holds a Guess Four program."
                    on_press=start_or_stop
                />
                <DealsMenu deals />
                <When is=is_playing>
                    <span>{count}</span>
                </When>
            </div>
            <Alert words=trouble />
            <Notice words=staleness hook="stale" />
            {move || played.get().map(|played| view! { <Standings played screen staleness /> })}
        </section>
    }
}

#[component]
fn DealsMenu(deals: RwSignal<usize>) -> impl IntoView {
    let option = |deals: usize| MenuOption::new(deals.to_string(), (2 * deals).to_string());
    view! {
        <Menu
            label="Games for each pair"
            options=DEAL_COUNTS.map(option).to_vec()
            value=Signal::derive(move || deals.get().to_string())
            on_choose=move |text: String| deals.set(text.parse().unwrap_or(USUAL_DEALS))
        />
    }
}

fn contestants_of(sheet: &Sheet) -> Vec<(String, Contestant)> {
    let mut contestants = Vec::new();
    for row in &sheet.rows {
        if let Some(program) = row.player(&sheet.scheme) {
            contestants.push((row.submission.student.clone(), Contestant::Program(program.clone())));
        }
    }
    for strategy in YARDSTICKS {
        contestants.push((format!("{} (built in)", strategy.label()), Contestant::Strategy(strategy)));
    }
    contestants
}

async fn play(
    contestants: Vec<(String, Contestant)>,
    seed: Seed,
    deals: usize,
    progress: RwSignal<Option<(usize, usize)>>,
) -> Result<Played, String> {
    let secrets = tournament::secrets(seed, deals);
    let mut entrants = Vec::new();
    for (name, contestant) in &contestants {
        let games = programs::play_alone(contestant, &secrets, seed.derive("players"), |_| ()).await?;
        let ends: Vec<GameEnd> = games.into_iter().map(|game| game.end).collect();
        entrants.push(Entrant::new(name, &ends));
        progress.set(Some((entrants.len(), contestants.len())));
    }
    Ok(Played { table: tournament::standings(&entrants), contestants, entrants, seed, deals })
}
