//! Codes as people type and paste them.

use std::{fmt, str::FromStr};

use super::{Code, MAX_LENGTH};
use crate::text::{counted, narrowed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CodeError {
    NotADigit(char),
    Length { expected: u8, found: usize },
    TooHigh { digit: u8, highest: u8 },
    Repeated(u8),
}

impl fmt::Display for CodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            CodeError::NotADigit(found) if found.is_ascii_alphabetic() => {
                write!(f, "“{found}” is a letter, not a digit.")
            }
            CodeError::NotADigit(found) => write!(f, "“{found}” is not a digit."),
            CodeError::Length { expected, found } => {
                write!(f, "A code has {expected} digits, and this has {}.", counted(found as u64, "digit"))
            }
            CodeError::TooHigh { digit, highest } => {
                write!(f, "{digit} is too high: the digits run from 0 to {highest}.")
            }
            CodeError::Repeated(digit) => write!(f, "{digit} is repeated, and repeats are not allowed."),
        }
    }
}

impl FromStr for Code {
    type Err = CodeError;

    fn from_str(text: &str) -> Result<Code, CodeError> {
        match digits_in(text)? {
            digits if (1..=MAX_LENGTH).contains(&digits.len()) => Ok(Code::from_digits(digits)),
            digits => Err(CodeError::Length { expected: MAX_LENGTH as u8, found: digits.len() }),
        }
    }
}

pub(super) fn digits_in(text: &str) -> Result<Vec<u8>, CodeError> {
    const SEPARATORS: &str = ",;.-–_/|·、。\u{200b}\u{feff}";
    text.chars()
        .map(narrowed)
        .filter(|&character| !character.is_whitespace() && !SEPARATORS.contains(character))
        .map(|character| {
            character.to_digit(10).map(|digit| digit as u8).ok_or(CodeError::NotADigit(character))
        })
        .collect()
}
