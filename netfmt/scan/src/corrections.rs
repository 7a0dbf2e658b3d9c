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
    /// Code depends on what it reaches through the project's traits.
    Traits,
    /// Code depends on the impls that its operators and loops call, and on what derives give it.
    ImpliedCode,
    /// Each associated item or macro that some build has counts, and not just one of them.
    Twins,
    /// Code depends on the files that it includes, on `thread_local!` and on the widths in its
    /// format strings, and not on whether a function is `const`. `opaque` can name code.
    CodeText,
    /// serde's `getter`, serde_with's conversions, macros and `apply`, the default that an omitted
    /// enum stands for, and the enum behind another crate's set or map.
    Adapters,
}

impl Request {
    pub(crate) fn has(&self, correction: Correction) -> bool {
        use Correction::*;
        let first_reader = match correction {
            Results | ReadableBranches | Comments | Ranges | AgreedConstants | AgreedNames => 2,
            Traits | ImpliedCode | Twins | CodeText | Adapters => 3,
        };
        self.reader >= first_reader
    }
}
