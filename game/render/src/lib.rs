//! Draws Redoubt. It knows no window and no network, and makes every model and texture by code.
//!
//! In each frame the `stage` (the level), the `actors` (the scene) and the `effects` add to a
//! `picture`, which `gpu` then draws. `docs/game/graphics.md` says how it stays cheap.

mod actors;
mod colour;
mod curves;
mod effects;
mod frame;
mod gpu;
mod lights;
mod models;
mod picture;
mod renderer;
mod stage;
mod vertices;
mod view;

pub use frame::{Camera, FirstPerson, Frame, Quality};
pub use renderer::Renderer;
