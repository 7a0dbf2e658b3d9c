//! Who sends which piece of a map to whom, and the download store. `docs/game/sharing.md`
//! describes how they work.
//!
//! The host's [`Tracker`] and a client's [`Swarm`] have no socket, clock or disk. A swarm hands
//! out [`Chore`]s, which a [`Keeper`] does wherever they hold nothing up.

mod bundle;
mod disk;
mod scope;
mod swarm;
mod tracker;
mod trouble;
mod uploader;
mod window;

pub use bundle::{Bundle, Listing, Texts};
pub use disk::{Chore, CustomMap, Done, Keeper, Store, read_map};
pub use swarm::{Progress, Swarm};
pub use tracker::{Sharing, Tracker};
pub use trouble::Trouble;
