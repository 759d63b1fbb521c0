//! One line per record, so that the history can list thousands without reading their moves.

use super::{Played, Record};
use crate::{
    games::{
        chess::Colour,
        guess_four::{Duel, Side},
        housie,
    },
    named_enum,
    text::{Named, counted},
};

named_enum! {
    /// Named as their pages are, but for the front page.
    pub enum Kind {
        GuessFour = "guess-four",
        Mastermind = "mastermind",
        Housie = "housie",
        Memory = "memory",
        Chess = "chess",
    }
}

impl Kind {
    pub fn title(self) -> &'static str {
        ["Guess Four", "Mastermind", "Housie", "Memory", "Chess"][self as usize]
    }

    pub fn page(self) -> &'static str {
        if self == Kind::GuessFour { "" } else { self.name() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    pub id: String,
    pub time: u64,
    pub kind: Kind,
    pub player: String,
    pub ranked: bool,
    /// `won`, `lost` or `draw` where one person played against something.
    pub result: String,
    /// The score in Memory, and otherwise the number of moves.
    pub amount: u32,
    pub detail: String,
}

impl Summary {
    pub fn of(record: &Record) -> Summary {
        let against =
            |won: Option<bool>| won.map_or("draw", |won| if won { "won" } else { "lost" }).to_string();
        let (kind, result, amount, detail) = match &record.game {
            Played::GuessFour(played) => {
                let (setup, winner) =
                    (played.setup, Duel::resumed(played).outcome.and_then(|outcome| outcome.winner()));
                let result = match Side::BOTH.map(|side| setup.is_person(side)) {
                    [left, right] if left != right => against(winner.map(|winner| setup.is_person(winner))),
                    _ => winner.map_or("draw".into(), |winner| format!("{} won", winner.name())),
                };
                (Kind::GuessFour, result, played.moves.len(), setup.contenders.map(Named::name).join(" v "))
            }
            Played::Mastermind(played) => (
                Kind::Mastermind,
                against(Some(played.is_cracked())),
                played.clues.len(),
                played.setup.level.name().into(),
            ),
            Played::Housie(played) => {
                let result = format!("ticket {}", housie::result_of(&played.complete()));
                (Kind::Housie, result, played.called.len(), counted(played.setup.players.into(), "player"))
            }
            Played::Memory(played) => (
                Kind::Memory,
                format!("level {}", played.level()),
                played.score() as usize,
                format!("{} pads", played.pads.count()),
            ),
            Played::Chess(played) => {
                let winner = played.line.ending.and_then(|ending| ending.winner);
                let result = match Colour::BOTH.map(|side| played.is_person(side)) {
                    [white, black] if white != black => {
                        against(winner.map(|winner| played.is_person(winner)))
                    }
                    _ => winner.map_or("draw".into(), |winner| format!("{} won", winner.name())),
                };
                (
                    Kind::Chess,
                    result,
                    played.line.moves.len().div_ceil(2),
                    played.names.join(" v ").replace(char::is_control, " "),
                )
            }
        };
        let Record { id, time, player, marks, .. } = record;
        Summary {
            id: id.clone(),
            time: *time,
            kind,
            player: player.clone(),
            ranked: marks.is_empty(),
            result,
            amount: amount as u32,
            detail,
        }
    }

    pub fn line(&self) -> String {
        let Summary { id, time, kind, player, ranked, result, amount, detail } = self;
        format!(
            "1\t{id}\t{time}\t{}\t{player}\t{}\t{result}\t{amount}\t{detail}",
            kind.name(),
            u8::from(*ranked)
        )
    }

    pub fn parse(line: &str) -> Option<Summary> {
        let mut fields = line.strip_prefix("1\t")?.split('\t');
        Some(Summary {
            id: fields.next()?.into(),
            time: fields.next()?.parse().ok()?,
            kind: Kind::named(fields.next()?)?,
            player: fields.next()?.into(),
            ranked: fields.next()? == "1",
            result: fields.next()?.into(),
            amount: fields.next()?.parse().ok()?,
            detail: fields.next()?.into(),
        })
    }
}

/// Each name's best ranked score in Memory, highest first. Letter case does not make a new name.
pub fn top_scores(summaries: &[Summary], places: usize) -> Vec<(String, u32)> {
    let mut left: Vec<&Summary> =
        summaries.iter().filter(|game| game.kind == Kind::Memory && game.ranked && game.amount > 0).collect();
    let mut top = Vec::new();
    while let Some(&best) = left.iter().max_by_key(|game| game.amount).filter(|_| top.len() < places) {
        top.push((best.player.clone(), best.amount));
        left.retain(|game| !game.player.eq_ignore_ascii_case(&best.player));
    }
    top
}
