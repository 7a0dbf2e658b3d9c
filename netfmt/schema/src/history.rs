//! What a record remembers until the next bump.

use std::collections::{BTreeMap, BTreeSet};

use crate::{Digest, Key};

/// Something true of an earlier build of the current version. Those builds still talk to new ones,
/// so two changes that are each harmless can add up to a break.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fact {
    /// It had this name in the source.
    Named(String),
    /// It was written with this key.
    Wrote(Key),
    /// It was read by this key.
    Read(Key),
    /// This key was not understood.
    Unread(Key),
    /// The field had to be present.
    Required,
    /// The field was left out, or did not exist.
    Omitted,
    /// Unknown keys or tags were refused.
    Strict,
}

/// Facts by the path of the item or member that they are about.
pub type History = BTreeMap<String, BTreeSet<Fact>>;

/// A person's word that a change under review leaves the bytes as they were.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Acceptance {
    pub item: String,
    pub old: Digest,
    pub new: Digest,
    pub why: String,
}
