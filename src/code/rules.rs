use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Code, CodeError, MAX_LENGTH};
use crate::seed::Dice;

/// Which codes are legal: `length` places, each holding one of the digits `0..digits`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rules {
    pub length: u8,
    pub digits: u8,
    pub repeats: bool,
}

impl Rules {
    /// The classic pegboard game.
    pub const FOUR_OF_SIX: Rules = Rules { length: 4, digits: 6, repeats: true };

    pub const fn four_of_ten(repeats: bool) -> Rules {
        Rules { length: 4, digits: 10, repeats }
    }

    /// Says why no game can be played under these rules, if that is so.
    pub fn check(self) -> Result<(), String> {
        let Rules { length, digits, repeats } = self;
        if !(2..=MAX_LENGTH as u8).contains(&length) {
            Err(format!("A code has 2 to {MAX_LENGTH} places, not {length}."))
        } else if !(2..=10).contains(&digits) {
            Err(format!("A code uses 2 to 10 digits, not {digits}."))
        } else if !repeats && length > digits {
            Err(format!("{length} places cannot be filled from {digits} digits without repeats."))
        } else {
            Ok(())
        }
    }

    pub fn count(self) -> u32 {
        (0..self.length).map(|place| u32::from(self.choices_at(place))).product()
    }

    /// Every legal code, lowest first.
    pub fn codes(self) -> Vec<Code> {
        let mut codes = vec![Code(0)];
        for _ in 0..self.length {
            let mut longer = Vec::with_capacity(codes.len() * usize::from(self.digits));
            for code in codes {
                let taken = if self.repeats { 0 } else { code.digit_set() };
                let free = (0..self.digits).filter(|digit| taken >> digit & 1 == 0);
                longer.extend(free.map(|digit| Code(code.0 << 4 | u32::from(digit + 1))));
            }
            codes = longer;
        }
        codes
    }

    pub fn draw(self, dice: &mut Dice) -> Code {
        let mut pool: Vec<u8> = (0..self.digits).collect();
        Code::from_digits((0..self.length).map(|_| {
            let pick = dice.below(pool.len());
            if self.repeats { pool[pick] } else { pool.remove(pick) }
        }))
    }

    /// Reads a code as a person typed it.
    pub fn parse(self, text: &str) -> Result<Code, CodeError> {
        self.code_of(&super::typed::digits_in(text)?)
    }

    pub fn admits(self, code: Code) -> bool {
        self.code_of(&code.digits().collect::<Vec<_>>()).is_ok()
    }

    fn code_of(self, digits: &[u8]) -> Result<Code, CodeError> {
        if digits.len() != usize::from(self.length) {
            return Err(CodeError::Length { expected: self.length, found: digits.len() });
        }
        for (place, &digit) in digits.iter().enumerate() {
            if digit >= self.digits {
                return Err(CodeError::TooHigh { digit, highest: self.digits - 1 });
            }
            if !self.repeats && digits[..place].contains(&digit) {
                return Err(CodeError::Repeated(digit));
            }
        }
        Ok(Code::from_digits(digits.iter().copied()))
    }

    fn choices_at(self, place: u8) -> u8 {
        if self.repeats { self.digits } else { self.digits.saturating_sub(place) }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}, {}", self.length, self.digits, if self.repeats { "repeats" } else { "distinct" })
    }
}
