//! Runs a Redoubt host on real sockets and the wall clock, for `redoubt-host` and the game's window.

mod announce;
mod journal;
mod runner;
mod server;
pub mod words;

pub use announce::Announce;
pub use redoubt_transport::Error;
pub use server::{Server, Setup};

/// Starts the name of every map that comes from a file, so that none can shadow a built-in one.
pub const CUSTOM_MAP_PREFIX: &str = "custom/";
