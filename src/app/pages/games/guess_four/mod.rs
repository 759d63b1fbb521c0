//! The front page.

mod answering;
mod desk;
mod later;
mod people;
mod race;
mod ways_on;

use guess_four::{
    choice::Choice,
    code::Rules,
    games::{
        Game,
        guess_four::{Contender, Duel, LOCKSTEP, PlayerRole, Settings, Side, Transcript},
    },
    link::{Control, Reader},
    runtime::{BUILD, Role},
    seed::Seed,
    solver::Strategy,
};
use leptos::prelude::*;

use self::{people::People, ways_on::WaysOn};
use crate::{
    browser,
    components::{
        duel::{Board, Panel, Reviews},
        screen::GameScreen,
    },
    current_game::CurrentGame,
    kit::{Menu, MenuOption, SwitchSetting, Timeline, When, on_change},
    lazy::lazy,
    page::Page,
};

pub const HEIGHTS: [u32; 2] = [640, 620];

pub fn read(reader: &mut Reader) -> Settings {
    reader.player_name();
    Settings::read(reader)
}

pub fn page(page: Page) -> AnyView {
    browser::load_before_precache(PlayerRole::BINARY.file_stem(), BUILD);
    let game = CurrentGame::new(page);
    let settings = page.settings(read);
    game.resume_saved::<Duel>();
    let live = game.session.live::<Duel>();
    let shown = game.session.shown::<Duel>();
    let people = People::new(game, settings, live);
    clear_a_finished_game_for_new_players(game, settings, live);

    let begin = move |seed: Seed| {
        if let Some((settings, name)) = people.take() {
            let duel = settings.duel(seed, &page.common.read_untracked());
            game.begin(Box::new(duel), name);
        }
    };
    let on_start = Callback::new(move |()| begin(game.seed()));
    // A race between workers is nobody's work, so a change to its rules simply runs it again.
    let run_again = Callback::new(move |()| {
        if let Some(duel) = live.get().filter(|duel| duel.outcome.is_none() && !duel.setup.has_person()) {
            begin(duel.setup.seed);
        }
    });
    let replay_link = move || {
        let duel = live.get()?;
        (duel.outcome.is_some() || !duel.setup.has_person()).then(|| duel.link())
    };
    let settings_wait = move || {
        let unfinished = live.get().filter(|duel| duel.outcome.is_none());
        unfinished.is_some_and(|duel| !people.settings().describe(&duel, &page.common.read()))
    };
    let protections = move || {
        view! {
            <When is=move || {
                !settings.read().has_person()
            }>{lazy(move || later::lockstep_switch(game, run_again))}</When>
        }
        .into_any()
    };
    let has_person =
        move || live.read().as_ref().map_or(settings.read().has_person(), |duel| duel.setup.has_person());
    let rules =
        Signal::derive(move || shown.read().as_ref().map_or(settings.read().rules, |duel| duel.setup.rules));
    let fields = view! {
        <span class="rule">{move || rule_in_words(rules.get())}</span>
        <SwitchSetting page label="Repeats" name="repeats" checked=move || settings.read().rules.repeats />
    };
    view! {
        <GameScreen
            game
            lede="Two workers race to guess each other’s four-digit secret."
            on_start
            replay_link
            settings=fields.into_any()
            settings_wait
            protections
        >
            <When is=move || settings.read().has_person()>{lazy(move || later::people_fields(people))}</When>
            <When is=move || {
                !page.common.read().keeps_game_protection()
            }>{lazy(move || later::race_speeds(page, settings, run_again))}</When>
            <Board duel=shown>
                <LivePanel game settings duel=shown side=Side::Left />
                <LivePanel game settings duel=shown side=Side::Right />
            </Board>
            <When is=has_person>{lazy(move || later::desk(game, settings, live, on_start))}</When>
            <WaysOn page settings />
        </GameScreen>
    }
    .into_any()
}

pub fn replay(transcript: Transcript) -> AnyView {
    let setup = transcript.setup;
    let length = transcript.moves.len();
    let shown = RwSignal::new(length);
    let finished = Duel::from_transcript(transcript.clone());
    let duel = Memo::new(move |_| Some(Duel::replayed(&transcript, shown.get())));
    let panel = move |side: Side| {
        let contender = setup.contenders[side.index()];
        view! {
            <Panel side duel rules=setup.rules contender=Some(contender)>
                <b>{contender.label()}</b>
            </Panel>
        }
    };
    view! {
        <Timeline shown length />
        <Board duel>{panel(Side::Left)} {panel(Side::Right)}</Board>
        <Reviews duel=finished />
    }
    .into_any()
}

fn rule_in_words(rules: Rules) -> &'static str {
    if rules.repeats {
        "Digits may repeat, and 0 may come first."
    } else {
        "All four digits differ, and 0 may come first."
    }
}

/// A finished game stays on show only while the menus still describe it.
fn clear_a_finished_game_for_new_players(
    game: CurrentGame,
    settings: Memo<Settings>,
    live: Memo<Option<Duel>>,
) {
    let players = Memo::new(move |_| (settings.read().rules, settings.read().contenders));
    on_change(players, move || {
        let is_stale =
            |duel: Duel| duel.outcome.is_some() && !settings.get().has_same_players_as(&duel.setup);
        if live.get().is_some_and(is_stale) {
            game.abandon();
        }
    });
}

/// A panel with its worker's activity, and the menu that says who sits there.
#[component]
fn LivePanel(
    game: CurrentGame,
    settings: Memo<Settings>,
    duel: Memo<Option<Duel>>,
    side: Side,
) -> impl IntoView {
    let CurrentGame { page, session, .. } = game;
    let activity = session.memo(move |table| table.trace.activity_at(side.address(), session.moment()));
    let rules = Memo::new(move |_| settings.read().rules);
    let contender = Memo::new(move |_| settings.read().contenders[side.index()]);
    let on_choose = move |word: String| {
        let mut link = page.link.get_untracked().with(side.word(), &word);
        // A person always plays in lockstep.
        if word == Contender::Human.word() {
            link = link.with_own_protection(LOCKSTEP, true);
        }
        page.replace(link);
    };
    let title = if page.common.read_untracked().shows(Control::Settings) {
        let label = format!("{} strategy", side.label());
        view! {
            <Menu
                label
                options=move || contenders(contender.get())
                value=move || contender.get().word()
                on_choose
            />
        }
        .into_any()
    } else {
        view! { <b>{move || contender.get().label()}</b> }.into_any()
    };
    view! {
        <Panel side duel rules contender=move || Some(contender.get()) activity highlight=session.highlight>
            {title}
        </Panel>
    }
}

fn contenders(chosen: Contender) -> Vec<MenuOption> {
    let option = |strategy: Strategy| MenuOption::new(strategy.word(), strategy.label());
    let mut options = vec![MenuOption::new(Contender::Human.word(), "You (human)")];
    options.extend(Strategy::FEATURED.map(option));
    for strategy in Strategy::offered(chosen.strategy().as_slice()) {
        if !Strategy::FEATURED.contains(&strategy) {
            options.push(option(strategy).under("More strategies"));
        }
    }
    options
}
