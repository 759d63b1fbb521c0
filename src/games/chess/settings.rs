//! Who plays, and so what each way of beginning a game makes of the seats, the names and the tags.
//!
//! One rule runs through all of it: the computer never plays under a person's name.

use super::{
    ChessTranscript, Colour, Contender, Entry, Level, Line, Placement, START,
    pgn::{self, Tags},
};
use crate::{
    choice::Choice,
    games::GameTranscript,
    link::{Link, Reader},
    seed::Seed,
};

/// The chess page's own parameters, apart from `fen`, which only a worker can check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChessSettings {
    pub contenders: [Contender; 2],
    pub level: Level,
}

impl ChessSettings {
    pub fn read(reader: &mut Reader) -> ChessSettings {
        let white = reader.choice("white").unwrap_or(Contender::Human);
        let black = reader.choice("black").unwrap_or(Contender::Computer);
        ChessSettings { contenders: [white, black], level: reader.choice("level").unwrap_or(Level::Medium) }
    }

    pub fn is_person(self, side: Colour) -> bool {
        self.contenders[side as usize] == Contender::Human
    }

    /// Whether the next move after this line is a person's.
    pub fn is_persons_turn(self, line: &Line) -> bool {
        self.is_person(side_to_move(line))
    }

    /// A game between these players, under their default names.
    pub fn new_game(self, seed: Seed, line: Line) -> ChessTranscript {
        let names = Colour::BOTH.map(|side| self.default_name(side));
        ChessTranscript {
            seed,
            contenders: self.contenders,
            level: self.level,
            names,
            line,
            tags: Tags::new(),
        }
    }

    /// Whether taking a game over would leave no person in it, so that it would play itself to the end.
    ///
    /// The menus pass through that on the way to swapping sides, so it takes a press of its own.
    pub fn would_unseat_everyone(self, earlier: &ChessTranscript) -> bool {
        earlier.has_person() && !self.contenders.contains(&Contender::Human)
    }

    /// These players go on with a game as it stands. A name stays only while a person keeps that seat.
    pub fn take_over(self, seed: Seed, earlier: &ChessTranscript) -> ChessTranscript {
        let mut game = self.new_game(seed, earlier.line.clone());
        game.tags = earlier.tags.clone();
        for side in Colour::BOTH {
            if earlier.is_person(side) && self.is_person(side) {
                game.names[side as usize] = earlier.names[side as usize].clone();
            } else {
                pgn::mark_as_original(&mut game.tags, side.tag_name());
            }
        }
        game
    }

    /// A new game between these players, here and now, that repeats the first so many plies of another.
    pub fn branch(self, seed: Seed, earlier: &ChessTranscript, plies: usize) -> ChessTranscript {
        let mut game = self.new_game(seed, earlier.line.clone());
        game.line.moves.truncate(plies);
        game.line.ending = None;
        game.tags = pgn::tags_of_a_branch(&earlier.tags, game.line.moves.len(), earlier.line.moves.len());
        game
    }

    /// An imported game, or why it is refused.
    ///
    /// A person gets the computer's seat if the file names its player, or if the computer would move at once.
    pub fn import(mut self, seed: Seed, entry: &Entry) -> Result<ChessTranscript, String> {
        let line = entry.line.clone()?;
        for side in Colour::BOTH {
            let name = &entry.names[side as usize];
            let is_someone_elses = name.as_ref().is_some_and(|name| *name != self.default_name(side));
            if is_someone_elses || side == side_to_move(&line) {
                self.contenders[side as usize] = Contender::Human;
            }
        }
        let mut game = self.new_game(seed, line);
        for side in Colour::BOTH {
            if let Some(name) = &entry.names[side as usize] {
                game.names[side as usize] = name.clone();
            }
        }
        game.tags = entry.tags.clone();
        Ok(game)
    }

    fn default_name(self, side: Colour) -> String {
        if self.is_person(side) { side.title() } else { format!("Computer ({})", self.level.word()) }
    }
}

fn side_to_move(line: &Line) -> Colour {
    let (_, side) = Placement::of(&line.start).numbering(line.moves.len());
    side
}

impl ChessTranscript {
    /// Gives a player's name to the one person in the game, unless a file has named them.
    pub fn name_the_person(&mut self, player: &str) {
        let side = self.home();
        let is_alone = self.is_person(side) && !self.is_person(side.other());
        if is_alone && !player.is_empty() && self.names[side as usize] == side.title() {
            self.names[side as usize] = player.into();
        }
    }

    /// The address that sets this game up again, with none of its moves.
    pub fn link(&self) -> Link {
        let mut link = Link::to("chess");
        for side in Colour::BOTH {
            link.set(side.word(), self.contenders[side as usize].word());
        }
        link.set("level", self.level.word());
        // A person's moves are not in the link, so the seed would repeat nothing, and only cost the rank.
        if !self.has_person() {
            link.set("seed", &self.seed.to_string());
        }
        if self.line.start != START {
            link.set("fen", &self.line.start);
        }
        link
    }
}
