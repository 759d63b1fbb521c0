//! The games. Each has its messages, its actors and its judge, and none imports another.

pub mod chess;
pub mod guess_four;
pub mod housie;
pub mod mastermind;
pub mod memory;

use serde::{Deserialize, Serialize};

use crate::{actor::Hosted, lab, review};

/// Every actor that the general worker can host, with all that it may know at the start.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Role {
    Player(guess_four::Brief, Vec<guess_four::Move>),
    Keeper(mastermind::Transcript),
    Dealer(housie::Brief),
    HousiePlayer(housie::Brief),
    MemoryHost(memory::Brief),
    Analyst(review::Brief),
    LabHand(lab::Brief),
}

impl Role {
    pub fn actor(self) -> Box<dyn Hosted> {
        match self {
            Role::Player(brief, earlier) => Box::new(guess_four::Player::new(brief, &earlier)),
            Role::Keeper(played) => Box::new(mastermind::Keeper::new(played)),
            Role::Dealer(brief) => Box::new(housie::Dealer::new(brief)),
            Role::HousiePlayer(brief) => Box::new(housie::Player::new(brief)),
            Role::MemoryHost(brief) => Box::new(memory::Host::new(brief)),
            Role::Analyst(brief) => Box::new(review::Analyst::new(brief)),
            Role::LabHand(brief) => Box::new(lab::Hand::new(brief)),
        }
    }
}
