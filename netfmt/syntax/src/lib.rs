//! Internal to netfmt: the grammar of its attributes.
//!
//! The derive and the scanner both read `#[wire(..)]` through [`parse`], so they accept the same
//! sources and refuse the rest in the same words.

mod agreed;
mod container;
mod field;
mod keys;
mod model;
mod numbers;

pub use agreed::{Agreed, check_agreed};
pub use container::parse;
pub use model::{Body, Coding, Container, Field, Flag, Scalar, Variant};
