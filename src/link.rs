//! Addresses of the form `#/page?name=value&…`, and the parameters that every page shares.

use std::{fmt, ops::RangeInclusive};

use crate::{
    code::{Code, Rules},
    named_enum,
    relay::{Experiment, Trial},
    seed::Seed,
    text::{Named, listed, narrowed},
    wire::Speed,
};

pub const MAX_LINK_BYTES: usize = 4096;
pub const MAX_NAME_CHARACTERS: usize = 40;
const PRESENTATION: [&str; 8] =
    ["speed", "autostart", "embed", "theme", "inspect", "paused", "controls", "colours"];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Link {
    pub page: String,
    parameters: Vec<(String, String)>,
    oversized: bool,
}

impl Link {
    pub fn to(page: &str) -> Link {
        Link { page: page.into(), ..Link::default() }
    }

    pub fn parse(fragment: &str) -> Link {
        let (page, query) = fragment.split_once('?').unwrap_or((fragment, ""));
        let page = page.trim_matches(['#', '/', ' ']).to_ascii_lowercase();
        let oversized = fragment.len() > MAX_LINK_BYTES;
        let pairs = form_urlencoded::parse(if oversized { b"" } else { query.as_bytes() });
        // Course editors turn & into &amp; once too often.
        let tidy = |name: &str| name.trim().trim_start_matches("amp;").to_ascii_lowercase();
        let parameters = pairs.map(|(name, value)| (tidy(&name), value.trim().to_string())).collect();
        Link { page, parameters, oversized }
    }

    /// An empty value counts as no value.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.parameters
            .iter()
            .find(|(key, value)| key == name && !value.is_empty())
            .map(|(_, value)| &value[..])
    }

    /// An empty value removes the parameter.
    pub fn set(&mut self, name: &str, value: &str) {
        let position = self.parameters.iter().position(|(key, _)| key == name);
        self.parameters.retain(|(key, _)| key != name);
        if !value.is_empty() {
            self.parameters.insert(position.unwrap_or(self.parameters.len()), (name.into(), value.into()));
        }
    }

    pub fn with(mut self, name: &str, value: &str) -> Link {
        self.set(name, value);
        self
    }

    pub fn without(self, names: &[&str]) -> Link {
        names.iter().fold(self, |link, name| link.with(name, ""))
    }

    pub fn merged(self, other: &Link) -> Link {
        other.parameters.iter().fold(self, |link, (name, value)| link.with(name, value))
    }

    pub fn moved_to(self, page: &str) -> Link {
        Link { page: page.into(), ..self }
    }

    /// Without the parameters that only change how a game is shown.
    pub fn game(&self) -> Link {
        self.clone().without(&PRESENTATION)
    }

    /// Another link's game, shown as this link shows its own.
    pub fn showing(mut self, game: &Link) -> Link {
        self.parameters.retain(|(name, _)| PRESENTATION.contains(&&name[..]));
        self.merged(game)
    }

    pub fn reader(&self) -> Reader<'_> {
        let too_long =
            || format!("The link is longer than {MAX_LINK_BYTES} characters, so its parameters are ignored.");
        Reader { link: self, problems: self.oversized.then(too_long).into_iter().collect() }
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(&self.parameters).finish();
        let readable = query.replace("%2C", ",").replace("%3A", ":");
        write!(f, "#/{}{}{readable}", self.page, if query.is_empty() { "" } else { "?" })
    }
}

/// Reads parameters, and keeps a sentence about each bad one.
pub struct Reader<'a> {
    link: &'a Link,
    pub problems: Vec<String>,
}

