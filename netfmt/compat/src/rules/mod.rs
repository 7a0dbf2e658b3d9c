//! The rules: each one's name, weight, explanation and example in one place.

mod catalog;

pub use catalog::Rule;
use netfmt_schema::Codec;

use crate::Verdict;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// A change, with the verdict that it has unless its surroundings raise or lower it.
    Change(Verdict),
    /// A failure that is not a change.
    Problem,
    Warning,
}

/// Sources that set a rule off. The root is the type `Message`.
#[derive(Clone, Copy, Debug)]
pub struct Example {
    pub codec: Codec,
    /// Empty for a warning, which needs only one side.
    pub old: &'static str,
    pub new: &'static str,
}

struct Entry {
    id: &'static str,
    severity: Severity,
    summary: &'static str,
    explanation: &'static str,
    example: Option<Example>,
}

impl Rule {
    pub fn id(self) -> &'static str {
        self.entry().id
    }

    pub fn from_id(id: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|rule| rule.id() == id)
    }

    pub fn severity(self) -> Severity {
        self.entry().severity
    }

    /// One line on what sets it off.
    pub fn summary(self) -> &'static str {
        self.entry().summary
    }

    /// Why it matters, and what to do.
    pub fn explanation(self) -> &'static str {
        self.entry().explanation
    }

    /// `None` for a rule that sources alone do not set off.
    pub fn example(self) -> Option<Example> {
        self.entry().example
    }

    pub(crate) fn verdict(self) -> Verdict {
        match self.severity() {
            Severity::Change(verdict) => verdict,
            _ => Verdict::Unchanged,
        }
    }
}
