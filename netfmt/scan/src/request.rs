//! What a scan is asked for, and what it gives back.

use netfmt_schema::{Codec, Place, Schema, Version};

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
}

impl Request {
    pub fn new(codec: Codec) -> Self {
        let (roots, packages, frozen, opaque, types) = Default::default();
        Self { codec, version: None, roots, packages, frozen, opaque, types }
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
