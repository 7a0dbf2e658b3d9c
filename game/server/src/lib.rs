//! Runs a Redoubt host on real sockets and the wall clock, for `redoubt-host` and the game's window.

mod announce;
mod bans;
mod choose;
pub mod extra_enemies;
mod journal;
mod paths;
pub mod reading;
mod runner;
mod server;
pub mod words;

pub use announce::Announce;
pub use bans::{BanList, parse_address};
pub use choose::{choose_player, player_number};
pub use paths::find_paths;
pub use redoubt_transport::Error;
pub use server::{Server, Setup};
