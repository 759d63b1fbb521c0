//! The paths and names of release 1.0, for code that was written against it. Nothing else in this
//! project uses them: the site is also checked without the feature `released`, which leaves this file out.

use crate::{
    choice::Choice,
    games::{Game as _, GameKind, GameTranscript, guess_four, housie, mastermind, memory},
    runtime,
};

/// The modules that stood at the crate's root.
pub mod root {
    pub use super::{actor, game, record, relay, simulation, thread, trace, wire};
}

pub mod actor {
    use serde::{Serialize, de::DeserializeOwned};

    use crate::runtime::{self, ActorInput, AnyActor, JobChange, Output, Undecodable};
    pub use crate::runtime::{Address, Payload};

    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Job(pub &'static str);

    pub enum Input<'a> {
        Start,
        Message(Address, &'a Payload),
        Job(Job),
    }

    #[derive(Default)]
    pub struct Outbox(Output);

    impl Outbox {
        pub fn send(&mut self, to: Address, message: &impl Serialize) {
            self.0.sent.push((to, Payload::of(message)));
        }

        pub fn schedule(&mut self, job: Job, wait_ms: u32) {
            self.0.job_changes.push(JobChange::Schedule { job: job.0.into(), wait_ms });
        }

        pub fn is_empty(&self) -> bool {
            self.0.sent.is_empty()
        }

        pub fn cancel_jobs(&mut self) {
            self.0.job_changes.push(JobChange::CancelAll);
        }

        fn append(&mut self, output: Output) {
            self.0.sent.extend(output.sent);
            self.0.job_changes.extend(output.job_changes);
        }
    }

    pub trait Actor {
        type Message: Serialize + DeserializeOwned;

        fn start(&mut self, _out: &mut Outbox) {}

        fn receive(&mut self, from: Address, message: Self::Message, out: &mut Outbox);

        fn run(&mut self, _job: Job, _out: &mut Outbox) {}

        fn waiting_for(&self) -> &'static str;
    }

    impl<A: runtime::Actor> Actor for A {
        type Message = A::Message;

        fn start(&mut self, out: &mut Outbox) {
            let mut typed = runtime::Outbox::default();
            runtime::Actor::start(self, &mut typed);
            out.append(typed.into_output());
        }

        fn receive(&mut self, from: Address, message: A::Message, out: &mut Outbox) {
            let mut typed = runtime::Outbox::default();
            runtime::Actor::receive(self, from, message, &mut typed);
            out.append(typed.into_output());
        }

        fn run(&mut self, job: Job, out: &mut Outbox) {
            let Some(job) = runtime::Job::from_label(job.0) else { return };
            let mut typed = runtime::Outbox::default();
            runtime::Actor::run(self, job, &mut typed);
            out.append(typed.into_output());
        }

        fn waiting_for(&self) -> &'static str {
            runtime::Actor::waiting_for(self)
        }
    }

    pub trait Hosted {
        fn handle(&mut self, input: Input, out: &mut Outbox);

        fn awaits(&self) -> &'static str;
    }

    impl<A: Actor> Hosted for A {
        fn handle(&mut self, input: Input, out: &mut Outbox) {
            match input {
                Input::Start => self.start(out),
                Input::Job(job) => self.run(job, out),
                Input::Message(from, payload) => {
                    if let Some(message) = payload.read() {
                        self.receive(from, message, out);
                    }
                }
            }
        }

        fn awaits(&self) -> &'static str {
            Actor::waiting_for(self)
        }
    }

    impl<H: Hosted> AnyActor for H {
        fn handle(&mut self, input: ActorInput) -> Result<Output, Undecodable> {
            let input = match input {
                ActorInput::Start => Input::Start,
                ActorInput::Receive(from, payload) => Input::Message(from, payload),
                ActorInput::Run(std::borrow::Cow::Borrowed(label)) => Input::Job(Job(label)),
                ActorInput::Run(_) => return Err(Undecodable),
            };
            let mut out = Outbox::default();
            Hosted::handle(self, input, &mut out);
            Ok(out.0)
        }

        fn waiting_for(&self) -> &'static str {
            self.awaits()
        }
    }

    pub(super) struct AsHosted(pub Box<dyn AnyActor>);

    impl Hosted for AsHosted {
        fn handle(&mut self, input: Input, out: &mut Outbox) {
            let input = match input {
                Input::Start => ActorInput::Start,
                Input::Message(from, payload) => ActorInput::Receive(from, payload),
                Input::Job(job) => ActorInput::Run(job.0.into()),
            };
            out.append(self.0.as_mut().handle(input).unwrap_or_default());
        }

        fn awaits(&self) -> &'static str {
            self.0.as_ref().waiting_for()
        }
    }
}

