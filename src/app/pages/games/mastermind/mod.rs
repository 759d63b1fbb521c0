//! Mastermind's page.

mod board;
mod fields;
mod scoring;

use guess_four::{
    code::Code,
    games::mastermind::{MISSES_BEFORE_HINT, Points, Round, Settings, Transcript},
    link::Reader,
    play::Holdup,
    review::{Analysis, AnalystTask},
    seed::Seed,
};
use leptos::prelude::*;

use self::{board::Board, fields::RuleFields, scoring::Match};
use crate::{
    browser,
    components::{
        keypad::Keypad,
        name::{NameField, PlayerName},
        review::Review,
        screen::GameScreen,
    },
    current_game::CurrentGame,
    kit::{Button, Notice, Timeline, When, on_change},
    page::Page,
};

pub const HEIGHTS: [u32; 2] = [860, 720];

pub fn read(reader: &mut Reader) -> Settings {
    reader.player_name();
    Settings::read(reader)
}

pub fn page(page: Page) -> AnyView {
    let game = CurrentGame::new(page);
    let settings = page.settings(read);
    game.resume_saved::<Round>();
    let name = PlayerName::of(game);
    let live = game.session.live::<Round>();
    let shown = game.session.shown::<Round>();
    let scoring = Match::new(game, live, name);

    let on_start = Callback::new(move |()| {
        let Some(name) = name.take() else { return };
        if settings.read_untracked().lacks_repeats {
            page.set("repeats", "1");
        }
        scoring.begin_round(name, |points| settings.get_untracked().setup(game.seed(), points));
    });
    let play_again = move || {
        let Some(round) = live.get() else { return };
        page.replace(round.played.setup.link_to_next_round(page.link.get()));
        if game.had_a_set_secret() {
            game.return_to_the_puzzle();
        }
        on_start.run(());
        browser::focus(".entry input");
    };
    let has_other_rules = move |round: &Round| !settings.read().describe(&round.played.setup);
    // New rules replace a round that has not begun, and otherwise wait for the next.
    let rules = Memo::new(move |_| settings.with(|each| (each.rules, each.attempts, each.lacks_repeats)));
    on_change(rules, move || {
        let can_be_replaced = |round: Round| round.next_attempt() == 1 && has_other_rules(&round);
        if !settings.get().lacks_repeats && live.get().is_some_and(can_be_replaced) {
            on_start.run(());
        }
    });

    let planned = move || Round::new(settings.get().setup(Seed(0), Points::FULL));
    let round = Memo::new(move |_| {
        let mut round = shown.get().unwrap_or_else(planned);
        if scoring.is_inherited() {
            round.played.setup.points = Points::FULL;
        }
        round
    });
    let latest = Memo::new(move |_| live.get().unwrap_or_else(planned));
    let is_over = move || latest.read().result().is_some();
    let fields = view! {
        <NameField name />
        <RuleFields page settings />
    };
    view! {
        <GameScreen
            game
            lede="Mastermind: a worker keeps a secret code, and you crack it."
            on_start
            replay_link=move || is_over().then(|| latest.read().played.setup.link())
            settings=fields.into_any()
            settings_wait=move || has_other_rules(&latest.read())
        >
            <Notice words=move || scoring.news() hook="match-news" />
            <div class=move || if settings.read().colours { "columns colours" } else { "columns" }>
                <Board round highlight=game.session.highlight />
                <div class="side">
                    <When is=move || !is_over()>
                        <Guessing game scoring round=latest on_start />
                    </When>
                    <When is=is_over>
                        <Afterwards played=latest.get_untracked().played on_again=play_again />
                    </When>
                </div>
            </div>
        </GameScreen>
    }
    .into_any()
}

pub fn replay(transcript: Transcript) -> AnyView {
    let length = transcript.clues.len();
    let shown = RwSignal::new(length);
    let analysis = review_of(&transcript);
    let round = Memo::new(move |_| Round::replayed(&transcript, shown.get()));
    view! {
        <Timeline shown length />
        <div class="columns">
            <Board round />
            <Review title="Review" analysis />
        </div>
    }
    .into_any()
}

fn review_of(played: &Transcript) -> Analysis {
    Analysis::new(played.setup.rules, played.clues.clone(), AnalystTask::Review)
        .with_hint(played.hint(), MISSES_BEFORE_HINT)
}

#[component]
fn Guessing(game: CurrentGame, scoring: Match, round: Memo<Round>, on_start: Callback<()>) -> impl IntoView {
    let queue = game.guess_queue();
    let holdup = game.session.memo(|table| Holdup::of(&table.relay));
    Effect::new(move || {
        let due = queue.read().due_in_round(&round.read());
        if let Some(guess) = due {
            game.session.request(&guess);
        }
    });
    let on_guess = move |guess: Code| {
        if game.record.read().is_none() {
            return Err("The round could not begin. See the message above.".into());
        }
        // Not at each letter of the name, or mending a slip in it would cost the match.
        if scoring.is_inherited() {
            on_start.run(());
        }
        queue.write().add_to_round(guess, &round.get(), holdup.get())?;
        scoring.note_guess();
        Ok(())
    };
    let known = move || {
        let round = round.get();
        Analysis::new(round.played.setup.rules, round.played.clues.clone(), AnalystTask::Suggest)
            .with_hint(round.told_hint(), MISSES_BEFORE_HINT)
    };
    let cue = move || queue.read().after(round.read().played.clues.len()).holdup_cue(holdup.get());
    view! {
        <Keypad game known on_start on_guess />
        <Notice words=cue hook="cue" />
    }
}

#[component]
fn Afterwards(played: Transcript, #[prop(into)] on_again: Callback<()>) -> impl IntoView {
    // Not the button itself, or one Enter too many would wipe the board.
    browser::focus(".afterwards");
    view! {
        <div class="side afterwards" tabindex="-1">
            <Button label="Play again" class="primary" on_press=on_again />
            <Review title="Review" analysis=review_of(&played) />
        </div>
    }
}
