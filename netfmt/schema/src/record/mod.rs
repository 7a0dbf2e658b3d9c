//! The record file: a format at one version, as text. docs/record.md gives the grammar.

mod conflict;
mod digest;
mod read;
mod read_item;
mod words;
mod write;

pub use conflict::conflict_sides;
pub use digest::Digest;
pub use words::quote;
pub use write::definition;

use crate::{Acceptance, History, Schema, Version};

/// The number on a record's first line. It rises when the grammar changes.
pub const FORMAT: u32 = 1;

/// The revision of the source reader. It rises when the same sources come to a different record.
pub const READER: u32 = 3;

#[derive(Clone, Debug)]
pub struct Record {
    /// The [`READER`] that wrote it.
    pub reader: u32,
    pub protocol: String,
    pub version: Version,
    pub schema: Schema,
    pub history: History,
    pub accepted: Vec<Acceptance>,
}

impl Record {
    /// The first record of a version.
    pub fn new(protocol: &str, version: Version, schema: Schema) -> Self {
        let (history, accepted) = Default::default();
        Self { reader: READER, protocol: protocol.to_owned(), version, schema, history, accepted }
    }
}

/// Why a text is not a record. Lines count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RecordError {
    #[error("the record has a merge conflict")]
    Conflict { line: u32 },
    #[error("the record was written by a newer netfmt ({what})")]
    Newer { line: u32, what: String },
    #[error("the record is damaged: {cause}")]
    Damaged { line: u32, cause: String },
}

impl RecordError {
    pub fn line(&self) -> u32 {
        match self {
            Self::Conflict { line } | Self::Newer { line, .. } | Self::Damaged { line, .. } => {
                *line
            }
        }
    }
}
