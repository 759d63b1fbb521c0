//! The game that a page is showing: it starts it, saves it for a reload, and keeps it in the history.
//!
//! The decisions are the library's, in `guess_four::play`. This carries them out in the browser.

mod notes;
mod saving;

use guess_four::{
    games::{AnyTranscript, Game, GameTranscript},
    history::{Caveat, Record},
    link::Link,
    play::{self, Notes, Readiness},
    runtime::AnyJudge,
    seed::Seed,
};
use leptos::{prelude::*, task::spawn_local};

use crate::{
    browser::{self, frame, history},
    kit::remark,
    page::Page,
    session::{Session, Table},
    versions::Versions,
};

/// A handle on a page's game, which lasts through every game played on that page.
#[derive(Clone, Copy)]
pub struct CurrentGame {
    pub page: Page,
    pub session: Session,
    /// The game as it would be stored now.
    pub record: RwSignal<Option<Record>>,
    /// Why it is not being stored, if it is not.
    pub not_kept: RwSignal<Option<&'static str>>,
    /// Counts the games that have reached the history.
    pub kept: RwSignal<u32>,
    /// The page's link as it was when this game began.
    pub started_with: RwSignal<Option<Link>>,
    /// The unfinished games that others have replaced.
    pub versions: Versions,
    /// The number of moves made when the person last sent one.
    moves_when_sent: RwSignal<Option<usize>>,
    /// Whether the page has shown something that a reload would show again.
    second_try: RwSignal<bool>,
    first_link: StoredValue<Link>,
    finished: StoredValue<bool>,
    notes: RwSignal<Notes>,
    note_readers: StoredValue<Vec<notes::NoteReader>>,
    resets: StoredValue<Vec<notes::Reset>>,
}

/// What the record needs to know of the running game.
#[derive(Clone, Default, PartialEq)]
struct Standing {
    /// Tells a new game from an equal one before it.
    game_number: u32,
    rewinds: u32,
    transcript: Option<AnyTranscript>,
    is_over: bool,
    is_experimental: bool,
}

impl CurrentGame {
    pub fn new(page: Page) -> CurrentGame {
        let game = CurrentGame {
            page,
            session: Session::new(),
            record: RwSignal::new(None),
            not_kept: RwSignal::new(None),
            kept: RwSignal::new(0),
            started_with: RwSignal::new(None),
            versions: saving::earlier_games(page),
            moves_when_sent: RwSignal::new(None),
            second_try: RwSignal::new(false),
            first_link: StoredValue::new(page.link.read_untracked().game()),
            finished: StoredValue::new(false),
            notes: RwSignal::default(),
            note_readers: StoredValue::default(),
            resets: StoredValue::default(),
        };
        game.keep_the_record_current();
        game.save_every_change();
        game
    }

    /// The link's seed, or else a new one.
    pub fn seed(self) -> Seed {
        self.page.common.read_untracked().seed.unwrap_or_else(browser::random_seed)
    }

    /// Starts a new game. If that replaces a person's unfinished one, it is put aside.
    pub fn begin(self, judge: Box<dyn AnyJudge>, player: String) {
        self.put_the_last_game_aside();
        // Notes made before the first game, such as crossed-out digits, were meant for it.
        if self.record.read_untracked().is_some() {
            self.replace_notes(Notes::default());
        }
        self.reset_what_is_fresh();
        self.carry_on(judge, player);
    }

    /// In a frame, puts back the seed and the secrets that its host gave it.
    pub fn return_to_the_puzzle(self) {
        let page = self.page;
        if page.common.read_untracked().embed {
            let first_link = self.first_link.get_value();
            page.replace(play::with_puzzle(page.link.get_untracked(), &first_link, &|link| {
                page.accepts(link)
            }));
        }
    }

    /// Whether the first link named the secret itself. A seed stands for a whole series of rounds.
    pub fn had_a_set_secret(self) -> bool {
        self.first_link.read_value().get("secret").is_some()
    }

    /// Whether a link to this game leads to the point that it has reached, rather than to its start.
    pub fn is_shared_as_a_run(self) -> bool {
        let is_inspected = self.page.common.read().inspect || self.session.position.get().is_some();
        is_inspected || self.session.with(|table| table.relay.is_out_of_the_ordinary()) == Some(true)
    }

    /// Starts a game that continues the present one, so that nothing is lost and the notes stay.
    pub fn carry_on(self, judge: Box<dyn AnyJudge>, player: String) {
        let id = new_id();
        let marks = play::marks_at_start(&self.page.link.get_untracked());
        self.finished.set_value(false);
        let transcript = self.start(judge);
        let time = browser::now();
        self.record.set(transcript.map(|game| Record::new(id, time, player, marks, game)));
    }

    /// Takes up the saved game, if there is one that the address means.
    ///
    /// The page names its game, so that its program need not hold the judges of all the others.
    pub fn resume_saved<G: Game>(self) {
        if let Some(saved) = self.saved()
            && let Some(judge) = saved.game.clone().into_game::<G>()
        {
            self.resume(Box::new(judge), saved);
        }
    }

    /// Goes on with what [`CurrentGame::saved`] gave.
    ///
    /// It keeps its id, so that the history takes it once even if a copy of the tab finishes it too.
    pub fn resume(self, judge: Box<dyn AnyJudge>, saved: Record) {
        let transcript = self.start(judge);
        self.record.set(transcript.map(|game| Record { game, ..saved }));
    }

