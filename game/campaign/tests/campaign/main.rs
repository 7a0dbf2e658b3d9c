//! Co-op's rules, on a plain world and small maps.

mod checkpoints;
mod cutscenes;
mod errors;
mod extras;
mod game;
mod respawning;
mod sample;
mod scripts;
mod squads;
mod stranded;
mod zones;
