//! One game of chess, with the same referee as the page's worker has. A game is its numbered events.

use guess_four::{
    games::chess::{Colour, Line, Referee, START},
    online::Event,
};

use crate::{
    database::{AccountId, StoredEvent},
    limits::MAX_REMARKS,
};

pub struct RefereedGame {
    /// White first.
    pub players: [AccountId; 2],
    pub referee: Referee,
    event_count: u32,
    /// Each side's chat lines and draw offers so far.
    remarks: [u32; 2],
}

impl RefereedGame {
    pub fn new(players: [AccountId; 2]) -> RefereedGame {
        let referee = Referee::new(&Line::from(START), [None; 2]).expect("the usual start is a position");
        RefereedGame { players, referee, event_count: 0, remarks: [0; 2] }
    }

    /// Takes up a game from its stored events, or says what is wrong with them.
    pub fn replayed(players: [AccountId; 2], events: &[StoredEvent]) -> Result<RefereedGame, String> {
        let mut game = RefereedGame::new(players);
        for event in events {
            game.follow(event)?;
        }
        Ok(game)
    }

    /// Moves on by the next stored event, and returns it.
    pub fn follow(&mut self, stored: &StoredEvent) -> Result<Event, String> {
        let event = stored.read().map_err(|error| error.to_string())?;
        if self.count(&event) != stored.number {
            return Err(format!("An event before number {} is missing.", stored.number));
        }
        if let Event::Update(update) = &event {
            self.referee.follow(update)?;
        }
        Ok(event)
    }

    pub fn event_count(&self) -> u32 {
        self.event_count
    }

    pub fn is_on(&self) -> bool {
        self.referee.ending().is_none()
    }

    pub fn player(&self, side: Colour) -> AccountId {
        self.players[side as usize]
    }

    /// For one of its players.
    pub fn side_of(&self, account: AccountId) -> Colour {
        if self.player(Colour::White) == account { Colour::White } else { Colour::Black }
    }

    pub fn opponent_of(&self, account: AccountId) -> AccountId {
        self.player(self.side_of(account).other())
    }

    /// Whether this side may still chat and offer draws.
    pub fn has_remarks_left(&self, side: Colour) -> bool {
        self.remarks[side as usize] < MAX_REMARKS
    }

    /// Counts one more event, and returns its number.
    pub fn count(&mut self, event: &Event) -> u32 {
        let remarker = match event {
            Event::Chat { side, .. } => Some(*side),
            Event::Update(update) if update.plies.is_empty() => update.offer,
            Event::Update(_) => None,
        };
        if let Some(side) = remarker {
            self.remarks[side as usize] += 1;
        }
        self.event_count += 1;
        self.event_count
    }
}
