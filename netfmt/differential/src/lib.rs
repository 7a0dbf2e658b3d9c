//! Tests netfmt against the compiler: generates types and edits, builds them with the real derives
//! and codecs, and compares what those do with what netfmt says.

#[cfg(feature = "judge")]
mod judge;
pub mod probe;

#[cfg(feature = "judge")]
pub use judge::{Tally, run};
