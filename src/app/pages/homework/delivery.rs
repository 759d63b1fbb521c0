//! What a package knows of the grade that it sends.

/// What has become of the grade. None of these is a receipt: SCORM 1.2 has no way to read the gradebook.
#[derive(Clone, Copy, PartialEq)]
pub enum Delivery {
    NoCourse,
    NoCredit,
    Starting,
    /// The best percentage went, if there is one yet, and there is no sign that it was lost.
    Sent(Option<u8>),
    Finished(Option<u8>),
    Failed,
    /// Moodle ties a visit to one sign-in, so only a new visit mends this.
    SignedOut,
    /// The visit was finished, and the course takes no more in it.
    Closed,
}

impl Delivery {
    pub fn is_lost(self) -> bool {
        matches!(self, Delivery::Failed | Delivery::SignedOut | Delivery::Closed)
    }
}