    /// Takes the game off the page. If it was a person's and unfinished, it is put aside.
    pub fn abandon(self) {
        self.put_the_last_game_aside();
        self.session.clear();
        self.record.set(None);
        self.started_with.set(None);
        self.replace_notes(Notes::default());
        self.reset_what_is_fresh();
        self.delete_the_save();
    }

    /// For a game that was over before it came here, and so is no news to the history.
    pub fn leave_unrecorded(self) {
        self.finished.set_value(true);
    }

    pub fn is_playing(self) -> bool {
        self.session.is_running() && !self.finished.get_value()
    }

    /// Makes the game unranked, unless it is over already.
    pub fn mark(self, mark: Caveat) {
        self.amend(&|record| record.mark(mark));
    }

    /// Changes whose game it is, unless it is over already or only workers play it.
    pub fn rename(self, player: &str) {
        self.amend(&|record| {
            if record.game.has_person() {
                record.player = player.into();
            }
        });
    }

    /// While `has_shown` holds, the person has seen something that a reload would show again. A game that is
    /// reloaded then becomes unranked.
    pub fn unranked_if_reloaded(self, has_shown: Signal<bool>) {
        let has_shown = Memo::new(move |_| has_shown.get());
        Effect::new(move || self.second_try.set(has_shown.get()));
    }

    /// How the game stands towards a person's next move.
    pub fn readiness(self) -> Readiness {
        let moves_when_sent = self.moves_when_sent.get();
        let look =
            |table: &Table| Readiness::of(&table.relay, moves_when_sent == Some(table.progress().moves));
        self.session.with(look).unwrap_or_default()
    }

    /// Sends a person's move, or says why not. While the game is paused, one move may wait.
    pub fn send_move(self, message: &impl serde::Serialize) -> Result<(), String> {
        self.admit_move()?;
        self.session.request(message);
        Ok(())
    }

    fn admit_move(self) -> Result<(), String> {
        let readiness = untrack(|| self.readiness());
        if let Some(refusal) = readiness.refusal() {
            return Err(refusal.into());
        }
        match readiness {
            Readiness::NoGame => return Err("No game is running. Press Start.".into()),
            Readiness::Paused => remark(Readiness::MoveWaiting.cue().unwrap_or_default()),
            _ => {}
        }
        self.moves_when_sent.set(untrack(|| self.session.with(|table| table.progress().moves)));
        Ok(())
    }

    /// Changes the record, unless the game is over already.
    pub fn amend(self, change: &dyn Fn(&mut Record)) {
        if !self.finished.get_value()
            && let Some(record) = self.record.write().as_mut()
        {
            change(record);
        }
    }

    fn start(self, judge: Box<dyn AnyJudge>) -> Option<AnyTranscript> {
        let transcript = AnyTranscript::of(judge.as_ref());
        let options = self.page.common.read_untracked().relay_options();
        self.session.start(judge, options);
        self.moves_when_sent.set(None);
        self.not_kept.set(None);
        self.started_with.set(Some(self.page.link.get_untracked()));
        if transcript.as_ref().is_some_and(AnyTranscript::hides_something) {
            self.page.keep_secrets();
        }
        self.page.update_the_address();
        transcript
    }

    fn keep_the_record_current(self) {
        let standing = self.session.memo(move |table| Standing {
            game_number: self.session.games.get(),
            rewinds: self.session.rewinds.get(),
            transcript: AnyTranscript::of(table.judge()),
            is_over: table.progress().result.is_some(),
            is_experimental: table.relay.experimental,
        });
        let rewinds_seen = StoredValue::new(0);
        Effect::new(move || {
            let Standing { transcript, rewinds, is_over, is_experimental, .. } = standing.get();
            let Some(transcript) = transcript else { return };
            if rewinds != rewinds_seen.get_value() {
                rewinds_seen.set_value(rewinds);
                self.branch();
            }
            if is_experimental {
                self.mark(Caveat::Experiment);
            }
            if let Some(record) = self.record.write().as_mut() {
                record.game = transcript;
            }
            if is_over {
                self.finish();
            }
        });
    }

    /// Going on from an earlier moment makes another game, even of one that is in the history already.
    fn branch(self) {
        self.finished.set_value(false);
        self.moves_when_sent.set(None);
        self.not_kept.set(None);
        self.amend(&|record| record.id = new_id());
        self.mark(Caveat::Experiment);
    }

    fn finish(self) {
        if self.finished.get_value() {
            return;
        }
        self.finished.set_value(true);
        let Some(record) = self.record.get_untracked().filter(|_| !frame::is_preview()) else { return };
        // With a protection switched off, a game can break its own rules, and could never be read back.
        if Record::parse(&record.json()).is_err() {
            return self.not_kept.set(Some("Not kept in the history: a rule was broken."));
        }
        let record = Record { time: browser::now(), ..record }.sealed();
        spawn_local(async move {
            let added = history::add_finished(record).await;
            self.not_kept.try_set(added.is_none().then_some(history::NOT_SAVING));
            self.kept.try_update(|kept| *kept += 1);
        });
    }
}

/// Ids sort by time, and so do the exports.
fn new_id() -> String {
    format!("{:011x}-{:016x}", browser::now(), browser::random_seed().0)
}