pub mod game {
    pub use crate::runtime::{
        AnyJudge as Judge, Binary, Description, Judge as Game, JudgeInput as Step, Moment as Crossing,
        Progress, Seat,
    };
}

pub mod relay {
    use std::fmt;

    pub use crate::runtime::{
        Failure, Fault, PINGS_TO_MISS, Peer, Relay, RelayEffect as Effect, RelayEvent as Event,
        RelayInput as Input, Tamper,
    };
    use crate::{
        choice::Choice,
        runtime::{self, RelayOptions, Speed},
    };

    crate::named_enum! {
        pub enum Experiment {
            Drop = "drop",
            Duplicate = "duplicate",
            Delay = "delay",
            Stop = "stop",
            NoLockstep = "no-lockstep",
            Scheduler = "scheduler",
        }
    }

    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Trial {
        pub experiment: Experiment,
        pub number: Option<u32>,
    }

    impl Trial {
        pub fn parse(text: &str) -> Option<Trial> {
            let (word, number) = match text.split_once(':') {
                Some((word, number)) => (word, Some(number.trim().parse().ok().filter(|&n| n > 0)?)),
                None => (text, None),
            };
            Some(Trial { experiment: Experiment::from_word(word)?, number })
        }
    }

    impl fmt::Display for Trial {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str(self.experiment.word())?;
            self.number.map_or(Ok(()), |number| write!(f, ":{number}"))
        }
    }

    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Options {
        pub speed: Speed,
        pub paused: bool,
        pub trial: Option<Trial>,
    }

    impl From<Options> for RelayOptions {
        fn from(Options { speed, paused, trial }: Options) -> RelayOptions {
            let experiment = trial.and_then(|trial| runtime::Experiment::parse(&trial.to_string()));
            RelayOptions { speed, paused, experiment, experimental: trial.is_some(), ..Default::default() }
        }
    }
}

pub mod simulation {
    pub use crate::runtime::{ActorFactory as Cast, EventLog as Log, SimulatedWorker as Worker, Simulation};
}

pub mod thread {
    pub use crate::runtime::{ReportSink as Sink, Thread};
}

pub mod trace {
    pub use crate::runtime::{Fate, Row, Trace, TracedMessage as Message};
}

pub mod wire {
    pub use crate::runtime::{
        Activity, BUILD, Command, Envelope, Launch as Hire, Receipt, Report, Speed, Status,
    };
}

pub mod text {
    use crate::choice::Choice;

    /// Code that counts or indexes the strategies still gets the nine that it was written for.
    const LATER_STRATEGY: &str = "fewest";

    pub trait Named: Choice {
        fn all() -> impl Iterator<Item = Self> {
            Self::ALL.iter().copied().filter(|choice| choice.word() != LATER_STRATEGY)
        }

        fn name(self) -> &'static str {
            self.word()
        }

        fn named(text: &str) -> Option<Self> {
            Self::from_word(text)
        }
    }

    impl<T: Choice> Named for T {}
}

