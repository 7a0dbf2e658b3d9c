//! Bots at play, on small maps made for one behaviour each and on the built-in maps.

mod arena;
mod built_in;
mod driving;
mod fetching;
mod fighting;

mod ways;
