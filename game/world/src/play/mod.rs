//! What a player's commands do. The host runs this for everyone, and a client for its own players.

pub(crate) mod arms;
pub(crate) mod attack;
pub(crate) mod interaction;
pub(crate) mod pawn;
pub(crate) mod shooter;
