//! The ways in which a game of chess begins: from the link, by Start, by an import, or out of another game.

use guess_four::{
    choice::Choice,
    games::{
        GameTranscript,
        chess::{ChessSettings, ChessTranscript, Colour, Entry, Line, Reading, START, Scoresheet, Source},
    },
    history::Caveat,
};
use leptos::prelude::*;

use crate::{components::name::PlayerName, current_game::CurrentGame, kit::on_change, session::Session};

/// Begins the page's games.
#[derive(Clone, Copy)]
pub struct Beginner {
    pub game: CurrentGame,
    pub settings: Memo<ChessSettings>,
    pub name: PlayerName,
    /// Only a worker knows the rules, so the link's position is checked there before any game begins.
    checker: Session,
    /// The link's position, or why it is refused. `None` until that is known.
    linked: Memo<Option<Result<Line, String>>>,
    is_start_waiting: StoredValue<bool>,
    last_import: StoredValue<Option<ChessTranscript>>,
}

impl Beginner {
    pub fn new(game: CurrentGame, settings: Memo<ChessSettings>, is_resumed: bool) -> Beginner {
        let checker = Session::new();
        let has_fen = game.page.link.read_untracked().get("fen").is_some();
        let checked = checker.memo(|table| {
            let entries = table.game::<Reading>()?.read.clone()?;
            Some(entries.and_then(|mut entries| entries.remove(0).line))
        });
        let beginner = Beginner {
            game,
            settings,
            name: PlayerName::of(game),
            checker,
            linked: Memo::new(move |_| if has_fen { checked.get() } else { Some(Ok(Line::from(START))) }),
            is_start_waiting: StoredValue::new(false),
            last_import: StoredValue::new(None),
        };
        if has_fen {
            beginner.check_the_position();
            on_change(beginner.linked, move || beginner.arrive());
        } else if !is_resumed {
            untrack(|| beginner.arrive());
        }
        beginner
    }

    /// The position in which Start begins.
    pub fn first_line(self) -> Line {
        self.linked.get().and_then(Result::ok).unwrap_or(Line::from(START))
    }

    pub fn problem(self) -> Option<String> {
        match self.linked.get() {
            Some(Err(why)) => Some(format!("The parameter “fen” accepts a legal position in FEN. {why}")),
            _ => self.checker.failure().map(|failure| format!("{failure} Start tries again.")),
        }
    }

    pub fn start(self) {
        if self.linked.read_untracked().is_some() {
            return self.begin(untrack(|| self.settings.get().new_game(self.game.seed(), self.first_line())));
        }
        self.is_start_waiting.set_value(true);
        if untrack(|| self.checker.failure()).is_some() {
            self.check_the_position();
        }
    }

    /// Whether the menus ask for something that only a further press may do to the running game.
    pub fn waits_for_consent(self) -> bool {
        let settings = self.settings.get();
        self.game.session.is_running()
            && self.live().is_some_and(|live| settings.would_unseat_everyone(&live))
    }

    /// The players that are now chosen take over the game as it stands.
    pub fn hand_over(self) {
        if let Some(earlier) = self.live().filter(|_| self.game.session.is_running()) {
            self.carry_on(self.settings.get().take_over(self.game.seed(), &earlier));
        }
    }

    pub fn branch(self, earlier: ChessTranscript, plies: usize) {
        self.game.make_way(move || self.begin(self.settings.get().branch(self.game.seed(), &earlier, plies)));
    }

    /// Returns whether a person had to be given the computer's seat.
    pub fn import(self, entry: &Entry) -> Result<bool, String> {
        let settings = self.settings.get();
        let imported = settings.import(self.game.seed(), entry)?;
        let has_changed_seats = imported.contenders != settings.contenders;
        let contenders = imported.contenders;
        let is_leafing = self.is_leafing();
        self.last_import.set_value(Some(imported.clone()));
        if is_leafing {
            self.carry_on(imported);
        } else {
            self.begin(imported);
        }
        // Only now, since the game that was put aside keeps the menus that it had.
        for side in Colour::BOTH {
            self.game.page.set(side.word(), contenders[side as usize].word());
        }
        Ok(has_changed_seats)
    }

    /// Leafing through a file's games loses nothing, so Undo still leads to the game before the first.
    pub fn is_leafing(self) -> bool {
        self.live().is_some() && self.live() == self.last_import.get_value()
    }

    /// The game on the board is no longer in the importer's menu.
    pub fn stop_leafing(self) {
        self.last_import.set_value(None);
    }

    fn check_the_position(self) {
        let fen = untrack(|| self.game.page.get("fen"));
        self.checker.run(Reading { source: Source::Fen(fen), read: None });
    }

    /// A person can simply make the first move. The computer waits to be told, and so does a bad position.
    fn arrive(self) {
        let Some(Ok(line)) = self.linked.get() else { return };
        let is_page_empty = self.game.record.read().is_none();
        if self.is_start_waiting.get_value() || (is_page_empty && self.settings.get().is_persons_turn(&line))
        {
            self.is_start_waiting.set_value(false);
            self.start();
        }
    }

    fn live(self) -> Option<ChessTranscript> {
        self.game.session.with(|table| Some(table.game::<Scoresheet>()?.played.clone()))?
    }

    fn begin(self, played: ChessTranscript) {
        let line = played.line.clone();
        let player = self.player_of(&played);
        self.game.begin(Box::new(Scoresheet::new(played)), player);
        self.account_for(&line);
    }

    fn carry_on(self, played: ChessTranscript) {
        let line = played.line.clone();
        let player = self.player_of(&played);
        self.game.carry_on(Box::new(Scoresheet::new(played)), player);
        self.account_for(&line);
    }

    fn player_of(self, played: &ChessTranscript) -> String {
        if played.has_person() { self.name.take().unwrap_or_default() } else { String::new() }
    }

    /// Moves that were made before this game began earn no rank, and a result from before is no news.
    fn account_for(self, line: &Line) {
        if *line != Line::from(START) {
            self.game.mark(Caveat::Continued);
        }
        if line.ending.is_some() {
            self.game.leave_unrecorded();
        }
    }
}
