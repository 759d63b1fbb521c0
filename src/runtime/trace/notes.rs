//! The trace in words.

use super::{Fate, Origin, Row, Trace, TracedMessage};
use crate::runtime::{Cause, Description, Envelope, Receipt, Tamper};

impl Trace {
    pub fn describe(&self, number: u32) -> Description {
        let unreadable = |_| Description::new("unreadable", "", "These bytes are no message of this game.");
        self.beginning.describe(&self.message(number).envelope.payload).unwrap_or_else(unreadable)
    }

    /// A message's content as JSON, which is `null` if it cannot be read.
    pub fn content(&self, number: u32) -> String {
        self.beginning.message_to_json(&self.message(number).envelope.payload).unwrap_or("null".into())
    }

    /// Why a thread ran a handler, to follow the word "handling".
    pub fn cause_words(&self, cause: &Cause) -> String {
        match cause {
            Cause::Start => "its start".into(),
            Cause::Message(number) => format!("#{number} {}", self.describe(*number).label()),
            Cause::Job { label, .. } => format!("the job “{label}”"),
            Cause::Timeout => "a timeout".into(),
            Cause::Request => "a press".into(),
        }
    }

    /// What was out of the ordinary about this row, if anything.
    pub fn note(&self, row: Row) -> Option<String> {
        let message = self.message(row.number);
        match row.fate {
            Fate::Dropped => Some("Dropped by the relay.".into()),
            Fate::Delayed => Some("Delayed by the relay.".into()),
            Fate::Delivered => message.violation.clone().or_else(|| self.note_on_arrival(message)),
        }
    }

    fn note_on_arrival(&self, message: &TracedMessage) -> Option<String> {
        let from = self.name(message.envelope.from);
        let to = self.name(message.envelope.to);
        let copy = match message.origin {
            Origin::New => String::new(),
            Origin::CopyOf(original) => format!(" (a duplicate of #{original})"),
            Origin::RetryOf(original) => format!(" (a retry of #{original})"),
        };
        let note = match (message.receipt, message.origin, message.tamper) {
            (Some(Receipt::Duplicate), ..) => format!("Ignored: {to} already has this message{copy}."),
            (Some(Receipt::Early), ..) => {
                format!("Ignored for now: {to} keeps it until an earlier message from {from} arrives.")
            }
            (Some(Receipt::HandledAgain), ..) => {
                format!("Handled again: {to} had this message before{copy}.")
            }
            (Some(Receipt::HandledEarly), ..) if !self.has_overtaken(message) => {
                format!("Handled although an earlier message from {from} was dropped.")
            }
            (Some(Receipt::HandledEarly), ..) => format!("Handled before an earlier message from {from}."),
            (Some(Receipt::Undecodable), ..) => format!("Not handled: {to} cannot decode it."),
            (None, Origin::RetryOf(original), _) => {
                format!("Sent again: {from} had no acknowledgement of #{original} in time.")
            }
            (None, _, Some(Tamper::Drop)) => "Delivered again after the drop.".into(),
            (None, _, Some(Tamper::Delay)) => "Delivered late.".into(),
            (None, ..) => return None,
        };
        Some(note)
    }

    /// Whether an earlier message of its link was still on its way when it arrived. A dropped one was not.
    fn has_overtaken(&self, message: &TracedMessage) -> bool {
        let Envelope { from, to, sequence, .. } = message.envelope;
        self.messages.iter().any(|other| {
            let is_earlier =
                (other.envelope.from, other.envelope.to) == (from, to) && other.envelope.sequence < sequence;
            let is_later_in = other.delivered_at.is_none() || other.delivered_at > message.delivered_at;
            is_earlier && is_later_in && other.tamper != Some(Tamper::Drop)
        })
    }
}
