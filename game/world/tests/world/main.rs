//! The host's world, played through commands on small maps.

mod actors;
mod devices;
mod explosions;
mod game_types;
mod items;
mod movement;
mod scenery;
mod vehicles;
mod weapons;
mod yard;