impl Reader<'_> {
    pub fn read<T>(&mut self, name: &str, accepts: &str, parse: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let parsed = parse(&self.value(name)?);
        if parsed.is_none() {
            self.refuse(name, accepts);
        }
        parsed
    }

    pub fn choice<T: Named>(&mut self, name: &str) -> Option<T> {
        self.read(name, &names_of::<T>(), T::named)
    }

    pub fn choices<T: Named>(&mut self, name: &str) -> Option<Vec<T>> {
        self.read(name, &format!("a comma-separated list of {}", names_of::<T>()), |text| {
            let words = text
                .split([',', ';', ' '])
                .filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("none"));
            words.map(T::named).collect()
        })
    }

    pub fn flag(&mut self, name: &str) -> Option<bool> {
        self.read(name, "0 or 1", |text| match &text.to_ascii_lowercase()[..] {
            "1" | "true" | "yes" | "on" => Some(true),
            "0" | "false" | "no" | "off" => Some(false),
            _ => None,
        })
    }

    pub fn number(&mut self, name: &str, range: RangeInclusive<u32>) -> Option<u32> {
        let accepts = format!("a whole number from {} to {}", range.start(), range.end());
        self.read(name, &accepts, |text| text.parse().ok().filter(|number| range.contains(number)))
    }

    pub fn code(&mut self, name: &str, rules: Rules) -> Option<Code> {
        let repeats = if rules.repeats { "" } else { ", all different" };
        let code = rules.parse(&self.value(name)?).ok();
        if code.is_none() {
            // Never quoted: under the rules of a moment ago, it may be the secret of a running game.
            let accepts = format!("{} digits from 0 to {}{repeats}", rules.length, rules.digits - 1);
            self.problems
                .push(format!("The parameter “{name}” does not fit the rules. It accepts {accepts}."));
        }
        code
    }

    pub fn player_name(&mut self) -> Option<String> {
        let name = self.link.get("name");
        self.read("name", &format!("at most {MAX_NAME_CHARACTERS} characters"), |_| player_name(name?))
    }

    pub fn refuse(&mut self, name: &str, accepts: &str) {
        let value: String =
            self.link.get(name).unwrap_or_default().chars().take(MAX_NAME_CHARACTERS).collect();
        self.problems.push(format!("The parameter “{name}” cannot be “{value}”. It accepts {accepts}."));
    }

    fn value(&mut self, name: &str) -> Option<String> {
        let first = self.link.get(name)?;
        let differs = |(key, value): &(String, String)| key == name && !value.is_empty() && value != first;
        if self.link.parameters.iter().any(differs) {
            self.problems.push(format!(
                "The parameter “{name}” is given twice with different values. It accepts one."
            ));
        }
        Some(first.chars().map(narrowed).collect())
    }
}

/// A name with its spacing tidied, or `None` if it is too long.
pub fn player_name(text: &str) -> Option<String> {
    let name = text.split_whitespace().collect::<Vec<_>>().join(" ");
    (name.chars().count() <= MAX_NAME_CHARACTERS).then_some(name)
}

fn names_of<T: Named>() -> String {
    listed(&T::all().map(T::name).collect::<Vec<_>>(), "or")
}

named_enum! {
    pub enum Theme {
        Light = "light",
        Dark = "dark",
    }
}

named_enum! {
    pub enum Control {
        Start = "start",
        Pause = "pause",
        Resume = "resume",
        Step = "step",
        Next = "next",
        NextMove = "next-move",
        Speed = "speed",
        Settings = "settings",
        Inspect = "inspect",
        Inspector = "inspector",
        Link = "link",
    }
}

impl Control {
    /// The control that this is another word for.
    pub fn canonical(self) -> Control {
        match self {
            Control::Resume => Control::Pause,
            Control::NextMove => Control::Next,
            Control::Inspector => Control::Inspect,
            _ => self,
        }
    }
}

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
        let experiments = format!("{}, with “:N” to strike message number N", names_of::<Experiment>());
        let mut trial = reader.read("experiment", &experiments, Trial::parse);
        let is_worker = |side| reader.link.get(side).is_none_or(|name| !name.eq_ignore_ascii_case("human"));
        let is_workers_duel = reader.link.page.is_empty() && is_worker("left") && is_worker("right");
        if trial.take_if(|trial| trial.experiment == Experiment::NoLockstep && !is_workers_duel).is_some() {
            reader.refuse("experiment", "“no-lockstep” only in Guess Four, between two workers");
        }
        Common {
            seed: reader
                .read("seed", "a whole number from 0 to 18446744073709551615", |text| text.parse().ok()),
            speed: reader.choice("speed").unwrap_or_default(),
            autostart: reader.flag("autostart").unwrap_or(false),
            embed: reader.flag("embed").unwrap_or(false),
            theme: reader.choice("theme"),
            inspect: reader.flag("inspect").unwrap_or(trial.is_some()),
            paused: reader.flag("paused").unwrap_or(false),
            controls: reader.choices("controls"),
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
