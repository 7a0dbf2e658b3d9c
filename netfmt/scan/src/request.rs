//! What a scan is asked for, and what it gives back.

use std::collections::BTreeSet;

use netfmt_schema::{Codec, Place, READER, Schema, Version};

/// A protocol as the config describes it.
#[derive(Clone, Debug)]
pub struct Request {
    pub codec: Codec,
    pub version: Option<Setting>,
    pub roots: Vec<Setting>,
    pub packages: Vec<Setting>,
    pub frozen: Vec<Setting>,
    pub opaque: Vec<Setting>,
    /// A type's path, and the type that it is sent as.
    pub types: Vec<(Setting, Setting)>,
    /// Whether serde's derives send a type that has the codec's own too.
    pub prefers_serde: bool,
    /// The revision of the reader to read as.
    pub reader: u32,
    /// With this, a path that names nothing stands for the one item of that name elsewhere, unless
    /// that is among these [`namesakes`](crate::namesakes).
    pub follows_moves: Option<BTreeSet<String>>,
    /// Whether a version that cannot be read ends the scan, with the types' errors left unsought.
    pub needs_version_first: bool,
}

impl Request {
    pub fn new(codec: Codec) -> Self {
        Self {
            codec,
            version: None,
            roots: Vec::new(),
            packages: Vec::new(),
            frozen: Vec::new(),
            opaque: Vec::new(),
            types: Vec::new(),
            prefers_serde: false,
            reader: READER,
            follows_moves: None,
            needs_version_first: false,
        }
    }
}

/// A value from the config, and where it is written.
#[derive(Clone, Debug)]
pub struct Setting {
    pub text: String,
    pub place: Option<Place>,
}

impl From<&str> for Setting {
    fn from(text: &str) -> Self {
        Self { text: text.to_owned(), place: None }
    }
}

#[derive(Clone, Debug)]
pub struct Scanned {
    pub schema: Schema,
    pub version: Option<FoundVersion>,
}

#[derive(Clone, Debug)]
pub struct FoundVersion {
    pub value: Version,
    /// What to call it when asking for a bump.
    pub name: String,
    pub place: Option<Place>,
}
