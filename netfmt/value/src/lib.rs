//! Values of a format in its real codec: counter-examples, decoding and sizes.
//!
//! Internal to netfmt: nothing here is a stable interface. This crate knows no Rust syntax and
//! does no I/O. `model` drives the serde codecs' own crates, `packed` is `wire` and borsh, and
//! `columns` is bitcode's own derive.

mod columns;
mod example;
mod fault;
mod format;
mod forms;
mod meaning;
mod model;
mod packed;
mod sample;
mod shape;
mod show;
mod size;
mod trail;
mod value;

pub use example::{Example, NoExample, Sender, example};
pub use fault::{DecodeError, Fault};
pub use format::{Format, decode};
pub use meaning::survives;
pub use size::{Size, size_bounds, variant_size_bounds};
pub use value::{Record, Value};
