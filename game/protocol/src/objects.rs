//! The replicated state of an object: a vehicle, an item, a missile or a fallen body.

use netfmt::Wire;

use crate::{
    GrenadeKind, MissileKind, ObjectId, Position, Rotation, Skin, Spin, Team, VehicleKind,
    Velocity, WeaponKind,
};

/// An object at a snapshot's tick. Any one state is enough to create it on a client.
#[derive(Wire, Clone, Copy, Debug, PartialEq)]
pub struct ObjectState {
    pub object: ObjectId,
    pub kind: ObjectKind,
    pub flags: ObjectFlags,
    pub position: Position,
    pub rotation: Rotation,
    /// None when it is at rest.
    pub movement: Option<(Velocity, Spin)>,
    /// As a share of its full health, if it can be harmed.
    #[wire(range = 0.0..=1.0, bits = 7)]
    pub health: Option<f32>,
}

#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ObjectKind {
    Item(Item),
    Body { skin: Skin, team: Option<Team> },
    Vehicle(VehicleKind),
    Missile(MissileKind),
}

/// Something to pick up.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    Weapon(WeaponKind),
    Grenade(GrenadeKind),
    Health,
    Overshield,
}

#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[wire(flags = u8)]
pub struct ObjectFlags {
    #[wire(bit = 0)]
    pub wrecked: bool,
    /// A vehicle's headlights.
    #[wire(bit = 1)]
    pub light_on: bool,
    /// A plasma grenade that holds on to what it hit.
    #[wire(bit = 2)]
    pub stuck: bool,
    /// An item that waits where the map puts it, as opposed to one that was dropped.
    #[wire(bit = 3)]
    pub placed: bool,
}
