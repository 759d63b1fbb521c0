//! Codes, the rules that say which are legal, and the answer to a guess. Knows no strategy.

mod rules;
mod typed;

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

pub use rules::Rules;
pub use typed::CodeError;

pub const MAX_LENGTH: usize = 8;

/// Up to eight digits, one per nibble and stored plus one, so that leading zeros count towards the
/// length and codes of one length sort as numbers.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Code(u32);

impl Code {
    pub fn from_digits(digits: impl IntoIterator<Item = u8>) -> Code {
        Code(digits.into_iter().fold(0, |packed, digit| packed << 4 | u32::from(digit + 1)))
    }

    pub fn length(self) -> usize {
        (35 - self.0.leading_zeros() as usize) / 4
    }

    pub fn digit(self, place: usize) -> u8 {
        (self.0 >> (4 * (self.length() - 1 - place)) & 15) as u8 - 1
    }

    pub fn digits(self) -> impl Iterator<Item = u8> + Clone {
        (0..self.length()).rev().map(move |nibble| (self.0 >> (4 * nibble) & 15) as u8 - 1)
    }

    /// Bit `d` is set when digit `d` occurs.
    pub fn digit_set(self) -> u16 {
        self.digits().fold(0, |set, digit| set | 1 << digit)
    }

    /// The answer that this secret gives to `guess`. Swapping the two gives the same answer.
    pub fn answer(self, guess: Code) -> Feedback {
        let exact = self.exact_matches(guess);
        Feedback { exact, misplaced: self.tally().common(guess.tally()) - exact }
    }

    pub fn exact_matches(self, other: Code) -> u8 {
        let differing = self.0 ^ other.0;
        let differing = (differing | differing >> 1 | differing >> 2 | differing >> 3) & 0x1111_1111;
        self.length() as u8 - differing.count_ones() as u8
    }

    pub fn tally(self) -> Tally {
        Tally(self.digits().map(|digit| 1 << (6 * digit)).sum())
    }
}

/// How often each digit occurs, in ten fields of six bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tally(u64);

impl Tally {
    /// How many digits the two share, wherever they stand.
    pub fn common(self, other: Tally) -> u8 {
        const ONES: u64 = 0x0041_0410_4104_1041;
        let not_smaller = (((self.0 | ONES << 5) - other.0) >> 5 & ONES) * 63;
        let smaller_counts = (other.0 & not_smaller) | (self.0 & !not_smaller);
        (smaller_counts.wrapping_mul(ONES) >> 54 & 63) as u8
    }

    pub fn joined(self, other: Tally) -> Tally {
        Tally(self.0 + other.0)
    }

    pub fn has_repeats(self) -> bool {
        self.0 & !0x0041_0410_4104_1041 != 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Feedback {
    pub exact: u8,
    pub misplaced: u8,
}

impl Feedback {
    /// One more than the largest [`Feedback::index`].
    pub const INDICES: usize = (MAX_LENGTH + 1) * (MAX_LENGTH + 1);

    pub fn index(self) -> usize {
        usize::from(self.exact) * (MAX_LENGTH + 1) + usize::from(self.misplaced)
    }

    pub fn pegs(self) -> String {
        format!("{}●\u{a0}{}○", self.exact, self.misplaced)
    }

    pub fn from_index(index: usize) -> Feedback {
        Feedback { exact: (index / (MAX_LENGTH + 1)) as u8, misplaced: (index % (MAX_LENGTH + 1)) as u8 }
    }
}

impl fmt::Display for Feedback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} exact, {} misplaced", self.exact, self.misplaced)
    }
}

/// A guess together with the answer that it got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Clue {
    pub guess: Code,
    pub answer: Feedback,
}

impl Clue {
    pub fn of(secret: Code, guess: Code) -> Clue {
        Clue { guess, answer: secret.answer(guess) }
    }

    pub fn allows(self, secret: Code) -> bool {
        secret.answer(self.guess) == self.answer
    }

    pub fn is_correct(self) -> bool {
        usize::from(self.answer.exact) == self.guess.length()
    }

    pub fn absent(self) -> u8 {
        (self.guess.length() as u8).saturating_sub(self.answer.exact).saturating_sub(self.answer.misplaced)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.digits().try_for_each(|digit| fmt::Write::write_char(f, char::from(b'0' + digit)))
    }
}

impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Code {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match serializer.is_human_readable() {
            true => serializer.serialize_str(&self.to_string()),
            false => serializer.serialize_u32(self.0),
        }
    }
}

impl<'de> Deserialize<'de> for Code {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Code, D::Error> {
        match deserializer.is_human_readable() {
            true => String::deserialize(deserializer)?.parse().map_err(de::Error::custom),
            false => u32::deserialize(deserializer).map(Code),
        }
    }
}
