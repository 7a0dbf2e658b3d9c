//! All that touches the disk: a player's own map files, and the store of downloads.

mod folder;
mod keeper;
mod store;

pub use self::folder::{CustomMap, read_map};
pub use self::keeper::{Chore, Done, Keeper};
pub use self::store::Store;
