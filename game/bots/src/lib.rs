//! Players, enemies and allies that Redoubt runs itself. Each reads a scene and answers with ordinary input.
//!
//! `docs/game/bots.md` says how they play and find their way.

mod actor;
mod armoury;
mod awareness;
mod bot;
mod cover;
mod danger;
mod driver;
mod errands;
mod footwork;
mod gaze;
mod grenades;
mod gunnery;
mod limbs;
mod names;
mod navigation;
mod quest;
mod situation;
mod skill;
mod wants;

pub use actor::{Actor, ActorSenses, Orders};
pub use bot::{Bot, Duty};
pub use names::name;
pub use navigation::{Gait, Navigation, Progress, Traveller};
pub use situation::Senses;
pub use skill::Skill;
