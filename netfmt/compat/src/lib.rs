//! Compares two formats by named rules, and decides what their difference asks of the version.
//!
//! Internal to netfmt: nothing here is a stable interface. This crate knows no Rust syntax and
//! does no I/O.

mod change;
mod hazards;
mod notes;
mod policy;
mod rules;
mod walk;

pub use change::{Additions, Change, Claim, Notice, Path, Verdict};
pub use hazards::hazards;
pub use notes::describes;
pub use policy::{Blocker, Judgement, Snapshot, collisions, judge};
pub use rules::{Example, Rule, Severity};
pub use walk::{Comparison, compare};
