//! Memory's page.

use guess_four::{
    choice::Choice,
    games::{
        Game, GameKind,
        memory::{Client, Difficulty, Message, Pads, Phase, Recital, Transcript},
    },
    history::{Caveat, top_scores},
    link::{Link, Reader},
    runtime::{RelayInput, Speed},
    text::grouped,
};
use leptos::{ev, prelude::*, task::spawn_local};

use crate::{
    browser::{history, listen},
    components::{
        name::{NameField, PlayerName},
        pads::MemoryBoard,
        screen::GameScreen,
    },
    current_game::CurrentGame,
    kit::{Button, Figure, MenuSetting, Question, Table, Timeline, TopScores, ask, options_of},
    page::Page,
    session::Session,
};

pub const HEIGHTS: [u32; 2] = [800, 640];
const TOP_SCORES_SHOWN: usize = 10;

#[derive(Clone, Copy, PartialEq)]
pub struct Settings {
    pub pads: Pads,
    pub difficulty: Difficulty,
}

pub fn read(reader: &mut Reader) -> Settings {
    reader.player_name();
    Settings {
        pads: reader.choice("pads").unwrap_or(Pads::Four),
        difficulty: reader.choice("level").unwrap_or(Difficulty::Easy),
    }
}

pub fn page(page: Page) -> AnyView {
    let game = CurrentGame::new(page);
    let session = game.session;
    let settings = page.settings(read);
    game.resume_saved::<Client>();
    let name = PlayerName::of(game);
    let live = session.live::<Client>();
    mark_what_makes_it_easier(game, live);
    pause_while_hidden(session);
    let scores = watch_top_scores(game);

    let start = move || {
        let Settings { pads, difficulty } = settings.get_untracked();
        if let Some(name) = name.take() {
            game.begin(Box::new(Client::new(game.seed(), pads, difficulty)), name);
        }
    };
    let replay_link = move || {
        let Transcript { seed, pads, difficulty, .. } =
            live.get().filter(|client| client.phase == Phase::Over)?.played;
        let link = Link::to(Client::PAGE).with("pads", pads.word()).with("level", difficulty.word());
        Some(link.with("seed", &seed.to_string()))
    };
    let on_press = move |press: Message| {
        if let Some(refusal) = game.readiness().refusal() {
            return Err(refusal.to_string());
        }
        session.request(&press);
        Ok(())
    };
    let quit = move || {
        let number = session.games.get_untracked();
        let words = "End this game, with the score as it stands?".into();
        ask(Question { words, yes: "Yes, quit", no: "Keep playing" }, move || {
            // Another game may begin while the question is open.
            if session.games.try_get_untracked() == Some(number) {
                session.press(RelayInput::Resume);
                session.request(&Message::Quit);
            }
        });
    };
    let fields = view! {
        <NameField name />
        <Fields game settings />
    };
    view! {
        <GameScreen
            game
            lede="Memory: a host flashes a sequence, and you repeat it."
            on_start=start
            replay_link
            settings=fields.into_any()
            settings_wait=move || live.get().is_some_and(|client| client.played.pads != settings.get().pads)
        >
            <div class="columns">
                <div class="card side">
                    <MemoryBoard
                        game={session.shown::<Client>()}
                        size=move || settings.get().pads
                        top_score=move || scores.read().first().map_or(0, |&(_, score)| score)
                        on_press
                    />
                    <Button
                        label="Quit"
                        enabled=move || session.is_running()
                        why_not="No game is running."
                        on_press=quit
                    />
                </div>
                <section class="card side" data-testid="top-scores">
                    <h2>"Top scores"</h2>
                    <TopScores scores />
                </section>
            </div>
        </GameScreen>
    }
    .into_any()
}

#[component]
fn Fields(game: CurrentGame, settings: Memo<Settings>) -> impl IntoView {
    let CurrentGame { page, session, .. } = game;
    let clear_a_finished_game = move || {
        if !session.is_running() {
            game.abandon();
        }
    };
    view! {
        <MenuSetting
            page
            label="Difficulty"
            name="level"
            options={options_of::<Difficulty>()}
            value=move || settings.get().difficulty.word()
            on_change=move || {
                session
                    .request(
                        &Message::Pace {
                            difficulty: settings.get().difficulty,
                        },
                    )
            }
        />
        <MenuSetting
            page
            label="Pads"
            name="pads"
            options={options_of::<Pads>()}
            value=move || settings.get().pads.word()
            on_change=clear_a_finished_game
        />
    }
}

fn mark_what_makes_it_easier(game: CurrentGame, live: Memo<Option<Client>>) {
    let was_stepped = game.session.memo(|table| table.relay.stepped);
    Effect::new(move || {
        game.session.games.track();
        let common = game.page.common.get();
        if was_stepped.get() || common.speed != Speed::Normal {
            game.mark(Caveat::Speed);
        }
        // The inspector lists the flashes, which leaves nothing to remember.
        if common.inspect {
            game.mark(Caveat::Assisted);
        }
    });
    game.unranked_if_reloaded(Signal::derive(move || {
        live.get().is_some_and(|client| client.has_shown_flashes())
    }));
}

/// Nobody can watch a hidden tab's flashes.
fn pause_while_hidden(session: Session) {
    let is_paused_by_hiding = StoredValue::new(false);
    let follow_visibility = move || {
        if document().hidden() && session.with(|table| table.relay.paused) == Some(false) {
            is_paused_by_hiding.set_value(true);
            session.input(RelayInput::Pause);
        } else if !document().hidden() && is_paused_by_hiding.get_value() {
            is_paused_by_hiding.set_value(false);
            session.input(RelayInput::Resume);
        }
    };
    listen(ev::visibilitychange, move |_| follow_visibility());
    Effect::new(move || {
        session.games.track();
        untrack(follow_visibility);
    });
}

fn watch_top_scores(game: CurrentGame) -> RwSignal<Vec<(String, u32)>> {
    let scores = RwSignal::new(Vec::new());
    Effect::new(move || {
        game.kept.track();
        spawn_local(async move {
            if let Some(listing) = history::list().await {
                scores.try_set(top_scores(&listing.games, GameKind::Memory, TOP_SCORES_SHOWN));
            }
        });
    });
    scores
}

pub fn replay(transcript: Transcript) -> AnyView {
    let length = transcript.attempts.len();
    let shown = RwSignal::new(length);
    let so_far = Memo::new(move |_| {
        let mut so_far = transcript.clone();
        so_far.attempts.truncate(shown.get());
        so_far
    });
    let table = move || {
        let headings = ["Difficulty", "Flashed", "Pressed", "Result"].map(String::from).into();
        let rows = so_far.read().attempts.iter().map(cells).collect();
        view! { <Table label="Attempts" headings rows folding=true /> }
    };
    view! {
        <Timeline shown length />
        <div class="figures">
            <Figure name="Score" hook="score" value=move || grouped(so_far.read().score().into()) />
            <Figure name="Level" value=move || so_far.read().level().to_string() />
            <Figure name="Mistakes" hook="mistakes" value=move || so_far.read().mistakes().to_string() />
        </div>
        {table}
    }
    .into_any()
}

fn cells(attempt: &Recital) -> Vec<AnyView> {
    let numbers = |pads: &[u8]| pads.iter().map(|pad| (pad + 1).to_string()).collect::<Vec<_>>().join(" ");
    vec![
        attempt.difficulty.label().into_any(),
        numbers(&attempt.flashes).into_any(),
        numbers(&attempt.presses).into_any(),
        if attempt.passed() { "Passed" } else { "Mistake" }.into_any(),
    ]
}
