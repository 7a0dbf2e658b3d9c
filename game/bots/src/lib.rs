//! Players that Redoubt runs itself. A bot reads a scene and answers with ordinary input.
//!
//! `docs/game/bots.md` says how they play and find their way.

mod armoury;
mod awareness;
mod bot;
mod danger;
mod driver;
mod errands;
mod footwork;
mod gaze;
mod grenades;
mod gunnery;
mod names;
mod navigation;
mod situation;
mod skill;
mod wants;

pub use bot::Bot;
pub use names::name;
pub use navigation::{Gait, Navigation, Progress, Traveller};
pub use situation::Senses;
pub use skill::Skill;
