//! Bots at play, on small maps made for one behaviour each and on the built-in maps.

mod allies;
mod arena;
mod built_in;
mod coop;
mod crews;
mod devices;
mod driving;
mod enemies;
mod fetching;
mod fighting;
mod noticing;
mod stage;
mod ways;
