//! Redoubt's simulation. It knows no network.
//!
//! `physics` and `play` run on both sides; [`World`] is the host's, and decides the rest.

mod cue;
mod host;
mod physics;
mod play;
mod scene;
pub mod space;

pub use cue::Cue;
pub use host::{
    CoopRules, ENEMY_SIDE, Entrant, Event, ExtraEnemies, HARMLESS_SPEED, ITEM_HEIGHT, Kit,
    PLAYERS_SIDE, Rules, Standing, World,
};
pub use physics::devices::Placing;
pub use physics::driving::wheel_mounts;
pub use physics::flight::Missile;
pub use physics::level::{Level, Probe, Surface};
pub use physics::obstacles::{Obstacles, Surroundings};
pub use physics::rigid::Body;
pub use physics::walking::{Stride, Walker};
pub use play::arms::{Arms, Deed, Hands, Task};
pub use play::attack::{Attack, Impact, Trail};
pub use play::interaction::Interaction;
pub use play::pawn::{Pawn, Ride, Stance};
pub use play::shooter::{Hit, Shooter};
pub use scene::{ObjectView, Owner, Scene, UnitView, hull_balls, seat_position};
