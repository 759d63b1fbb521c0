//! The main thread's side of a round.

use super::{KeeperRole, Message, Points, Setup, Transcript};
use crate::{
    code::{Code, Hint},
    games::{Digest, Game},
    runtime::{Address, Breach, ChannelAudit, Description, Judge, Outbox, Progress, Seat, Sighting},
    text::counted,
};

const KEEPER: Address = Address::worker(0);

/// One round of Mastermind, as far as the keeper has told the page.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    pub played: Transcript,
    /// The secret's smallest and largest digit.
    pub hint: Option<(u8, u8)>,
    /// Present once the keeper has ended the round.
    pub secret: Option<Code>,
    /// Guesses that have been sent and not yet answered.
    unanswered: u8,
    is_ready: bool,
    audit: ChannelAudit<Message>,
}

impl Judge for Round {
    type Message = Message;

    fn seats(&self) -> Vec<Seat> {
        vec![Seat::new("keeper", &KeeperRole(self.played.clone()))]
    }

    fn receive(&mut self, _from: Address, message: Message, _out: &mut Outbox<Message>) {
        match message {
            Message::Ready => self.is_ready = true,
            Message::Answer { clue, .. } if !self.played.is_over() => {
                self.played.clues.push(clue);
                // A duplicate can bring more answers than there were guesses.
                self.unanswered = self.unanswered.saturating_sub(1);
            }
            Message::Hint { min, max } => self.hint = Some((min, max)),
            Message::Reveal { secret } => self.secret = Some(secret),
            Message::Answer { .. } | Message::Guess { .. } => {}
        }
    }

    fn request(&mut self, message: Message, out: &mut Outbox<Message>) {
        if let Message::Guess { attempt, guess } = message
            && attempt == self.next_attempt()
            && self.has_an_attempt_to_spend()
            && self.played.setup.rules.admits(guess)
        {
            self.unanswered += 1;
            out.send(KEEPER, message);
        }
    }

    fn watch(&mut self, sighting: Sighting, message: Message) -> Option<String> {
        let breach = self.audit.watch(sighting, &message)?;
        broken_rule(message, &breach).map(String::from)
    }

    fn progress(&self) -> Progress {
        Progress {
            set_up: self.is_ready,
            moves: self.played.clues.len(),
            result: self.result().map(String::from),
        }
    }

    fn waits_for_person(&self) -> bool {
        self.has_an_attempt_to_spend()
    }

    fn describe(&self, message: &Message) -> Description {
        message.describe()
    }
}

/// `None` where no harm is done: the other messages state facts, which stay true twice over or out of order.
fn broken_rule(message: Message, breach: &Breach<Message>) -> Option<&'static str> {
    let is_answer = |other: &Message| matches!(other, Message::Answer { .. });
    match (message, breach) {
        (Message::Guess { .. }, Breach::HandledTwice) => Some(
            "Exactly-once violation: the keeper scores this duplicate too, so one guess costs two attempts.",
        ),
        (Message::Answer { .. }, Breach::HandledTwice) => Some(
            "Exactly-once violation: the page counts this duplicate too, so it has used up one attempt \
             more than the keeper has.",
        ),
        (Message::Guess { .. }, Breach::Overtook(_)) => Some(
            "Ordering violation: this guess overtook an earlier one, so the keeper scores them in the \
             wrong order.",
        ),
        (Message::Answer { .. }, Breach::Overtook(earlier)) if earlier.iter().any(is_answer) => Some(
            "Ordering violation: this answer overtook an earlier one, so the page counts the attempts in \
             the wrong order.",
        ),
        _ => None,
    }
}

impl Round {
    pub fn new(setup: Setup) -> Round {
        Round::from_transcript(Transcript { setup, clues: Vec::new() })
    }

    /// A finished round as it stood after so many attempts, with its secret on show.
    pub fn replayed(transcript: &Transcript, attempts: usize) -> Round {
        let mut round = Round::from_transcript(transcript.clone());
        round.played.clues.truncate(attempts);
        round.hint = round.played.hint().map(|hint| (hint.smallest, hint.largest));
        round.secret = Some(transcript.setup.secret());
        round
    }

    /// The message that would make this guess the next one.
    pub fn guess(&self, guess: Code) -> Message {
        Message::Guess { attempt: self.next_attempt(), guess }
    }

    /// Counts from 1, and comes after the guesses that are still on their way.
    pub fn next_attempt(&self) -> u8 {
        self.played.clues.len() as u8 + self.unanswered + 1
    }

    /// The hint that the player has on the screen.
    pub fn told_hint(&self) -> Option<Hint> {
        self.hint.map(|(smallest, largest)| Hint { smallest, largest })
    }

    /// Present once the page and the keeper both hold the round to be over.
    pub fn result(&self) -> Option<&'static str> {
        self.secret.and(self.played.result())
    }

    /// How the round ended, in words.
    pub fn verdict(&self) -> Option<String> {
        self.result()?;
        let mut words = if self.played.is_cracked() {
            format!("You cracked it in {}.", counted(self.played.clues.len() as u64, "guess"))
        } else {
            format!("Out of attempts. The secret was {}.", self.secret?)
        };
        if let Some(end_of_match) = self.end_of_match() {
            words += &format!(" {end_of_match}");
        }
        Some(words)
    }

    /// What to say when another round takes the place of this one, if that ends the match.
    pub fn verdict_if_given_up(&self) -> Option<String> {
        let end_of_match = self.end_of_match().filter(|_| self.result().is_none())?;
        Some(format!("You left the last round with no points. {end_of_match}"))
    }

    fn end_of_match(&self) -> Option<String> {
        let result = match self.played.points() {
            Points { player: 0, computer: 0 } => "The match is drawn",
            Points { player: 0, .. } => "The computer wins the match",
            Points { computer: 0, .. } => "You win the match",
            _ => return None,
        };
        Some(format!("{result}, and both sides go back to {} points.", Points::FULL.player))
    }

    fn has_an_attempt_to_spend(&self) -> bool {
        !self.played.is_over() && self.next_attempt() <= self.played.setup.attempts
    }
}

impl Game for Round {
    const WORD: &'static str = "mastermind";
    const TITLE: &'static str = "Mastermind";

    type Role = KeeperRole;
    type Transcript = Transcript;

    /// With its secret spelled out, once that may be known.
    fn to_transcript(&self) -> Transcript {
        let mut transcript = self.played.clone();
        transcript.setup.secret = self.secret.or(transcript.setup.secret);
        transcript
    }

    fn from_transcript(played: Transcript) -> Round {
        let audit = ChannelAudit::default();
        Round { played, hint: None, secret: None, unanswered: 0, is_ready: false, audit }
    }

    fn amount_in_words(digest: &Digest) -> String {
        counted(digest.amount.into(), "guess")
    }
}
