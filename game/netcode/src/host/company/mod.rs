//! The people at the machines: who they are, whom they hear, and who is put out.

mod bars;
mod identity;
mod poll;
mod relay;
mod votes;

pub(super) use self::bars::Bars;
pub use self::bars::{Ban, Immune};
pub(super) use self::identity::{Absent, Identity, household};
pub(super) use self::relay::Line;
pub use self::votes::VoteRules;
pub(super) use self::votes::Votes;