#[doc(hidden)]
#[macro_export]
macro_rules! named_enum {
    (
        $(#[$meta:meta])*
        $visibility:vis enum $type:ident { $($(#[$each:meta])* $variant:ident = $name:literal),+ $(,)? }
    ) => {
        $crate::choices! {
            $(#[$meta])*
            $visibility enum $type { $($(#[$each])* $variant = ($name, $name)),+ }
        }
    };
}

pub mod link {
    use super::relay::{Experiment, Trial};
    use crate::{
        link::{Control, Reader, Theme},
        runtime::Speed,
        seed::Seed,
    };

    #[derive(Clone, Debug, Default, PartialEq, Eq)]
    pub struct Common {
        pub seed: Option<Seed>,
        pub speed: Speed,
        pub autostart: bool,
        pub embed: bool,
        pub theme: Option<Theme>,
        pub inspect: bool,
        pub paused: bool,
        pub controls: Option<Vec<Control>>,
        pub trial: Option<Trial>,
    }

    impl Common {
        pub fn read(reader: &mut Reader) -> Common {
            let options = crate::games::page_options(reader);
            let trial = match options.experiment {
                Some(experiment) => Trial::parse(&experiment.to_string()),
                None if options.game_experiment => Trial::parse("no-lockstep"),
                None => None,
            };
            let crate::link::PageOptions { seed, speed, autostart, embed, theme, inspect, paused, .. } =
                options;
            Common {
                seed,
                speed,
                autostart,
                embed,
                theme,
                inspect,
                paused,
                controls: options.controls,
                trial,
            }
        }

        pub fn shows(&self, control: Control) -> bool {
            self.controls.as_ref().is_none_or(|shown| shown.iter().any(|each| each.canonical() == control))
        }

        pub fn lockstep(&self) -> bool {
            self.trial.is_none_or(|trial| trial.experiment != Experiment::NoLockstep)
        }
    }
}

pub mod games {
    use serde::{Deserialize, Deserializer, de::Error};

    use super::actor::{AsHosted, Hosted};
    use crate::{
        games::{guess_four, housie, mastermind, memory},
        lab, review,
        runtime::{self, Role as _},
    };

    #[derive(Clone, Debug)]
    pub enum Role {
        Player(guess_four::Brief, Vec<guess_four::Move>),
        Keeper(mastermind::Transcript),
        Dealer(housie::Brief),
        HousiePlayer(housie::Brief),
        MemoryHost(memory::Brief),
        Analyst(review::AnalystRole),
        LabHand(lab::Brief),
    }

    impl Role {
        pub fn actor(self) -> Box<dyn Hosted> {
            Box::new(AsHosted(match self {
                Role::Player(brief, earlier) => runtime::boxed(guess_four::Player::new(brief, &earlier)),
                Role::Keeper(played) => runtime::boxed(mastermind::Keeper::new(played)),
                Role::Dealer(brief) => runtime::boxed(housie::Dealer::new(brief)),
                Role::HousiePlayer(brief) => runtime::boxed(housie::Player::new(brief)),
                Role::MemoryHost(brief) => brief.into_actor(),
                Role::Analyst(brief) => brief.into_actor(),
                Role::LabHand(brief) => brief.into_actor(),
            }))
        }
    }

    /// A seat's role is now a name, and then a value of the type with that name.
    impl<'de> Deserialize<'de> for Role {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Role, D::Error> {
            deserializer.deserialize_tuple(2, NamedRole)
        }
    }

    struct NamedRole;

    impl<'de> serde::de::Visitor<'de> for NamedRole {
        type Value = Role;

        fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            f.write_str("a role")
        }

        fn visit_seq<S: serde::de::SeqAccess<'de>>(self, mut pair: S) -> Result<Role, S::Error> {
            let name: String = pair.next_element()?.unwrap_or_default();
            let role = match name.as_str() {
                guess_four::PlayerRole::NAME => pair
                    .next_element::<guess_four::PlayerRole>()?
                    .map(|role| Role::Player(role.brief, role.earlier)),
                mastermind::KeeperRole::NAME => {
                    pair.next_element::<mastermind::KeeperRole>()?.map(|role| Role::Keeper(role.0))
                }
                housie::HousieRole::NAME => pair.next_element()?.map(|role| match role {
                    housie::HousieRole::Dealer(brief) | housie::HousieRole::DealerWithoutBarrier(brief) => {
                        Role::Dealer(brief)
                    }
                    housie::HousieRole::Player(brief) => Role::HousiePlayer(brief),
                }),
                memory::Brief::NAME => pair.next_element()?.map(Role::MemoryHost),
                review::AnalystRole::NAME => pair.next_element()?.map(Role::Analyst),
                lab::Brief::NAME => pair.next_element()?.map(Role::LabHand),
                _ => None,
            };
            role.ok_or(S::Error::custom("no role of the general worker"))
        }
    }
}

pub mod review {
    pub use crate::review::{AnalystRole as Brief, AnalystTask as Task};
}

pub mod lab {
    pub use crate::lab::Assistant as Hand;
    use crate::{
        code::Rules,
        lab::{RunPlan, Work},
        seed::Seed,
        solver::{Strategy, book::Book, check_size},
    };

    /// A plan with the limits that it had: no exact search, and 100,000 codes.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub struct Plan {
        pub rules: Rules,
        pub strategies: Vec<Strategy>,
        pub work: Work,
        pub threads: u32,
        pub seed: Seed,
    }

    impl Plan {
        pub fn check(&self) -> Result<(), String> {
            check_size(self.rules)?;
            if self.strategies.contains(&Strategy::Optimal) && !Book::exists(self.rules) {
                return Err("There is no optimal tree for these rules.".into());
            }
            RunPlan::from(self.clone()).check()
        }
    }

    impl From<Plan> for RunPlan {
        fn from(Plan { rules, strategies, work, threads, seed }: Plan) -> RunPlan {
            RunPlan { rules, strategies, work, prove: false, threads, seed }
        }
    }

    impl crate::solver::tree::Tree {
        #[doc(hidden)]
        pub fn csv(&self) -> String {
            crate::lab::Games::Tree(self.clone()).csv_with_prefix("")
        }
    }
}

pub mod chess {
    use super::actor::{AsHosted, Hosted};
    use crate::{
        games::chess::{ChessRole, ChessTranscript, Contender, Level, Line},
        runtime::Role as _,
        seed::Seed,
    };

    /// A transcript before it had tags.
    #[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
    pub struct Transcript {
        pub seed: Seed,
        pub contenders: [Contender; 2],
        pub level: Level,
        pub names: [String; 2],
        pub line: Line,
    }

    impl From<Transcript> for ChessTranscript {
        fn from(Transcript { seed, contenders, level, names, line }: Transcript) -> ChessTranscript {
            ChessTranscript { seed, contenders, level, names, line, tags: Vec::new() }
        }
    }

    #[derive(Clone, Debug, serde::Deserialize)]
    pub struct Role(#[expect(dead_code, reason = "the role's name comes first")] String, ChessRole);

    impl Role {
        pub fn actor(self) -> Option<Box<dyn Hosted>> {
            Some(Box::new(AsHosted(self.1.into_actor())))
        }
    }
}

/// A record as it was: with five games and these fields, whatever has been added since.
pub mod record {
    use serde::{Deserialize, Serialize, de::DeserializeOwned};

    pub use crate::{
        games::GameKind as Kind,
        history::{MAX_FILE_BYTES, MAX_RECORDS, Mark, VERSION, check_size},
    };
    use crate::{
        games::{AnyTranscript, GameTranscript, chess, guess_four, housie, mastermind, memory},
        history,
    };

    /// Old and new have the same JSON.
    fn converted<T: DeserializeOwned>(value: &impl Serialize) -> Result<T, String> {
        serde_json::to_string(value)
            .and_then(|json| serde_json::from_str(&json))
            .map_err(|why| why.to_string())
    }

    fn current<T: DeserializeOwned>(value: &(impl Serialize + ?Sized)) -> T {
        converted(&value).expect("what was released can still be read")
    }

    #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    pub enum Played {
        GuessFour(guess_four::Transcript),
        Mastermind(mastermind::Transcript),
        Housie(housie::Transcript),
        Memory(memory::Transcript),
        Chess(chess::ChessTranscript),
    }

    impl Played {
        pub fn has_person(&self) -> bool {
            current::<AnyTranscript>(self).has_person()
        }

        pub fn hides_something(&self) -> bool {
            current::<AnyTranscript>(self).hides_something()
        }
    }

    #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
    pub struct Record {
        pub version: u32,
        pub id: String,
        pub time: u64,
        pub player: String,
        pub marks: Vec<Mark>,
        pub game: Played,
    }

    impl Record {
        pub fn json(&self) -> String {
            current::<history::Record>(self).json()
        }

        pub fn parse(json: &str) -> Result<Record, String> {
            converted(&history::Record::parse(json)?)
        }

        pub fn mark(&mut self, mark: Mark) {
            if !self.marks.contains(&mark) {
                self.marks.push(mark);
            }
        }
    }

    pub fn export_json(records: &[Record]) -> String {
        history::export_json(&current::<Vec<history::Record>>(records))
    }

    pub fn import_json(text: &str) -> Result<Vec<Record>, String> {
        converted(&history::import_json(text)?)
    }

    pub fn export_csv(records: &[Record], local_time: impl Fn(u64) -> String) -> String {
        history::export_csv(&current::<Vec<history::Record>>(records), local_time)
    }

    #[derive(Clone, Debug, PartialEq, Eq)]
    pub struct Summary {
        pub id: String,
        pub time: u64,
        pub kind: Kind,
        pub player: String,
        pub ranked: bool,
        pub result: String,
        pub amount: u32,
        pub detail: String,
    }

    impl Summary {
        pub fn of(record: &Record) -> Summary {
            history::Summary::of(&current(record)).into()
        }

        pub fn line(&self) -> String {
            let Summary { id, time, kind, player, ranked, result, amount, detail } = self;
            let kind = crate::choice::Choice::word(*kind);
            format!("1\t{id}\t{time}\t{kind}\t{player}\t{}\t{result}\t{amount}\t{detail}", u8::from(*ranked))
        }

        pub fn parse(line: &str) -> Option<Summary> {
            history::Summary::parse(line).map(Summary::from)
        }
    }

    impl From<history::Summary> for Summary {
        fn from(summary: history::Summary) -> Summary {
            let history::Summary { id, time, kind, player, ranked, result, amount, detail, .. } = summary;
            Summary { id, time, kind, player, ranked, result, amount, detail }
        }
    }

    pub fn top_scores(summaries: &[Summary], places: usize) -> Vec<(String, u32)> {
        let summaries: Vec<_> =
            summaries.iter().filter_map(|old| history::Summary::parse(&old.line())).collect();
        history::top_scores(&summaries, Kind::Memory, places)
    }
}

// Methods that have moved or have new names.

impl crate::solver::book::Book {
    #[doc(hidden)]
    pub fn is_unproven(rules: crate::code::Rules) -> bool {
        Self::is_beaten(rules)
    }
}

impl runtime::Binary {
    #[doc(hidden)]
    #[expect(non_upper_case_globals, reason = "it was a variant")]
    pub const Chess: runtime::Binary = <crate::games::chess::ChessRole as runtime::Role>::BINARY;

    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        self.file_stem()
    }
}

impl dyn runtime::AnyJudge {
    #[doc(hidden)]
    pub fn roster(&self) -> Vec<runtime::Seat> {
        self.seats()
    }

    #[doc(hidden)]
    pub fn standing(&self) -> runtime::Progress {
        self.progress()
    }

    #[doc(hidden)]
    pub fn duplicate(&self) -> Box<dyn runtime::AnyJudge> {
        self.boxed_clone()
    }
}

impl runtime::Trace {
    #[doc(hidden)]
    pub fn explain(&self, number: u32) -> (runtime::Description, String) {
        (self.describe(number), self.content(number))
    }
}

impl GameKind {
    #[doc(hidden)]
    pub fn title(self) -> &'static str {
        self.label()
    }
}

macro_rules! released_game {
    ($judge:ty, $transcript:ty) => {
        impl $judge {
            #[doc(hidden)]
            pub fn transcript(&self) -> $transcript {
                self.to_transcript()
            }

            #[doc(hidden)]
            pub fn resumed(played: impl std::borrow::Borrow<$transcript>) -> Self {
                Self::from_transcript(played.borrow().clone())
            }
        }

        impl $transcript {
            #[doc(hidden)]
            pub fn is_sound(&self) -> bool {
                self.is_consistent()
            }
        }
    };
}

released_game!(guess_four::Duel, guess_four::Transcript);
released_game!(mastermind::Round, mastermind::Transcript);
released_game!(housie::Hall, housie::Transcript);
released_game!(memory::Client, memory::Transcript);
released_game!(crate::games::chess::Scoresheet, crate::games::chess::ChessTranscript);

impl crate::runtime::Trace {
    /// A trace file with only the fields that the first release wrote.
    #[doc(hidden)]
    pub fn json(&self) -> String {
        let mut file = self.to_file(None);
        for arrow in &mut file.messages {
            arrow.detail.clear();
            arrow.purpose.clear();
            arrow.clock.clear();
            arrow.sent_at = None;
            arrow.broke_a_rule = false;
            arrow.remarks.clear();
        }
        file.json()
    }
}
