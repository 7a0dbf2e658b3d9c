//! The replicated state of a unit: a body that walks and fights.

use netfmt::Wire;

use crate::{Aim, Life, ObjectId, PlayerId, Position, Skin, UnitId, Velocity, WeaponKind};

/// A unit at a snapshot's tick. A part is left out when the client has acknowledged its value.
#[derive(Wire, Clone, Copy, Debug, PartialEq)]
pub struct UnitState {
    pub unit: UnitId,
    pub life: Life,
    pub flags: UnitFlags,
    pub motion: Option<Motion>,
    pub aim: Option<Aim>,
    pub vitals: Option<Vitals>,
    pub appearance: Option<Appearance>,
}

#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[wire(flags = u16)]
pub struct UnitFlags {
    #[wire(bit = 0)]
    pub alive: bool,
    #[wire(bit = 1)]
    pub crouched: bool,
    #[wire(bit = 2)]
    pub airborne: bool,
    #[wire(bit = 3)]
    pub firing: bool,
    #[wire(bit = 4)]
    pub reloading: bool,
    #[wire(bit = 5)]
    pub striking: bool,
    /// Its flashlight, or its built-in light.
    #[wire(bit = 6)]
    pub light_on: bool,
    /// Flips at each teleport, so that a client does not draw the way between the pads.
    #[wire(bit = 7)]
    pub teleport_parity: bool,
}

/// Where a unit is and how it moves.
#[derive(Wire, Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    OnFoot { position: Position, velocity: Velocity },
    Seated(Seat),
}

#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seat {
    pub vehicle: ObjectId,
    pub role: SeatRole,
}

#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq)]
pub enum SeatRole {
    Driver,
    Gunner,
}

/// Each as a share of the unit's full amount.
#[derive(Wire, Clone, Copy, Debug, PartialEq)]
pub struct Vitals {
    #[wire(range = 0.0..=1.0, bits = 7)]
    pub health: f32,
    #[wire(range = 0.0..=1.0, bits = 7)]
    pub shield: f32,
    /// In shields. It is apart from `shield`, so that its drain never looks like a hit.
    #[wire(range = 0.0..=2.0, bits = 8)]
    pub overshield: Option<f32>,
}

/// What seldom changes.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Appearance {
    pub player: Option<PlayerId>,
    pub skin: Skin,
    pub weapon_in_hand: Option<WeaponKind>,
}
