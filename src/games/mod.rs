//! The games. Each has its messages, its actors and its judge, and none imports another.

pub mod guess_four;

use serde::{Deserialize, Serialize};

use crate::{actor::Hosted, lab};

/// Every actor that the general worker can host, with all that it may know at the start.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Role {
    Player(guess_four::Brief),
    LabHand(lab::Brief),
}

impl Role {
    pub fn actor(self) -> Box<dyn Hosted> {
        match self {
            Role::Player(brief) => Box::new(guess_four::Player::new(brief)),
            Role::LabHand(brief) => Box::new(lab::Hand::new(brief)),
        }
    }
}
