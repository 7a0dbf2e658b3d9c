//! The changes to netfmt that make the same sources come to a different record.
//!
//! A record is compared with the sources as its own reader saw them, so that a correction is never
//! taken for a change by the project. Each one therefore keeps the earlier behaviour beside its own.

use crate::request::Request;

#[derive(Clone, Copy)]
pub(crate) enum Correction {
    /// Code depends on the members that it uses of what its calls return, and of what fields hold.
    Results,
    /// Under a flat codec, what only a human-readable one would run is not hashed.
    ReadableBranches,
    /// A word in a comment has no say in what is tracked.
    Comments,
    /// A constant that is a range has a value.
    Ranges,
    /// The constants of an agreed impl or module are agreed on in their own right.
    AgreedConstants,
    /// An agreed function's name does not have its module's in it.
    AgreedNames,
}

impl Request {
    pub(crate) fn has(&self, correction: Correction) -> bool {
        use Correction::*;
        let first_reader = match correction {
            Results | ReadableBranches | Comments | Ranges | AgreedConstants | AgreedNames => 2,
        };
        self.reader >= first_reader
    }
}
