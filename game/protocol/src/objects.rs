//! The replicated state of an object: a vehicle, an item, a grenade or a fallen body.

use netfmt::Wire;

use crate::{Life, ObjectId, ObjectKind, Position, Rotation, Spin, Velocity};

/// An object at a snapshot's tick. Any one state is enough to create it on a client.
#[derive(Wire, Clone, Copy, Debug, PartialEq)]
pub struct ObjectState {
    pub object: ObjectId,
    pub life: Life,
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

#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[wire(flags = u8)]
pub struct ObjectFlags {
    #[wire(bit = 0)]
    pub wrecked: bool,
    #[wire(bit = 1)]
    pub light_on: bool,
    /// A plasma grenade that holds on to what it hit.
    #[wire(bit = 2)]
    pub stuck: bool,
}
