//! Co-op's rules: scripts, zones, respawning and extra enemies. Only the host runs them.
//!
//! It has no I/O and no clock, and the same seed and input give the same game.
//! `docs/game/scripts.md` is the manual of what a level's script can do.

mod action;
mod campaign;
mod checkpoints;
mod crossing;
mod crowd;
mod cutscene;
mod exits;
mod ground;
mod objective;
mod objects;
mod play;
mod safety;
mod script;
mod sequences;
mod spawning;
mod squads;
mod stage;
mod stranded;
mod visit;

pub use campaign::{Campaign, Member, News};
pub use script::{ScriptError, check};
