//! A wire format as data, and the record file that stores one.
//!
//! Internal to netfmt: nothing here is a stable interface. This crate knows no Rust syntax and
//! does no I/O.

mod codec;
mod history;
mod item;
mod place;
mod record;
mod schema;
mod ty;
mod version;

pub use codec::{Codec, Layout};
pub use history::{Acceptance, Fact, History};
pub use item::{
    Body, Code, Enum, Fallback, Field, Flag, FlagStyle, Flags, Item, Key, Keys, Omit, Payload,
    Style, Tagging, Variant,
};
pub use place::Place;
pub use record::{Digest, FORMAT, READER, Record, RecordError, conflict_sides, definition, quote};
pub use schema::{Coverage, Origin, Root, Schema};
pub use ty::{Name, Packing, Scalar, Type};
pub use version::Version;
